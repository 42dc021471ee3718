"""The effects by which a warband gains something."""

from collections.abc import Iterator
from functools import singledispatch

from app.engine.aftermath.at_home import is_at_home
from app.engine.aftermath.experience import give_xp
from app.engine.aftermath.progress import boons_of, enemies
from app.engine.aftermath.records import Artefacts, Boon, Tone
from app.engine.aftermath.recruits import gain_warriors, warrior_type
from app.engine.aftermath.scene import NONE_OF_THEM, Scene, as_option
from app.engine.aftermath.tables import EXPLORATION
from app.engine.content import effects as fx
from app.engine.content.effects import BoonKind
from app.engine.content.items import ITEMS, Item
from app.engine.content.lists import HIRELINGS, Rank
from app.engine.content.profile import Changes, total_changes
from app.engine.dice.expressions import parse_dice
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Topic
from app.engine.warbands.experience import track_of
from app.engine.warbands.gear import brace_name, found_gear, make_gear, take_from_stash
from app.engine.warbands.groups import group_size
from app.engine.warbands.hirelings import hirelings_for
from app.engine.warbands.hiring import add_member, enrol, turned_into
from app.engine.warbands.ledger import book, gold, shards
from app.engine.warbands.prices import Stall, full_price, is_rare
from app.engine.warbands.profiles import item_of, maximums_of, own_profile
from app.engine.warbands.records import Advance, Gear, Warrior
from app.engine.warbands.roster import MOST_IN_GROUP, heroes_of, warriors_of
from app.engine.warbands.trade import receive
from app.engine.wording import counted


@singledispatch
def gain(effect: fx.Gain, scene: Scene) -> None:
    raise TypeError(f"Nothing carries out {effect!r}")


@gain.register
def _gold(effect: fx.Gold, scene: Scene) -> None:
    amount = scene.roll(effect.dice, f"{scene.title}: {effect.dice} gc").total
    if effect.per_xp:
        purse = max(0, gold(scene.play, scene.warband))
        amount = max(-purse, amount * (scene.warrior.xp if scene.warrior else 0))
    scene.gain_gold(amount)


@gain.register
def _steal(effect: fx.Steal, scene: Scene) -> None:
    """At home the enemy's treasury is out of reach, so the players see to it."""
    play, foes = scene.play, enemies(scene.play, scene.sequence)
    if is_at_home(play, scene.warband):
        prompt = "Has an enemy a shard to lose?"
        if play.confirm(prompt, "Yes, and he strikes it off", "No", by=scene.warband):
            scene.gain_shards(1)
    elif foes:
        victim = foes[scene.roll(f"D{len(foes)}", "From whom?").total - 1 if foes[1:] else 0]
        if shards(play, victim.id) > 0:
            scene.on_behalf_of(victim.id).gain_shards(-1)
            scene.gain_shards(1)
        else:
            scene.say(f"{victim.name} had no shard to steal.")


@gain.register
def _searches(effect: fx.MoreSearches, scene: Scene) -> None:
    if scene.sequence and (hero := scene.warrior):
        more = scene.roll(effect.count, f"{scene.title}: how many more searches?").total
        scene.update(more_searches=(*scene.current.more_searches, *[hero.id] * more))
        scene.say(f"{hero.name} has {counted(more, 'more search', 'more searches')}.", Tone.GOOD)


@gain.register
def _resell(effect: fx.Resell, scene: Scene) -> None:
    play, stash = scene.play, scene.band.stash
    prices = {
        str(place): parse_dice(full_price(play, scene.warband, gear)).plus
        for place, gear in enumerate(stash)
        if gear.worth is None and is_rare(play, gear)
    }
    if not prices:
        raise Refusal("There is no rare item in the stash to sell.")
    options = [Option(at, stash[int(at)].name, f"{price} gc") for at, price in prices.items()]
    place = play.choose("What is offered for sale?", options, by=scene.warband)
    gear, face = stash[int(place)], scene.roll(f"D{len(effect.percents)}", "The buyer's bid").total
    bid = prices[place] * effect.percents[face - 1] // 100
    if play.confirm(f"{bid} gc is bid for the {gear.name}.", "Sell", "Keep it", by=scene.warband):
        take_from_stash(play, scene.warband, gear)
        book(play, scene.warband, f"Sold {gear.name}", gold=bid)
        scene.say(f"The {gear.name} was sold for {bid} gc.", Tone.GOOD)
    else:
        scene.say(f"A bid of {bid} gc for the {gear.name} was turned down.")


@gain.register
def _shards(effect: fx.Shards, scene: Scene) -> None:
    scene.gain_shards(scene.roll(effect.dice, f"{scene.title}: {effect.dice} shards").total)


@gain.register
def _item(effect: fx.FindItem, scene: Scene) -> None:
    gear = found_gear(scene.play, effect.id, effect.upgrade).but(
        worth=0 if effect.unsaleable else None
    )
    number = scene.roll(effect.count, f"{gear.name}: how many?").total
    receive(scene.play, scene.warband, *[gear] * number)
    if number > 0:
        scene.say(f"{scene.band.name} gained {number} × {gear.name}.", Tone.GOOD)
    else:
        scene.say("Nothing comes of it.")


def _unique(scene: Scene, id_: str, name: str, text: str, base: str) -> Item:
    known = ITEMS.latest().by_id | ITEMS.read(scene.play).by_id
    plain = known.get(base or id_) or Item(id=id_, name=id_.replace("-", " ").title())
    # Words of its own may mean any rule, so they are named beside its rolls.
    support = None if text else plain.support
    name, text = name or plain.name, text or plain.text
    return plain.but(id=id_, name=name, text=text, traded=False, support=support)


@gain.register
def _treasure(effect: fx.Treasure, scene: Scene) -> None:
    """It goes to the hero whom the scene is about, if any, and otherwise to the stash."""
    item = _unique(scene, effect.id, effect.name, effect.text, effect.base)
    worth = scene.roll(effect.worth, f"{item.name}: {effect.worth} gc").total
    gear = Gear(item=effect.id, name=item.name, worth=worth, custom=item)
    receive(scene.play, scene.warband, gear, warrior_id=scene.warrior_id)
    price = f", worth {worth} gc if sold" if worth else ""
    scene.say(f"{scene.band.name} gained {item.name}{price}. {item.text}".strip(), Tone.GOOD)


@gain.register
def _artefact(effect: fx.FindArtefact, scene: Scene) -> None:
    play = scene.play
    artefacts, found = EXPLORATION.use(play).artefacts, play.one(Artefacts).found
    if all(artefact.id in found for artefact in artefacts):
        scene.say("Every artefact in the city has been found already.")
        return
    while True:
        artefact = artefacts[scene.roll(f"D{len(artefacts)}", "Which artefact?").total - 1]
        item = _unique(scene, artefact.id, artefact.name, artefact.text, artefact.base)
        if artefact.id not in found:
            break
        scene.say(f"{item.name} was found before: roll again.")
    play.put(Artefacts(found=(*found, artefact.id)))
    if artefact.changes != Changes():
        item = item.but(changes=artefact.changes)
    receive(play, scene.warband, Gear(item=item.id, name=item.name, worth=0, custom=item))
    scene.say(f"{scene.band.name} found an artefact: {item.name}.", Tone.GOOD, topic=Topic.FEAT)
    scene.say(item.text)


@gain.register
def _bless(effect: fx.Bless, scene: Scene) -> None:
    play = scene.play
    weapons = {
        f"{hero.id}/{place}": (hero, place)
        for hero in heroes_of(play, scene.warband)
        for place, gear in enumerate(hero.gear)
        if item_of(play, gear).is_weapon and effect.note not in gear.note
    }
    if not weapons:
        scene.say("No hero has a weapon to bless.")
        return
    options = [Option(key, hero.gear[at].name, hero.name) for key, (hero, at) in weapons.items()]
    hero, place = weapons[play.choose("Which weapon is blessed?", options, by=scene.warband)]
    plain = hero.gear[place]
    blessed = plain.but(
        name=f"Blessed {plain.name}",
        note=f"{plain.note} {effect.note}".strip(),
        upgrades=(*plain.upgrades, *(i.id for i in ITEMS.read(play).items if "blessing" in i.tags)),
    )
    play.put(hero.but(gear=(*hero.gear[:place], blessed, *hero.gear[place + 1 :])))
    scene.say(f"{hero.name}, {plain.name}. {effect.note}.", Tone.GOOD)


_MEANING = {
    BoonKind.SPARE_DIE: "Next time, one more exploration die is rolled and any one dropped.",
    BoonKind.SHIFT: "One die of the next exploration may go up or down by 1.",
    BoonKind.EXTRA_DIE: "The next exploration has one more die.",
    BoonKind.PROVISIONS: "The next sale of wyrdstone is priced as for a smaller warband.",
    BoonKind.REROLL: "Exploration dice may be rolled again next time.",
    BoonKind.LASTING_REROLL: "One exploration die may always be rolled again.",
}


@gain.register
def _boon(effect: fx.GainBoon, scene: Scene) -> None:
    play = scene.play
    if effect.kind is BoonKind.LASTING_REROLL and boons_of(play, scene.warband, effect.kind):
        scene.say("The warband knows one already, and a second adds nothing.")
        return
    count = scene.roll(effect.count, f"{effect.name}: how many?").total
    text = effect.text or _MEANING.get(effect.kind, "")
    play.put(
        Boon(
            id=play.new_id(secret=True),
            warband=scene.warband,
            kind=effect.kind,
            name=effect.name,
            text=text,
            count=count,
        )
    )
    tone = Tone.BAD if effect.kind is BoonKind.HATED else Tone.GOOD
    scene.say(f"{effect.name}{f' ({count})' if count > 1 else ''}: {text}", tone)


@gain.register
def _recruit(effect: fx.Recruit, scene: Scene) -> None:
    number = scene.roll(effect.count, f"{scene.title}: how many join?").total
    gain_warriors(scene, effect.type, number)


@gain.register
def _become(effect: fx.Become, scene: Scene) -> None:
    if warrior := scene.warrior:
        kind = warrior_type(scene, effect.type)
        scene.play.put(turned_into(warrior, kind))
        scene.say(f"{warrior.name} is now a {kind.name}.", Tone.GOOD, topic=Topic.FEAT)


@gain.register
def _volunteer(effect: fx.Volunteer, scene: Scene) -> None:
    play = scene.play
    costs = {
        group.id: sum(gear.paid for gear in group.gear)
        for group in warriors_of(play, scene.warband)
        if (group.rank, group.race) == (Rank.HENCHMAN, effect.race)
        and group_size(play, group) < MOST_IN_GROUP
    }
    options = [
        Option(id_, play.get(Warrior, id_).name, f"His gear costs {cost} gc")
        for id_, cost in costs.items()
        if cost <= gold(play, scene.warband)
    ]
    prompt = "One of the prisoners would stay. Which group does he join?"
    chosen = play.choose(
        prompt, [*options, Option(NONE_OF_THEM, "Send him away")], by=scene.warband
    )
    if chosen == NONE_OF_THEM:
        scene.say("The one who would have stayed goes home with the rest.")
        return
    add_member(play, chosen)
    name = play.get(Warrior, chosen).name
    book(play, scene.warband, f"Gear for a freed prisoner of {name}", gold=-costs[chosen])
    scene.say(f"A freed prisoner joins {name}, with gear for {costs[chosen]} gc.", Tone.GOOD)


@gain.register
def _favour(effect: fx.Favour, scene: Scene) -> None:
    play = scene.play
    named = HIRELINGS.use(play).by_id.get(effect.hireling)
    serving = {w.type_id for w in warriors_of(play, scene.warband) if w.is_hireling}
    willing = {
        hireling.id: hireling
        for hireling in ([named] if named else hirelings_for(play, scene.warband))
        if hireling.rank is Rank.HIRED_SWORD
        and serving.isdisjoint([hireling.id, *hireling.refuses])
    }
    options = [Option(h.id, h.name, f"Upkeep {h.upkeep} gc") for h in willing.values()]
    prompt = "Which Hired Sword owes the favour?"
    chosen = play.choose(prompt, [*options, Option(NONE_OF_THEM, "Nobody")], by=scene.warband)
    if chosen == NONE_OF_THEM:
        scene.say("No Hired Sword joins the warband.")
    else:
        enrol(play, scene.warband, willing[chosen])
        name = willing[chosen].name
        scene.say(f"The {name} joins without a fee. Upkeep is due after a battle.", Tone.GOOD)


@gain.register
def _experience(effect: fx.Experience, scene: Scene) -> None:
    give_xp(scene, scene.roll(effect.dice, f"{scene.title}: {effect.dice} XP").total)


@gain.register
def _share(effect: fx.ShareExperience, scene: Scene) -> None:
    points = scene.roll(effect.dice, f"{scene.title}: {effect.dice} XP to share").total
    heroes = [hero for hero in heroes_of(scene.play, scene.warband) if track_of(hero)]
    if not heroes:
        scene.say("There is no hero to learn from it.")
        return
    options = [as_option(scene, hero) for hero in heroes]
    shares = [
        scene.play.choose(f"Who gains point {point} of {points} XP?", options, by=scene.warband)
        for point in range(1, points + 1)
    ]
    for hero in heroes:
        if hero.id in shares:
            give_xp(scene.about(hero), shares.count(hero.id))


@gain.register
def _teach(effect: fx.Teach, scene: Scene) -> None:
    if hero := scene.warrior:
        raised = Changes(**{effect.raises: 1}) if effect.raises else Changes()
        scene.play.put(
            hero.but(
                skill_lists=tuple(dict.fromkeys([*hero.skill_lists, effect.skills])),
                raised_maximums=total_changes([hero.raised_maximums, raised]),
            )
        )
        more = (
            f", and reach 1 more {effect.raises} than others of the race" if effect.raises else ""
        )
        scene.say(f"{hero.name} may learn {effect.skills.title()} skills{more}.", Tone.GOOD)


@gain.register
def _feed(effect: fx.Feed, scene: Scene) -> None:
    """Wyrdstone that falls short is consumed all the same."""
    play, liche = scene.play, scene.warrior
    if liche is None:
        return
    profile, most = own_profile(liche), maximums_of(play, liche)
    held = shards(play, scene.warband)
    play.require(held > 0, f"{scene.band.name} has no wyrdstone to feed on.", rule="Feeding")
    full = profile and most and profile.W >= most.W
    play.require(not full, f"{liche.name} can have no more Wounds.", rule="Racial maximums")
    needed = scene.roll(effect.shards, "How many shards does it take?").total
    book(play, scene.warband, f"{liche.name} fed", shards=-min(needed, max(held, 0)))
    if needed > held:
        scene.say(f"It takes {needed} shards: the {held} at hand are spent in vain.", Tone.BAD)
    else:
        fed = Advance(name="+1 W", characteristic="W")
        play.put(liche.but(advances=(*liche.advances, fed)))
        scene.say(f"{liche.name} consumes {counted(needed, 'shard')}: +1 W.", Tone.GOOD)


@gain.register
def _shop(effect: fx.Shop, scene: Scene) -> None:
    """The stock is rolled first, so that the player chooses from what is there."""
    play = scene.play
    stock: dict[Option, tuple[list[Gear], int, int]] = {}
    for ware in effect.wares:
        for name, lot, base_price in _lots(scene, ware):
            price = base_price * effect.percent // 100 if ware.price is None else ware.price
            price += scene.roll(ware.plus, f"The price of {name}").total
            if (count := scene.roll(ware.count, f"{name}: how many are on offer?").total) > 0:
                stock[Option(str(len(stock)), name, f"{count} at {price} gc")] = (lot, count, price)
    scene.say(f"On offer: {', '.join(f'{o.label} ({o.detail})' for o in stock) or 'nothing'}.")
    purse = gold(play, scene.warband)
    prompt = f"What does {scene.band.name} buy from {effect.seller}, with {purse} gc?"
    taken = play.pick(prompt, list(stock), most=1 if effect.either else None, by=scene.warband)
    for option in (option for option in stock if option.id in taken):
        (lot, count, price), name, purse = stock[option], option.label, gold(play, scene.warband)
        if price > max(0, purse):
            scene.say(f"The gold does not stretch to {name}.")
            continue
        most = min(count, purse // price) if price else count
        number = play.number(f"{name}: how many, at {price} gc?", 1, most, by=scene.warband)
        what, cost = f"{number} × {name}", number * price
        book(play, scene.warband, f"{what} from {effect.seller}", gold=-cost, item_price=price)
        bought = [gear.but(paid=price // len(lot), untried=effect.fakes) for gear in lot]
        receive(play, scene.warband, *bought * number)
        scene.say(f"{scene.band.name} bought {what} for {cost} gc.", Tone.GOOD)


def _lots(scene: Scene, ware: fx.Ware) -> Iterator[tuple[str, list[Gear], int]]:
    """Each form in which it can be had, with its name and base price."""
    play, item = scene.play, ITEMS.read(scene.play).by_id.get(ware.id)
    if item and item.is_upgrade:
        for quote in Stall(play, scene.warband).weapons_for(item):
            yield quote.name, [make_gear(play, quote.item.id, upgrades=[item.id])], quote.least
    elif item:
        name, copies = (brace_name(item.name), 2) if ware.brace else (item.name, 1)
        yield name, [make_gear(play, item.id)] * copies, parse_dice(str(item.price)).plus * copies
    elif ware.name or ware.id in ITEMS.latest().by_id:
        custom = _unique(scene, ware.id, ware.name, ware.text, ware.base)
        worth = (ware.price or 0) // 2
        yield custom.name, [Gear(item=ware.id, name=custom.name, worth=worth, custom=custom)], 0
