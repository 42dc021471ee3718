"""The Clock Tower, from which its holder sees the enemy coming."""

from collections.abc import Iterator

from app.engine.battle.deck import replace_undrawn, undrawn
from app.engine.battle.effect import EffectCard, TableEffect
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import fighter_options
from app.engine.battle.rearranging import go_first
from app.engine.battle.records import Battle, BattleRecord, Fighter, in_play, side_of
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.state import State
from app.engine.wording import listed

MOST_INFILTRATORS = 3


class Vantage(BattleRecord, frozen=True, kw_only=True, tag="vantage"):
    """What the defender made of the Clock Tower. Its id is the battle's."""

    warband: str
    goes_first: bool
    places_first: bool
    infiltrators: tuple[str, ...]


class ClockTower(TableEffect):
    id = "clock-tower"
    title = "Clock Tower"
    summary = "The defender may go first, place first, and infiltrate up to three models."
    order = 20

    def set_up(self, play: Play, battle: Battle) -> None:
        defender = battle.setup.defender
        play.delete(*play.where(Vantage, battle=battle.id))
        if not defender:
            play.report(Noted(text="Nobody defends the Clock Tower, so it changes nothing."))
            return
        name = side_of(play, battle.id, defender).name
        benefits = [
            Option("go", "Go first"),
            Option("place", "Place first"),
            Option("infiltrate", "Infiltrate", 'Placed last, unseen and over 12" from any enemy'),
        ]
        taken = play.pick(f"{name} holds the Clock Tower. What will it use?", benefits, by=defender)
        hidden: tuple[str, ...] = ()
        if "infiltrate" in taken:
            options = fighter_options(play, in_play(play, battle.id, defender))
            hidden = play.pick("Who infiltrates?", options, most=MOST_INFILTRATORS, by=defender)
        vantage = Vantage(
            id=battle.id,
            battle=battle.id,
            warband=defender,
            goes_first="go" in taken,
            places_first="place" in taken,
            infiltrators=tuple(play.get(Fighter, id_).name for id_ in hidden),
        )
        play.put(vantage)
        if vantage.goes_first:
            go_first(play, battle.id, defender)
        if taken:
            play.report(Highlight(text=f"From the Clock Tower, {name} {_uses(vantage)}."))

    def turn_start(self, play: Play, battle: Battle, warband: str) -> None:
        """With cards, going first brings the defender's topmost card to the top."""
        vantage = play.find(Vantage, battle.id)
        if vantage and vantage.goes_first and battle.round == 1 and battle.rules.system.deals_cards:
            cards = list(undrawn(play, battle.id))
            own = {fighter.id for fighter in in_play(play, battle.id, vantage.warband)}
            first = next((card for card in cards if card in own), None)
            replace_undrawn(play, battle.id, sorted(cards, key=lambda card: card != first))

    def cards(self, state: State, battle: Battle) -> Iterator[EffectCard]:
        if battle.round <= 1 and (vantage := state.find(Vantage, battle.id)):
            name = side_of(state, battle.id, vantage.warband).name
            yield EffectCard(
                kind="Set-up",
                title=self.title,
                line="The defender saw them coming",
                detail=f"{name} {_uses(vantage)}.",
                icon="clock-tower",
                figure=str(len(vantage.infiltrators)),
                status="infiltrate",
                hint=listed(vantage.infiltrators),
            )


def _uses(vantage: Vantage) -> str:
    uses = ["goes first"] * vantage.goes_first + ["places first"] * vantage.places_first
    uses += [f"sends {listed(vantage.infiltrators)} ahead unseen"] * bool(vantage.infiltrators)
    return listed(uses) or "takes no advantage"


EFFECTS = (ClockTower(),)
