"""A whole sequence with nobody asked, as for an NPC."""

from collections.abc import Sequence

from app.engine.aftermath.captives import RELEASE
from app.engine.aftermath.guide import carry_on
from app.engine.aftermath.progress import next_job, under_way
from app.engine.aftermath.records import Job
from app.engine.aftermath.scene import NOBODY, doing
from app.engine.aftermath.truce import awaited
from app.engine.dice.answers import AtRandom
from app.engine.dice.questions import ChoiceQuestion, NumberQuestion
from app.engine.play import Play


class Steward(AtRandom):
    """Takes what is on offer, spends nothing that it need not, and leaves the rest to chance."""

    def choice(self, question: ChoiceQuestion) -> Sequence[str]:
        ids = [option.id for option in question.options]
        if RELEASE in ids:
            return [RELEASE]
        wanted = [id_ for id_ in ids if id_ != NOBODY] if question.most == 1 else ids
        return self._chance.sample(wanted, question.least)

    def number(self, question: NumberQuestion) -> int:
        return question.suggested


def play_out(play: Play, warband: str) -> None:
    """Finish the warband's open sequences, selling its wyrdstone and buying nothing.

    It stops at a truce's shared exploration if another warband has not come so far. Call it again
    once that one has explored.
    """
    with play.answered_by(Steward(play.chance(f"steward/{warband}"))):
        while sequence := under_way(play, warband):
            job = next_job(play, sequence)
            if job is Job.EXPLORE and awaited(play, sequence):
                return
            if job in (Job.SEARCH, Job.VETERANS, Job.RECRUIT):
                with doing(play, warband, job) as scene:
                    scene.update(jobs=())
            else:
                carry_on(play, warband)
