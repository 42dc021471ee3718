"""Carrying out effects after a battle. Those that lead on to others are here."""

from app.engine.aftermath.captives import capture
from app.engine.aftermath.deaths import strike_off
from app.engine.aftermath.gains import gain
from app.engine.aftermath.injury_table import further_injuries, injure, rolls_as_hero
from app.engine.aftermath.losses import suffer
from app.engine.aftermath.progress import explorers, fielded, left_standing, side_in
from app.engine.aftermath.records import Job, Tone
from app.engine.aftermath.scene import NONE_OF_THEM, Scene, as_option, led
from app.engine.aftermath.special_rules import RULES, is_living
from app.engine.battle.interpreter import interpret
from app.engine.content import effects as fx
from app.engine.content.lists import HIRELINGS
from app.engine.dice.questions import Option
from app.engine.events import Topic
from app.engine.warbands.gear import make_gear
from app.engine.warbands.groups import group_key
from app.engine.warbands.hiring import enrol
from app.engine.warbands.ledger import book, gold
from app.engine.warbands.prices import Stall
from app.engine.warbands.profiles import model_name
from app.engine.warbands.records import Warrior
from app.engine.warbands.roster import heroes_of, warriors_of
from app.engine.warbands.trade import receive
from app.engine.wording import counted


def resolve(scene: Scene, effects: fx.Effects) -> None:
    interpret(scene, effects, _carry_out)


def _carry_out(effect: fx.Effect, scene: Scene) -> None:
    """What can only happen at the table has nothing left to befall."""
    scene.befallen.append(effect)
    match effect:
        case _ if isinstance(effect, fx.Gain):
            gain(effect, scene)
        case fx.Capture():
            capture(scene, effect.price, resolve)
        case _ if isinstance(effect, fx.Loss):
            suffer(effect, scene)
        case fx.OnHero():
            _on_hero(effect, scene)
        case fx.OnWarrior():
            _on_warrior(effect, scene)
        case fx.Pilfer():
            _pilfer(effect, scene)
        case fx.OnLeader():
            resolve(led(scene), effect.then)
        case fx.Afterwards():
            if effect.text:
                scene.say(effect.text)
            resolve(scene, effect.then)
        case fx.Injure():
            _injure(effect, scene)
        case fx.Duel():
            _duel(effect, scene)
        case fx.Mercenary():
            _mercenary(scene, effect.hireling)
        case fx.Plague():
            _plague(effect, scene)
        case fx.NoExploring() if scene.sequence:
            scene.done(Job.EXPLORE, Job.KEEP_DICE)
        case fx.Casualties():
            _casualties(effect, scene)


def _at_hand(scene: Scene) -> list[Warrior]:
    sequence = scene.sequence
    if sequence is None or sequence.warband != scene.warband:
        return [hero for hero in heroes_of(scene.play, scene.warband) if not hero.misses]
    return explorers(scene.play, sequence)


def _on_hero(effect: fx.OnHero, scene: Scene) -> None:
    heroes = list(heroes_of(scene.play, scene.warband)) if effect.anyone else _at_hand(scene)
    heroes = [hero for hero in heroes if not (effect.others and hero.id == scene.warrior_id)]
    if effect.at_random and heroes:
        face = scene.roll(f"D{len(heroes)}", effect.prompt).total if heroes[1:] else 1
        resolve(scene.about(heroes[face - 1]), effect.then)
        return
    options = [as_option(scene, hero) for hero in heroes]
    if effect.optional or not options:
        options.insert(0, Option(NONE_OF_THEM, "Nobody"))
    chosen = scene.play.choose(effect.prompt, options, by=scene.warband)
    if chosen == NONE_OF_THEM:
        scene.say(f"{effect.prompt} Nobody.")
    else:
        resolve(scene.about(scene.play.get(Warrior, chosen)), effect.then)


def _on_warrior(effect: fx.OnWarrior, scene: Scene) -> None:
    play, number = scene.play, None
    own = [warrior for warrior in warriors_of(play, scene.warband) if not warrior.is_hireling]
    if not own:
        return
    if effect.who == "least-xp":
        options = [as_option(scene, w) for w in own if w.xp == min(each.xp for each in own)]
        warrior = play.get(Warrior, play.choose(effect.prompt, options, by=scene.warband))
        number = warrior.members[-1].number
    else:
        options = [as_option(scene, w) for w in {group_key(w): w for w in own}.values()]
        ticked = play.pick(effect.prompt, options, by=scene.warband)
        if not ticked:
            scene.say(f"{effect.prompt} Nobody.")
            return
        ids = [option.id for option in options if option.id in ticked]
        face = scene.roll(f"D{len(ids)}", "Which of them?").total if ids[1:] else 1
        warrior = play.get(Warrior, ids[face - 1])
    then = effect.then if rolls_as_hero(warrior) else effect.henchmen or effect.then
    resolve(scene.about(warrior, number), then)


def _pilfer(effect: fx.Pilfer, scene: Scene) -> None:
    play = scene.play
    offers = [o for o in Stall(play, scene.warband).offers() if not (o.brace or o.item.is_upgrade)]
    kinds = [Option(kind, kind.title()) for kind in dict.fromkeys(o.item.kind for o in offers)]
    kind = play.choose(f"What sort of thing is {scene.name} after?", kinds, by=scene.warband)
    offers.sort(key=lambda offer: offer.rarity)
    wares = {offer.item.id: offer for offer in offers if offer.item.kind == kind}
    odds = {
        id_: ("2D6", offer.rarity + 1) if offer.rarity else ("D6", effect.needs)
        for id_, offer in wares.items()
    }
    options = [
        Option(id_, wares[id_].name, f"{needs}+ on {dice}") for id_, (dice, needs) in odds.items()
    ]
    chosen = play.choose(f"What does {scene.name} try to steal?", options, by=scene.warband)
    (dice, needs), name = odds[chosen], wares[chosen].name
    if scene.roll(dice, f"Does he get the {name}? {needs}+").total >= needs:
        receive(play, scene.warband, make_gear(play, chosen))
        scene.say(f"{scene.name} stole the {name}.", Tone.GOOD, news=True)
    else:
        scene.say(f"{scene.name} failed to steal the {name}.")
        resolve(scene, effect.failed)


def _injure(effect: fx.Injure, scene: Scene) -> None:
    """One model of a group rolls as a henchman does."""
    warrior = scene.warrior
    if warrior and scene.number is not None and not rolls_as_hero(warrior):
        resolve(scene, injure(scene, scene.number))
    elif warrior:
        times = scene.roll(effect.times, f"How many injuries has {warrior.name}?").total
        if effect.times != "1":
            scene.say(f"{counted(times, 'more roll')} for {warrior.name}.")
        for suffered in further_injuries(scene, times, effect.reroll, effect.highest):
            resolve(scene, suffered)


def _duel(effect: fx.Duel, scene: Scene) -> None:
    play, warrior = scene.play, scene.warrior
    if warrior is None:
        return
    charges = scene.roll("D6", f"Who charges? {warrior.name} on 4+").total >= 4
    first = f"{warrior.name if charges else 'The Pit Fighter'} charges."
    scene.say(first)
    foe = HIRELINGS.read(play).by_id.get(RULES.read(play).cast.pit_fighter)
    arms = ", ".join(foe.gear).replace("-", " ") if foe else ""
    about = f" The Pit Fighter is {foe.profile}, with {arms}." if foe else ""
    prompt = f"{warrior.name} is sold to the pits. {first}{about} Fight it out: who wins?"
    won = play.confirm(prompt, warrior.name, "The Pit Fighter", by=scene.warband)
    scene.say(
        f"{warrior.name} {'won' if won else 'lost'} a fight in the pits.",
        topic=Topic.FEAT if won else Topic.FATE,
    )
    resolve(scene, effect.won if won else effect.lost)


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
    sequence = scene.current
    present = fielded(play, side_in(play, sequence))
    models = [(w, member) for w in present for member in left_standing(play, sequence, w)]
    if not models:
        scene.say(f"The unpaid {hireling.name} finds nobody left to hurt.")
        return
    warrior, member = models[scene.roll(f"D{len(models)}", "Whom does he turn on?").total - 1]
    scene.say(f"The unpaid {hireling.name} turns on {model_name(warrior, member)}.", Tone.BAD)
    own = scene.about(warrior, None if rolls_as_hero(warrior) else member.number)
    resolve(own, injure(scene.about(warrior), member.number))


def _casualties(effect: fx.Casualties, scene: Scene) -> None:
    play, sequence = scene.play, scene.sequence
    models = [
        (warrior, member)
        for warrior in warriors_of(play, scene.warband)
        for member in (left_standing(play, sequence, warrior) if sequence else warrior.members)
    ]
    purpose = f"One die a warrior, in roster order: {effect.up_to} or less is out of action"
    faces = scene.roll(f"{len(models)}D6", purpose).faces
    hurt = [model for model, face in zip(models, faces, strict=True) if face <= effect.up_to]
    scene.say(f"Out of action: {', '.join(model_name(*model) for model in hurt) or 'nobody'}.")
    for warrior, member in hurt:
        _injure(fx.Injure(), scene.about(warrior, member.number))


def _plague(effect: fx.Plague, scene: Scene) -> None:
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
        own, name = scene.about(warrior, member.number), model_name(warrior, member)
        face = own.roll("D6", f"How does the plague take {name}?").total
        if face == 6:
            scene.say(f"{name} shakes it off.")
        elif face > 1:
            suffer(fx.Miss(), own)
        elif rolls_as_hero(warrior):
            _injure(fx.Injure(times="D3", reroll=effect.reroll), own)
        else:
            strike_off(own, member.number, "died of the plague")
