"""The evening's fights as lines of the board, and moving one to another table."""

from typing import Annotated

from msgspec import Meta

from app.engine.battle.numbering import table_numbers
from app.engine.battle.records import Battle, battle_for
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fights.tables import Sitting, move_fight, sittings
from app.engine.city.records import City
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.campaign.fight_cards import who_fights
from app.engine.service.campaign.parts import Card, OrderOfPlay
from app.engine.service.campaign.seating import by_organiser
from app.engine.service.commands import command
from app.engine.service.forms import Ask, Form, form
from app.engine.service.offers import Go, Offer, ScreenId, badge_of
from app.engine.service.pages import Look, page
from app.engine.state import State, Value
from app.engine.warbands.records import Warband


class TableLine(Value, frozen=True, kw_only=True):
    """A battle under way, or a fight that waits for one."""

    card: Card
    place: str
    """Empty if it is for no ground, or if this seat does not know where."""
    number: int = 0
    """0 for a fight that is not to be played tonight."""
    game: int = 1
    begun: bool = False
    offer: Offer
    move: Offer | None = None

    @property
    def when(self) -> str:
        return _when(self.number, self.game)


def _when(table: int, game: int) -> str:
    return (f"Table {table}" + f", game {game}" * (game > 1)) if table else "Another night"


def _movable(state: State, fight: str) -> Sitting:
    sitting = next((each for each in sittings(state) if each.fight.id == fight), None)
    if sitting is None or battle_for(state, fight):
        raise Refusal("Only a fight that waits for its battle can be moved.")
    return sitting


def move_to_table(
    play: Play, fight: str, table: Annotated[int, Meta(ge=1, le=99)], first: bool = True
) -> None:
    move_fight(play, _movable(play, fight).fight.id, table, first=first)


MOVE_TO_TABLE = command(move_to_table)


@page()
def table_form(look: Look, fight: str) -> Form:
    sitting = _movable(look.state, fight)
    before = "Before the other fights of its table and its warbands. Otherwise it is played last."
    return form(
        MOVE_TO_TABLE(fight, sitting.table, sitting.game == 1),
        who_fights(look.state, sitting.fight.sides, sitting.fight.defender),
        [Ask("table", "Table"), Ask("first", "Play it first", description=before)],
        submit="Move it",
    )


def _place(state: State, card: Card) -> str:
    place = state.one(City).by_id.get(card.place)
    return place.title if place else ""


def _where(state: State, card: Card) -> str:
    title = _place(state, card) or card.title
    return "" if title == card.headline else title


def _line(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _at_table(state: State, battle: Battle, card: Card | None, number: int) -> TableLine:
    setup, stage = battle.setup, f"round {battle.round}" if battle.round else "setting up"
    sides = [side for side in setup.sides if state.find(Warband, side)]
    card = card or Card(
        id=battle.id,
        place="",
        title=setup.title,
        sides=tuple(badge_of(state, side) for side in sides),
        headline=who_fights(state, sides, setup.defender),
        detail=stage.capitalize(),
    )
    detail = _line(_when(number, 1), _where(state, card), stage)
    offer = Offer(card.headline, Go(ScreenId.BATTLE, battle.id), detail, "crossed-swords")
    return TableLine(card=card, place=_place(state, card), number=number, begun=True, offer=offer)


def _waiting(look: Look, card: Card, sitting: Sitting | None) -> TableLine:
    number, game = (sitting.table, sitting.game) if sitting else (0, 1)
    to = card.offer.to if card.offer and look.may(card.offer.to) else None
    detail = _line(_when(number, game), _where(look.state, card), card.detail)
    move = Offer(f"Move {card.headline}", table_form(card.id))
    return TableLine(
        card=card,
        place=_place(look.state, card),
        number=number,
        game=game,
        offer=Offer(card.headline, to, detail, "hourglass"),
        move=by_organiser(look, move) if sitting else None,
    )


def tables_of(look: Look, play: OrderOfPlay) -> tuple[TableLine, ...]:
    """By game, and then by table. Those that were carried over come last."""
    state, plan = look.state, {each.fight.id: each for each in sittings(look.state)}
    cards = {c.id: c for c in play.fights if not c.settled and state.find(Fight, c.id)}
    tables = []
    for id_, number in table_numbers(state).items():
        battle = state.get(Battle, id_)
        tables.append(_at_table(state, battle, cards.pop(battle.setup.fight, None), number))
    tables += (_waiting(look, card, plan.get(card.id)) for card in cards.values())
    return tuple(sorted(tables, key=lambda each: (not each.number, each.game, each.number)))
