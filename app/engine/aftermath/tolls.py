"""What else a battle costs: doses used up, drugs wearing off, and what Random Happenings left."""

from app.engine.aftermath import effects as fx
from app.engine.aftermath.deaths import strike_off
from app.engine.aftermath.harms import ROT, infect, sound_models
from app.engine.aftermath.injuries import further_injuries, injure, rolls_as_hero
from app.engine.aftermath.knacks import RULES, Does, Toll, is_dose, is_living, knacks_in, knacks_of
from app.engine.aftermath.progress import enemies, fielded, side_in
from app.engine.aftermath.records import Job, Tone
from app.engine.aftermath.resolving import characteristic, resolve
from app.engine.aftermath.scene import Scene, doing
from app.engine.battle.handover import BattleResult, Sequel
from app.engine.content.items import ITEMS
from app.engine.content.lists import HIRELINGS
from app.engine.dice.expressions import parse_dice
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.warbands.gear import make_gear
from app.engine.warbands.groups import set_apart
from app.engine.warbands.hiring import enrol
from app.engine.warbands.ledger import book, gold
from app.engine.warbands.profiles import model_name
from app.engine.warbands.records import Member, Warrior
from app.engine.warbands.roster import count_of, warriors_of
from app.engine.warbands.trade import receive

PLAGUE_SPARES = ("robbed", "bitter-enmity", "captured", "sold-to-the-pits")


def pay_tolls(play: Play, warband: str) -> None:
    with doing(play, warband, Job.TOLLS) as scene:
        side = side_in(play, scene.current)
        scene.headline(scene.band.name, "Counting the cost")
        _infections(scene)
        used = _doses_used(scene)
        take_tolls(scene, used)
        _strike_off_doses(scene, used)
        if side.routed:
            _after_a_rout(scene)
        for sequel in side.sequels:
            _sequel(scene, sequel)
        scene.done(Job.TOLLS)


def _doses_used(scene: Scene) -> list[tuple[str, str]]:
    """Each as its holder's id and the item's."""
    play = scene.play
    carried = {
        f"{warrior.id}/{place}": (warrior, gear)
        for warrior in fielded(play, side_in(play, scene.current))
        for place, gear in enumerate(warrior.gear)
        if is_dose(play, gear)
    }
    options = [Option(key, gear.name, warrior.name) for key, (warrior, gear) in carried.items()]
    ticked = play.pick("What was used up in the battle?", options, by=scene.warband)
    if carried:
        names = (f"{carried[key][1].name} ({carried[key][0].name})" for key in ticked)
        scene.say(f"Used up: {', '.join(names) or 'nothing'}.")
    return [(carried[key][0].id, carried[key][1].item) for key in ticked]


def _strike_off_doses(scene: Scene, used: list[tuple[str, str]]) -> None:
    for id_, item in used:
        if warrior := scene.play.find(Warrior, id_):
            gear = list(warrior.gear)
            gear.remove(next(each for each in gear if each.item == item and not each.fixed))
            scene.play.put(warrior.but(gear=tuple(gear)))


def take_tolls(scene: Scene, used: list[tuple[str, str]]) -> None:
    """Roll the tolls of the scene's step for everyone who fought. A sickness spares nobody."""
    play, sequence = scene.play, scene.current

    def due(toll: Toll, warrior: Warrior) -> bool:
        took = any((warrior.id, item) in used for item in (toll.item, *toll.of.items))
        met = {"always": True, "out": warrior.id in sequence.out, "used": took, "unused": not took}
        liable = warrior in fought or toll.of.scars
        return bool(toll.step is scene.step and liable and met[toll.when]) and toll.of.include(
            play, warrior
        )

    tolls, fought = RULES.read(play).tolls, fielded(play, side_in(play, sequence))
    owing = [(w, t) for w in warriors_of(play, scene.warband) for t in tolls if due(t, w)]
    for warrior, toll in owing:
        if play.find(Warrior, warrior.id):
            scene.headline(warrior.name, toll.name)
            resolve(scene.about(warrior), toll.then)


def _infections(scene: Scene) -> None:
    play = scene.play
    if not any(knacks_in(play, foe.id, Does.INFECTS) for foe in enemies(play, scene.current)):
        return
    sound = sound_models(play, fielded(play, side_in(play, scene.current)))
    options = [Option(f"{w.id}/{m.number}", model_name(w, m), w.type_name) for w, m in sound]
    prompt = f"Whom did a bearer of {ROT.name} wound with a 6 in melee?"
    ticked = play.pick(prompt, options, by=scene.warband)
    for option, (warrior, member) in zip(options, sound, strict=True):
        if option.id in ticked:
            infect(scene.about(warrior), member.number)


def _after_a_rout(scene: Scene) -> None:
    play = scene.play
    for warrior in fielded(play, side_in(play, scene.current)):
        own = scene.about(warrior)
        for knack in knacks_of(play, warrior, Does.UNSTABLE):
            scene.headline(warrior.name, knack.name, "A rout loosens a daemon's hold on the world.")
            tries = 2 if count_of(play, scene.warband, knack.partner) else 1
            for member in _standing(own, warrior):
                name, needs = model_name(warrior, member), characteristic(own, "Ld")
                rolls = (own.roll("2D6", f"{name}: Ld test on {needs}") for _ in range(tries))
                if any(roll.total <= needs for roll in rolls):
                    scene.say(f"{name} holds on.")
                else:
                    strike_off(own, member.number, "was banished")
        for knack in knacks_of(play, warrior, Does.DESERTS):
            options = [Option(str(m.number), model_name(warrior, m)) for m in warrior.members]
            prompt = f"{knack.name}: who had already run off the table when the warband routed?"
            for number in play.pick(prompt, options, by=scene.warband):
                strike_off(own, int(number), "kept on running", dead=False)


def _standing(scene: Scene, warrior: Warrior) -> list[Member]:
    result = scene.play.get(BattleResult, scene.current.battle)
    down = {b.victim.number for b in result.takedowns if b.victim.warrior == warrior.id}
    return [member for member in warrior.members if member.number not in down]


def _sequel(scene: Scene, sequel: Sequel) -> None:
    scene.headline(scene.band.name, "Random Happening", sequel.text)
    match sequel.kind:
        case "hireling":
            _mercenary(scene, sequel.hireling)
        case "plague":
            _plague(scene)
        case "peddler":
            _peddler(scene, sequel.items)
        case "lost" if sequel.model:
            warrior = scene.play.find(Warrior, sequel.model.warrior)
            if warrior and any(m.number == sequel.model.number for m in warrior.members):
                strike_off(scene.about(warrior), sequel.model.number, "was never seen again")


def _mercenary(scene: Scene, hireling_id: str) -> None:
    play = scene.play
    hireling = HIRELINGS.use(play).by_id.get(hireling_id)
    if hireling is None:
        scene.say(f"This campaign has no hireling {hireling_id!r}: settle with him by hand.")
        return
    price = hireling.cost + hireling.upkeep
    prompt = f"The {hireling.name} wants {price} gc, his fee and upkeep, or he will take it out on "
    if price <= gold(play, scene.warband) and play.confirm(
        f"{prompt}somebody.", "Pay, and keep him", "Refuse", by=scene.warband
    ):
        book(play, scene.warband, f"Fee and upkeep of the {hireling.name}", gold=-price)
        enrol(play, scene.warband, hireling)
        scene.say(f"The {hireling.name} is paid {price} gc, and stays.", Tone.GOOD)
        return
    present = fielded(play, side_in(play, scene.current))
    models = [(warrior, member) for warrior in present for member in _standing(scene, warrior)]
    if not models:
        scene.say(f"The unpaid {hireling.name} finds nobody left to hurt.")
        return
    warrior, member = models[scene.roll(f"D{len(models)}", "Whom does he turn on?").total - 1]
    scene.say(f"The unpaid {hireling.name} turns on {model_name(warrior, member)}.", Tone.BAD)
    injure(scene.about(warrior), member.number)


def _plague(scene: Scene) -> None:
    play = scene.play
    models = [
        (warrior, member)
        for warrior in warriors_of(play, scene.warband)
        if is_living(play, warrior)
        for member in warrior.members
    ]
    roll = scene.roll(f"{len(models)}D6", "One die a warrior, in roster order: a 1 is infected")
    sick = [model for model, face in zip(models, roll.faces, strict=True) if face == 1]
    scene.say(f"Infected: {', '.join(model_name(*model) for model in sick) or 'nobody'}.")
    for warrior, member in sick:
        own, name = scene.about(warrior), model_name(warrior, member)
        face = own.roll("D6", f"How does the plague take {name}?").total
        if face == 6:
            scene.say(f"{name} shakes it off.")
        elif face > 1:
            resolve(own.about(set_apart(play, warrior.id, member.number)), (fx.Miss(),))
        elif rolls_as_hero(warrior):
            times = own.roll("D3", f"How many injuries has {name}?").total
            further_injuries(own, times, PLAGUE_SPARES, 66)
        else:
            strike_off(own, member.number, "died of the plague")


def _peddler(scene: Scene, wares: tuple[str, ...]) -> None:
    play = scene.play
    known = ITEMS.read(play).by_id
    items = [known[id_] for id_ in wares if id_ in known]
    prices = [parse_dice(str(item.price)).plus // 2 for item in items]
    options = [Option(str(at), item.name, f"{prices[at]} gc") for at, item in enumerate(items)]
    prompt = (
        f"What does {scene.band.name} buy from the peddler, with {gold(play, scene.warband)} gc?"
    )
    for at in map(int, play.pick(prompt, options, by=scene.warband)):
        item, price, purse = items[at], prices[at], gold(play, scene.warband)
        if price > purse:
            scene.say(f"The gold does not stretch to {item.name}.")
            continue
        stock = scene.roll("D3", f"{item.name}: how many has he?").total
        most = min(stock, purse // price) if price else stock
        number = play.number(f"{item.name}: how many, at {price} gc?", 1, most, by=scene.warband)
        what, cost = f"{number} × {item.name}", number * price
        book(play, scene.warband, f"{what} from a peddler", gold=-cost, item_price=price)
        receive(play, scene.warband, *[make_gear(play, item.id).but(paid=price)] * number)
        scene.say(f"{scene.band.name} bought {what} for {cost} gc.", Tone.GOOD)
