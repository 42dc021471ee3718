"""How far a warband has come: which sequence it is in, and what is to be done next."""

from app.engine.aftermath.records import (
    FIGHT_STEPS,
    STEP_OF,
    Aftermath,
    Attempt,
    Boon,
    Captive,
    Due,
    Job,
    Step,
)
from app.engine.aftermath.special_rules import (
    RULES,
    Does,
    Venture,
    holding,
    is_dose,
    rules_between_battles,
    rules_in,
)
from app.engine.battle.handover import BattleResult, SideResult
from app.engine.battle.records import battles_of
from app.engine.content.effects import BoonKind
from app.engine.content.flags import Flag
from app.engine.content.lists import Rank
from app.engine.errors import Refusal
from app.engine.state import State
from app.engine.warbands.experience import advances_due
from app.engine.warbands.ledger import shards
from app.engine.warbands.profiles import flags_of
from app.engine.warbands.records import Departed, LedgerEntry, Member, Provenance, Warband, Warrior
from app.engine.warbands.roster import heroes_of, leader_of, warband_flags, warriors_of


def has_roster(state: State, warband: str) -> bool:
    """Whether it is more than names and profiles, and so has post-battle sequences."""
    kept = (w.profile and (w.gear or w.xp) for w in state.where(Warrior, warband=warband))
    return bool(state.get(Warband, warband).list_id) or any(kept)


def is_being_copied(state: State, warband: str) -> bool:
    """Whether it is a veteran from paper with no treasury entered, and no battle fought here."""
    untouched = (not state.where(kind, warband=warband) for kind in (LedgerEntry, Aftermath))
    imported = state.find(Provenance, warband)
    return state.get(Warband, warband).battles > 0 and not imported and all(untouched)


def unfinished(state: State, warband: str) -> tuple[Aftermath, ...]:
    """A warband's open sequences, in the order in which it works through them."""
    return tuple(each for each in state.where(Aftermath, warband=warband) if each.jobs)


def under_way(state: State, warband: str) -> Aftermath | None:
    return next(iter(unfinished(state, warband)), None)


def sequence_at_hand(state: State, warband: str) -> Aftermath:
    """The one under way, or a refusal."""
    if sequence := under_way(state, warband):
        return sequence
    name = state.get(Warband, warband).name
    raise Refusal(f"{name} has no post-battle sequence to work through.")


def on_view(state: State, **wanted: str) -> list[Aftermath]:
    """The sequences that the window may show: all but the secret ones of NPCs."""
    found = state.where(Aftermath, **wanted) if wanted else state.all(Aftermath)
    return [sequence for sequence in found if not sequence.terms.secret]


def injuries_pending(state: State, warband: str) -> bool:
    """Whether a roll could still keep somebody out of the warband's next battle."""
    return any(
        STEP_OF[job] is Step.INJURIES and has_work(state, sequence, job)
        for sequence in unfinished(state, warband)
        for job in sequence.jobs
    )


def is_tied_up(state: State, warband: str) -> bool:
    """Whether a battle, or the steps that follow from who fought in it, still name its models."""
    return bool(battles_of(state, warband)) or any(
        sequence.battle and STEP_OF[job] in FIGHT_STEPS and has_work(state, sequence, job)
        for sequence in unfinished(state, warband)
        for job in sequence.jobs
    )


def next_job(state: State, sequence: Aftermath) -> Job | None:
    return next((job for job in sequence.jobs if has_work(state, sequence, job)), None)


def steps_left(state: State, sequence: Aftermath) -> tuple[Step, ...]:
    """The step under way, and those after it."""
    job = next_job(state, sequence)
    jobs = sequence.jobs[sequence.jobs.index(job) :] if job else ()
    return tuple(dict.fromkeys(STEP_OF[job] for job in jobs))


def has_work(state: State, sequence: Aftermath, job: Job) -> bool:
    """Jobs with nothing in them are passed over, so that nobody clicks through an empty step."""
    warband = sequence.warband
    warriors = state.where(Warrior, warband=warband)
    match job:
        case Job.MUTINY | Job.AFTER_EFFECTS | Job.SUSPICION:
            return bool(warriors)
        case Job.INJURY:
            return bool(sequence.casualties and waiting_casualties(state, sequence))
        case Job.HEIR:
            return _leaderless(state, warband)
        case Job.ADVANCE:
            return any(map(advances_due, warriors))
        case Job.KEEP_DICE:
            return sequence.search is not None
        case Job.SALE:
            return shards(state, warband) > 0
        case Job.RANSOM:
            return bool(captives_of(state, warband))
        case Job.UPKEEP:
            return bool(owed(state, warband))
        case Job.SEARCH:
            return bool(searchers(state, sequence) or ventures_open(state, sequence))
        case Job.VETERANS:
            seasoned = any(w.rank is Rank.HENCHMAN and w.xp for w in warriors)
            return seasoned and not sequence.terms.no_recruits
        case Job.EXPERIENCE | Job.EXPLORE | Job.RECRUIT:
            return True


def waiting_casualties(state: State, sequence: Aftermath) -> list[tuple[Warrior, list[int]]]:
    """Each warrior with injuries to roll, and the numbers of those models. Heroes come first."""
    waiting = []
    for warrior in warriors_of(state, sequence.warband):
        down = {model.number for model in sequence.casualties if model.warrior == warrior.id}
        if numbers := [member.number for member in warrior.members if member.number in down]:
            waiting.append((warrior, numbers))
    return waiting


def battle_of(state: State, sequence: Aftermath | None) -> BattleResult | None:
    return state.find(BattleResult, sequence.battle) if sequence else None


def side_in(state: State, sequence: Aftermath) -> SideResult:
    result = battle_of(state, sequence)
    return result.side(sequence.warband) if result else SideResult(warband=sequence.warband)


def fielded(state: State, side: SideResult) -> list[Warrior]:
    """Those who fought and are still on the roster."""
    ids = {model.warrior for model in side.fielded}
    return [warrior for warrior in warriors_of(state, side.warband) if warrior.id in ids]


def left_standing(state: State, sequence: Aftermath, warrior: Warrior) -> list[Member]:
    """His models that were not taken out of action."""
    result = battle_of(state, sequence)
    down = (
        {b.victim.number for b in result.takedowns if b.victim.warrior == warrior.id}
        if result
        else set()
    )
    return [member for member in warrior.members if member.number not in down]


def enemies(state: State, sequence: Aftermath | None) -> list[Warband]:
    result = battle_of(state, sequence)
    return enemies_in(state, result, sequence.warband) if sequence and result else []


def enemies_in(state: State, result: BattleResult, warband: str) -> list[Warband]:
    """The other sides, without those that shared a win with this one."""
    friends = result.winners if warband in result.winners else (warband,)
    found = (state.find(Warband, side.warband) for side in result.sides)
    return [band for band in found if band and band.id not in friends]


def boons_of(state: State, warband: str, *kinds: BoonKind) -> list[Boon]:
    return [boon for boon in state.where(Boon, warband=warband) if boon.kind in kinds]


def dues_of(state: State, warband: str) -> list[Due]:
    """Without those that were put off."""
    battles = state.get(Warband, warband).battles
    return [due for due in state.where(Due, warband=warband) if due.after <= battles]


def ever_of(state: State, warband: str) -> dict[str, Warrior]:
    """Its warriors by id, with those who are gone."""
    gone = (each.warrior for each in state.where(Departed, warband=warband))
    return {warrior.id: warrior for warrior in (*gone, *warriors_of(state, warband))}


def owed(state: State, warband: str) -> list[tuple[Warrior, int]]:
    """Each warrior who is waiting for upkeep, and for how many battles."""
    dues = [due.warrior for due in dues_of(state, warband)]
    warriors = warriors_of(state, warband) if dues else ()
    return [(warrior, dues.count(warrior.id)) for warrior in warriors if warrior.id in dues]


def captives_of(state: State, warband: str) -> list[tuple[Captive, Warrior]]:
    """Its heroes who are held by an enemy."""
    found = ((held, state.find(Warrior, held.id)) for held in state.where(Captive, warband=warband))
    return [(held, hero) for held, hero in found if hero]


def is_fit(sequence: Aftermath, warrior: Warrior) -> bool:
    return warrior.id not in sequence.out and not warrior.misses


def explorers(state: State, sequence: Aftermath) -> list[Warrior]:
    """The heroes who go out into the ruins. After a truce without a fight, that is all the fit."""
    side = side_in(state, sequence)
    present = fielded(state, side) if side.fielded else heroes_of(state, sequence.warband)
    return _but_the_lazy(
        state,
        [
            hero
            for hero in present
            if hero.rank is Rank.HERO
            and is_fit(sequence, hero)
            and hero.id not in sequence.terms.away
        ],
    )


def _but_the_lazy(state: State, heroes: list[Warrior]) -> list[Warrior]:
    """They go only if nobody else can."""
    return [h for h in heroes if not rules_between_battles(state, h, Does.LAZY)] or heroes


def is_defeat(state: State, sequence: Aftermath) -> bool:
    result = battle_of(state, sequence)
    if result is None or sequence.warband in result.winners:
        return False
    return bool(result.winners) or result.side(sequence.warband).routed


def fallen_heroes(state: State, sequence: Aftermath) -> list[Warrior]:
    """Those who went out of action, the dead included."""
    ever = ever_of(state, sequence.warband)
    return [w for w in ever.values() if w.rank is Rank.HERO and w.id in sequence.out]


def has_a_search(state: State, sequence: Aftermath, hero: Warrior) -> bool:
    more = sequence.more_searches.count(hero.id)
    if rules_between_battles(state, hero, Does.SEARCHES_FOR_THE_FALLEN):
        more += len(fallen_heroes(state, sequence))
    return sequence.searched.count(hero.id) <= more


def searchers(state: State, sequence: Aftermath) -> list[Warrior]:
    """The heroes who can still look for something rare."""
    allowed = sequence.terms.searchers
    able = [
        hero
        for hero in heroes_of(state, sequence.warband)
        if is_fit(sequence, hero)
        and (allowed is None or hero.id in allowed)
        and Flag.NO_RARE_SEARCH not in flags_of(state, hero)
    ]
    return [hero for hero in _but_the_lazy(state, able) if has_a_search(state, sequence, hero)]


def ventures_open(state: State, sequence: Aftermath) -> list[tuple[Warrior, Venture]]:
    def tried(hero: Warrior, venture: str) -> bool:
        return Attempt(warrior=hero.id, what=venture) in sequence.ventures

    ventures = RULES.read(state).ventures
    return [
        (hero, venture)
        for hero, venture in holding(state, sequence.warband, ventures)
        if hero.rank is not Rank.HENCHMAN
        and is_fit(sequence, hero)
        and (venture.free or has_a_search(state, sequence, hero))
        and (venture.repeats or not tried(hero, venture.id))
        and not tried(hero, venture.not_with)
        and not any(other.not_with == venture.id and tried(hero, other.id) for other in ventures)
    ]


def heirs(state: State, warband: str) -> list[Warrior]:
    return [h for h in heroes_of(state, warband) if Flag.NEVER_LEADER not in flags_of(state, h)]


def _leaderless(state: State, warband: str) -> bool:
    if leader_of(state, warband) or not warriors_of(state, warband):
        return False
    return bool(heirs(state, warband)) or Flag.ENDS_WITHOUT_HEIR in warband_flags(state, warband)


def fortunes(state: State, sequence: Aftermath) -> dict[str, bool]:
    """The conditions of an after-effect that are about the whole warband."""
    result, side = battle_of(state, sequence), side_in(state, sequence)
    return {
        "defeat": is_defeat(state, sequence),
        "outrated": result is not None and any(each.rating > side.rating for each in result.sides),
        "won-shards": side.shards > 0,
    }


def has_after_effects(state: State, sequence: Aftermath) -> bool:
    """Whether the battle has cost anything besides injuries."""
    side, rules = side_in(state, sequence), RULES.read(state)
    afters = [after for after in rules.after_effects if after.step is Step.INJURIES]
    fought, met = fielded(state, side), fortunes(state, sequence)
    return (
        bool(side.sequels)
        or any(rules_in(state, enemy.id, Does.INFECTS) for enemy in enemies(state, sequence))
        or any(
            any(is_dose(state, gear) or gear.untried for gear in warrior.gear)
            or (side.routed and rules_between_battles(state, warrior, Does.UNSTABLE))
            or (side.routed and rules_between_battles(state, warrior, Does.DESERTS))
            for warrior in fought
        )
        or any(
            after.of.scars
            or (
                warrior in fought
                and (after.when != "out" or warrior.id in sequence.out)
                and met.get(after.when, True)
            )
            for warrior, after in holding(state, side.warband, afters)
        )
    )
