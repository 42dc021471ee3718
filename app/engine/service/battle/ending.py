"""Ending a battle: who won, and who felled each model."""

from collections.abc import Iterator

from app.engine.aftermath.records import Aftermath
from app.engine.battle.ending import victors
from app.engine.battle.morale import morale_of
from app.engine.battle.records import Battle, Condition, Side, fighters_of, sides_of
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fights.rules import rules_of
from app.engine.campaigns.fights.settling import end_battle
from app.engine.content.lists import Rank
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.service.battle.parts import badge_of_model
from app.engine.service.battle.sides import losses_of, side_role
from app.engine.service.commands import command
from app.engine.service.forms import Field, FieldKind, Form
from app.engine.service.offers import Go, ScreenId
from app.engine.service.pages import Look, page
from app.engine.state import NOBODY, State

WINNERS, TRUCE = "winners", "truce"


def finish_battle(
    play: Play,
    battle: str,
    winners: tuple[str, ...] = (),
    truce: bool = False,
    credits: dict[str, str] | None = None,
) -> Go:
    """A player's word needs another side's, or the organiser's."""
    fought = {fighter.id for fighter in fighters_of(play, battle)}
    credits = {victim: by for victim, by in (credits or {}).items() if victim in fought}
    result = end_battle(play, battle, winners, truce=truce, credits=credits)
    waiting = [each.warband for each in play.where(Aftermath, battle=result.id) if each.jobs]
    if not waiting:
        return Go(ScreenId.CAMPAIGN)
    # Whoever agrees to a player's result is led on too, and so finds a warband of his own.
    return Go(ScreenId.AFTERMATH, NOBODY if play.sender.warband else waiting[0])


FINISH = command(finish_battle, about=Battle, far_reaching=True)


class EndForm(Form, frozen=True, kw_only=True):
    """After `WINNERS` and any `TRUCE`, there is a field for each model that is out of action."""


def _standing(state: State, battle: Battle, side: Side) -> Option:
    morale = morale_of(state, battle.id, side.warband)
    role = "Routed" if side.routed else side_role(battle, side.warband)
    words = role, losses_of(morale) if morale.fielded else ""
    return Option(side.warband, side.name, " · ".join(filter(None, words)))


def _credits(state: State, battle: str) -> Iterator[Field]:
    """Only heroes earn anything by it, so nobody else is offered but the present culprit."""
    models = [fighter for fighter in fighters_of(state, battle) if fighter.took_part]
    for victim in (each for each in models if each.condition is Condition.OUT):
        foes = [
            Option(each.id, f"{each.name} ({badge_of_model(state, each).name})")
            for each in models
            if each.id == victim.taken_by
            or (each.rank is Rank.HERO and each.warband != victim.warband)
        ]
        if foes:
            yield Field(
                name=f"credits.{victim.id}",
                kind=FieldKind.CHOICE,
                title=f"Who felled {victim.name}?",
                value=victim.taken_by,
                section="Credited in play" if victim.taken_by else "Not yet credited",
                options=(Option(NOBODY, "No hero"), *foes),
            )


@page(about=Battle)
def end_battle_page(look: Look, battle: str) -> EndForm:
    state, now = look.state, look.state.get(Battle, battle)
    fields = [
        Field(
            name=WINNERS,
            kind=FieldKind.SEVERAL,
            title="The winners",
            value=victors(state, battle) or (),
            options=tuple(_standing(state, now, side) for side in sides_of(state, battle)),
        )
    ]
    fight = state.find(Fight, now.setup.fight)
    if not (fight and rules_of(state, fight).reason_against_truce(state)):
        title = "Everyone agreed to a truce"
        fields.append(Field(name=TRUCE, kind=FieldKind.TICK, title=title, value=False))
    return EndForm(
        title="Who won?",
        note="Tick the winner. Allies may share a victory, and no tick is a draw.",
        lane=now.lane,
        call=FINISH(battle),
        fields=(*fields, *sorted(_credits(state, battle), key=lambda field: bool(field.value))),
        submit="End the battle",
    )
