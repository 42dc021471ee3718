"""What a changed result does to the rosters: injuries, deaths, experience, upkeep and tests."""

from collections import Counter
from collections.abc import Iterator

from app.engine.aftermath.experience import earnings, give_xp, mend_takings
from app.engine.aftermath.progress import fielded, has_roster, unfinished
from app.engine.aftermath.records import Aftermath, Job, Step, Summary, Terms
from app.engine.aftermath.scene import close_if_done, scene_in
from app.engine.aftermath.summary import snapshot
from app.engine.aftermath.upkeep import reprice
from app.engine.battle.alliances.levels import Level
from app.engine.battle.handover import BattleResult, ModelRef, Takedown
from app.engine.content.lists import Rank
from app.engine.play import Play
from app.engine.state import NOBODY, State
from app.engine.warbands.departures import bring_back
from app.engine.warbands.experience import advances_due, track_of
from app.engine.warbands.groups import group_key, keep_in_step
from app.engine.warbands.records import Departed, Warband, Warrior
from app.engine.warbands.roster import leader_of

_ALLIANCE_TESTS: dict[str, Job] = {Level.NEVER: Job.MUTINY, Level.WARY: Job.SUSPICION}


def amend_aftermath(
    play: Play, before: BattleResult, after: BattleResult, reason: str
) -> list[str]:
    """Store the new result, and give a sentence for each thing that it cannot take back."""
    stands = []
    sides = [] if before.unplayed else [s for s in before.setup.sides if has_roster(play, s)]
    awarded = {side for side in sides if Job.EXPERIENCE not in _sequence(play, before, side).jobs}
    old = before.casualties
    takedowns = (
        blow.but(after_experience=blow.victim.warband in awarded)
        if blow.victim.warrior and blow.victim.key not in old
        else blow
        for blow in after.takedowns
    )
    after = after.but(takedowns=tuple(takedowns))
    spared = [blow for key, blow in old.items() if key not in after.casualties]

    # Whoever died before the experience was given out has had none of it.
    for blow in spared:
        if blow.after_experience:
            stands += _spare(play, before, blow, reason)
    earned = {side: _earned(play, before, side) for side in awarded}
    for blow in spared:
        if not blow.after_experience and blow.victim.warband in sides:
            stands += _spare(play, before, blow, reason)
    play.put(after)

    for side in sides:
        if side in awarded:
            stands += _mend_experience(play, after, side, earned[side])
            mend_takings(play, before, after, side)
        for warrior in fielded(play, after.side(side)):
            reprice(play, before, after, warrior)
        stands += _open_what_is_due(play, before, after, side)
        stands += _exploration_stands(play, before, after, side)
    prizes = any(side.awards or side.gold or side.shards or side.items for side in before.sides)
    if prizes and after.winners != before.winners:
        stands.append("What the scenario awarded stays with those who were given it.")
    return stands


def _sequence(state: State, result: BattleResult, warband: str) -> Aftermath:
    """The sequence that followed the battle, or a finished stand-in if it is no longer kept."""
    kept = state.where(Aftermath, warband=warband, battle=result.id)
    if first := next((each for each in kept if Step.EXPERIENCE in each.terms.steps), None):
        return first
    leader = leader_of(state, warband)
    return Aftermath(
        id="",
        warband=warband,
        battle=result.id,
        turn=result.turn,
        title=result.setup.title,
        terms=Terms(secret=state.get(Warband, warband).npc),
        jobs=(),
        leader=leader.id if leader else NOBODY,
    )


def _resting(state: State, result: BattleResult, warband: str) -> list[Aftermath]:
    """The open sequences in which this battle's fallen can neither explore nor search."""
    return [
        sequence
        for sequence in unfinished(state, warband)
        if sequence.battle == result.id or (not sequence.battle and sequence.turn == result.turn)
    ]


def _spare(play: Play, result: BattleResult, blow: Takedown, reason: str) -> list[str]:
    model, rolled = blow.victim, True
    for sequence in play.where(Aftermath, warband=model.warband, battle=result.id):
        waiting = tuple(each for each in sequence.casualties if each.key != model.key)
        rolled &= waiting == sequence.casualties
        out = tuple(each for each in sequence.out if each != model.warrior)
        play.put(sequence.but(casualties=waiting, out=out))
    others = play.where(Aftermath, warband=model.warband, turn=result.turn)
    if not any(model.warrior in each.out for each in others if each.battle):
        for trade in _resting(play, result, model.warband):
            play.put(trade.but(out=tuple(each for each in trade.out if each != model.warrior)))
    if not rolled:
        return []
    for gone in play.where(Departed, warband=model.warband, battle=result.id):
        numbers = [member.number for member in gone.warrior.members]
        if gone.warrior.id == model.warrior and model.number in numbers:
            bring_back(play, gone.id, reason)
            return [f"{model.name} is back, but whatever others gained by the loss stays theirs."]
    warrior = play.find(Warrior, model.warrior)
    if warrior is None or warrior.rank is Rank.HENCHMAN:
        return []
    return [f"The injury that was rolled for {model.name} stays until the roster is edited."]


def _earned(state: State, result: BattleResult, warband: str) -> Counter[str]:
    earned = earnings(state, _sequence(state, result, warband))
    return Counter({group_key(each): sum(xp for _, xp in reasons) for each, reasons in earned})


def _mend_experience(
    play: Play, result: BattleResult, warband: str, had: Counter[str]
) -> list[str]:
    stands, sequence = [], _sequence(play, result, warband)
    audience = (warband,) if sequence.terms.secret else None
    with play.scope(audience=audience), scene_in(play, warband, Step.EXPERIENCE, None) as scene:
        for warrior, reasons in earnings(play, sequence):
            more = sum(xp for _, xp in reasons) - had[group_key(warrior)]
            if more > 0:
                give_xp(scene.about(warrior), more, "the result was amended")
            elif more < 0:
                humbled = keep_in_step(play, warrior.but(xp=max(0, warrior.xp + more)))
                scene.say(f"{warrior.name}: {more} XP, now {humbled.xp}.")
                boxes = sum(humbled.xp < box <= warrior.xp for box in track_of(warrior))
                if boxes > advances_due(warrior):
                    stands.append(f"{warrior.name} keeps the advance that was already rolled.")
    return stands


def _open_what_is_due(
    play: Play, before: BattleResult, after: BattleResult, warband: str
) -> Iterator[str]:
    """The jobs join the battle's own sequence, or if that is finished make a short one."""
    fallen, out = [], []
    for key, blow in after.casualties.items():
        if blow.victim.warband != warband or key in before.casualties:
            continue
        warrior = play.find(Warrior, blow.victim.warrior)
        if warrior is None or all(each.number != blow.victim.number for each in warrior.members):
            yield f"{blow.victim.name} is no longer on the roster, and rolls no injury."
            continue
        fallen.append(ModelRef(warrior=warrior.id, number=blow.victim.number))
        out += [warrior.id] * (warrior.rank is not Rank.HENCHMAN)

    first = _sequence(play, after, warband)
    due = {Job.INJURY, Job.HEIR} if fallen else set()
    level = after.side(warband).alliance
    if level != before.side(warband).alliance and level in _ALLIANCE_TESTS:
        due.add(_ALLIANCE_TESTS[level])
    # A campaign that rolls advances at the turn's end finds these there.
    learning = any(map(advances_due, play.where(Warrior, warband=warband)))
    coming = any(Job.ADVANCE in sequence.jobs for sequence in unfinished(play, warband))
    if learning and not coming and Step.ADVANCES in first.terms.steps:
        due.add(Job.ADVANCE)

    if due:
        sequence = first if first.jobs else _afterthought(play, first)
        jobs = tuple(job for job in Job if job in due or job in sequence.jobs)
        play.put(sequence.but(jobs=jobs, casualties=(*sequence.casualties, *fallen)))
    for sequence in (*_resting(play, after, warband), *play.where(Aftermath, id=first.id)):
        sequence = play.get(Aftermath, sequence.id)
        play.put(sequence.but(out=tuple(dict.fromkeys((*sequence.out, *out)))))
    for sequence in unfinished(play, warband):
        close_if_done(play, sequence.id)


def _afterthought(play: Play, first: Aftermath) -> Aftermath:
    id_ = play.new_id()
    steps = tuple(step for step in (Step.INJURIES, Step.ADVANCES) if step in first.terms.steps)
    play.put(Summary(id=id_, warband=first.warband, before=snapshot(play, first.warband)))
    return Aftermath(
        id=id_,
        warband=first.warband,
        battle=first.battle,
        turn=first.turn,
        title=first.title,
        occasion=first.occasion,
        terms=Terms(steps=steps, secret=first.terms.secret),
        jobs=(),
        leader=first.leader,
        out=first.out,
    )


def _exploration_stands(
    state: State, before: BattleResult, after: BattleResult, warband: str
) -> Iterator[str]:
    def dice(result: BattleResult) -> tuple[bool, set[str]]:
        victims = (blow.victim for blow in result.takedowns if blow.victim.warband == warband)
        found = filter(None, (state.find(Warrior, model.warrior) for model in victims))
        return warband in result.winners, {each.id for each in found if each.rank is Rank.HERO}

    sequence = _sequence(state, after, warband)
    explored = Step.EXPLORATION in sequence.terms.steps and Job.EXPLORE not in sequence.jobs
    if explored and dice(before) != dice(after):
        name = state.get(Warband, warband).name
        yield f"{name} has already explored, with the dice that the old result gave it."
