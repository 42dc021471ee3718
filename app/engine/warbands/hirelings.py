"""Hired Swords and Dramatis Personae: who will come, and on what terms."""

from app.engine.content.flags import Flag
from app.engine.content.items import ITEMS
from app.engine.content.lists import HIRELINGS, Hireling, Rank, list_file
from app.engine.content.modifiers import RollKind
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Edited, Happened, Topic
from app.engine.play import Play
from app.engine.state import NOBODY, State
from app.engine.warbands.gear import take_from_stash
from app.engine.warbands.hiring import comes_when_asked, enrol, said_no, stayed_away
from app.engine.warbands.house_rules import RosterSettings
from app.engine.warbands.ledger import book, shards
from app.engine.warbands.paying import (
    claim_find,
    pay,
    require_hiring,
    require_leader_first,
    require_places_filled,
)
from app.engine.warbands.profiles import (
    list_of,
    skills_of,
)
from app.engine.warbands.records import Departed, Warband, Warrior, injury_from
from app.engine.warbands.rollers import not_counted_words
from app.engine.warbands.roster import heroes_of, market_of, rating
from app.engine.wording import counted


def hirelings_for(state: State, warband: str) -> tuple[Hireling, ...]:
    rules, allowed = list_of(state, warband), state.one(RosterSettings).allows_hireling
    table = HIRELINGS.read(state)
    warriors = state.where(Warrior, warband=warband)
    serving = {w.type_id for w in warriors if w.is_hireling}
    borrowed = {skill.hires_as for w in warriors for skill in skills_of(state, w) if skill.hires_as}
    others = [list_file(id_).read(state) for id_ in borrowed]

    def willing(kind: Hireling) -> bool:
        if kind.rank is Rank.HIRED_SWORD and any(table.works_for(kind, each) for each in others):
            return True
        return table.works_for(kind, rules) if rules else Flag.NOT_HIRED not in kind.flags

    return tuple(
        kind
        for kind in filter(allowed, table.hirelings)
        if willing(kind)
        and (not kind.handler or kind.handler in serving)
        and _has_its_gear(state, kind)
    )


def _has_its_gear(state: State, kind: Hireling) -> bool:
    """A campaign's own table of items may be older than he is."""
    return ITEMS.read(state).by_id.keys() >= set(kind.items)


def _names_of(state: State, warband: str) -> set[str]:
    return HIRELINGS.read(state).names_for(list_of(state, warband))


def fee_of(state: State, kind: Hireling, warband: str) -> int:
    we_are = _names_of(state, warband) if kind.fee_for else set()
    own = next((fee for name, fee in kind.fee_for.items() if name in we_are), kind.cost)
    usual = own + sum(member.cost for member in party_of(state, kind)[1:])
    local = warband and kind.rank is not Rank.DRAMATIS_PERSONA
    return market_of(state, warband).hire_fee(usual) if local else usual


def fee_in_words(state: State, kind: Hireling, warband: str = NOBODY) -> str:
    """Such as "70+3D6 gc", or "2 shards". It covers his whole party."""
    gold = fee_of(state, kind, warband)
    dice = f"+{kind.fee_dice}" * (kind.fee_dice != "0")
    stones = kind.fee_shards * (Flag.PAID_IN_WYRDSTONE in kind.flags)
    parts = [f"{gold}{dice} gc"] * bool(gold or dice or not stones)
    return ", ".join(parts + [counted(stones, "shard")] * bool(stones))


def upkeep_in_words(state: State, kind: Hireling) -> str:
    if Flag.PAID_IN_WYRDSTONE in kind.flags:
        return "1 shard"
    return f"{sum(member.upkeep for member in party_of(state, kind))} gc"


def party_of(state: State, kind: Hireling) -> list[Hireling]:
    """He, and the partner without whom he does not come, and his retinue."""
    known = HIRELINGS.read(state).by_id
    return [kind, *(known[id_] for id_ in (kind.partner, *kind.retinue) if id_ in known)]


def hire_hireling(
    play: Play, warband: str, hireling_id: str, *, price: int | None = None, free: bool = False
) -> Warrior | None:
    """Hire a Hired Sword, or a Dramatis Persona whom a search has found. She may decline."""
    band, everyone = play.get(Warband, warband), HIRELINGS.use(play).by_id
    if hireling_id not in everyone:
        raise Refusal(f"This campaign has no hireling {hireling_id!r}.")
    kind = everyone[hireling_id]
    party = party_of(play, kind)
    names = " and ".join(member.name for member in party if member.id not in kind.retinue)
    fee = 0 if free else fee_of(play, kind, warband) if price is None else price
    if not free:
        allowed = play.one(RosterSettings).allows_hireling(kind)
        play.require(
            allowed, f"{names} cannot be hired in this campaign.", rule="Allowed hirelings"
        )
        if not kind.comes_if_outrated_by:
            require_hiring(play, warband)
        require_leader_first(play, warband)
        require_places_filled(play, warband, kind.id)
        if kind.rank is Rank.DRAMATIS_PERSONA:
            found = claim_find(play, warband, *(member.id for member in party))
            play.require(found, f"A hero must find {names} first.", rule="Special characters")
        why_not = turned_away(play, warband, kind)
        play.require(not why_not, why_not, rule="Special characters")
        if not _accepts_terms(play, band, kind):
            play.report(Edited(text=f"{band.name} did not hire {names}."))
            return None
        heeds = _heeds_the_call if kind.comes_if_outrated_by else comes_when_asked
        if _names_of(play, warband).isdisjoint(kind.sure_for) and not heeds(play, band, kind):
            play.report(stayed_away(band, kind))
            return None
    play.report(Happened(warband=warband, text=f"{band.name} hired {names}.", topic=Topic.HIRING))
    if not free:
        if _paid_in_kind(play, band, kind) or _paid_in_flesh(play, band, kind):
            fee = 0
        elif price is None:
            fee += play.roll(kind.fee_dice, f"The fee of {kind.name}", by=warband).total
        pay(play, warband, fee, f"Hiring {names}")
    first, *_ = [
        enrol(play, warband, member, name=_numbered(party, place), roll=not free)
        for place, member in enumerate(party)
    ]
    return play.put(first.but(paid=fee))


def _numbered(party: list[Hireling], place: int) -> str:
    """Such as "Snake 2", where there are several."""
    kind = party[place]
    return f"{kind.name} {party[: place + 1].count(kind)}" if party.count(kind) > 1 else kind.name


def turned_away(state: State, warband: str, kind: Hireling) -> str:
    """Why one who has served before will not join now, or ""."""
    left = [d for d in state.where(Departed, warband=warband) if d.warrior.type_id == kind.id]
    if left and Flag.NEVER_RETURNS in kind.flags:
        return f"{kind.name} has left for good."
    battles = state.get(Warband, warband).battles
    if left and left[-1].battles == battles and Flag.NEVER_TWICE_RUNNING in kind.flags:
        return f"{kind.name} will not fight two battles running."
    return said_no(state, warband, kind)


def _accepts_terms(play: Play, band: Warband, kind: Hireling) -> bool:
    """The player is first told of any term that the fee does not count."""
    terms = [m.left_out for m in kind.modifiers if m.left_out and RollKind.HIRING in m.rolls]
    prompt = f"{kind.name}. {not_counted_words(terms)}"
    return not terms or play.confirm(prompt, "Hire", "Not now", by=band.id)


def _heeds_the_call(play: Play, band: Warband, kind: Hireling) -> bool:
    ours, gaps = rating(play, band.id), kind.comes_if_outrated_by
    leads = {foe: rating(play, foe.id) - ours for foe in play.all(Warband)}
    needs = {foe: 7 - sum(lead >= gap for gap in gaps) for foe, lead in leads.items()}
    options = [
        Option(foe.id, foe.name, f"Rated {leads[foe]} higher: she comes on {roll}+")
        for foe, roll in needs.items()
        if roll <= 6
    ]
    reason = f"{kind.name} aids only those whose enemy is rated {gaps[0]} higher, and none is."
    play.require(options, reason, rule="Special characters")
    if not options:
        return True
    foe = play.get(Warband, play.choose("Who is the next enemy?", options, by=band.id))
    purpose = f"Does {kind.name} come against {foe.name}? {needs[foe]}+"
    return play.roll("D6", purpose, by=band.id).total >= needs[foe]


def take_on_retainers(play: Play, warrior_id: str) -> list[Warrior]:
    """Those whom his skills bring, and who are not there yet. The caller reports it."""
    master = play.get(Warrior, warrior_id)
    brought = [skill.brings for skill in skills_of(play, master) if skill.brings]
    everyone = HIRELINGS.use(play).by_id if brought else {}
    return [
        enrol(play, master.warband, everyone[id_])
        for id_ in brought
        if id_ in everyone and not play.where(Warrior, warband=master.warband, type_id=id_)
    ]


def _paid_in_kind(play: Play, band: Warband, kind: Hireling) -> bool:
    if Flag.PAID_IN_WYRDSTONE in kind.flags and kind.fee_shards:
        held, wanted = max(shards(play, band.id), 0), counted(kind.fee_shards, "shard")
        reason = f"{kind.name} wants {wanted} of wyrdstone, and the warband has {held or 'none'}."
        play.require(held >= kind.fee_shards, reason, rule="The treasury")
        book(play, band.id, f"Hiring {kind.name}", shards=-min(kind.fee_shards, held))
    gift = next((gear for gear in band.stash if kind.accepts and gear.item == kind.accepts), None)
    return bool(
        gift
        and play.confirm(f"How is {kind.name} paid?", f"With {gift.name}", "In gold", by=band.id)
        and take_from_stash(play, band.id, gift)
    )


def _paid_in_flesh(play: Play, band: Warband, kind: Hireling) -> bool:
    if (scar := kind.accepts_scar) is None:
        return False
    whole = {h.id: h for h in heroes_of(play, band.id) if all(i.id != scar.id for i in h.injuries)}
    options = [Option(id_, f"{hero.name}: {scar.name}", scar.note) for id_, hero in whole.items()]
    chosen = play.choose(
        f"How is {kind.name} paid?", [Option("gold", "In gold"), *options], by=band.id
    )
    if hero := whole.get(chosen):
        play.put(hero.but(injuries=(*hero.injuries, injury_from(scar))))
        text = f"{hero.name} paid {kind.name} in flesh: {scar.name}."
        play.report(Happened(warband=band.id, text=text, topic=Topic.INJURY, warrior=hero.id))
    return hero is not None
