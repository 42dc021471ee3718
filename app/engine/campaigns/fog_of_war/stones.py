"""Power in the Stones: a shard appraised in place of a rare search, and what it does to a hero."""

from collections.abc import Iterable, Iterator

from app.engine.aftermath.rare_items import can_search, spend_search
from app.engine.campaigns.fog_of_war.news import Deed, proclaim
from app.engine.campaigns.fog_of_war.records import Dud
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.campaigns.fog_of_war.sorts import FOG_TABLE, is_of
from app.engine.content.flags import Flag
from app.engine.content.items import Item, ItemKind
from app.engine.content.library import RuleFile
from app.engine.content.profile import Changes
from app.engine.content.spells import LORES
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State, Value
from app.engine.warbands.departures import remove_warrior
from app.engine.warbands.ledger import book, shards
from app.engine.warbands.paying import pay
from app.engine.warbands.profiles import item_of, own_profile
from app.engine.warbands.records import Gear, Injury, Warrior

RULE = "Power in the Stones"
SPAWN = "chaos-spawn"


class Stone(Value, frozen=True, kw_only=True):
    roll: int
    id: str
    name: str
    text: str
    save_bonus: int = 0
    boosts: tuple[str, ...] = ()
    """A characteristic for each face of a D6, rolled for each battle."""
    lore: str = ""
    """A random spell of it for each battle."""


class StoneTable(Value, frozen=True, kw_only=True):
    fee: int
    corrupts: tuple[int, ...]
    corrupts_skaven: tuple[int, ...]
    keep_spawn: tuple[str, ...]
    withers: tuple[str, ...]
    """A characteristic for each 2D6 roll from 2."""
    stone: tuple[Stone, ...]


STONES = RuleFile("tables/power-in-the-stones", StoneTable)


def stone_of(state: State, hero: Warrior) -> Stone | None:
    carried = {gear.custom.id for gear in hero.gear if gear.custom}
    stones = STONES.read(state).stone if carried else ()
    return next((stone for stone in stones if stone.id in carried), None)


def bar_to_appraisal(state: State, hero: Warrior) -> str:
    if not state.one(FogRules).stones:
        return "This campaign does not use Power in the Stones."
    if is_of(state, hero.warband, FOG_TABLE.read(state).no_stones):
        return "A warband of this kind will not touch the power of wyrdstone."
    if stone_of(state, hero):
        return f"{hero.name} already carries a stone."
    if not can_search(state, hero):
        return f"{hero.name} must be at a settlement, with his rare search unused."
    return "" if shards(state, hero.warband) > 0 else "The warband has no shard to appraise."


def appraise(play: Play, hero_id: str) -> None:
    hero, table = play.get(Warrior, hero_id), STONES.use(play)
    if reason := bar_to_appraisal(play, hero):
        raise Refusal(reason, RULE)
    pay(play, hero.warband, table.fee, "An appraisal")
    book(play, hero.warband, "A shard appraised", shards=-1)
    spend_search(play, hero.id)
    roll = play.roll("2D6", f"{hero.name} has a shard appraised", by=hero.warband).total
    stone = next((stone for stone in table.stone if stone.roll == roll), None)
    if stone is None:
        play.put(Dud(id=play.new_id(), warband=hero.warband))
        text = f"{hero.name}'s shard has no power. It can be sold after the next battle."
    else:
        rules = Item(id=stone.id, name=stone.name, text=stone.text, save_bonus=stone.save_bonus)
        play.put(hero.but(gear=(*hero.gear, Gear(name=stone.name, fixed=True, custom=rules))))
        text = f"{hero.name}'s shard is a {stone.name}. {stone.text}"
    proclaim(play, Deed.APPRAISED, text)


def waken_stones(play: Play, warriors: Iterable[Warrior]) -> Iterator[str]:
    """Roll what the fickle stones give for one battle, as notes for the table."""
    for hero in warriors:
        stone = stone_of(play, hero)
        if stone is None:
            continue
        lore = LORES.use(play).by_id.get(stone.lore) if stone.lore else None
        gifts = [s.name for s in lore.spells] if lore else [f"+1 {c}" for c in stone.boosts]
        if gifts:
            roll = play.roll(f"D{len(gifts)}", f"{hero.name}'s {stone.name}", by=hero.warband)
            yield f"{hero.name} has {gifts[roll.total - 1]} in this battle, from his {stone.name}."


def after_battle(play: Play, warband: str, fielded: Iterable[str]) -> None:
    """Duds may be sold again, and each carrier who fought risks corruption."""
    if duds := play.where(Dud, warband=warband):
        play.delete(*duds)
        book(play, warband, "Appraised shards without power", shards=len(duds))
    for hero in filter(None, (play.find(Warrior, id_) for id_ in dict.fromkeys(fielded))):
        if stone_of(play, hero):
            table = STONES.use(play)
            rolls = table.corrupts_skaven if is_of(play, warband, ["skaven"]) else table.corrupts
            if play.roll("2D6", f"Does his stone corrupt {hero.name}?", by=warband).total in rolls:
                proclaim(
                    play, Deed.CORRUPTED, f"His stone corrupts {hero.name}: {_rot(play, hero)}."
                )


def _rot(play: Play, hero: Warrior) -> str:
    roll = play.roll("D6", f"The corruption of {hero.name}", by=hero.warband).total
    if roll == 1:
        return _spawn(play, hero)
    if roll == 2:
        weakness = play.roll("2D6", f"What {hero.name} loses", by=hero.warband).total
        withered, profile = STONES.read(play).withers[weakness - 2], own_profile(hero)
        if profile and profile.figure(withered) <= 1:
            return _spawn(play, hero)
        _mark(play, hero, Injury(name="Withered by wyrdstone", changes=Changes(**{withered: -1})))
        return f"he loses 1 {withered} for good"
    if roll <= 4:
        play.put(hero.but(misses=hero.misses + 1))
        return "he misses the next game"
    mutation = play.roll("D66", f"The mutation of {hero.name}", by=hero.warband).total
    _mark(play, hero, Injury(name=f"Mutation {mutation}", text="See your random mutation table."))
    return f"he gains mutation {mutation} of the random mutation table"


def _mark(play: Play, hero: Warrior, injury: Injury) -> None:
    play.put(hero.but(injuries=(*hero.injuries, injury)))


def _spawn(play: Play, hero: Warrior) -> str:
    if not is_of(play, hero.warband, STONES.read(play).keep_spawn):
        remove_warrior(play, hero.id, "Became a Chaos Spawn")
        return "he becomes a Chaos Spawn, and is lost"
    mutations = play.roll("D6", f"How many mutations {hero.name} grows", by=hero.warband).total
    text = f"Roll {mutations} times on your random mutation table."
    gear = tuple(g for g in hero.gear if item_of(play, g).kind is not ItemKind.ARMOUR)
    spawn = Injury(id=SPAWN, name="Chaos Spawn", text=text, flags=(Flag.NO_XP, Flag.NO_ARMOUR))
    _mark(play, hero.but(gear=gear, spells=(), lore=""), spawn)
    return "he becomes a Chaos Spawn, which the warband keeps"
