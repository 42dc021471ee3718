"""Warbands that have called a truce explore together, and share what they find."""

from collections import Counter
from contextlib import ExitStack

from app.engine.aftermath.after_effects import roll_after_effects
from app.engine.aftermath.exploration import (
    enter_place,
    exploration_pool,
    haul,
    multiple_in,
    shards_found,
    take_shards,
)
from app.engine.aftermath.progress import next_job, under_way
from app.engine.aftermath.records import Aftermath, Job, Tone
from app.engine.aftermath.resolving import resolve
from app.engine.aftermath.scene import Scene, doing
from app.engine.aftermath.tables import EXPLORATION, ExploredPlace
from app.engine.content import effects as fx
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.ledger import book, gold, shards
from app.engine.warbands.prices import sale_price
from app.engine.warbands.records import Warband


def companions(state: State, sequence: Aftermath) -> list[Aftermath]:
    """The sequences of the others in the truce, as long as they have yet to explore."""
    return [
        other
        for warband in sequence.terms.shared_with
        for other in state.where(Aftermath, warband=warband, battle=sequence.battle)
        if warband != sequence.warband and Job.EXPLORE in other.jobs
    ]


def awaited_for_truce(state: State, sequence: Aftermath) -> list[str]:
    """The warbands of the truce that have other things to do before they can explore."""
    return [
        other.warband
        for other in companions(state, sequence)
        if under_way(state, other.warband) != other or next_job(state, other) is not Job.EXPLORE
    ]


def explores_alone(state: State, warband: str) -> bool:
    """Whether its next job is to explore, under no truce."""
    sequence = under_way(state, warband)
    if sequence is None or companions(state, sequence):
        return False
    return next_job(state, sequence) is Job.EXPLORE


def explore_together(play: Play, warband: str) -> None:
    """One die for each hero that every band can match, and one more. The rest search alone."""
    with ExitStack() as stack:
        first = stack.enter_context(doing(play, warband, Job.EXPLORE))
        for late in awaited_for_truce(play, first.current):
            name = play.get(Warband, late).name
            raise Refusal(f"{name} explores with this warband, and must reach that step first.")
        others = [other.warband for other in companions(play, first.current)]
        scenes = [first, *(stack.enter_context(doing(play, id_, Job.EXPLORE)) for id_ in others)]
        for scene in scenes:
            stack.enter_context(haul(scene, "explored the ruins under a truce"))
        # The same dice, whichever of them sends the warbands out.
        scenes.sort(key=lambda scene: int(scene.sequence_id))
        first = scenes[0]
        stack.enter_context(first.rolling_for("together"))
        table = EXPLORATION.use(play)
        pools = [exploration_pool(play, scene.current) for scene in scenes]
        paired = min(len(pool.heroes) for pool in pools)
        faces = first.roll(f"{min(paired + 1, table.most_dice)}D6", "Exploring together").faces
        found = [shards_found(scene, faces, "Exploring together") for scene in scenes]
        for scene, pool, share in zip(scenes, pools, _shares(scenes, found[0]), strict=True):
            take_shards(scene, share + pool.shards)
        if place := table.place_at(multiple_in(faces)):
            _enter_together(scenes, place)
        for scene, pool in zip(scenes, pools, strict=True):
            if spare := min(len(pool.heroes) - paired, table.most_dice):
                faces = scene.roll(f"{spare}D6", f"The other heroes of {scene.band.name}").faces
                scene.gain_shards(shards_found(scene, faces, "Exploring alone"))
                if place := table.place_at(multiple_in(faces)):
                    enter_place(scene, place)
            roll_after_effects(scene, [])
            scene.done(Job.EXPLORE)


def _roll_off(scenes: list[Scene], prize: str) -> Scene:
    while len(scenes) > 1:
        rolls = [scene.roll("D6", f"{scene.band.name} rolls for {prize}").total for scene in scenes]
        scenes = [scene for scene, roll in zip(scenes, rolls, strict=True) if roll == max(rolls)]
    return scenes[0]


def _shares(scenes: list[Scene], amount: int, thing: str = "shard") -> list[int]:
    each, odd = divmod(amount, len(scenes))
    lucky: list[Scene] = []
    for _ in range(odd):
        lucky.append(_roll_off([s for s in scenes if s not in lucky], f"the odd {thing}"))
    return [each + (scene in lucky) for scene in scenes]


def _enter_together(scenes: list[Scene], place: ExploredPlace) -> None:
    """All take a risk and bear the blame, a benefit goes by a roll-off, and loot is split."""
    play = scenes[0].play
    risky = any(isinstance(effect, fx.OnHero) and not effect.anyone for effect in place.then)
    before = [(gold(play, scene.warband), shards(play, scene.warband)) for scene in scenes]
    for scene in scenes if risky else [_roll_off(scenes, place.name)]:
        stash, earlier = scene.band.stash, len(scene.befallen)
        enter_place(scene, place)
        ills = () if risky else tuple(filter(_falls_on_all, scene.befallen[earlier:]))
        for other in (other for other in scenes if ills and other is not scene):
            other.headline(other.band.name, place.name, "A bad outcome falls on all in a truce.")
            resolve(other, ills)
        _sell_finds(scene, len(stash))
    gains = [
        Counter(gold=gold(play, scene.warband) - had, shards=shards(play, scene.warband) - held)
        for scene, (had, held) in zip(scenes, before, strict=True)
    ]
    coins = _shares(scenes, max(0, sum(got["gold"] for got in gains)), "coin")
    stones = _shares(scenes, sum(got["shards"] for got in gains))
    for scene, got, coin, stone in zip(scenes, gains, coins, stones, strict=True):
        coin = coin if any(coins) else got["gold"]
        reason = f"{place.name}, shared under a truce"
        book(play, scene.warband, reason, gold=coin - got["gold"], shards=stone - got["shards"])
        if coin > 0 or stone:
            scene.say(f"The share of {scene.band.name}: {coin} gc, {stone} wyrdstone.", Tone.GOOD)


def _falls_on_all(effect: fx.Effect) -> bool:
    hated = isinstance(effect, fx.GainBoon) and effect.kind is fx.BoonKind.HATED
    return hated or isinstance(effect, fx.Casualties | fx.Plague)


def _sell_finds(scene: Scene, owned: int) -> None:
    """What has no price stays with the winner of the roll-off."""
    stash = scene.band.stash
    values = [(gear, sale_price(scene.play, scene.warband, gear)) for gear in stash[owned:]]
    kept = tuple(gear for gear, value in values if not value)
    scene.play.put(scene.band.but(stash=stash[:owned] + kept))
    if total := sum(value for _, value in values):
        scene.say("The goods are sold, so that they can be shared.")
        scene.gain_gold(total)
