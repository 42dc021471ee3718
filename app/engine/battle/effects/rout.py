"""The rout test, due at the start of a turn once a quarter of a warband is lost."""

from app.engine.battle.checklist import Duty
from app.engine.battle.combat.trials import relic_passes, throw_for_leadership
from app.engine.battle.effect import Effect
from app.engine.battle.events import Highlight
from app.engine.battle.morale import morale_of, rout
from app.engine.battle.records import Battle, Condition, Fighter, in_play, side_of
from app.engine.battle.spent import still_has, use_once
from app.engine.play import Play
from app.engine.state import State

USUAL_LEADERSHIP = 7

_RALLYING = ("utter-determination", "bellowing-roar", "da-cunnin-plan", "heart-of-the-warrior")
_SILKS = ("cathayan-silk-clothes", "cathayan-silk-cloak")


class RoutTests(Effect):
    id = "rout"
    order = 1

    def applies(self, state: State, battle: Battle) -> bool:
        return not battle.rules.is_wyrdcry

    def turn_start(self, play: Play, battle: Battle, warband: str) -> None:
        morale = morale_of(play, battle.id, warband)
        if morale.test_due and morale.tester:
            # Classic turns recover a stunned leader next, too late for this test.
            on = "" if morale.leadership is None else f" on Ld {morale.leadership}"
            label = f"Rout test{on}: {side_of(play, battle.id, warband).name}"
            self.due(play, battle, label, task=morale.tester.id, warband=warband)

    def carry_out(self, play: Play, battle: Battle, duty: Duty) -> str:
        name = side_of(play, battle.id, duty.warband).name
        morale, tester = morale_of(play, battle.id, duty.warband), play.get(Fighter, duty.task)
        if not morale.test_due:
            return "No longer due"
        if relic_passes(play, tester):
            play.report(Highlight(text=f"{name} held firm around the relic of {tester.name}."))
            return "Holds, by a relic"
        if tester.profile:
            leadership = tester.profile.Ld
        else:
            prompt = f"What is the Leadership of {tester.name}?"
            leadership = play.number(prompt, 1, 10, suggested=USUAL_LEADERSHIP, by=duty.warband)
        leadership += morale.modifier
        purpose = f"Rout test for {name}: {leadership} or less"
        total = throw_for_leadership(play, tester, purpose)
        if total > leadership and _rolls_again(play, tester):
            total = throw_for_leadership(play, tester, f"{purpose}, again")
        if total <= leadership:
            play.report(Highlight(text=f"{name} held firm, with {total} against Ld {leadership}."))
            return f"{total}: holds"
        rout(play, battle.id, duty.warband, f"{name} routed, with {total} against Ld {leadership}.")
        return f"{total}: routs"


def _rolls_again(play: Play, tester: Fighter) -> bool:
    """What works every time is tried before anything is used up."""
    band = in_play(play, tester.battle, tester.warband)
    standing = (model for model in band if model.condition is Condition.STANDING)
    return (
        any(still_has(play, model, skill) for model in band for skill in _RALLYING)
        or (tester.leader and any(use_once(play, tester, silk) for silk in _SILKS))
        or any(use_once(play, model, "virtue-of-discipline") for model in standing)
        or any(use_once(play, model, "blood-oath") for model in band)
    )


EFFECTS = (RoutTests(),)
