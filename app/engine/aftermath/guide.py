"""What to do next in a sequence: one obvious thing, or all of it with nobody asked."""

from collections.abc import Callable, Sequence
from functools import partial

from app.engine.aftermath.advances import roll_advance
from app.engine.aftermath.after_effects import count_the_cost
from app.engine.aftermath.captives import RELEASE, settle_captive
from app.engine.aftermath.experience import award_experience
from app.engine.aftermath.exploration import keep_dice, roll_exploration
from app.engine.aftermath.injuries import roll_injury
from app.engine.aftermath.progress import next_job, sequence_at_hand, under_way
from app.engine.aftermath.rare_items import end_searches
from app.engine.aftermath.records import Aftermath, Job, Tone
from app.engine.aftermath.recruiting import finish_recruiting, roll_veterans
from app.engine.aftermath.resolving import resolve
from app.engine.aftermath.scene import NONE_OF_THEM, Scene, close_if_done, doing, led
from app.engine.aftermath.succession import name_heir
from app.engine.aftermath.truce import awaited_for_truce, companions, explore_together
from app.engine.aftermath.upkeep import affordable, bills, settle_upkeep
from app.engine.aftermath.wyrdstone import hold_wyrdstone, sell_wyrdstone
from app.engine.battle.handover import ModelRef
from app.engine.content import effects as fx
from app.engine.dice.answers import AtRandom
from app.engine.dice.questions import ChoiceQuestion, NumberQuestion
from app.engine.events import Edited
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.experience import advances_due
from app.engine.warbands.ledger import shards
from app.engine.warbands.records import Departed, Warband, Warrior
from app.engine.warbands.roster import heroes_of, warriors_of

MUTINY_PENALTY = -2


def face_mutiny(play: Play, warband: str) -> None:
    """After an alliance with sworn enemies. It comes first, as it changes the leader's injury."""
    with doing(play, warband, Job.MUTINY) as scene:
        scene.done(Job.MUTINY)
        scene, sequence = led(scene), scene.current
        text = "The leader tests at −2, or the warband turns on him."
        scene.headline(scene.band.name, "Not in a thousand years", text)
        leader = scene.warrior
        if scene.test("Ld", MUTINY_PENALTY).passed or leader is None:
            scene.say("The warband grumbles, and obeys.", Tone.GOOD)
        elif leader.id in sequence.out:
            scene.update(mutiny=True)
            scene.say(f"Mutiny: {leader.name} rolls for injury at −1 on both dice.", Tone.BAD)
        else:
            beaten = ModelRef(warrior=leader.id, number=leader.members[0].number)
            scene.update(out=(*sequence.out, leader.id), casualties=(beaten, *sequence.casualties))
            scene.say(f"Mutiny: {leader.name} counts as out of action.", Tone.BAD)


def face_suspicion(play: Play, warband: str) -> None:
    """After an alliance in which everyone watched their back."""
    with doing(play, warband, Job.SUSPICION) as scene:
        scene.done(Job.SUSPICION)
        text = "The leader tests, or a hero refuses to fight the next battle."
        scene.headline(scene.band.name, "Watch your back", text)
        if _leader_passes(scene):
            scene.say("The heroes let it pass.", Tone.GOOD)
            return
        heroes = [hero for hero in heroes_of(play, warband) if not hero.leader and not hero.misses]
        if not heroes:
            scene.say("There is no hero left to take offence.")
            return
        names = ", ".join(f"{place} {hero.name}" for place, hero in enumerate(heroes, 1))
        face = scene.roll(f"D{len(heroes)}", f"Who refuses? {names}").total if heroes[1:] else 1
        resolve(scene.about(heroes[face - 1]), (fx.Miss(),))


def _leader_passes(scene: Scene) -> bool:
    """The Leadership of whoever led in the battle counts, even if he has just died of it."""
    play, leader = scene.play, scene.current.leader
    gone = (d.warrior for d in play.where(Departed, warband=scene.warband))
    warrior = play.find(Warrior, leader) or next((w for w in gone if w.id == leader), None)
    return led(scene).test("Ld", tester=warrior).passed


_PLAIN: dict[Job, Callable[[Play, str], object]] = {
    Job.MUTINY: face_mutiny,
    Job.INJURY: roll_injury,
    Job.AFTER_EFFECTS: count_the_cost,
    Job.SUSPICION: face_suspicion,
    Job.EXPERIENCE: award_experience,
    Job.HEIR: name_heir,
    Job.EXPLORE: roll_exploration,
    Job.KEEP_DICE: keep_dice,
    Job.SALE: hold_wyrdstone,
    Job.RANSOM: partial(settle_captive, resolve=resolve),
    Job.SEARCH: end_searches,
    Job.VETERANS: roll_veterans,
    Job.RECRUIT: finish_recruiting,
}


def shards_to_spare(state: State, warband: str) -> int:
    """What can be sold and still leave enough for those who are paid in wyrdstone."""
    return max(0, shards(state, warband) - sum(bill.shards for bill in bills(state, warband)))


def do_next_job(play: Play, warband: str) -> None:
    """Do the next job of the sequence under way, in the usual way."""
    sequence = sequence_at_hand(play, warband)
    match next_job(play, sequence):
        case None:
            _finish_idle(play, sequence)
        case Job.ADVANCE:
            roll_advance(play, next(filter(advances_due, warriors_of(play, warband))).id)
        case Job.EXPLORE if companions(play, sequence):
            explore_together(play, warband)
        case Job.SALE if spare := shards_to_spare(play, warband):
            sell_wyrdstone(play, warband, spare)
        case Job.UPKEEP:
            bill = bills(play, warband)[0]
            settle_upkeep(play, warband, bill.warrior.id, affordable(play, bill))
        case job:
            _PLAIN[job](play, warband)


def _finish_idle(play: Play, sequence: Aftermath) -> None:
    """For a sequence whose last job went away, as when the roster was edited meanwhile."""
    name = play.get(Warband, sequence.warband).name
    play.report(Edited(text=f"{name} finished “{sequence.title}”."))
    close_if_done(play, sequence.id)


class Steward(AtRandom):
    """Takes what is on offer, spends nothing that it need not, and leaves the rest to chance."""

    def choice(self, question: ChoiceQuestion) -> Sequence[str]:
        ids = [option.id for option in question.options]
        if RELEASE in ids:
            return [RELEASE]
        wanted = [id_ for id_ in ids if id_ != NONE_OF_THEM] if question.most == 1 else ids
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
            if job is Job.EXPLORE and awaited_for_truce(play, sequence):
                return
            if job in (Job.SEARCH, Job.VETERANS, Job.RECRUIT):
                with doing(play, warband, job) as scene:
                    scene.update(jobs=())
            else:
                do_next_job(play, warband)
