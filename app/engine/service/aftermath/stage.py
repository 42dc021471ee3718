"""What is to be done next in a sequence, with an offer for each choice that it has."""

from collections.abc import Callable
from dataclasses import replace

from app.engine.aftermath.captives import can_pay
from app.engine.aftermath.experience import earnings, experience_may_roll
from app.engine.aftermath.exploration import exploration_pool, kept_dice, multiple_in
from app.engine.aftermath.guide import shards_to_spare
from app.engine.aftermath.injury_table import rolls_as_hero
from app.engine.aftermath.not_counted import not_counted_at
from app.engine.aftermath.progress import (
    battle_of,
    captives_of,
    next_job,
    searchers,
    unfinished,
    ventures_open,
    waiting_casualties,
)
from app.engine.aftermath.rare_items import search_bonus
from app.engine.aftermath.records import STEP_OF, Aftermath, ExplorationRoll, Job
from app.engine.aftermath.recruiting import hagglers, merchant_of
from app.engine.aftermath.scene import bearing
from app.engine.aftermath.tables import EXPLORATION, TRADE
from app.engine.aftermath.truce import awaited_for_truce, companions
from app.engine.aftermath.upkeep import affordable, bills
from app.engine.aftermath.wyrdstone import wyrdstone_price
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.names import name_of, names_of
from app.engine.content.flags import Flag
from app.engine.service.aftermath import commands as do
from app.engine.service.aftermath.searching import rare_search_page
from app.engine.service.aftermath.steps import STEP_ICONS, hides, is_covered
from app.engine.service.offers import Go, Handover, Offer, ScreenId
from app.engine.service.pages import Look
from app.engine.service.roster.cards import Face, face_of
from app.engine.service.seats import Organiser, warbands_of
from app.engine.service.trust import resting_seat
from app.engine.state import State, Value
from app.engine.warbands.experience import advances_due
from app.engine.warbands.ledger import shards
from app.engine.warbands.profiles import flags_of
from app.engine.warbands.rollers import not_counted_words
from app.engine.warbands.roster import market_of, warriors_of
from app.engine.wording import counted, listed

_DICE = "rolling-dices"


class WarriorTile(Value, frozen=True):
    """A warrior for whom there is something to roll."""

    offer: Offer
    face: Face
    about: str = ""


class ExplorationDie(Value, frozen=True, kw_only=True):
    """An exploration die that can still be dropped, rolled again or turned."""

    face: int
    kept: bool
    mark: Offer | None
    again: Offer | None
    turns: tuple[Offer, ...]
    """Down, then up."""


class ButtonRow(Value, frozen=True):
    """A row of buttons, after the name of whom they concern."""

    offers: tuple[Offer, ...]
    name: str = ""


class NextJob(Value, frozen=True, kw_only=True):
    title: str
    advice: str
    move: Offer | None
    """For the green button."""
    icon: str = ""
    not_counted: str = ""
    """The rules that the players must apply at this step."""
    tiles: tuple[WarriorTile, ...] = ()
    dice: tuple[ExplorationDie, ...] = ()
    verdict: str = ""
    """What the dice that are kept would give."""
    rows: tuple[ButtonRow, ...] = ()
    may_roll: bool = False
    """Whether any of its moves can call for dice."""


_PLAIN = {
    Job.MUTINY: (
        "An unholy alliance",
        "The warband fought beside its sworn enemies, and resents it.",
        "Test the leader",
    ),
    Job.SUSPICION: (
        "An uneasy alliance",
        "The heroes did not trust their allies.",
        "Test the leader",
    ),
    Job.AFTER_EFFECTS: (
        "Count the cost",
        "Doses used up, drugs wearing off, and whatever else befell.",
        "Count the cost",
    ),
    Job.HEIR: (
        "The leader is gone",
        "Command passes by Leadership, and then by experience.",
        "Find a new leader",
    ),
    Job.VETERANS: (
        "Who is looking for work?",
        "Roll 2D6. Recruits to seasoned groups share that much XP.",
        "Roll for veterans",
    ),
    None: ("Nothing is left to do", "Finish, to see how the warband has fared.", "Finish"),
}

_ASIDES = frozenset({*_PLAIN, Job.RANSOM}) - {Job.VETERANS}


def stage_of(look: Look, sequence: Aftermath) -> NextJob:
    """A seat that may not act is told what the warband is at, and offered nothing."""
    warband, job = sequence.warband, next_job(look.state, sequence)
    if job is Job.EXPLORE and companions(look.state, sequence):
        stage = _truce(look, sequence)
    elif is_covered(look, sequence):
        advice = "In this campaign, only a warband's own player sees its gold and its trade."
        move = after_his_report(look, warband, f"Pass to {name_of(look.state, warband)}")
        return NextJob(title="For its player's eyes", advice=advice, move=move, icon="fog")
    elif job in _BUILDERS:
        stage = _BUILDERS[job](look, sequence)
    else:
        title, advice, label = _PLAIN[job]
        stage = NextJob(title=title, advice=advice, move=Offer(label, do.TAKE_STEP(warband, job)))
    stage = stage.but(icon=STEP_ICONS[STEP_OF[job]] if job else "laurels")
    if look.may(do.FINISH_ON_PAPER(warband)):
        return stage.but(
            not_counted=_not_counted(look, sequence, job),
            may_roll=_may_roll(look.state, sequence, job),
        )
    move = after_his_report(look, warband, f"Pass to {name_of(look.state, warband)}")
    return NextJob(title=stage.title, advice="", move=move, icon=stage.icon)


def _may_roll(state: State, sequence: Aftermath, job: Job | None) -> bool:
    match job:
        case Job.EXPERIENCE:
            return experience_may_roll(state, sequence)
        case Job.EXPLORE:
            return bool(exploration_pool(state, sequence).dice or companions(state, sequence))
        case Job.SALE:
            warriors = warriors_of(state, sequence.warband)
            return any(Flag.STONE_CUTTER in flags_of(state, each) for each in warriors)
        case Job.RECRUIT:
            return bool(hagglers(state, sequence) or merchant_of(state, sequence))
    return job not in (Job.UPKEEP, None)


def _not_counted(look: Look, sequence: Aftermath, job: Job | None) -> str:
    """In the window, the market beside the last step names that step's."""
    if job in (Job.EXPLORE, Job.KEEP_DICE):
        return not_counted_words(exploration_pool(look.state, sequence).rules.not_counted)
    if job is None or job in _ASIDES or (job is Job.RECRUIT and look.shared):
        return ""
    return not_counted_words(not_counted_at(look.state, sequence, STEP_OF[job]))


def after_his_report(look: Look, warband: str, label: str) -> Offer | None:
    return Offer(label, do.turn_of(look.state, warband)) if look.shared else None


def _injuries(look: Look, sequence: Aftermath) -> NextJob:
    state, tiles = look.state, []
    waiting, result = waiting_casualties(state, sequence), battle_of(state, sequence)
    blows = {blow.victim.warrior: blow.by for blow in result.takedowns} if result else {}
    for warrior, numbers in waiting:
        note = f"Felled by {by.name}" if (by := blows.get(warrior.id)) else warrior.type_name
        note = note if warrior.count == 1 else f"{len(numbers)} of {warrior.count} fell"
        roll = do.TAKE_STEP(sequence.warband, Job.INJURY, warrior.id)
        tiles.append(WarriorTile(Offer(warrior.name, roll, note, _DICE), face_of(state, warrior)))
    first = waiting[0][0]
    dice = "a D66" if rolls_as_hero(first) else "a D6 for each model"
    stage = NextJob(
        title="Who was carried off the field?",
        advice=f"Next is {first.name}: {dice}.",
        move=Offer("Roll injury", tiles[0].offer.to, first.name),
        tiles=tuple(tiles),
    )
    return _in_one_go(stage, Offer("Roll injuries", do.TAKE_STEP(sequence.warband, Job.INJURY)))


def _in_one_go(stage: NextJob, move: Offer) -> NextJob:
    advice = "Roll for them all, or pick one to roll for him alone."
    return stage.but(advice=advice, move=move) if stage.tiles[1:] else stage


def _experience(look: Look, sequence: Aftermath) -> NextJob:
    earned = earnings(look.state, sequence)
    gains = [f"{warrior.name} +{sum(xp for _, xp in why)}" for warrior, why in earned]
    return NextJob(
        title="What the survivors learnt",
        advice=" · ".join(gains) or "Nobody gains experience.",
        move=Offer("Award experience", do.TAKE_STEP(sequence.warband, Job.EXPERIENCE)),
    )


def _advances(look: Look, sequence: Aftermath) -> NextJob:
    due, tiles = list(filter(advances_due, warriors_of(look.state, sequence.warband))), []
    for warrior in due:
        note = f"{warrior.xp} XP · {counted(advances_due(warrior), 'advance')}"
        roll = Offer(warrior.name, do.ROLL_ADVANCE(warrior.id), note, _DICE)
        tiles.append(WarriorTile(roll, face_of(look.state, warrior)))
    stage = NextJob(
        title="Advances are due",
        advice=f"Next is {due[0].name}: 2D6.",
        move=Offer("Roll advance", tiles[0].offer.to, due[0].name),
        tiles=tuple(tiles),
    )
    return _in_one_go(stage, Offer("Roll advances", do.TAKE_STEP(sequence.warband, Job.ADVANCE)))


def _truce(look: Look, sequence: Aftermath) -> NextJob:
    state, late = look.state, awaited_for_truce(look.state, sequence)
    names = names_of(state, [other.warband for other in companions(state, sequence)])
    see_to = tuple(Offer(f"See to {name_of(state, w)}", Go(ScreenId.AFTERMATH, w)) for w in late)
    why_not = f"{names_of(state, late)} must reach this step first." if late else ""
    together = Offer("Explore together", do.EXPLORE_UNDER_TRUCE(sequence.warband), why_not=why_not)
    # Each may still send heroes shopping instead, which is decided over the report.
    bands = sequence.warband, *sequence.terms.shared_with
    for unread in [each for each in bands if mode_of(state).has_report(state, each)][:1]:
        together = (
            after_his_report(look, unread, f"A report for {name_of(state, unread)}") or together
        )
    advice = f"Under the truce, this warband explores with {names} and shares what is found."
    return NextJob(
        title="Into the ruins together",
        advice=f"{advice} {why_not}".strip(),
        move=see_to[0] if late and (look.shared or look.is_organiser) else together,
    )


def _exploration(look: Look, sequence: Aftermath) -> NextJob:
    pool = exploration_pool(look.state, sequence)
    sources = [
        counted(len(pool.heroes), "fit hero", "fit heroes"),
        *(["1 for the victory"] if pool.won else []),
        *([f"{pool.extra} from special rules"] if pool.extra else []),
    ]
    helps = [
        *([counted(pool.spare, "spare die", "spare dice")] if pool.spare else []),
        *([f"{pool.plus:+} on the total"] if pool.plus else []),
        *([counted(pool.rerolls, "re-roll")] if pool.rerolls else []),
        *([f"{counted(pool.shifts, 'die', 'dice')} to turn by 1"] if pool.shifts else []),
    ]
    advice = f"{counted(pool.dice, 'die', 'dice')}: {listed(sources)}."
    advice += f" With {listed(helps)}." if helps else ""
    return NextJob(
        title="Into the ruins",
        advice=advice + bearing(replace(pool.rules, not_counted=())),
        move=Offer("Explore the ruins", do.TAKE_STEP(sequence.warband, Job.EXPLORE)),
    )


def _die(warband: str, search: ExplorationRoll, place: int, kept: bool) -> ExplorationDie:
    face, name = search.faces[place], f"die {place + 1}"
    mark = Offer(f"Die {place + 1}: {face}", do.MARK_DIE(warband, place, not kept))
    again = Offer("Again", do.REROLL_DIE(warband, place), f"Roll {name} again")
    turns = (
        Offer(sign, do.SHIFT_DIE(warband, place, end == 6), f"Turn {name} {way}", why_not=why_not)
        for sign, way, end in (("−", "down", 1), ("+", "up", 6))
        for why_not in ["A die shows 1 to 6." if face == end else ""]
    )
    return ExplorationDie(
        face=face,
        kept=kept,
        mark=mark if search.keep < len(search.faces) else None,
        again=again if search.rerolls and place not in search.rerolled else None,
        turns=tuple(turns) if search.shifts else (),
    )


def _dice(look: Look, sequence: Aftermath) -> NextJob:
    search, table = sequence.search, EXPLORATION.read(look.state)
    assert search is not None
    kept = kept_dice(look.state, search)
    faces = [search.faces[place] for place in kept]
    total = sum(faces) + search.plus
    place, found = table.place_at(multiple_in(faces)), table.shards_for(total)
    verdict = f"{total}: {counted(found, 'shard')}{f', and {place.name}' if place else ''}"
    why_not = "" if len(kept) == search.keep else f"Keep {search.keep} dice: drop or keep one."
    advice = [
        f"Keep {search.keep}; the best are chosen." if search.keep < len(search.faces) else "",
        f"{counted(search.rerolls, 're-roll')} left." if search.rerolls else "",
        f"{counted(search.shifts, 'die', 'dice')} may be turned by 1." if search.shifts else "",
    ]
    keep = do.TAKE_STEP(sequence.warband, Job.KEEP_DICE)
    return NextJob(
        title="The exploration dice",
        advice=" ".join(filter(None, advice)) or "These are final.",
        move=Offer("Keep these dice", keep, why_not=why_not),
        dice=tuple(_die(sequence.warband, search, n, n in kept) for n in range(len(search.faces))),
        verdict=why_not or verdict,
    )


def _sale(look: Look, sequence: Aftermath) -> NextJob:
    """What a mission needs is kept. So only a seat that knows the mission is advised a number."""
    state, warband, mode = look.state, sequence.warband, mode_of(look.state)
    held, most = shards(state, warband), len(TRADE.read(state).wyrdstone)
    lots = [Offer("Sell none", do.SELL_SHARDS(warband, 0))]
    for n in range(1, min(held, most) + 1):
        lots.append(
            Offer(f"{n}: {wyrdstone_price(state, warband, n)} gc", do.SELL_SHARDS(warband, n))
        )
    owed = [f"{bill} to {bill.warrior.name}" for bill in bills(state, warband)]
    advice = f"One sale, of any of the {counted(held, 'shard')}. The rest keep."
    advice += f" Upkeep comes next: {listed(owed)}." if owed else ""
    stage = NextJob(
        title="How much wyrdstone is sold?",
        advice=advice,
        move=None,
        rows=(ButtonRow(tuple(lots)),),
    )
    wanted = mode.shards_wanted(state, warband)
    if wanted is not None and not look.knows(warband):
        advice += " A mission may need some: choose a number, or ask in private."
        undecided = Offer("Choose how many", why_not="Only the player knows what a mission needs.")
        move = after_his_report(look, warband, "Sell in private") or undecided
        return stage.but(advice=advice, move=move)
    if buyer := mode.buyer(state, warband):
        move = Offer(buyer.caption, do.MEET_THE_BUYER(warband))
        return stage.but(title="A buyer is waiting", advice=buyer.offer, move=move)
    number = max(0, min(shards_to_spare(state, warband) - (wanted or 0), most))
    advice += f" Your mission needs {counted(wanted, 'shard')}." if wanted else ""
    label = f"Sell {counted(number, 'shard')}" if number else "Keep the wyrdstone"
    price = f"{wyrdstone_price(state, warband, number)} gc" if number else ""
    return stage.but(advice=advice, move=Offer(label, do.SELL_SHARDS(warband, number), price))


def _ransom(look: Look, sequence: Aftermath) -> NextJob:
    """The captors are asked in the open, and only if no price that can be paid is agreed."""
    state, warband = look.state, sequence.warband
    held, hero = captives_of(state, warband)[0]
    ask, resting = do.TAKE_STEP(warband, Job.RANSOM), resting_seat(state)
    bargain = Handover(resting, then=ask) if look.shared and resting == Organiser() else ask
    stage = NextJob(
        title=f"{hero.name} is held captive",
        advice="The captors wait no longer: pay them, or leave it to them.",
        move=Offer("Settle the ransom", bargain),
    )
    if held.agreed and hides(look, warband):
        pay = after_his_report(look, warband, f"Pass to {name_of(state, warband)}")
    elif can_pay(state, held):
        pay = Offer("Pay the ransom", do.PAY_RANSOM(warband), f"{held.ransom} gc")
    else:
        return stage
    return stage.but(
        advice=f"The captors have agreed to {held.ransom} gc.",
        move=pay,
        rows=(ButtonRow((Offer("Ask the captors again", bargain),)),),
    )


def _upkeep(look: Look, sequence: Aftermath) -> NextJob:
    due, rows = bills(look.state, sequence.warband), []
    for bill in due:
        whose = sequence.warband, bill.warrior.id
        pay = Offer(f"Pay {bill}", do.SETTLE_UPKEEP(*whose, True), icon="two-coins")
        refuse = Offer("Leave unpaid", do.SETTLE_UPKEEP(*whose, False))
        rows.append(ButtonRow((pay, refuse), bill.warrior.name))
    return NextJob(
        title="Upkeep is due",
        advice="A hireling who goes unpaid leaves.",
        move=rows[0].offers[not affordable(look.state, due[0])],
        rows=tuple(rows),
    )


def _searches(look: Look, sequence: Aftermath) -> NextJob:
    state, tiles, heroes = look.state, [], searchers(look.state, sequence)
    for hero in heroes:
        bonus = search_bonus(state, hero)
        note = f"{bonus:+} to find items" if bonus else hero.type_name
        ask = Offer(hero.name, rare_search_page(hero.id), note, "magnifying-glass")
        tiles.append(WarriorTile(ask, face_of(state, hero)))
    for hero, venture in ventures_open(state, sequence):
        go = Offer(hero.name, do.TRY_VENTURE(hero.id, venture.id), venture.name, _DICE)
        tiles.append(WarriorTile(go, face_of(state, hero), venture.text))
    end = do.TAKE_STEP(sequence.warband, Job.SEARCH)
    stage = NextJob(
        title="Who goes to market?",
        advice="Each hero who was not felled may look for one rare item or special character.",
        move=Offer("Done searching", end),
        tiles=tuple(tiles),
    )
    if not (heroes and sequence.terms.searchers):
        return stage
    return stage.but(
        advice="The trip is paid for. Each hero on it may look for one rare item or character.",
        move=Offer("Search the market", tiles[0].offer.to, heroes[0].name),
        rows=(ButtonRow((Offer("Give up the paid search", end),)),),
    )


def _recruiting(look: Look, sequence: Aftermath) -> NextJob:
    state, warband = look.state, sequence.warband
    market = market_of(state, warband)
    advice = market.hiring_closed or "Hire, buy and hand out gear, then finish."
    if market.veteran_xp:
        advice += f" Veterans worth {market.veteran_xp} XP will join seasoned groups."
    offers = [
        Offer(f"Haggle: {warrior.name}", do.HAGGLE(warband, warrior.id), icon="scales")
        for warrior in hagglers(state, sequence)
    ]
    if not look.shared:
        offers.insert(0, Offer("Hire and buy", Go(ScreenId.ROSTER, warband), icon="scales"))
    if merchant := merchant_of(state, sequence):
        sell = do.SELL_THROUGH_MERCHANT(warband)
        offers.append(Offer(f"Sell through {merchant.name}", sell, icon="two-coins"))
    move = Offer("Finish", do.TAKE_STEP(warband, Job.RECRUIT))
    last = look.shared and unfinished(state, warband) == (sequence,)
    if last and (onward := do.next_in_private(state, but_for=warband)):
        offers.append(Offer("Finish and look back", move.to, icon="laurels"))
        name = names_of(state, warbands_of(state, onward.seat))
        move = Offer(f"Finish and pass to {name}", do.FINISH_AND_PASS_ON(warband))
    return NextJob(
        title="Recruit and re-equip",
        advice=advice,
        move=move,
        rows=(ButtonRow(tuple(offers)),) if offers else (),
    )


_BUILDERS: dict[Job | None, Callable[[Look, Aftermath], NextJob]] = {
    Job.INJURY: _injuries,
    Job.EXPERIENCE: _experience,
    Job.ADVANCE: _advances,
    Job.EXPLORE: _exploration,
    Job.KEEP_DICE: _dice,
    Job.SALE: _sale,
    Job.RANSOM: _ransom,
    Job.UPKEEP: _upkeep,
    Job.SEARCH: _searches,
    Job.RECRUIT: _recruiting,
}
