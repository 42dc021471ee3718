"""The Warbands screen: one warband's banner and cards, with the others beside them."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from msgspec.structs import replace

from app.engine.aftermath.progress import is_being_copied, on_view
from app.engine.aftermath.records import Aftermath
from app.engine.aftermath.wyrdstone import open_sale, wyrdstone_price
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.trips import AtHome, HandedIn
from app.engine.content.lists import Rank
from app.engine.play import Calendar
from app.engine.service.aftermath.commands import is_private
from app.engine.service.offers import (
    Address,
    Badge,
    Go,
    Handover,
    Menu,
    Offer,
    Page,
    ScreenId,
    badge_of,
)
from app.engine.service.pages import Look, page
from app.engine.service.roster.cards import gear_traits
from app.engine.service.roster.custom import names_form, paste_roster_page
from app.engine.service.roster.founding import new_warband_page
from app.engine.service.roster.gear import HAND_OVER
from app.engine.service.roster.kept import kept, kept_problems
from app.engine.service.roster.late_joiners import catch_up_offer
from app.engine.service.roster.ledger import Account, accounts_of, ledger_page
from app.engine.service.roster.lists import TAKE_STARTER, lists_page
from app.engine.service.roster.market import market_page
from app.engine.service.roster.trading import Deal, deal_call, free_for
from app.engine.service.roster.trust import keeps, sees_gold
from app.engine.service.roster.warbands import ALLOW, FIGURES, warband_form
from app.engine.service.roster.warriors import RosterCard, Tag, card_of, gear_tags
from app.engine.service.seats import Player
from app.engine.service.trust import resting_seat
from app.engine.state import NOBODY, State, Value, in_order
from app.engine.warbands import roster as figures
from app.engine.warbands.experience import without_experience
from app.engine.warbands.gear import gear_id
from app.engine.warbands.groups import group_key
from app.engine.warbands.ledger import gold, shards
from app.engine.warbands.legality import Problem
from app.engine.warbands.profiles import list_of
from app.engine.warbands.records import STASH, Warband, Warrior
from app.engine.wording import counted

_CROWDED = 6
"""From this many warbands, the margin has room for less of the ledger."""


class Measure(StrEnum):
    GOLD = "gold"
    SHARDS = "shards"
    RATING = "rating"
    MODELS = "models"


class Counter(Value, frozen=True):
    measure: Measure
    icon: str
    value: str
    label: str
    help: str
    offer: Offer | None


class Banner(Value, frozen=True, kw_only=True):
    badge: Badge
    line: str
    counters: tuple[Counter, ...]
    edit: Offer | None


class RosterTab(Value, frozen=True, kw_only=True):
    badge: Badge
    line: str
    chosen: bool
    done: bool
    """Whether it has been through this turn's post-battle steps."""
    offer: Offer


class Caution(Value, frozen=True, kw_only=True):
    """Something about the roster that breaks a rule."""

    text: str
    rule: str
    offers: tuple[Offer, ...]


class CardGroup(Value, frozen=True):
    title: str
    note: str
    cards: tuple[RosterCard, ...]


class Roster(Value, frozen=True, kw_only=True):
    warband: str
    cautions: tuple[Caution, ...]
    cautions_title: str
    sections: tuple[CardGroup, ...]
    stash: tuple[Tag, ...] | None
    """None where there is no need of one."""
    stocks: bool
    """Whether this seat can add to the stash."""
    reminders: str
    advice: str
    """For an empty roster."""
    short_cuts: tuple[Offer, ...]


class RosterPage(Page, frozen=True, kw_only=True):
    """Without a banner, the campaign has no warband yet."""

    tabs: tuple[RosterTab, ...] = ()
    new: Offer | None = None
    banner: Banner | None = None
    roster: Roster | None = None
    pointed_at: str = NOBODY
    """The warrior who was asked for."""
    more: tuple[Offer, ...] = ()
    """What a phone has under the banner, in place of the margins."""
    between_nights: tuple[Offer, ...] = ()
    """What a phone has at the end, in place of the menu of files."""
    sale: Offer | None = None
    """What its wyrdstone would fetch, while the sale is open."""
    accounts_title: str = ""
    accounts: tuple[Account, ...] = ()
    last_battle: tuple[str, str] | None = None
    """How it went, and against whom."""

    @property
    def other_short_cuts(self) -> tuple[Offer, ...]:
        """Those that are not the green button."""
        found = self.roster.short_cuts if self.roster else ()
        return tuple(offer for offer in found if offer not in self.offers)


def _rating(state: State, band: Warband) -> int:
    basis = "rating", band, state.where(Warrior, warband=band.id)
    return kept(state, basis, lambda: figures.rating(state, band.id))


def _strength(state: State, warband: str) -> tuple[str, str]:
    limit, rout = figures.size_limit(state, warband), figures.rout_threshold(state, warband)
    everyone = figures.model_count(state, warband)
    models, hirelings = str(everyone), everyone - figures.head_count(state, warband)
    if limit is not None:
        models = f"{figures.places_filled(state, warband)}/{limit}"
        models += f" +{hirelings}" if hirelings else ""
    return models, f"Models · rout at {rout}" if rout else "Models"


def banner_of(look: Look, warband: str) -> Banner:
    state, band, own = look.state, look.state.get(Warband, warband), keeps(look, warband)
    variant, played = figures.variant_of(state, warband), band.player and f"played by {band.player}"
    parts = (band.list_name or "No list", variant.name if variant else "", played)
    basis = "strength", band, *map(without_experience, state.where(Warrior, warband=warband))
    models, label = kept(state, basis, lambda: _strength(state, warband))
    purse, stones = (
        str(n(state, warband)) if sees_gold(look, warband) else "?" for n in (gold, shards)
    )
    ledger = Offer("Open the ledger", ledger_page(warband))
    edit = Offer("Change the figures", warband_form(warband, FIGURES)) if own else None
    rated = "5 for each model (20 if large), plus its experience"
    sized = "Hirelings are outside the size limit, and inside the rout count"
    return Banner(
        badge=badge_of(state, warband),
        line=" · ".join(filter(None, parts)),
        counters=(
            Counter(Measure.GOLD, "two-coins", purse, "Treasury, gc", ledger.label, ledger),
            Counter(Measure.SHARDS, "crystal-growth", stones, "Wyrdstone", ledger.label, ledger),
            Counter(Measure.RATING, "laurels", str(_rating(state, band)), "Rating", rated, edit),
            Counter(Measure.MODELS, "three-friends", models, label, sized, edit),
        ),
        edit=Offer("Edit the warband", warband_form(warband), icon="quill-ink") if own else None,
    )


def _problems(look: Look, band: Warband) -> list[Problem]:
    found = kept_problems(look.state, band)
    return [problem for problem in found if not problem.tells_gold or sees_gold(look, band.id)]


def _troubled_gear(state: State, problem: Problem) -> str:
    if problem.gear is None:
        return ""
    return gear_id(state.get(Warrior, problem.warrior).gear[problem.gear])


def _caution(look: Look, warband: str, problem: Problem) -> Caution:
    offers = []
    if problem.gear is not None:
        piece = look.state.get(Warrior, problem.warrior).gear[problem.gear]
        caption = f"Stash the {piece.name}" if len(piece.name) < 12 else "Stash it"
        offers.append(Offer(caption, HAND_OVER(warband, problem.warrior, gear_id(piece), STASH)))
    if not (problem.tells_gold and is_private(look.state, warband)):
        offers.append(Offer("Allow", ALLOW(warband, problem.key), "The chronicle marks it."))
    return Caution(text=problem.text, rule=problem.rule, offers=look.offers(offers))


def _precedence(warrior: Warrior) -> tuple[bool, int, int, str]:
    """Heroes stand by seniority; groups, with their parts, in the order of their hiring."""
    key = group_key(warrior)
    return not warrior.leader, -warrior.cost if warrior.rank is Rank.HERO else 0, *in_order(key)


def _sections(
    look: Look, band: Warband, problems: Sequence[Problem], *, free: bool
) -> Iterator[CardGroup]:
    state, own, buys = look.state, keeps(look, band.id), free or sees_gold(look, band.id)
    warriors = sorted(state.where(Warrior, warband=band.id), key=_precedence)
    heroes = [w for w in warriors if w.rank is Rank.HERO]
    henchmen = [w for w in warriors if w.rank is Rank.HENCHMAN]
    limit = f" of {figures.hero_limit(state, band.id)}" if band.list_id else ""

    def card(warrior: Warrior) -> RosterCard:
        troubled = frozenset(_troubled_gear(state, p) for p in problems if p.warrior == warrior.id)
        return card_of(state, warrior, troubled, own=own, buys=buys, free=free)

    for title, note, those in (
        ("Heroes", f"{len(heroes)}{limit}", heroes),
        ("Hirelings", "", [w for w in warriors if w.is_hireling]),
        ("Henchmen", counted(len(set(map(group_key, henchmen))), "group"), henchmen),
    ):
        if those:
            yield CardGroup(title, note, tuple(map(card, those)))


def _advice(state: State, warband: str) -> str:
    rules = list_of(state, warband)
    if rules is None:
        return "Type or paste the warriors' names, or choose a list for full rosters."
    if is_being_copied(state, warband):
        return (
            "Add each warrior from the market, or paste them as “A list of names”.\n"
            "Then edit each card for experience, skills and injuries. Set the treasury last."
        )
    return f"Begin with the {rules.types[rules.leader].name}, and hire the rest from the market."


def _choose_a_list(band: Warband) -> Offer:
    label = "Choose another list" if band.list_id else "Choose a list"
    return Offer(label, lists_page(band.id), icon="flying-flag")


def roster_of(look: Look, warband: str, free: bool | None = None) -> Roster:
    """`free` is as the market has it."""
    state, band, sighted = look.state, look.state.get(Warband, warband), sees_gold(look, warband)
    rules, variant = list_of(state, warband), figures.variant_of(state, warband)
    problems, manned = _problems(look, band), bool(state.where(Warrior, warband=warband))
    free = free_for(look, warband, free)
    lines = [*(rules.reminders if rules else ()), variant.text if variant else "", band.notes]
    stash = gear_tags(warband, STASH, band.stash, gear_traits(state, band.stash), ())
    short_cuts = []
    if not manned and keeps(look, warband):
        if rules and not band.battles:
            short_cuts.append(
                Offer("Take a ready-made one", TAKE_STARTER(warband), icon="three-friends")
            )
        short_cuts.append(_choose_a_list(band))
        if not look.shared:
            # By name, because that page's module loads the roster readers.
            upload: Address[Page] = Address("upload_page", {"warband": warband})
            short_cuts.append(Offer("Upload a roster", upload, icon="open-folder"))
            short_cuts.append(
                Offer("Paste a roster", paste_roster_page(warband), icon="scroll-quill")
            )
    return Roster(
        warband=warband,
        cautions=tuple(_caution(look, warband, problem) for problem in problems),
        cautions_title=counted(len(problems), "warning"),
        sections=tuple(_sections(look, band, problems, free=free)),
        stash=tuple(stash) if sighted and (stash or (rules and manned)) else None,
        stocks=keeps(look, warband),
        reminders="\n".join(filter(None, lines)),
        advice="" if manned else f"Nobody has joined yet.\n{_advice(state, warband)}",
        short_cuts=tuple(short_cuts),
    )


def _tab(state: State, band: Warband, chosen: str) -> RosterTab:
    def build() -> RosterTab:
        steps = [] if band.npc else on_view(state, warband=band.id)
        steps = [each for each in steps if each.turn == turn]
        return RosterTab(
            badge=badge_of(state, band.id),
            line=f"Rating {_rating(state, band)}{' · NPC' * band.npc}",
            chosen=band.id == chosen,
            done=bool(steps) and not any(each.jobs for each in steps),
            offer=Offer(band.name, Go(ScreenId.ROSTER, band.id), "", band.emblem, band.colour),
        )

    turn, warriors = state.one(Calendar).turn, state.where(Warrior, warband=band.id)
    sequences = state.where(Aftermath, warband=band.id)
    return kept(state, ("tab", band, band.id == chosen, turn, warriors, sequences), build)


def _last_battle(look: Look, warband: str) -> tuple[str, str] | None:
    known = mode_of(look.state).battles_known(look.state, look.viewer)
    last = next((result for result in reversed(known) if warband in result.setup.sides), None)
    if last is None:
        return None
    outcome = "Won" if warband in last.winners else "Lost" if last.winners else "Drawn"
    foes = (look.state.get(Warband, side).name for side in last.setup.sides if side != warband)
    place = f": {last.setup.place}" if last.setup.place else ""
    return f"{outcome}{place}", f"Against {', '.join(foes)}."


def _sale(look: Look, warband: str) -> Offer | None:
    sale, held = open_sale(look.state, warband), shards(look.state, warband)
    own = keeps(look, warband) and sees_gold(look, warband)
    if not (sale and held > 0 and own) or sale.terms.secret:
        return None
    detail = f"{counted(held, 'shard')} for {wyrdstone_price(look.state, warband, held)} gc"
    return Offer("Sell wyrdstone", Go(ScreenId.AFTERMATH, warband), detail, "crystal-growth")


@page(anyone=True)
def warbands_menu(look: Look) -> Menu:
    tabs = (_tab(look.state, band, NOBODY) for band in look.state.all(Warband))
    offers = [
        replace(tab.offer, detail=" · ".join(filter(None, (tab.badge.kind, tab.line))))
        for tab in tabs
    ]
    offers.append(Offer("New warband", new_warband_page(), icon="flying-flag"))
    return Menu(title="The warbands", offers=look.offers(offers))


def _more(look: Look, band: Warband) -> tuple[Offer, ...]:
    others = Offer(
        "Rivals" if look.knows(band.id) else "Warbands", warbands_menu(), icon="flying-flag"
    )
    if not keeps(look, band.id):
        return (others,)
    market = Offer("Market", market_page(band.id), icon="scales")
    return market, Offer("Edit", warband_form(band.id), icon="quill-ink"), others


def _between_nights(look: Look, band: Warband) -> tuple[Offer, ...]:
    # By name, because that page's module loads the roster readers.
    files: Address[Page] = Address("home_page", {"warband": band.id})
    home = Offer("Take it home", files, "Download its file, or hand that in again", "open-folder")
    own = home if keeps(look, band.id) and sees_gold(look, band.id) else None
    return tuple(filter(None, (own, catch_up_offer(look, band.id))))


def _next_steps(look: Look, band: Warband, free: bool | None) -> Iterator[Offer]:
    """The first that is for this seat is the green button."""
    state, rules, free = look.state, list_of(look.state, band.id), free_for(look, band.id, free)
    if look.is_organiser and (waiting := len(state.all(HandedIn))):
        yield Offer(f"{counted(waiting, 'file')} from home", Address("homecomings_page", {}))
    if keeps(look, band.id):
        if not state.where(Warrior, warband=band.id):
            if rules is None:
                names = Offer("Add warriors", names_form(band.id))
                yield names if look.shared else _choose_a_list(band)
            elif free or not band.battles:
                call = deal_call(band.id, Deal.WARRIOR, rules.leader, free=free)
                yield Offer("Hire the leader", call)
        elif rules and not band.battles and figures.head_count(state, band.id) < rules.min_models:
            yield Offer("Hire more", market_page(band.id))
        if any(sequence.jobs for sequence in on_view(state, warband=band.id)):
            yield Offer("Post-battle steps", Go(ScreenId.AFTERMATH, band.id))
        if not look.shared:
            yield Offer("Go to the market", market_page(band.id))
    if not look.shared:
        if isinstance(look.seat, Player):
            yield Offer("Back to my warband", Go(ScreenId.ROSTER, look.seat.warband))
    elif look.seat != resting_seat(state):
        yield Offer("Hand the laptop back", Handover(resting_seat(state)))
    elif mode_of(state).has_map:
        yield Offer("To the map", Go(ScreenId.CAMPAIGN))
    else:
        if len(state.all(Warband)) < 2:
            yield Offer("Add a rival", new_warband_page(show_roster=True))
        yield Offer("To the league", Go(ScreenId.CAMPAIGN))


@page(anyone=True)
def roster_page(look: Look, subject: str = "", free: bool | None = None) -> RosterPage:
    """The subject is a warband or a warrior. With neither, it is the seat's own warband."""
    state, bands = look.state, look.state.all(Warband)
    new = next(iter(look.offers([Offer("New warband", new_warband_page(show_roster=True))])), None)
    if not bands:
        return RosterPage(
            title="No warbands yet",
            note="Found one from a list, or just type its warriors' names.",
            offers=(Offer("Found a warband", new.to),) if new else (),
        )
    warrior = state.find(Warrior, subject)
    own = look.warband or next((each.id for each in state.all(AtHome)), NOBODY)
    wanted = state.find(Warband, warrior.warband if warrior else subject)
    band = wanted or state.find(Warband, own) or bands[0]
    lines = 5 if len(bands) < _CROWDED else 2
    return RosterPage(
        title=band.name,
        offers=look.offers(_next_steps(look, band, free))[:1],
        lane=band.lane,
        tabs=tuple(_tab(state, each, band.id) for each in bands),
        new=new,
        banner=banner_of(look, band.id),
        roster=roster_of(look, band.id, free),
        pointed_at=warrior.id if warrior else NOBODY,
        more=() if look.shared else _more(look, band),
        between_nights=() if look.shared else _between_nights(look, band),
        sale=_sale(look, band.id),
        accounts_title=f"This {mode_of(state).turn.lower()}",
        accounts=accounts_of(state, band.id, lines) if sees_gold(look, band.id) else (),
        last_battle=_last_battle(look, band.id),
    )
