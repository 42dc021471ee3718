"""Every shipped item, skill, special rule, list and warrior type is as supported as it says."""

import re
from functools import cache
from itertools import product
from pathlib import Path

import app
from app.engine.battle.combat.common_rules import COMBAT
from app.engine.battle.combat.engaging import advice_on, size_up, strike_order
from app.engine.battle.combat.quick_tests import Quick, outlook
from app.engine.battle.combat.situation import Situation
from app.engine.battle.effects.weather import WEATHER
from app.engine.battle.records import Fighter, Mustered, mustered_id
from app.engine.battle.rollers import roller_of
from app.engine.battle.scenarios.catalogue import scenarios
from app.engine.battle.twists import TWISTS
from app.engine.content.conditions import TICKS, Fact
from app.engine.content.items import ITEMS, Item, ItemKind
from app.engine.content.lists import (
    HIRELINGS,
    Grade,
    Rank,
    WarbandList,
    WarriorType,
    list_file,
    list_index,
)
from app.engine.content.modifiers import RollKind, Support
from app.engine.content.skills import SKILLS, SPECIAL_RULES, Skill, SpecialRule
from app.engine.state import State
from app.engine.warbands.profiles import flags_of, profile_of, save_of
from app.engine.warbands.records import Gear, Injury, Learnt, Warband, Warrior
from app.engine.warbands.rollers import Held, Source, tally
from app.engine.warbands.trials import trial, trial_to_reach
from app.engine.warbands.warrior_rules import own_roller
from tests.engine.battle.combat.duel import duel, model
from tests.engine.battle.table import HUMAN
from tests.game import Game

APP = Path(app.__file__).parent

# The official entries that the app leaves partly to the players.
DEPEND_ON_WHERE_A_MODEL_STANDS = {"spines", "vehicle"}


@cache
def entries():
    """Each with the list that has it, if any."""
    lists = [list_file(path.stem).latest() for path in sorted(APP.glob("resources/warbands/*"))]
    hirelings, weather = HIRELINGS.latest().hirelings, WEATHER.latest()
    common = [*ITEMS.latest().items, *SKILLS.latest().skills, *SPECIAL_RULES.latest().rules]
    common += [*hirelings, *TWISTS.latest().twists]
    common += [row for season in weather.__struct_fields__ for row in getattr(weather, season)]
    found = [(entry, None) for entry in common]
    found += [(skill, kind) for kind in hirelings for skill in kind.special_skills]
    for rules in lists:
        own = (rules, *rules.types.values(), *rules.skills, *rules.variants)
        found += [(entry, rules) for entry in own]
    # A warrior type that is only a profile and flags has no rule of its own to declare.
    return [
        (entry, holder)
        for entry, holder in found
        if not isinstance(entry, WarriorType) or entry.reminders or entry.modifiers
    ]


def id_of(entry):
    return str(getattr(entry, "id", "weather"))


def is_shown(entry):
    return bool(entry.bears_on or any(modifier.left_out for modifier in entry.modifiers))


def test_every_entry_declares_a_support_that_fits_what_it_holds():
    for entry, _ in entries():
        assert entry.support, entry.name
        assert (entry.support is Support.SHOWN) == is_shown(entry), entry.name
        assert entry.support is not Support.TEXT or not entry.modifiers, entry.name


class Trying:
    """Ann, with one entry, in circumstances that one of its modifiers asks for."""

    def __init__(self):
        self.game = Game()
        self.fight = duel(self.game, model(), model())

    def state(self, bearer, foe, foes_skill=3):
        """Each is gear, other rules, and kinds."""
        records = []
        pair = (self.fight.attacker, bearer), (self.fight.target, foe)
        for id_, (gear, rules, kinds) in pair:
            fighter = self.game.state.get(Fighter, id_)
            warrior = self.game.state.get(Warrior, fighter.warrior).but(gear=gear, injuries=rules)
            profile = HUMAN.but(A=2, W=3, S=4 if Fact.STRONGER in kinds else 3)
            profile = profile.but(WS=foes_skill) if id_ == self.fight.target else profile
            id_ = mustered_id(fighter.battle, warrior.id)
            records += [
                fighter.but(flags=tuple(kinds), leader=Fact.LEADER in kinds, profile=profile),
                Mustered(id=id_, battle=fighter.battle, warrior=warrior),
            ]
        return self.game.state.having(records)


def gear(ids):
    return tuple(Gear(item=id_, name=id_) for id_ in ids.split())


def weapons_for(words):
    """Something that is each of these, by its id or a tag."""
    items = ITEMS.latest().items
    wanted = (next((i for i in items if word in (i.id, *i.tags)), None) for word in words)
    return [item.id for item in wanted if item and item.is_held]


def outcomes(trying, entry, modifier, modifiers):
    """What the rolls come to in one scene after another, with these modifiers on the entry."""
    if isinstance(entry, Item):
        entry = entry.but(kind=ItemKind.MELEE, tags=()) if entry.is_upgrade else entry
        owned, rules = (Gear(name=entry.name, custom=entry.but(modifiers=modifiers)),), ()
    else:
        figures = {"support": entry.support, "bears_on": entry.bears_on, "modifiers": modifiers}
        owned, rules = (), (Injury(id=id_of(entry), name=entry.name, **figures),)
    for ignored in {"weather", "knife-fighter"} & set(modifier.ignores):
        hinders = COMBAT.latest().table["cover"][0].but(when=())
        rules += (Injury(id=ignored, name=ignored, modifiers=(hinders,)),)
    ticks = {word for word in modifier.when if word in TICKS}
    source = Source(id_of(entry), "", entry.but(modifiers=modifiers))
    asking = (m for m in modifiers if m.asks and (m.asks == modifier.asks or modifier.using))
    ticks |= {Held(source, m).box.id for m in asking}
    told = {Fact.MELEE, Fact.SHOOTING, Fact.MAIN, Fact.BRACE, Fact.STEED}
    kinds = {*modifier.when, *modifier.bearer} - TICKS - told
    foe = set(modifier.against[:1]) | {*modifier.hates, *modifier.overcomes}
    if not modifier.rolls or {RollKind.ATTACK, RollKind.DEFENCE} & set(modifier.rolls):
        yield from attacks(trying, modifier, (owned, rules, kinds), foe, ticks)
    state = trying.state((owned, rules, kinds), ((), (), foe))
    ann = state.get(Fighter, trying.fight.attacker)
    roller = roller_of(state, ann, ticks)
    for roll in set(modifier.rolls) - {RollKind.ATTACK, RollKind.DEFENCE}:
        if roll in (RollKind.CASTING, RollKind.RARITY):
            test = trial_to_reach(roller, roll, 8, facts=modifier.using)
            yield test.chance, test.not_counted
        elif roll in (RollKind.FALL, RollKind.JUMP):
            shown = outlook(state, Quick(roll), Situation(fighter=ann.id, inches=4, ticks=ticks))
            yield shown.chance, shown.not_counted
        elif roll in (RollKind.EXPLORATION, *ONLY_NAMED):
            yield None, tally(roller, roll).not_counted
        elif roll is not RollKind.SPELL_DEFENCE:
            figure = "Ld" if roll in LEADERSHIP else "I"
            test = trial(roller, figure, roll, foe=foe)
            yield test.chance, test.not_counted
        # Spells and the leader's help are rolled by others, who read these from the tally.
        held = tally(roller, roll, modifier.using, foe).modifiers
        read = ("spared_on", "dispels", "casts_in_armour", "own_leadership", "heeds")
        read += ("bonus",) * (roll is RollKind.SPELL_DEFENCE)
        read += ("extra_dice", "shifts", "reroll") * (roll is RollKind.EXPLORATION)
        yield [figure for m in held for figure in m.figures if figure in read], ()
    yield (roller.profile, roller.kinds - {id_of(entry)}, roller.hates), ()


ONLY_NAMED = frozenset(list(RollKind)[list(RollKind).index(RollKind.SERIOUS_INJURY) :])
LEADERSHIP = ("leadership", "fear", "all-alone", "stupidity", "rout")
ARMS = (
    *("", "club", "bow", "flail", "crossbow", "handgun", "double-handed-weapon", "spear sword"),
    *("sword dagger shield", "pistol pistol", "sword pistol", "repeater-handgun"),
)


def attacks(trying, modifier, bearer, foe, ticks):
    owned, rules, kinds = bearer
    arms = [*(f"{id_} {id_}" for id_ in weapons_for(modifier.using)), *weapons_for(modifier.using)]
    biters = {word.removesuffix("-attack") for word in modifier.using if word.endswith("-attack")}
    more = ({*()}, {"moved", "long-range"}, {"charging"})
    arms += ["bow"] * (Fact.SHOOTING in modifier.when)
    for extra, arm, attacking in product(more, (*arms, *ARMS), (True, False)):
        if modifier.rolls and ("attack" if attacking else "defence") not in modifier.rolls:
            continue
        if attacking:
            ann = (owned + gear(arm), rules, kinds | biters)
            bo = (gear("spear heavy-armour" if extra else "sword heavy-armour"), (), foe)
            fight = trying.fight.but(ticks=frozenset(ticks | extra))
        else:
            worn = ("sword shield light-armour helmet", "club shield", "sword")[len(extra)]
            worn = "sword buckler" if modifier.parries_by_skill else worn
            ann = (owned + gear(worn), rules, kinds)
            bo = (gear(arm), (), foe)
            own = {f"target-{t}" if t not in TICKS or t == "dosed" else t for t in ticks}
            ids = {"attacker": trying.fight.target, "target": trying.fight.attacker}
            fight = trying.fight.but(ticks=frozenset(own | extra), **ids)
        state = trying.state(ann, bo, 3 if attacking else 4)
        grips = [grip.name for grip in size_up(state, fight).attacker.grips]
        yield grips, ()
        for grip in grips if Fact.SHOOTING not in modifier.when else grips[::-1]:
            sized = size_up(state, fight.but(grip=grip))
            order = strike_order(state, fight, sized)
            blows, guard = sized.attack
            held = [m for _, m in (*sized.striking, *sized.defending)]
            after = [
                f for m in held for f in m.figures if f in ("afflicts", "backlash", "breaks_on")
            ]
            families = [m.family for _, m in sized.striking if m.family]
            figures = [*map(vars, blows), vars(guard), sized.reloads, after, families]
            yield (figures, advice_on(state, sized, order)), sized.not_counted


@cache
def distinct_modifiers():
    parts = (part for each in scenarios(State()) for part in (*each.rules, *each.creatures))
    # A creature's own attacks go by this id.
    own = [Skill(id="creature", name=part.name, modifiers=part.modifiers) for part in parts]
    every = (*(entry for entry, _ in entries()), *own)
    found = ((entry, modifier) for entry in every for modifier in entry.modifiers)
    return list({(id_of(entry), m): (entry, m) for entry, m in found}.values())


def test_every_modifier_changes_a_roll_and_what_is_left_out_appears_beside_it():
    trying, idle = Trying(), []
    for entry, modifier in distinct_modifiers():
        having = outcomes(trying, entry, modifier, entry.modifiers)
        if modifier.left_out:
            works = any(modifier.left_out in line for _, named in having for line in named)
        else:
            # A second that does the same in other circumstances would hide this one.
            others = tuple(m for m in entry.modifiers if m.figures != modifier.figures)
            having = outcomes(trying, entry, modifier, (*others, modifier))
            pairs = zip(having, outcomes(trying, entry, modifier, others), strict=False)
            works = any(one != other for (one, _), (other, _) in pairs)
        idle += [] if works else [(id_of(entry), modifier.figures)]
    assert idle == []


def test_every_entry_reaches_the_warrior_who_has_it():
    game = Game()
    for entry, holder in entries():
        list_id = holder.id if isinstance(holder, WarbandList) else ""
        hired = holder if isinstance(holder, WarriorType) else None
        warrior = Warrior(id="2", warband="1", name="Ann", rank=Rank.HERO, leader=True)
        if isinstance(entry, Item):
            warrior = warrior.but(gear=gear(entry.id))
        elif isinstance(entry, Skill):
            warrior = warrior.but(skills=(Learnt(id=entry.id, name=entry.name),))
            warrior = warrior.but(rank=hired.rank, type_id=hired.id) if hired else warrior
        elif isinstance(entry, SpecialRule):
            warrior = warrior.but(flags=(entry.id,))
        elif isinstance(entry, WarriorType):
            warrior = warrior.but(rank=entry.rank, type_id=entry.id)
        elif not list_id:
            continue
        band = Warband(id="1", name="A", colour="", emblem="", list_id=list_id, variant=entry.id)
        sources = own_roller(game.state.having([band]), warrior).sources
        assert any(
            (s.id, s.rules.support, s.rules.modifiers) == (entry.id, entry.support, entry.modifiers)
            for s in sources
        ), entry.name


TERMS = (
    *("teaches", "hires_as", "extra_skills", "later_lores", "first_skills", "fee_for"),
    *("takes_hero_place", "accepts_scar"),
)
"""tests/engine/aftermath/test_terms_and_captures.py plays each entry that has one."""


def test_an_applied_entry_without_modifiers_has_figures_or_is_read_by_a_step():
    """A figure is seen on a warrior. A step's rule must be named by the code or another table."""
    trying, idle = Trying(), []
    code = "".join(p.read_text("utf-8") for p in APP.glob("engine/**/*.py") if p.stem != "flags")
    tables = ("after-battle-rules", "exploration", "injuries", "combat", "fog-of-war")
    steps = "".join((APP / f"resources/tables/{name}.toml").read_text("utf-8") for name in tables)
    conditions = {w for _, m in distinct_modifiers() for w in (*m.when, *m.unless, *m.against)}
    conditions |= {word for _, m in distinct_modifiers() for word in m.not_against}
    conditions |= {
        need for entry, _ in entries() if isinstance(entry, Skill) for need in entry.needs
    }

    def seen(item):
        owned = (Gear(name="It", custom=item),) if item else ()
        worn = gear("sword") if item and item.is_upgrade else ()
        owned = tuple(sword.but(upgrades=(item.id,)) for sword in worn) or owned
        state = trying.state((owned or gear(""), (), ()), (gear("heavy-armour"), (), ()))
        sized = size_up(state, trying.fight)
        ann = state.get(Warrior, sized.attacker.fighter.warrior).but(gear=owned)
        grips = [[(w.item, w.upgrades) for w in grip.held] for grip in sized.attacker.grips]
        return grips, save_of(state, ann), profile_of(state, ann), flags_of(state, ann)

    for entry, _ in entries():
        if entry.support is not Support.APPLIED or entry.modifiers:
            continue
        id_ = id_of(entry)
        figures = ("bonus", "flags", "removes", "save_bonus", "opens", "equipment", "mutations")
        figures += ("brings", "race", "lore", "contains", "profile", "effect", "market")
        figures += TERMS
        blank = {"bonus": Item(id="", name="").bonus}
        if isinstance(entry, SpecialRule):
            works = re.search(rf"Flag\.{entry.id.name}\b", code)
        elif isinstance(entry, Item) and seen(entry) != seen(None):
            works = True
        else:
            works = any((getattr(entry, f, None) or blank.get(f)) != blank.get(f) for f in figures)
        idle += [] if works or f'"{id_}"' in steps or id_ in conditions else [id_]
    assert idle == []


def test_nine_in_ten_entries_that_bear_on_a_roll_are_applied():
    bearing = [entry for entry, _ in entries() if entry.modifiers or entry.bears_on]
    bearing += [item for item in ITEMS.latest().items if item.kind in ARMED and item not in bearing]
    distinct = {(id_of(entry), entry.name, entry.modifiers): entry for entry in bearing}.values()
    assert sum(not is_shown(entry) for entry in distinct) >= 0.9 * len(distinct)


ARMED = (ItemKind.MELEE, ItemKind.MISSILE, ItemKind.ARMOUR)


def test_every_official_entry_is_applied_unless_the_app_cannot_see_it():
    lists = [
        list_file(entry.id).latest() for entry in list_index() if entry.grade is Grade.OFFICIAL
    ]
    hired = [kind for kind in HIRELINGS.latest().hirelings if kind.grade is Grade.OFFICIAL]
    types = [*hired, *(kind for rules in lists for kind in rules.types.values())]
    sold = {item for rules in lists for lines in rules.listings.values() for item in lines}
    flags = {flag for kind in types for flag in kind.flags}
    official = [*lists, *types, *SKILLS.latest().skills]
    official += [skill for rules in lists for skill in rules.skills]
    official += [skill for kind in hired for skill in kind.special_skills]
    sold.update(*(kind.items for kind in types))
    official += [i for i in ITEMS.latest().items if i.id in sold or i.grade is Grade.OFFICIAL]
    official += [rule for rule in SPECIAL_RULES.latest().rules if rule.id in flags]
    shown = {id_of(entry) for entry in official if entry.support is Support.SHOWN}
    assert shown == DEPEND_ON_WHERE_A_MODEL_STANDS


def test_an_item_for_certain_lists_is_no_more_official_than_they_are():
    grades = {entry.id: entry.grade for entry in list_index()}
    hired = [kind for kind in HIRELINGS.latest().hirelings if kind.grade is Grade.OFFICIAL]
    carried = {id_ for kind in hired for id_ in kind.items}
    for item in ITEMS.latest().items:
        if item.warbands and item.grade is Grade.OFFICIAL and item.id not in carried:
            assert Grade.OFFICIAL in map(grades.get, item.warbands), item.name
