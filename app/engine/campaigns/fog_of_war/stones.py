"""Power in the Stones: a shard appraised in place of a rare search, and what it does to a hero."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from app.engine.aftermath.rare_items import can_search, spend_search
from app.engine.battle.happenings.deck import D66
from app.engine.battle.magic.repertoire import lend_spell
from app.engine.battle.records import Fighter, Presence, fighters_of
from app.engine.battle.table_scene import TableScene, resolve_at_table
from app.engine.campaigns.fog_of_war.news import Deed, proclaim
from app.engine.campaigns.fog_of_war.records import Dud
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.campaigns.fog_of_war.sorts import FOG_TABLE, is_of
from app.engine.content import effects as fx
from app.engine.content.effect_checks import unknown_items
from app.engine.content.flags import Flag
from app.engine.content.items import ITEMS, Item, ItemKind
from app.engine.content.library import RuleFile
from app.engine.content.modifiers import Characteristic, RuleEntry
from app.engine.content.profile import CHARACTERISTICS, Changes
from app.engine.content.spells import LORES
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State, Value
from app.engine.warbands.departures import remove_warrior
from app.engine.warbands.ledger import book, shards
from app.engine.warbands.paying import pay
from app.engine.warbands.profiles import item_of, own_profile
from app.engine.warbands.records import Gear, Injury, Warband, Warrior
from app.engine.wording import listed

RULE = "Power in the Stones"
SPAWN = Injury(
    id="chaos-spawn",
    name="Chaos Spawn",
    text='Moves 2D6" straight at any enemy, and attacks whomever it meets.',
    flags=(Flag.NO_XP, Flag.NO_ARMOUR, Flag.NO_WEAPONS, Flag.FEAR, Flag.IMMUNE_PSYCHOLOGY),
)
_NOT_DROPPED = (ItemKind.ARMOUR, ItemKind.MUTATION)


class Stone(RuleEntry, frozen=True, kw_only=True):
    roll: int
    id: str
    name: str
    text: str
    save_bonus: int = 0
    boosts: tuple[str, ...] = ()
    """A characteristic for each face of a D6, rolled for each battle."""
    lore: str = ""
    """A random spell of it for each battle."""
    each_battle: fx.Effects = ()


class Mutation(RuleEntry, frozen=True, kw_only=True, omit_defaults=True):
    on: fx.Span
    name: str
    text: str = ""
    like: str = ""
    """The item whose rules it has."""
    shunned: bool = False
    changes: Changes = Changes()
    sets: Changes = Changes()
    halves: tuple[Characteristic, ...] = ()
    flags: tuple[Flag, ...] = ()
    save_bonus: int = 0
    forms: tuple["Mutation", ...] = ()
    """A D6 picks one of these, `times` over."""
    times: Annotated[int, Meta(ge=1, le=6)] = 1


class StoneTable(Value, frozen=True, kw_only=True):
    fee: int
    corrupts: tuple[int, ...]
    corrupts_skaven: tuple[int, ...]
    keep_spawn: tuple[str, ...]
    withers: tuple[str, ...]
    """A characteristic for each 2D6 roll from 2."""
    stone: tuple[Stone, ...]
    shun_mutants: tuple[str, ...] = ()
    mutations: tuple[Mutation, ...] = ()


STONES = RuleFile("tables/power-in-the-stones", StoneTable, unknown_items)


def stone_of(state: State, hero: Warrior) -> Stone | None:
    carried = {gear.custom.id for gear in hero.gear if gear.custom}
    stones = STONES.read(state).stone if carried else ()
    return next((stone for stone in stones if stone.id in carried), None)


def _as_item(entry: Stone | Mutation) -> Item:
    return Item(
        id="",
        name=entry.name,
        text=entry.text,
        save_bonus=entry.save_bonus,
        support=entry.support,
        modifiers=entry.modifiers,
        bears_on=entry.bears_on,
    )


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
        play.put(Dud(id=play.new_id(secret=True), warband=hero.warband))
        text = f"{hero.name}'s shard has no power. It can be sold after the next battle."
    else:
        rules = _as_item(stone).but(id=stone.id)
        play.put(hero.but(gear=(*hero.gear, Gear(name=stone.name, fixed=True, custom=rules))))
        text = f"{hero.name}'s shard is a {stone.name}. {stone.text}"
    proclaim(play, Deed.APPRAISED, text)


def waken_stones(play: Play, battle: str) -> None:
    """Roll what the fickle stones give for one battle, and put it on their carriers' cards."""
    for fighter in fighters_of(play, battle):
        hero = play.find(Warrior, fighter.warrior)
        if hero and fighter.presence is not Presence.ABSENT and (stone := stone_of(play, hero)):
            with play.scope(battle=battle):
                _waken(play, fighter, stone)


def _waken(play: Play, fighter: Fighter, stone: Stone) -> None:
    scene = TableScene(play, fighter.battle, stone.name, source=stone.id).about(fighter)
    purpose, effects = f"{fighter.name}'s {stone.name}", stone.each_battle
    lore = LORES.use(play).by_id.get(stone.lore) if stone.lore else None
    if spells := lore and lore.on_the_die(""):
        spell = spells[scene.roll(f"D{len(spells)}", purpose).total - 1]
        lend_spell(play, fighter, spell)
        scene.say(f"{fighter.name} knows {spell.name} in this battle, from his {stone.name}.")
    if stone.boosts:
        gain = Changes(**{stone.boosts[scene.roll(f"D{len(stone.boosts)}", purpose).total - 1]: 1})
        effects = (fx.Lasting(text=f"{gain} in this battle.", changes=gain), *effects)
    resolve_at_table(scene, effects)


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
    return _mutate(play, hero)


def _mark(play: Play, hero: Warrior, injury: Injury) -> None:
    play.put(hero.but(injuries=(*hero.injuries, injury)))


def _table_with_mutations(state: State) -> StoneTable:
    """A campaign's copy from before there was a table of mutations borrows the installed one."""
    table = STONES.read(state)
    return table if table.mutations else STONES.latest()


def _mutate(play: Play, hero: Warrior) -> str:
    mutation = _new_mutation(play, hero)
    if mutation is None:
        return _spawn(play, hero)
    gained, profile = f"he gains the mutation {mutation.name}", own_profile(hero)
    if mutation.shunned and is_of(play, hero.warband, _table_with_mutations(play).shun_mutants):
        remove_warrior(play, hero.id, "Driven out as a mutant")
        return f"{gained}, and his comrades drive him out"
    hero = _grow(play, hero, mutation)
    losses = [name for name in CHARACTERISTICS if mutation.changes.of(name) < 0]
    if profile and any(profile.figure(name) + mutation.changes.of(name) < 1 for name in losses):
        return f"{gained}, and {_spawn(play, hero)}"
    return f"{gained}. {mutation.text.removesuffix('.')}"


def _new_mutation(play: Play, hero: Warrior) -> Mutation | None:
    """One that he has is rolled again. None if he has them all."""
    has = {gear.custom.id for gear in hero.gear if gear.custom} | {g.item for g in hero.gear}
    table = _table_with_mutations(play).mutations
    new = {r: m for r in D66 if (m := _row(table, r)) and _id_of(m) not in has}
    while new:
        roll = play.roll("D66", f"The mutation of {hero.name}", by=hero.warband).total
        if roll in new:
            return new[roll]
    return None


def _row(rows: Iterable[Mutation], roll: int) -> Mutation | None:
    return next((row for row in rows if fx.covers(row.on, roll)), None)


def _id_of(mutation: Mutation) -> str:
    return mutation.like or "-".join(mutation.name.lower().split())


def _grow(play: Play, hero: Warrior, mutation: Mutation) -> Warrior:
    own = _as_item(mutation).but(
        id=_id_of(mutation),
        kind=ItemKind.MUTATION,
        flags=mutation.flags,
        changes=_changes(hero, mutation),
    )
    rules = ITEMS.use(play).by_id.get(mutation.like, own).but(name=mutation.name, price=0)
    hero = play.put(hero.but(gear=(*hero.gear, Gear(name=mutation.name, fixed=True, custom=rules))))
    for _ in range(mutation.times if mutation.forms else 0):
        roll = play.roll("D6", f"The form of {mutation.name}", by=hero.warband).total
        if form := _row(mutation.forms, roll):
            hero = _grow(play, hero, form)
    return hero


def _changes(hero: Warrior, mutation: Mutation) -> Changes:
    profile = own_profile(hero)

    def change(name: str) -> int:
        old = profile.figure(name) if profile else 0
        new = mutation.sets.of(name) or (-(-old // 2) if name in mutation.halves else old)
        return new - old + mutation.changes.of(name)

    return Changes(**{name: change(name) for name in CHARACTERISTICS})


def _spawn(play: Play, hero: Warrior) -> str:
    """A Spawn that is kept loses its armour, its stone and its magic, and drops all else."""
    if not is_of(play, hero.warband, STONES.read(play).keep_spawn):
        remove_warrior(play, hero.id, "Became a Chaos Spawn")
        return "he becomes a Chaos Spawn, and is lost"
    kinds = [(gear, item_of(play, gear).kind) for gear in hero.gear]
    dropped = [g for g, kind in kinds if not (g.fixed or kind in _NOT_DROPPED)]
    band = play.get(Warband, hero.warband)
    play.put(band.but(stash=(*band.stash, *dropped)))
    body = tuple(gear for gear, kind in kinds if kind is ItemKind.MUTATION)
    hero = play.put(hero.but(gear=body, spells=(), lore="", injuries=(*hero.injuries, SPAWN)))
    grown = []
    for _ in range(play.roll("D6", f"How many mutations {hero.name} grows", by=hero.warband).total):
        if mutation := _new_mutation(play, hero):
            hero = _grow(play, hero, mutation)
            grown.append(mutation.name)
    return f"he becomes a Chaos Spawn with {listed(grown) or 'nothing new'}, and is kept"
