"""Exploring the ruins after a battle."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations
from typing import NamedTuple

from app.engine.aftermath.after_effects import roll_after_effects
from app.engine.aftermath.progress import (
    battle_of,
    boons_of,
    explorers,
    fallen_heroes,
    fielded,
    is_defeat,
    side_in,
)
from app.engine.aftermath.records import (
    Aftermath,
    Boon,
    Chart,
    ExplorationRoll,
    Job,
    RosterSnapshot,
    Step,
)
from app.engine.aftermath.resolving import resolve
from app.engine.aftermath.scene import Scene, doing, scene_in
from app.engine.aftermath.special_rules import (
    RULES,
    AfterBattleRule,
    Does,
    MapReading,
    rules_between_battles,
)
from app.engine.aftermath.summary import added, snapshot
from app.engine.aftermath.tables import EXPLORATION, ExploredPlace
from app.engine.content.effects import BoonKind
from app.engine.content.flags import Flag
from app.engine.content.lists import Rank
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Edited, Happened, Topic
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.gear import owned, use_up
from app.engine.warbands.profiles import flags_of
from app.engine.warbands.records import Departed, Warrior
from app.engine.warbands.rollers import RollTally
from app.engine.warbands.roster import warband_bonus, warriors_of
from app.engine.warbands.searches import exploration_tally
from app.engine.wording import counted, listed


class ExplorationPool(NamedTuple):
    """What a warband has to explore with."""

    heroes: list[Warrior]
    won: bool
    extra: int
    spare: int
    """Rolled, but as many must be dropped."""
    rerolls: int
    shifts: int
    shards: int
    rules: RollTally
    plus: int
    """On the total that finds wyrdstone."""

    @property
    def dice(self) -> int:
        return len(self.heroes) + self.won + self.extra


class _Party(NamedTuple):
    heroes: list[Warrior]
    others: list[Warrior]
    """Who fought, and bring what they have, but roll no die."""
    absent: list[str]


def _party(state: State, sequence: Aftermath) -> _Party:
    heroes, fought = explorers(state, sequence), fielded(state, side_in(state, sequence))
    others = [w for w in fought if w.rank is not Rank.HERO and w.id not in sequence.out]
    present = {warrior.id for warrior in (*heroes, *others)}
    absent = [w.id for w in warriors_of(state, sequence.warband) if w.id not in present]
    if is_defeat(state, sequence):
        heroes = [hero for hero in heroes if not rules_between_battles(state, hero, Does.SULKS)]
    return _Party(heroes, others, absent)


def _on_the_total(state: State, party: _Party) -> int:
    present = (*party.heroes, *party.others)
    adding = (rules_between_battles(state, each, Does.ADDS_TO_TOTAL) for each in present)
    return sum(rule.number for own in adding for rule in own)


def exploration_pool(state: State, sequence: Aftermath) -> ExplorationPool:
    heroes, _, absent = party = _party(state, sequence)
    result = battle_of(state, sequence)
    rules = exploration_tally(state, sequence.warband, without=absent)
    boons = Counter[BoonKind]()
    for boon in state.where(Boon, warband=sequence.warband):
        boons[boon.kind] += boon.count

    def granted(does: Does) -> int:
        return sum(
            rule.number for hero in heroes for rule in rules_between_battles(state, hero, does)
        )

    seen = sum(sure for _, _, sure in _witnessed(state, sequence))
    rerolls = boons[BoonKind.REROLL] + boons[BoonKind.LASTING_REROLL] + granted(Does.REROLL_DIE)
    return ExplorationPool(
        heroes=heroes,
        won=result is not None and sequence.warband in result.winners,
        extra=rules.extra_dice + granted(Does.EXTRA_DIE) + seen + boons[BoonKind.EXTRA_DIE],
        spare=boons[BoonKind.SPARE_DIE],
        rerolls=rules.rerolls + rerolls,
        shifts=rules.shifts + boons[BoonKind.SHIFT],
        shards=warband_bonus(state, sequence.warband, without=absent).shards,
        rules=rules,
        plus=_on_the_total(state, party),
    )


def _witnessed(
    state: State, sequence: Aftermath
) -> Iterator[tuple[Warrior, AfterBattleRule, bool]]:
    """Each hero whose fall may earn a die, and whether the battle's record proves that it does."""
    result = battle_of(state, sequence)
    if result is None:
        return
    gone = (each.warrior for each in state.where(Departed, warband=sequence.warband))
    fought = {model.warrior for model in result.side(sequence.warband).fielded}
    there = [w for w in (*gone, *warriors_of(state, sequence.warband)) if w.id in fought]
    by_foes = {blow.victim.warrior: bool(blow.foe) for blow in result.takedowns}
    for hero in fallen_heroes(state, sequence):
        for rule in rules_between_battles(state, hero, Does.WITNESSED):
            witnesses = {w.id for w in there if w.type_id in rule.about}
            if witnesses and hero.id in by_foes:
                yield hero, rule, by_foes[hero.id] and not witnesses <= by_foes.keys()


def settle_witnesses(scene: Scene) -> int:
    """The dice for falls of which only the players know enough."""
    doubts = [(h, rule) for h, rule, sure in _witnessed(scene.play, scene.current) if not sure]
    options = [Option(hero.id, hero.name, rule.name) for hero, rule in doubts]
    prompt = "Whom did an enemy fell while a witness still stood? Each earns a die."
    return len(scene.play.pick(prompt, options, by=scene.warband))


def multiple_in(faces: Sequence[int]) -> str:
    """The largest set of equal dice, the higher face winning a tie, as "555"; or ""."""
    number, face = max(((n, face) for face, n in Counter(faces).items()), default=(0, 0))
    return str(face) * number if number > 1 else ""


def best_keep(state: State, search: ExplorationRoll) -> tuple[int, ...]:
    """The places of the dice that give the most shards, and then the largest multiple."""
    table = EXPLORATION.read(state)
    by_face = sorted(range(len(search.faces)), key=lambda place: -search.faces[place])

    def worth(places: tuple[int, ...]) -> tuple[int, int, str]:
        faces = [search.faces[place] for place in places]
        return (
            table.shards_for(sum(faces) + search.plus),
            len(multiple_in(faces)),
            multiple_in(faces),
        )

    # Beyond the highest few, further dice cannot improve on the choice enough to be worth trying.
    return tuple(sorted(max(combinations(by_face[: search.keep + 6], search.keep), key=worth)))


def roll_exploration(play: Play, warband: str) -> None:
    """Roll the dice. They are read at once, unless the player has a say in them."""
    with doing(play, warband, Job.EXPLORE) as scene:
        scene.done(Job.EXPLORE)
        if _follows_a_map(scene):
            roll_after_effects(scene, [])
            return
        read_maps(scene)
        table, pool = EXPLORATION.use(play), exploration_pool(play, scene.current)
        pool = pool._replace(extra=pool.extra + settle_witnesses(scene))
        if not pool.dice:
            scene.headline(scene.band.name, "No exploration", "No hero is fit to search the ruins.")
            return
        spent = (BoonKind.SPARE_DIE, BoonKind.EXTRA_DIE, BoonKind.REROLL, BoonKind.SHIFT)
        play.delete(*boons_of(play, warband, *spent))
        augurs = [hero for hero in pool.heroes if Flag.AUGUR in flags_of(play, hero)]
        faces = scene.roll(f"{pool.dice + pool.spare - len(augurs)}D6", "Exploration").faces
        for augur in augurs:
            faces += (_second_sight(scene, augur, faces),)
        keep = min(pool.dice, table.most_dice)
        if keep == len(faces) and not pool.rerolls and not pool.shifts:
            _read(scene, faces)
        else:
            scene.update(
                search=ExplorationRoll(
                    faces=faces, keep=keep, rerolls=pool.rerolls, shifts=pool.shifts, plus=pool.plus
                )
            )
            play.report(Edited(text=f"{scene.band.name} rolled to explore."))


def _second_sight(scene: Scene, augur: Warrior, others: tuple[int, ...]) -> int:
    faces = scene.roll("2D6", f"{augur.name} rolls two dice and keeps one").faces
    options = [Option(str(face), f"Keep the {face}") for face in sorted(set(faces), reverse=True)]
    rest = f" The other dice show {', '.join(map(str, others))}." if others else ""
    prompt = f"Which die does {augur.name} keep?{rest}"
    return int(scene.play.choose(prompt, options, by=scene.warband))


def _die(scene: Scene, place: int) -> ExplorationRoll:
    search = scene.current.search
    if search is None or not 0 <= place < len(search.faces):
        raise Refusal("There is no such exploration die.")
    return search


def _with_face(search: ExplorationRoll, place: int, face: int) -> ExplorationRoll:
    return search.but(faces=(*search.faces[:place], face, *search.faces[place + 1 :]), kept=None)


def reroll_die(play: Play, warband: str, place: int) -> None:
    with doing(play, warband, Job.KEEP_DICE) as scene:
        search = _die(scene, place)
        play.require(search.rerolls > 0, "No re-roll is left.", rule="Exploration")
        play.require(place not in search.rerolled, "A second roll is final.", rule="Re-rolls")
        with scene.rolling_for("re-roll", str(place), str(search.rerolled.count(place))):
            face = scene.roll("D6", f"Roll the {search.faces[place]} again").total
        changed = _with_face(search, place, face)
        scene.update(
            search=changed.but(rerolls=search.rerolls - 1, rerolled=(*search.rerolled, place))
        )
        play.report(Edited(text=f"The {search.faces[place]} became a {face}."))


def shift_die(play: Play, warband: str, place: int, up: bool) -> None:
    with doing(play, warband, Job.KEEP_DICE) as scene:
        search = _die(scene, place)
        face = search.faces[place] + (1 if up else -1)
        if not 1 <= face <= 6:
            raise Refusal("A die shows 1 to 6.")
        play.require(search.shifts > 0, "No die can be changed any more.", rule="Exploration")
        scene.update(search=_with_face(search, place, face).but(shifts=search.shifts - 1))
        play.report(Edited(text=f"The {search.faces[place]} was turned to a {face}."))


def kept_dice(state: State, search: ExplorationRoll) -> tuple[int, ...]:
    return best_keep(state, search) if search.kept is None else search.kept


def mark_die(play: Play, warband: str, place: int, keep: bool) -> None:
    with doing(play, warband, Job.KEEP_DICE) as scene:
        search = _die(scene, place)
        others = {*kept_dice(play, search)} - {place}
        scene.update(search=search.but(kept=tuple(sorted(others | {place} if keep else others))))
        play.report(Edited(text=f"The {search.faces[place]} was {'kept' if keep else 'dropped'}."))


def keep_dice(play: Play, warband: str, places: Sequence[int] | None = None) -> None:
    """Read the dice at these places, or those that are marked."""
    with doing(play, warband, Job.KEEP_DICE) as scene:
        search = _die(scene, 0)
        kept = sorted(set(kept_dice(play, search) if places is None else places))
        if len(kept) != search.keep:
            raise Refusal(f"Keep {search.keep} of the dice, not {len(kept)}.")
        faces = tuple(_die(scene, place).faces[place] for place in kept)
        scene.update(search=None)
        _read(scene, faces)


def _read(scene: Scene, faces: tuple[int, ...]) -> None:
    place = EXPLORATION.read(scene.play).place_at(multiple_in(faces))
    deed = f"explored the ruins{f' ({place.name})' if place else ''}"
    with haul(scene, deed), scene.rolling_for("finds", multiple_in(faces)):
        party = _party(scene.play, scene.current)
        found = shards_found(scene, faces, "Exploration", _on_the_total(scene.play, party))
        extra = warband_bonus(scene.play, scene.warband, without=party.absent).shards
        take_shards(scene, found + extra)
        if place:
            enter_place(scene, place)
    with scene.rolling_for("after exploring"):
        roll_after_effects(scene, [])


@contextmanager
def haul(scene: Scene, deed: str) -> Iterator[None]:
    """Give the chronicle one sentence for all that the warband gains inside."""
    before = snapshot(scene.play, scene.warband)
    yield
    text = f"{scene.band.name} {deed}, and came away with {gains_since(scene, before)}."
    scene.play.report(Happened(text=text, warband=scene.warband, topic=Topic.EXPLORATION))


def gains_since(scene: Scene, before: RosterSnapshot) -> str:
    after = snapshot(scene.play, scene.warband)
    stones, coins = after.tally.shards - before.tally.shards, after.tally.gold - before.tally.gold
    items = Counter(added(before.stash, after.stash))
    gains = [
        *([counted(stones, "shard")] if stones > 0 else []),
        *([f"{coins} gc"] if coins > 0 else []),
        *(name if number == 1 else f"{number} × {name}" for name, number in items.items()),
    ]
    return listed(gains) or "nothing"


def shards_found(scene: Scene, faces: tuple[int, ...], title: str, plus: int = 0) -> int:
    total = sum(faces) + plus
    found, more = EXPLORATION.use(scene.play).shards_for(total), f", with {plus:+}" * bool(plus)
    text = f"The dice add up to {total}{more}: {counted(found, 'shard')}."
    shown = tuple(sorted(faces, reverse=True))
    scene.headline(scene.band.name, title, text, chart=Chart.SHARDS, roll=total, faces=shown)
    return found


def take_shards(scene: Scene, found: int) -> None:
    sequence = scene.current
    if sequence.terms.loot_counts_as_found and (won := side_in(scene.play, sequence).shards):
        scene.say(f"The {counted(won, 'shard')} won in the battle count against that.")
        found = max(0, found - won)
    scene.gain_shards(found)


def enter_place(scene: Scene, place: ExploredPlace) -> None:
    faces = tuple(map(int, place.dice))
    scene.headline(scene.band.name, place.name, place.text, faces=faces)
    resolve(scene, place.then)
    read_maps(scene)


def visit(play: Play, warband: str, dice: str) -> None:
    """One result of the exploration table on its own, such as "222" for the Smithy."""
    place = EXPLORATION.use(play).place_at(dice)
    if place is None:
        raise Refusal(f"The exploration table has no result {dice}.")
    with (
        scene_in(play, warband, Step.EXPLORATION, None) as scene,
        haul(scene, f"searched the {place.name}"),
    ):
        enter_place(scene, place)


def read_maps(scene: Scene) -> None:
    """Find out what each newly owned map is worth."""
    for reading in RULES.read(scene.play).charts:
        maps = 0 if reading.instead_of_exploring else owned(scene.play, scene.warband, reading.item)
        for _ in range(maps):
            if use_up(scene.play, scene.warband, reading.item):
                _follow(scene, reading)


def _follows_a_map(scene: Scene) -> bool:
    for reading in RULES.read(scene.play).charts:
        prompt = f"{scene.band.name} may follow its {reading.name} in place of exploring."
        if (
            reading.instead_of_exploring
            and owned(scene.play, scene.warband, reading.item)
            and scene.play.confirm(prompt, "Follow it", "Explore as usual", by=scene.warband)
        ):
            use_up(scene.play, scene.warband, reading.item)
            with haul(scene, f"followed a {reading.name}"):
                _follow(scene, reading)
                read_maps(scene)
            return True
    return False


def _follow(scene: Scene, reading: MapReading) -> None:
    scene.headline(scene.band.name, reading.name)
    resolve(scene.on_behalf_of(scene.warband), reading.then)
