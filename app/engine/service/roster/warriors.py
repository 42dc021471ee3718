"""One warrior's card and page, and what can be done with him."""

from collections.abc import Collection, Sequence

from app.engine.aftermath.regrouping import arm_apart
from app.engine.content.flags import Flag
from app.engine.content.lists import Rank
from app.engine.play import Play
from app.engine.service.aftermath.commands import ROLL_ADVANCE
from app.engine.service.commands import command
from app.engine.service.offers import Address, Menu, Offer, Page
from app.engine.service.pages import Look, page
from app.engine.service.roster.cards import Likeness, Trait, TraitKind, likeness_of, rule_offer
from app.engine.service.roster.editing import FIGURES, HISTORY, RULES, STORY, warrior_form
from app.engine.service.roster.gear import gear_menu, models_to_copy, same_gear_menu
from app.engine.service.roster.history import history_page
from app.engine.service.roster.kept import kept
from app.engine.service.roster.market import Aisle, market_page
from app.engine.service.roster.trading import Deal, deal_call, free_for
from app.engine.service.roster.trust import keeps, sees_gold
from app.engine.service.roster.warbands import death_form
from app.engine.state import State, Value
from app.engine.warbands.departures import dismiss
from app.engine.warbands.experience import advances_due, track_of
from app.engine.warbands.gear import gear_groups, gear_id
from app.engine.warbands.groups import group_size, one_of
from app.engine.warbands.hiring import appoint_leader
from app.engine.warbands.records import Gear, Portrait, Warband, Warrior
from app.engine.warbands.roster import absence


def dismiss_warrior(play: Play, warrior: str) -> None:
    dismiss(play, warrior)


def dismiss_one_model(play: Play, warrior: str) -> None:
    _, member = one_of(play, [play.get(Warrior, warrior)], "Who leaves?")
    dismiss(play, warrior, member.number)


def make_leader(play: Play, warrior: str) -> None:
    appoint_leader(play, warrior)


def arm_one_differently(play: Play, warrior: str) -> None:
    arm_apart(play, warrior)


DISMISS = command(dismiss_warrior, about=Warrior)
DISMISS_ONE = command(dismiss_one_model, about=Warrior)
MAKE_LEADER = command(make_leader, about=Warrior)
ARM_APART = command(arm_one_differently, about=Warrior)


class Tag(Value, frozen=True):
    """A trait that can be pressed."""

    trait: Trait
    offer: Offer | None = None
    """What can be done with a piece of gear."""
    warning: bool = False
    rule: Offer | None = None
    """Its entry in the reference."""


class Track(Value, frozen=True, kw_only=True):
    xp: int
    settled: int
    """He has had every advance up to this much experience."""
    steps: tuple[int, ...]
    """Each figure that brings an advance."""
    due: int
    words: str

    @property
    def in_brief(self) -> str:
        return "Advance" if self.due else f"{self.xp} XP"

    @property
    def outlook(self) -> str:
        return "An advance is due" if self.due else self.words


class RosterCard(Value, frozen=True, kw_only=True):
    """An offer that is None is not for this seat."""

    likeness: Likeness
    tags: tuple[Tag, ...]
    in_group: bool
    track: Track | None
    read: Offer
    edit: Offer | None = None
    menu: Offer | None = None
    add_gear: Offer | None = None
    more: Offer | None = None
    fewer: Offer | None = None
    advance: Offer | None = None


class WarriorPage(Page, frozen=True, kw_only=True):
    """His card, with the words of each of his rules."""

    card: RosterCard


def gear_tags(
    warband: str,
    owner: str,
    gear: Sequence[Gear],
    traits: Sequence[Trait],
    troubled: Collection[str],
) -> list[Tag]:
    """The gear's traits come first among `traits`. `troubled` are ids of gear."""
    ids = (gear_id(gear[index]) for _, index in gear_groups(gear))
    return [
        Tag(
            trait,
            Offer(trait.name, gear_menu(warband, owner, id_)),
            id_ in troubled,
            rule_offer(trait.kind, trait.id),
        )
        for id_, trait in zip(ids, traits, strict=False)
    ]


def _track(warrior: Warrior, band: Warband) -> Track | None:
    steps = track_of(warrior) if band.list_id or warrior.xp else ()
    if not steps:
        return None
    following = next((xp for xp in steps if xp > warrior.xp), None)
    return Track(
        xp=warrior.xp,
        settled=warrior.settled_xp,
        steps=steps,
        due=advances_due(warrior) if warrior.profile else 0,
        words=f"Next at {following}" if following else "Track complete",
    )


def _card(
    state: State, who: Warrior, troubled: frozenset[str], *, own: bool, buys: bool, free: bool
) -> RosterCard:
    band, likeness = state.get(Warband, who.warband), likeness_of(state, who)
    tags = gear_tags(band.id, who.id, who.gear, likeness.traits, troubled)
    tags += [
        Tag(t, rule=rule_offer(t.kind, t.id)) for t in likeness.traits if t.kind != TraitKind.GEAR
    ]
    card = RosterCard(
        likeness=likeness,
        tags=tuple(tags),
        in_group=who.rank is Rank.HENCHMAN,
        track=_track(who, band),
        read=Offer(who.name, warrior_page(who.id)),
    )
    if not own:
        return card
    equipped = Flag.NO_EQUIPMENT not in who.flags or who.rank is Rank.HERO
    shops = band.list_id and equipped and not who.is_hireling
    recruit = deal_call(band.id, Deal.RECRUIT, who.id, free=free)
    roll = Offer("Roll advance", ROLL_ADVANCE(who.id), icon="rolling-dices")
    shop = Offer("Add gear", market_page(band.id, who.id, Aisle.GEAR), icon="scales")
    more = Offer(f"Recruit one for {who.name}", recruit, icon="three-friends")
    fewer = Offer(f"Dismiss one of {who.name}", DISMISS_ONE(who.id), icon="knapsack")
    return card.but(
        edit=Offer("Edit", warrior_form(who.id)),
        menu=Offer(f"Edit {who.name}", warrior_menu(who.id, free), icon="quill-ink"),
        add_gear=shop if shops else None,
        more=more if card.in_group and buys else None,
        fewer=fewer if card.in_group else None,
        advance=roll if card.track and card.track.due else None,
    )


def card_of(
    state: State, who: Warrior, troubled: frozenset[str], *, own: bool, buys: bool, free: bool
) -> RosterCard:
    basis = (
        ("card", who, troubled, own, buys, free),
        (state.get(Warband, who.warband).but(stash=()), state.find(Portrait, who.id)),
        (absence(state, who), group_size(state, who)),
    )
    return kept(state, basis, lambda: _card(state, who, troubled, own=own, buys=buys, free=free))


def _career(warrior: str) -> Offer:
    return Offer("Career", Address("career_page", {"warrior": warrior}), icon="laurels")


@page(about=Warrior)
def warrior_menu(look: Look, warrior: str, free: bool = False) -> Menu:
    state, who = look.state, look.state.get(Warrior, warrior)
    history = warrior_form(warrior, HISTORY) if look.shared else history_page(warrior)
    offers = [
        Offer(f"{FIGURES}…", warrior_form(warrior), icon="quill-ink"),
        Offer(f"{HISTORY}…", history, icon="round-star"),
        Offer(f"{STORY}…", warrior_form(warrior, STORY), icon="hood"),
        Offer(f"{RULES}…", warrior_form(warrior, RULES), icon="scroll-unfurled"),
        _career(warrior),
    ]
    if (
        (free or sees_gold(look, who.warband))
        and not who.is_hireling
        and models_to_copy(state, who)
    ):
        offers.append(Offer("Same gear as", same_gear_menu(warrior, free), icon="battle-gear"))
    if who.rank is Rank.HERO and not who.leader:
        offers.append(Offer("Make leader", MAKE_LEADER(warrior), icon="crown"))
    if who.count > 1:
        offers.append(Offer("Arm one model differently", ARM_APART(warrior), icon="broadsword"))
    label = "Dismiss the whole group" if who.count > 1 else "Dismiss"
    death = death_form(who.warband, f"{warrior}/{who.members[0].number}")
    offers.append(Offer(label, DISMISS(warrior), icon="knapsack", danger=True))
    offers.append(Offer("Record a death…", death, icon="tombstone", danger=True))
    return Menu(title=who.name, offers=look.offers(offers))


@page(about=Warrior, anyone=True)
def warrior_page(look: Look, warrior: str) -> WarriorPage:
    state, who = look.state, look.state.get(Warrior, warrior)
    own, sighted = keeps(look, who.warband), sees_gold(look, who.warband)
    free = free_for(look, who.warband)
    card = card_of(state, who, frozenset(), own=own, buys=sighted or free, free=free)
    menu = card.menu and Offer("Change…", card.menu.to, icon="quill-ink")
    more = card.more and Offer("One more", card.more.to)
    fewer = card.fewer and Offer("One fewer", card.fewer.to)
    offers = [card.edit] if look.shared else [card.advance, card.add_gear, menu, more, fewer]
    lane = state.get(Warband, who.warband).lane
    offers.append(_career(warrior))
    return WarriorPage(title=who.name, offers=look.offers(offers), lane=lane, card=card)
