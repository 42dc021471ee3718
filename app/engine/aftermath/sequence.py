"""Opening and closing a warband's post-battle sequence."""

from collections.abc import Mapping

from app.engine.aftermath.at_home import ON_PAPER, note_played
from app.engine.aftermath.captives import set_free
from app.engine.aftermath.progress import (
    boons_of,
    captives_of,
    fielded,
    has_after_effects,
    has_roster,
    injuries_pending,
    unfinished,
)
from app.engine.aftermath.records import (
    FIGHT_STEPS,
    STEP_OF,
    TRADE_STEPS,
    Aftermath,
    Boon,
    Due,
    Job,
    Outcome,
    Step,
    Summary,
    Terms,
)
from app.engine.aftermath.scene import close_if_done
from app.engine.aftermath.special_rules import RULES, Does, rules_between_battles
from app.engine.aftermath.summary import snapshot
from app.engine.aftermath.upkeep import fee_for
from app.engine.battle.alliances.levels import Level
from app.engine.battle.handover import BattleResult, ModelRef, SideResult
from app.engine.content.effects import BoonKind, Leave
from app.engine.content.flags import Flag
from app.engine.content.lists import Rank
from app.engine.errors import Refusal
from app.engine.events import Happened, Topic
from app.engine.play import Play
from app.engine.state import NOBODY, State
from app.engine.warbands.ledger import book
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import leader_of, market_of, warband_flags
from app.engine.warbands.trade import stash_items

__all__ = [
    "AFTER_A_FIGHT",
    "AT_TURNS_END",
    "battle_notes",
    "begin_aftermath",
    "close_trade",
    "injuries_pending",
    "open_trading",
    "settle_elsewhere",
    "unfinished",
]

AFTER_A_FIGHT = Terms(steps=FIGHT_STEPS)
AT_TURNS_END = Terms(steps=TRADE_STEPS)

TRADE_WAITS = "Trade waits for the end of the turn."

KEPT = 4
"""How many of a warband's finished sequences can be read again. The chronicle has the rest."""


def begin_aftermath(
    play: Play, result: BattleResult, terms: Terms | Mapping[str, Terms] | None = None
) -> None:
    """Hand each side its loot and open its sequence. It asks nothing and rolls nothing.

    `terms` are for all sides, or by warband. A warband that is only a list of names has none.
    """
    play.put(result)
    for side in result.sides:
        band = play.get(Warband, side.warband)
        own = (terms.get(band.id) if isinstance(terms, Mapping) else terms) or Terms()
        play.put(band.but(battles=band.battles + 1))
        play.delete(*_boons_spent(play, band.id, result.setup.sides))
        for _, hero in captives_of(play, band.id):
            play.put(hero.but(misses=max(1, hero.misses)))
        if has_roster(play, band.id):
            _lapse_trade(play, band.id)
            play.put(market_of(play, band.id).but(found=()))
            _after_battle(play, result, side, own)
        book(play, band.id, result.setup.title, gold=side.gold, shards=side.shards)
        stash_items(play, band.id, side.items)


def open_trading(play: Play, warband: str, terms: Terms = AT_TURNS_END) -> None:
    """Open a turn's advances and trade, whether or not the warband fought."""
    if has_roster(play, warband):
        _lapse_trade(play, warband)
        fights = play.where(Aftermath, warband=warband, turn=play.turn)
        out = tuple(dict.fromkeys(id_ for fight in fights for id_ in fight.out))
        _open(play, _blank(play, warband, f"Turn {play.turn} trading", terms).but(out=out))


def close_trade(play: Play, warband: str) -> None:
    """End a turn's trade as the warband's next battle begins."""
    if has_roster(play, warband):
        _lapse_trade(play, warband)
        play.put(market_of(play, warband).but(closed=TRADE_WAITS))


def settle_elsewhere(play: Play, sequence_id: str) -> None:
    """Close a sequence with nothing rolled or paid, because the players did it on paper."""
    sequence = play.get(Aftermath, sequence_id)
    name = play.get(Warband, sequence.warband).name
    if not sequence.jobs:
        raise Refusal(f"{name} has already finished “{sequence.title}”.")
    play.report(
        Happened(
            warband=sequence.warband,
            text=f"{name} settled “{sequence.title}” on paper.",
            topic=Topic.PAPERWORK,
        )
    )
    if Step.UPKEEP in sequence.terms.steps:
        play.delete(*play.where(Due, warband=sequence.warband))
    if Job.RANSOM in sequence.jobs:
        for held, _ in captives_of(play, sequence.warband):
            set_free(play, held)
    play.put(sequence.but(jobs=()))
    close_if_done(play, sequence.id)
    note_played(play, f"{sequence.occasion or sequence.id}/{ON_PAPER}")


def battle_notes(state: State, sides: tuple[str, ...]) -> tuple[str, ...]:
    """Reminders of what the sides bring to this battle from earlier sequences."""
    return tuple(
        f"{state.get(Warband, warband).name}, {boon.name}"
        f"{f' ({boon.count})' if boon.count > 1 else ''}: {boon.text}"
        for warband in sides
        for boon in _boons_spent(state, warband, sides)
    )


def _boons_spent(state: State, warband: str, sides: tuple[str, ...]) -> list[Boon]:
    pious = any(Flag.AS_SIGMARITES in warband_flags(state, s) for s in sides if s != warband)
    kinds = (BoonKind.NEXT_BATTLE, BoonKind.HATED) if pious else (BoonKind.NEXT_BATTLE,)
    return boons_of(state, warband, *kinds)


def _blank(play: Play, warband: str, title: str, terms: Terms, battle: str = "") -> Aftermath:
    leader, fought = leader_of(play, warband), play.get(Warband, warband).battles
    jobs = [job for job in Job if STEP_OF[job] in terms.steps or job is Job.HEIR]
    return Aftermath(
        id=play.new_id(),
        warband=warband,
        battle=battle,
        turn=play.turn,
        title=title,
        occasion=f"{warband}/{play.turn}/{'battle' if battle else 'trade'} {fought}",
        terms=terms,
        jobs=tuple(jobs),
        leader=leader.id if leader else NOBODY,
    )


def _after_battle(play: Play, result: BattleResult, side: SideResult, terms: Terms) -> None:
    RULES.use(play)
    warriors = {warrior.id: warrior for warrior in fielded(play, side)}
    down = [blow.victim for blow in result.takedowns if blow.victim.warband == side.warband]
    flailing = [
        id_ for id_, w in warriors.items() if rules_between_battles(play, w, Does.ALWAYS_INJURED)
    ]
    down += [model for model in side.fielded if model.warrior in flailing]
    casualties = dict.fromkeys(ModelRef(warrior=m.warrior, number=m.number) for m in down)
    vanished = {
        (s.model.warrior, s.model.number)
        for s in side.sequels
        if s.model and any(isinstance(e, Leave) for e in s.then)
    }
    singles = [id_ for id_, warrior in warriors.items() if warrior.rank is not Rank.HENCHMAN]
    sequence = _blank(play, side.warband, result.setup.title, terms, result.id).but(
        casualties=tuple(m for m in casualties if (m.warrior, m.number) not in vanished),
        out=tuple(id_ for id_ in singles if any(m.warrior == id_ for m in casualties)),
    )
    needed = {
        Job.MUTINY: side.alliance == Level.NEVER,
        Job.AFTER_EFFECTS: has_after_effects(play, sequence),
        Job.SUSPICION: side.alliance == Level.WARY,
    }
    _open(play, sequence.but(jobs=tuple(job for job in sequence.jobs if needed.get(job, True))))
    for warrior in warriors.values():
        if fee := fee_for(play, result, warrior):
            play.put(fee.but(id=play.new_id()))
        if Flag.NO_XP in warrior.flags and rules_between_battles(play, warrior, Does.LEARNS_ANYWAY):
            flags = (Flag.NO_PROMOTION if flag is Flag.NO_XP else flag for flag in warrior.flags)
            play.put(warrior.but(flags=tuple(flags)))


def _open(play: Play, sequence: Aftermath) -> None:
    finished = [s for s in play.where(Aftermath, warband=sequence.warband) if not s.jobs]
    # A turn's trade still needs that turn's fights, to know who cannot search.
    past = (s for s in finished[:-KEPT] if s.turn < play.turn or Step.SALE in s.terms.steps)
    for old in past:
        play.delete(old, play.get(Summary, old.id), *play.where(Outcome, sequence=old.id))
    before = snapshot(play, sequence.warband)
    play.put_all([sequence, Summary(id=sequence.id, warband=sequence.warband, before=before)])
    market = market_of(play, sequence.warband)
    if Step.RECRUITING in sequence.terms.steps:
        play.put(market.but(closed="", hiring_closed=sequence.terms.no_recruits))
    else:
        play.put(market.but(closed=TRADE_WAITS))
    close_if_done(play, sequence.id)


def _lapse_trade(play: Play, warband: str) -> None:
    """Trade stays open only until the next. Advances and upkeep are not lost, but carried over."""
    for sequence in unfinished(play, warband):
        jobs = tuple(job for job in sequence.jobs if STEP_OF[job] in FIGHT_STEPS)
        play.put(sequence.but(jobs=jobs))
        close_if_done(play, sequence.id)
