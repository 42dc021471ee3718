"""The setting in which one action of a sequence plays out, and the account that it leaves."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace

from app.engine.aftermath.at_home import is_at_home, noting
from app.engine.aftermath.not_counted import not_counted_at, not_counted_of
from app.engine.aftermath.progress import (
    captives_of,
    has_work,
    is_tied_up,
    next_job,
    sequence_at_hand,
)
from app.engine.aftermath.records import (
    STEP_OF,
    Aftermath,
    Chart,
    Job,
    Outcome,
    OutcomeLine,
    Step,
    Summary,
    Tone,
)
from app.engine.aftermath.special_rules import RULES
from app.engine.aftermath.summary import snapshot
from app.engine.content.effects import Effect
from app.engine.content.lists import HIRELINGS
from app.engine.dice.expressions import Roll
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Edited, Happened, Topic
from app.engine.play import Play
from app.engine.state import NOBODY, key_of
from app.engine.warbands.departures import member_of
from app.engine.warbands.groups import parts_of, rejoin
from app.engine.warbands.ledger import book, shards
from app.engine.warbands.profiles import model_name, profile_of
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.rollers import Roller, RollTally, counted_words, not_counted_words
from app.engine.warbands.roster import leader_of, market_of, warriors_of
from app.engine.warbands.trials import Verdict, trial
from app.engine.warbands.warrior_rules import roller_for
from app.engine.wording import counted

NONE_OF_THEM = "nobody"
COMMON_LEADERSHIP = 7
USUAL_FIGURE = 3
_TOPICS = {Tone.BAD: Topic.OTHER, Tone.FATAL: Topic.FATE}


@dataclass
class _Account:
    outcome: Outcome | None = None
    thrown: list[int] = field(default_factory=list)
    """Dice that no line has shown yet."""
    befallen: list[Effect] = field(default_factory=list)


@dataclass(frozen=True)
class Scene:
    play: Play
    warband: str
    step: Step
    sequence_id: str = ""
    """Empty for a roll made outside any sequence."""
    warrior_id: str = NOBODY
    """Whom the effects befall."""
    number: int | None = None
    """Which of a group's models, if not all of them."""
    _account: _Account = field(default_factory=_Account)

    @property
    def band(self) -> Warband:
        return self.play.get(Warband, self.warband)

    @property
    def sequence(self) -> Aftermath | None:
        return self.play.find(Aftermath, self.sequence_id)

    @property
    def current(self) -> Aftermath:
        """The sequence, for the jobs that cannot happen outside one."""
        return self.play.get(Aftermath, self.sequence_id)

    @property
    def warrior(self) -> Warrior | None:
        """None once he is off the roster. A model that was set apart is followed."""
        warrior = self.play.find(Warrior, self.warrior_id)
        if warrior is None or self.number is None:
            return warrior
        parts = parts_of(self.play, warrior)
        return next((p for p in parts if any(m.number == self.number for m in p.members)), None)

    @property
    def title(self) -> str:
        return self._account.outcome.title if self._account.outcome else "After the battle"

    @property
    def befallen(self) -> list[Effect]:
        """The effects carried out so far."""
        return self._account.befallen

    @property
    def name(self) -> str:
        warrior = self.warrior
        if warrior is None or self.number is None:
            return warrior.name if warrior else ""
        return model_name(warrior, member_of(warrior, self.number))

    def about(self, warrior: Warrior, number: int | None = None) -> "Scene":
        same = self.play, self.warband, self.step, self.sequence_id
        return Scene(*same, warrior.id, number, self._account)

    def on_behalf_of(self, warband: str) -> "Scene":
        """Another warband's part in this scene, told in the same account."""
        return replace(self, warband=warband, warrior_id=NOBODY, number=None)

    def update(self, **fields: object) -> None:
        self.play.put(self.current.but(**fields))

    def done(self, *jobs: Job) -> None:
        self.update(jobs=tuple(job for job in self.current.jobs if job not in jobs))

    def rolling_for(self, *what: str) -> AbstractContextManager[None]:
        """Key the dice inside by something that happens once in a sequence, or often outside."""
        if sequence := self.sequence:
            occasion = sequence.occasion or sequence.id
            return self.play.rolling_for(occasion, *what, once=True, warband=sequence.warband)
        return self.play.rolling_for(self.warband, *what)

    def roll(self, dice: str, purpose: str) -> Roll:
        roll = self.play.roll(dice, purpose, by=self.warband)
        self._account.thrown += roll.faces
        return roll

    def test(
        self, name: str, modifier: int = 0, fumble_on: int = 0, tester: Warrior | None = None
    ) -> Verdict:
        """The test of the warrior whom it is about, unless another is given."""
        warrior, who = (
            (tester, tester.name) if tester else (self.warrior, self.name or "The leader")
        )
        roller = roller_for(self.play, warrior) if warrior else Roller(name=who, has_profile=False)
        value = None if roller.has_profile else characteristic(self, name, warrior)
        roller = replace(roller, name=who, warband=self.warband)
        test = trial(roller, name, modifier=modifier, value=value)
        verdict = test.take(self.play, throw=self.roll, fatal=fumble_on)
        how = verdict.excuse or f"{verdict.total} against {verdict.needed}"
        result = "passes" if verdict.passed else "fails"
        self.say(f"{who} {result} the {test.name} test: {how}.{bearing(test.tally)}")
        return verdict

    def headline(
        self,
        subject: str,
        title: str,
        text: str = "",
        *,
        chart: Chart | None = None,
        roll: int = 0,
        faces: tuple[int, ...] | None = None,
        news: str = "",
        topic: Topic = Topic.OTHER,
    ) -> None:
        """Begin a new entry in the account, under the dice just rolled.

        The chronicle hears of it only if it is given as `news`.
        """
        thrown, earlier = self._take_dice(), self.play.where(Outcome, sequence=self.sequence_id)
        self._report(news or f"{subject}: {title}.", topic if news else None)
        self._keep(
            Outcome(
                id=self.play.new_id(secret=True),
                sequence=self.sequence_id,
                warband=self.sequence.warband if self.sequence else self.warband,
                step=self.step,
                subject=subject,
                title=title,
                text=text,
                faces=thrown if faces is None else faces,
                chart=chart,
                roll=roll,
                warrior=self.warrior_id,
                follows=any(key_of(each) in self.play.changes for each in earlier),
            )
        )

    def say(
        self, text: str, tone: Tone = Tone.PLAIN, *, news: bool = False, topic: Topic | None = None
    ) -> None:
        """Add a line to the entry, beside the dice just rolled.

        Bad tidings are always news, and so is a line with a topic.
        """
        self._report(text, topic or _TOPICS.get(tone, Topic.OTHER if news else None))
        line = OutcomeLine(text=text, faces=self._take_dice(), tone=tone)
        if outcome := self._account.outcome:
            self._keep(outcome.but(lines=(*outcome.lines, line)))

    def name_the_uncounted(self, warrior: Warrior | None = None) -> None:
        """Under one warrior's roll, or the whole warband's step, and once in a sequence."""
        if self.sequence and self.sequence.terms.secret:
            return  # An NPC's own affairs are settled unseen, with nobody to apply a rule by hand.
        names = (
            not_counted_of(self.play, self.sequence, self.step, [warrior])
            if warrior
            else not_counted_at(self.play, self.current, self.step)
        )
        told = self.play.where(Outcome, sequence=self.sequence_id)
        words = not_counted_words(names)
        if words and all(line.text != words for each in told for line in each.lines):
            self.say(words)

    def gain_gold(self, amount: int) -> None:
        book(self.play, self.warband, self.title, gold=amount)
        verb, tone = ("paid", Tone.PLAIN) if amount < 0 else ("gained", Tone.GOOD)
        self.say(f"{self.band.name} {verb} {abs(amount)} gc.", tone)

    def gain_shards(self, number: int) -> None:
        """A loss takes no more than there is."""
        number = max(number, -max(0, shards(self.play, self.warband)))
        book(self.play, self.warband, self.title, shards=number)
        verb, tone = ("lost", Tone.BAD) if number < 0 else ("found", Tone.GOOD)
        amount = counted(abs(number), "shard")
        self.say(f"{self.band.name} {verb} {amount} of wyrdstone.", tone if number else Tone.PLAIN)

    def _report(self, text: str, topic: Topic | None) -> None:
        self.play.report(
            Happened(text=text, warband=self.warband, topic=topic, warrior=self.warrior_id)
            if topic
            else Edited(text=text)
        )

    def _take_dice(self) -> tuple[int, ...]:
        faces, self._account.thrown = tuple(self._account.thrown), []
        return faces

    def _keep(self, outcome: Outcome) -> None:
        self._account.outcome = outcome
        if self.sequence_id:
            self.play.put(outcome)


def bearing(rules: RollTally) -> str:
    """The sentences that name what a roll counted, and what it did not."""
    parts = counted_words(rules.counted), not_counted_words(rules.not_counted)
    return "".join(f" {part}" for part in parts if part)


def as_option(scene: Scene, warrior: Warrior) -> Option:
    profile = profile_of(scene.play, warrior)
    figures = f" · T{profile.T} I{profile.I} Ld{profile.Ld}" if profile else ""
    return Option(warrior.id, warrior.name, f"{warrior.type_name}{figures} · {warrior.xp} XP")


def characteristic(scene: Scene, name: str, tester: Warrior | None = None) -> int:
    """The warrior's figure. The player gives it for one who has no profile."""
    warrior = tester or scene.warrior
    profile = profile_of(scene.play, warrior) if warrior else None
    if profile:
        return profile.figure(name)
    who = warrior.name if warrior else f"the leader of {scene.band.name}"
    usual = COMMON_LEADERSHIP if name == "Ld" else USUAL_FIGURE
    prompt = f"What is the {name} of {who}?"
    return scene.play.number(prompt, 1, 10, suggested=usual, by=scene.warband)


def led(scene: Scene) -> Scene:
    """The scene about the leader, or about whoever stands first on a roster that has none."""
    first = leader_of(scene.play, scene.warband) or next(
        iter(warriors_of(scene.play, scene.warband)), None
    )
    return scene.about(first) if first else scene.on_behalf_of(scene.warband)


@contextmanager
def scene_in(play: Play, warband: str, step: Step, sequence: Aftermath | None) -> Iterator[Scene]:
    """Play something out, and close the sequence if that was the last thing in it."""
    RULES.use(play)
    secret = sequence is not None and sequence.terms.secret
    if secret:
        play.report(Edited(text=f"{play.get(Warband, warband).name} saw to its affairs."))
    with play.scope(audience=(warband,) if secret else None), noting(play, warband):
        yield Scene(play, warband, step, sequence.id if sequence else "")
    if sequence:
        close_if_done(play, sequence.id)


@contextmanager
def doing(play: Play, warband: str, job: Job) -> Iterator[Scene]:
    """The scene for a job of the sequence under way.

    Its dice are the job's. A job that takes several actions must key each one's further.
    """
    name = play.get(Warband, warband).name
    sequence = sequence_at_hand(play, warband)
    if job not in sequence.jobs or not has_work(play, sequence, job):
        raise Refusal(f"{name} has nothing of that kind left to do.")
    if job is Job.EXPLORE and sequence.terms.shared_with and is_at_home(play, warband):
        raise Refusal(f"{name} explores together with the others of its truce, at the club.")
    with scene_in(play, warband, STEP_OF[job], sequence) as scene, scene.rolling_for(job):
        yield scene


def close_if_done(play: Play, sequence_id: str) -> None:
    sequence, summary = play.get(Aftermath, sequence_id), play.get(Summary, sequence_id)
    if summary.after is not None or next_job(play, sequence) is not None:
        return
    play.put(sequence.but(jobs=(), casualties=(), search=None))
    if not (is_tied_up(play, sequence.warband) or captives_of(play, sequence.warband)):
        rejoin(play, sequence.warband)
    play.put(
        summary.but(after=snapshot(play, sequence.warband), closed_at=int(play.new_id(secret=True)))
    )
    if Step.RECRUITING in sequence.terms.steps:
        market, hirelings = market_of(play, sequence.warband), HIRELINGS.read(play).hirelings
        # They can be asked only once the next enemy is known.
        patient = {hireling.id for hireling in hirelings if hireling.comes_if_outrated_by}
        play.put(market.but(veteran_xp=0, found=tuple(f for f in market.found if f.id in patient)))
