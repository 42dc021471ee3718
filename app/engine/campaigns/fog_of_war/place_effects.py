"""The effects that only a place's rule can name. The post-battle sequence carries out the rest."""

import math
from functools import partial

from app.engine.aftermath import exploration
from app.engine.aftermath.records import ANY, Captive
from app.engine.aftermath.resolving import resolve
from app.engine.aftermath.scene import Scene
from app.engine.aftermath.tables import EXPLORATION
from app.engine.battle.interpreter import interpret
from app.engine.battle.scenarios.chest import open_chest
from app.engine.campaigns.fog_of_war.ground import (
    detour_of,
    frozen_places,
    held_by,
    place_name,
)
from app.engine.campaigns.fog_of_war.looting import loot
from app.engine.campaigns.fog_of_war.news import Deed, tell
from app.engine.campaigns.fog_of_war.records import Detour, FogWarband, Holding
from app.engine.campaigns.fog_of_war.routes import change_route
from app.engine.campaigns.fog_of_war.trips import fit_to_travel, shoppers_of
from app.engine.city.records import City, link
from app.engine.content import effects as fx
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.warbands.ledger import book
from app.engine.warbands.roster import market_of, warriors_of
from app.engine.warbands.trade import stash_items


def resolve_at(scene: Scene, place: str, effects: fx.Effects) -> None:
    interpret(scene, effects, partial(_carry_out, place))


def _carry_out(place: str, effect: fx.Effect, scene: Scene) -> None:
    play, warband = scene.play, scene.warband
    match effect:
        case fx.Rolls():
            for row in _rows_rolled(effect, scene):
                resolve_at(scene, place, row.then)
        case fx.Visit():
            _visit(scene, effect.result)
        case fx.Explore():
            _explore(effect, scene)
        case fx.Loot():
            loot(play, warband)
        case fx.Chest():
            found = open_chest(play, warband)
            book(play, warband, scene.title, gold=found.gold, shards=found.shards)
            stash_items(play, warband, found.items)
        case fx.Recover():
            _recover(effect, scene)
        case fx.Bargain():
            market = market_of(play, warband)
            play.put(market.but(bargains=(*market.bargains, effect)))
        case fx.Tunnel():
            _tunnel(effect, scene, place)
        case fx.Astray():
            play.put(detour_of(play, warband).but(astray=True))
            text = f"{scene.band.name} is lost in the sewers, and will miss its next move."
            tell(play, Deed.SEARCHED, text, warband)
        case fx.LoseGround():
            _lose_ground(effect, scene, place)
        case _:
            resolve(scene, (effect,))


def _heroes_at_home(scene: Scene) -> int:
    away = shoppers_of(scene.play, scene.warband)
    return sum(hero.id not in away for hero in fit_to_travel(scene.play, scene.warband))


def _rows_rolled(effect: fx.Rolls, scene: Scene) -> list[fx.Row]:
    number = effect.number or _heroes_at_home(scene)
    faces = scene.roll(f"{number}D6", effect.purpose).faces if number else ()
    if effect.keep == "highest":
        faces = tuple(sorted(faces)[-1:])
    rows = [row for face in faces for row in effect.rows if fx.covers(row.on, face)]
    if not rows:
        scene.say("Nothing comes of it.")
    elif effect.keep == "chosen":
        spans = {row.on: row for row in rows}
        options = [Option(span, row.text or f"A roll of {span}") for span, row in spans.items()]
        return [spans[scene.play.choose(effect.purpose, options, by=scene.warband)]]
    return rows


def _visit(scene: Scene, result: str) -> None:
    if found := EXPLORATION.use(scene.play).place_at(result):
        exploration.enter_place(scene, found)


def _explore(effect: fx.Explore, scene: Scene) -> None:
    """With no battle behind it there is no winner's die, and no sequence to hold the dice."""
    play = scene.play
    number = min(_heroes_at_home(scene), EXPLORATION.use(play).most_dice)
    if not number:
        scene.say("No hero is at home to explore.")
        return
    faces = list(scene.roll(f"{number}D6", "Exploration").faces)
    if effect.rerolls:
        options = [Option(str(index), f"The {face}") for index, face in enumerate(faces)]
        prompt = f"Roll any of them again, up to {effect.rerolls}?"
        for index in map(int, play.pick(prompt, options, most=effect.rerolls, by=scene.warband)):
            with play.rolling_for(scene.warband, scene.title, "again", str(index)):
                faces[index] = scene.roll("D6", f"Roll the {faces[index]} again").total
    scene.gain_shards(exploration.shards_found(scene, tuple(faces), scene.title))
    _visit(scene, exploration.multiple_in(faces))


def _recover(effect: fx.Recover, scene: Scene) -> None:
    play = scene.play
    for warrior in warriors_of(play, scene.warband):
        hurt = warrior.misses and not play.find(Captive, warrior.id)
        if not hurt or effect.race not in (ANY, warrior.race):
            continue
        purpose = f"Is {warrior.name} healed? {effect.needs}+"
        if effect.needs == 1 or scene.roll("D6", purpose).total >= effect.needs:
            play.put(warrior.but(misses=0))
            text = f"{warrior.name} was healed at {scene.title}, and misses no game."
            tell(play, Deed.SEARCHED, text, scene.warband)


def _tunnel(effect: fx.Tunnel, scene: Scene, place: str) -> None:
    play, sewers = scene.play, scene.play.one(City).sewers
    exits = [way for way in (sewers[effect.exit - 1 : effect.exit] or sewers) if way != place]
    if not exits:
        scene.say("The sewers are choked with rubble.")
        return
    options = [Option(way, place_name(play, way)) for way in exits]
    way = play.choose("Where do they come up?", options, by=scene.warband)
    detour = detour_of(play, scene.warband)
    play.put(detour.but(tunnels=(*detour.tunnels, link(place, way))))
    text = f"A sewer leads to {place_name(play, way)}. It is a route from the end of the turn."
    tell(play, Deed.SEARCHED, text, scene.warband)


def open_tunnels(play: Play) -> None:
    """Like route work they wait for the turn's end, so that no map changes during the orders."""
    for detour in play.all(Detour):
        for ends in detour.tunnels:
            change_route(play, detour.id, *ends, is_open=True)
        play.put(detour.but(tunnels=()))


def _lose_ground(effect: fx.LoseGround, scene: Scene, place: str) -> None:
    """The nearest as the crow flies, but never the ground that the warband stands on."""
    play, city = scene.play, scene.play.one(City)
    kept = {play.get(FogWarband, scene.warband).at, *frozen_places(play)}
    held = [each for each in held_by(play, scene.warband) if each not in kept]
    held.sort(key=lambda each: math.dist(city.place(each).at, city.place(place).at))
    for lost in held[: scene.roll(effect.count, "How many locations are lost?").total]:
        play.delete(play.get(Holding, lost))
        text = f"{scene.band.name} lost {place_name(play, lost)} in its flight from {scene.title}."
        tell(play, Deed.LOST, text, scene.warband)
