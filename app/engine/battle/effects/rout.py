"""The rout test, due at the start of a turn once a quarter of a warband is lost."""

from app.engine.battle.checklist import Duty
from app.engine.battle.effect import TableEffect
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.morale import morale_of, rout, rout_trial
from app.engine.battle.records import Battle, Fighter, side_of
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.rollers import ORDINARY


class RoutTests(TableEffect):
    id = "rout"
    order = 1

    def applies(self, state: State, battle: Battle) -> bool:
        return not battle.rules.system.wavers

    def turn_start(self, play: Play, battle: Battle, warband: str) -> None:
        morale = morale_of(play, battle.id, warband)
        if morale.test_due and morale.tester:
            # Classic turns recover a stunned leader next, too late for this test.
            on = "" if morale.leadership is None else f" on Ld {morale.leadership}"
            label = f"Rout test{on}: {side_of(play, battle.id, warband).name}"
            tester = morale.tester.id
            self.due(play, battle, label, detail=morale.reckoning, task=tester, warband=warband)

    def carry_out(self, play: Play, battle: Battle, duty: Duty) -> str:
        name = side_of(play, battle.id, duty.warband).name
        tester, typed = play.get(Fighter, duty.task), None
        if not morale_of(play, battle.id, duty.warband).test_due:
            return "No longer due"
        if tester.profile is None:
            prompt = f"What is the Leadership of {tester.name}?"
            typed = play.number(prompt, 1, 10, suggested=ORDINARY.Ld, by=duty.warband)
        test = rout_trial(play, tester, typed)
        verdict = test.take(play, f"Rout test for {name}")
        how = f"with {verdict.total} against Ld {verdict.needed}"
        if not verdict.passed:
            rout(play, battle.id, duty.warband, f"{name} routed, {how}.")
        else:
            how = f"by {verdict.excuse}" if verdict.excuse else how
            play.report(Highlight(text=f"{name} held firm, {how}."))
        if test.counted:
            play.report(Noted(text=f"The rout test counted: {', '.join(test.counted)}."))
        if verdict.excuse:
            return f"Holds, by {verdict.excuse}"
        return f"{verdict.total}: {'holds' if verdict.passed else 'routs'}"


EFFECTS = (RoutTests(),)
