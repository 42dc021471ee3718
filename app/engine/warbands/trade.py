"""Buying, finding and selling gear."""

from collections import Counter
from collections.abc import Iterable

from app.engine.content.flags import Flag
from app.engine.content.items import ITEMS, Item, ItemKind
from app.engine.content.lists import Rank, WarriorType
from app.engine.content.skills import STRENGTH
from app.engine.dice.expressions import parse_dice
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Edited, Happened, Topic
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.gear import (
    add_gear,
    chosen_parts,
    found_gear,
    gear_at,
    gear_id,
    is_his_own,
    make_gear,
    move_gear,
    place_of,
    set_gear,
    take_gear,
)
from app.engine.warbands.hiring import enrol
from app.engine.warbands.ledger import book
from app.engine.warbands.magic import first_spells
from app.engine.warbands.names import checked_name
from app.engine.warbands.paying import (
    check_price,
    claim_find,
    pay,
    require_leader_first,
    require_open_market,
)
from app.engine.warbands.prices import Quote, Stall, full_price, sale_price
from app.engine.warbands.profiles import has_lost_heirloom, item_of, items_of, skills_of, type_of
from app.engine.warbands.records import STASH, Gear, Warband, Warrior, dice_name
from app.engine.warbands.roster import warband_flags
from app.engine.warbands.trials import trial
from app.engine.warbands.warrior_rules import roller_for


def receive(play: Play, warband: str, *gear: Gear, warrior_id: str = STASH) -> None:
    """Gain gear for nothing, into the stash unless a warrior takes it. The caller reports it."""
    for piece in gear:
        item = item_of(play, piece)
        if "follower" in item.tags and item.profile:
            kind = follower_type(item, piece.paid)
            play.put(enrol(play, warband, kind).but(paid=piece.paid))
        else:
            add_gear(play, warband, warrior_id, [piece])


def follower_type(item: Item, cost: int) -> WarriorType:
    """The type of an animal that is bought as an item and joins the roster."""
    assert item.profile is not None
    return WarriorType(
        id=item.id,
        name=item.name,
        rank=Rank.HENCHMAN,
        cost=cost,
        most=1,
        profile=item.profile,
        flags=(Flag.ANIMAL, Flag.NO_XP, Flag.NO_EQUIPMENT),
    )


def stash_items(play: Play, warband: str, item_ids: Iterable[str]) -> None:
    """Loot goes to the stash. The caller reports it."""
    receive(play, warband, *(found_gear(play, item_id) for item_id in item_ids))


def buy(
    play: Play,
    warband: str,
    item_id: str,
    warrior_id: str = STASH,
    *,
    brace: bool = False,
    upgrade: str = "",
    price: int | None = None,
    found: bool = False,
    free: bool = False,
) -> None:
    """Buy for the stash, a hero, or every model of a group.

    `price` replaces the price for one model, `found` says that a search has succeeded, and `free`
    copies gear from paper. An upgrade bought by itself asks for its weapon.
    """
    ITEMS.use(play)
    warrior = play.get(Warrior, warrior_id) if warrior_id else None
    if warrior and warrior.warband != warband:
        raise Refusal("Gear never passes between warbands.", "Transfers")
    stall = Stall(play, warband, warrior)
    offer = stall.quote(item_id, brace=brace, upgrade=upgrade)
    if offer.item.is_upgrade:
        offer = _with_weapon(play, stall, offer.item)
    reason = f"{offer.name} for {warrior.name if warrior else 'the stash'}"
    play.report(Edited(text=f"{'Entered' if free else 'Bought'} {reason}."))
    each, heirloom = 0, bool(warrior and item_id == warrior.heirloom and has_lost_heirloom(warrior))
    halved = None
    if not free:
        _require_on_sale(play, warband, offer, warrior, found)
        each = _price(play, warband, offer) if price is None else price
        if price is None and warrior and _is_heirloom(play, warrior, offer):
            each, heirloom = each // 2, True
            play.put(warrior.but(heirloom=item_id))
        if (price is None or found) and warrior and _takes_half_price(play, warrior, offer):
            each, halved = each // 2, warrior
        models = warrior.count if warrior and "follower" not in offer.item.tags else 1
        plain = None if offer.upgrade else offer.item.id
        pay(play, warband, each * models, reason, item_price=each, item=plain)
        if not _wins(play, warband, offer.item, warrior):
            return
    pieces = _pieces(play, warband, offer, each, warrior)
    if halved and (kind := type_of(play, halved)):
        whose = dice_name(play, halved.id)
        pieces = [p.but(half_price_for=whose, keepsake=kind.keeps_half_price) for p in pieces]
    if warrior and offer.item.kind is ItemKind.MOUNT:
        kept = (g for g in warrior.gear if not g.fixed or item_of(play, g).kind != ItemKind.MOUNT)
        set_gear(play, warband, warrior.id, kept)
    receive(play, warband, *(p.but(heirloom=heirloom) for p in pieces), warrior_id=warrior_id)
    if warrior and "mark" in offer.item.tags and not warrior.leader:
        _mark_seer(play, warrior.id, offer.item, roll=not free)


def _wins(play: Play, warband: str, item: Item, warrior: Warrior | None) -> bool:
    if not (item.won_by and play.get(Warband, warband).battles):
        return True
    if warrior is None:
        raise Refusal(f"Choose the warrior who tries for the {item.name}.")
    won = trial(roller_for(play, warrior), item.won_by).take(play).passed
    if not won:
        play.report(Happened(warband=warband, text=f"{warrior.name} paid, but won no {item.name}."))
    return won


def _with_weapon(play: Play, stall: Stall, upgrade: Item) -> Quote:
    weapons = {offer.item.id: offer for offer in stall.weapons_for(upgrade)}
    options = [Option(key, offer.name, f"{offer.price} gc") for key, offer in weapons.items()]
    return weapons[play.choose(f"{upgrade.name}: which weapon?", options, by=stall.band.id)]


def _require_on_sale(
    play: Play, warband: str, offer: Quote, warrior: Warrior | None, found: bool
) -> None:
    require_open_market(play, warband)
    require_leader_first(play, warband)
    play.require(not offer.barred, offer.barred, rule="The warband's list")
    if offer.rarity and not found:
        claim_find(play, warband, offer.upgrade, offer.item.id)
        play.require(
            not offer.needs_search,
            f"{offer.name} is rare ({offer.rarity}). A hero must find it after a battle.",
            rule="Rare items",
        )
    if offer.item.kind is ItemKind.MUTATION:
        if warrior is None:
            raise Refusal(f"Choose the warrior who has the {offer.name}.")
        closed = mutations_closed(play, warrior)
        play.require(not closed, closed, rule="Mutations")


def mutations_closed(state: State, warrior: Warrior) -> str:
    """Why he can buy no more mutations, or ""."""
    kind = type_of(state, warrior)
    items = [item for item in items_of(state, warrior) if item.kind is ItemKind.MUTATION]
    earned = sum(bool(skill.mutations) for skill in skills_of(state, warrior))
    if kind is None or sum("mark" not in item.tags for item in items) < earned:
        return ""
    if not kind.mutations:
        return f"{warrior.name} can take no more mutations."
    if warrior.hired_after != state.get(Warband, warrior.warband).battles:
        return f"{warrior.name} could buy mutations only when he was hired."
    if kind.most_mutations is not None and len(items) >= kind.most_mutations:
        return f"{warrior.name} may have only {kind.most_mutations}."
    return ""


def _price(play: Play, warband: str, offer: Quote) -> int:
    return play.roll(offer.price, f"The price of {offer.name}", by=warband).total


def _is_heirloom(play: Play, warrior: Warrior, offer: Quote) -> bool:
    band = play.get(Warband, warrior.warband)
    return (
        Flag.HEIRLOOM in warband_flags(play, band.id)
        and warrior.leader
        and offer.listed
        and not band.battles
        and not warrior.heirloom
        and not offer.upgrade
        and play.confirm(
            f"Is the {offer.name} the heirloom of {warrior.name}?",
            "Yes, at half price",
            "No, keep that for another item",
            by=band.id,
        )
    )


def _takes_half_price(play: Play, warrior: Warrior, offer: Quote) -> bool:
    band, kind = play.get(Warband, warrior.warband), type_of(play, warrior)
    if not kind or offer.item.id not in kind.half_price or warrior.hired_after != band.battles:
        return False
    owned = (*band.stash, *(g for w in play.where(Warrior, warband=band.id) for g in w.gear))
    prompt = f"{warrior.name} may buy one thing at half price. Is it the {offer.name}?"
    return (
        not warrior.former_type
        and dice_name(play, warrior.id) not in (gear.half_price_for for gear in owned)
        and play.confirm(prompt, "Yes, at half price", "No, at the full price", by=band.id)
    )


def _pieces(
    play: Play, warband: str, offer: Quote, paid: int, warrior: Warrior | None
) -> list[Gear]:
    """What a purchase consists of, with its price shared among the parts."""
    if offer.item.contains:
        owner = warrior.name if warrior else "the fighter"
        pieces = [
            make_gear(play, part)
            for part in chosen_parts(play, warband, owner, offer.item.contains)
        ]
        pieces = [piece.but(fixed=item_of(play, piece).is_first_free) for piece in pieces]
        pieces = [p for p in pieces if not (p.fixed and warrior and warrior.carries(p.item))]
    else:
        piece = make_gear(play, offer.item.id, upgrades=[offer.upgrade] if offer.upgrade else [])
        pieces = [piece, piece] if offer.brace else [piece.but(name=offer.name)]
    payable = [piece for piece in pieces if not piece.fixed] or pieces
    share, rest = divmod(paid, len(payable))
    shares = iter([share + rest, *[share] * len(payable)])
    return [piece.but(paid=next(shares)) if piece in payable else piece for piece in pieces]


def _mark_seer(play: Play, warrior_id: str, mark: Item, *, roll: bool) -> None:
    """A god with no spells to give teaches Strength skills."""
    seer = play.get(Warrior, warrior_id)
    lists = seer.skill_lists if mark.lore else tuple(dict.fromkeys([*seer.skill_lists, STRENGTH]))
    play.put(seer.but(lore=mark.lore, spells=(), skill_lists=lists))
    if roll:
        first_spells(play, warrior_id, 1, chosen=int("picks-a-spell" in mark.tags))


def buy_custom(play: Play, warband: str, item: Item, warrior_id: str = STASH) -> None:
    """Add an item of the players' own invention, at its price."""
    name = checked_name(item.name, "item")
    warrior = play.get(Warrior, warrior_id) if warrior_id else None
    reason = f"{name} for {warrior.name if warrior else 'the stash'}"
    play.report(
        Happened(
            warband=warband,
            text=f"{play.get(Warband, warband).name} gained {reason}.",
            topic=Topic.TAKINGS,
        )
    )
    each = play.roll(str(item.price), f"The price of {name}", by=warband).total
    pay(play, warband, each * (warrior.count if warrior else 1), reason, item_price=each)
    add_gear(play, warband, warrior_id, [Gear(name=name, paid=each, custom=item.but(name=name))])


def gear_lacked(state: State, warrior: Warrior, like: Warrior) -> list[Gear]:
    """What another warrior has bought, and this one would need so as to be armed as he is."""
    own, lacked = Counter(map(gear_id, warrior.gear)), []
    for piece in like.gear:
        own[gear_id(piece)] -= 1
        if own[gear_id(piece)] < 0 and piece.item in ITEMS.read(state).by_id:
            lacked += [] if piece.fixed or piece.custom else [piece]
    return lacked


def copy_gear(play: Play, warrior_id: str, like_id: str, *, free: bool = False) -> None:
    """Arm a warrior as another is: from the stash if it has enough, or else from the market."""
    warrior, like = play.get(Warrior, warrior_id), play.get(Warrior, like_id)
    warband, lacked = warrior.warband, gear_lacked(play, warrior, like)
    if not lacked:
        raise Refusal(f"{warrior.name} already has all the gear that {like.name} has bought.")
    play.report(Edited(text=f"Armed {warrior.name} like {like.name}."))
    while lacked:
        piece = lacked.pop(0)
        id_, stash = gear_id(piece), play.get(Warband, warband).stash
        if sum(gear_id(each) == id_ for each in stash) >= warrior.count:
            move_gear(play, warband, STASH, place_of(play, warband, STASH, id_), warrior_id)
            continue
        pair = next((each for each in lacked if gear_id(each) == id_), None)
        brace = pair is not None and item_of(play, piece).brace_price is not None
        if pair and brace:
            lacked.remove(pair)
        upgrade = next(iter(piece.upgrades), "")
        buy(play, warband, piece.item, warrior_id, brace=brace, upgrade=upgrade, free=free)


def sell(play: Play, warband: str, warrior_id: str, index: int, *, price: int | None = None) -> int:
    """Sell a piece from the `STASH`, a hero or a whole group. Returns what it fetched."""
    piece = gear_at(play, warband, warrior_id, index)
    founding = not play.get(Warband, warband).battles
    play.report(Edited(text=f"{'Returned' if founding else 'Sold'} the {piece.name}."))
    require_open_market(play, warband)
    item = item_of(play, piece)
    kept = is_his_own(play.get(Warrior, warrior_id), piece) if warrior_id else piece.fixed
    returnable = founding and (piece.paid or item.kind is ItemKind.MUTATION)
    play.require(
        returnable or not (kept or "unsellable" in item.tags),
        f"The {piece.name} cannot be sold.",
        rule="Selling gear",
    )
    each = sale_price(play, warband, piece) if price is None else price
    check_price(each)
    if price is None and not founding and Flag.FENCES in warband_flags(play, warband):
        full = full_price(play, warband, piece)
        if piece.worth is None and parse_dice(full).number:
            each = play.roll(full, f"The fence's price for the {piece.name}", by=warband).total // 2
    pieces = len(take_gear(play, warband, warrior_id, index))
    total, reason = each * pieces, f"{'Returned' if founding else 'Sold'} {piece.name}"
    book(play, warband, reason, gold=total, sold=piece, pieces=pieces)
    if founding and piece.heirloom:
        _choose_heirloom_again(play, warband)
    return total


def _choose_heirloom_again(play: Play, warband: str) -> None:
    for warrior in filter(has_lost_heirloom, play.where(Warrior, warband=warband)):
        play.put(warrior.but(heirloom=""))
