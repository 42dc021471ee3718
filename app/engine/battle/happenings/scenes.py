"""A Random Happening as it plays out, and what it hands to the post-battle sequence."""

from collections.abc import Sequence

from app.engine.battle.events import Highlight
from app.engine.battle.fighters import (
    bring_creatures,
    fighter_options,
    update_fighter,
)
from app.engine.battle.happenings.deck import (
    HAPPENINGS,
    HAPPENINGS_EFFECT,
    Befallen,
    Creatures,
)
from app.engine.battle.happenings.incidents import Incident
from app.engine.battle.records import (
    CREATURES,
    Battle,
    Condition,
    Presence,
    fighters_of,
    in_play,
    side_of,
    sides_fighting,
)
from app.engine.battle.scenarios.choosing import roll_off
from app.engine.battle.table_scene import MOST_SUMMONED, TableScene, resolve_at_table
from app.engine.content import effects as fx
from app.engine.content.lists import Rank
from app.engine.play import Play
from app.engine.state import NOBODY


def befall(play: Play, battle: Battle, warband: str) -> str:
    """Roll which happening it is, and begin it. Returns its name."""
    roll = play.roll("D66", "Which Random Happening?", by=warband).total
    happening = HAPPENINGS.use(play).on(roll)
    play.report(Highlight(text=f"{happening.name}: {happening.text}"))
    rounds = play.roll(happening.lasts or "0", "How many rounds it lasts", by=warband).total
    until = max(1, battle.clock) + rounds - 1 if rounds else 0
    play.put(Befallen(id=battle.id, battle=battle.id, roll=roll, warband=warband, until=until))
    if happening.creatures:
        _summon(play, battle.id, happening.creatures)
    for scene in happening.scenes:
        if not scene.label:
            play_scene(play, battle.id, scene)
    return happening.name


def _summon(play: Play, battle: str, creatures: Creatures) -> None:
    count = min(MOST_SUMMONED, play.roll(creatures.count, f"How many: {creatures.name}").total)
    friend = CREATURES
    if creatures.hireling:
        sides = sides_fighting(play, battle)
        lowest = [s.warband for s in sides if s.rating == min(side.rating for side in sides)]
        friend = roll_off(play, lowest, f"Whom the {creatures.name} joins")
        name = side_of(play, battle, friend).name
        play.report(Highlight(text=f"The {creatures.name} joins {name}."))
        text = f"The {creatures.name} wants his fee and upkeep."
        _afterwards(_scene(play, battle, friend), text, fx.Mercenary(hireling=creatures.hireling))
    brought = bring_creatures(
        play,
        battle,
        creatures.name,
        count,
        creatures.profile,
        source=HAPPENINGS_EFFECT,
        flags=creatures.flags,
        save=creatures.save,
        warband=friend,
    )
    if friend:
        play.put_all(creature.but(rank=Rank.HIRED_SWORD) for creature in brought)


def end_happening(play: Play, battle: str) -> None:
    befallen = play.put(play.get(Befallen, battle).but(over=True))
    play.report(Highlight(text=f"{HAPPENINGS.read(play).on(befallen.roll).name}: it is over."))
    resolve_at_table(_scene(play, battle), (fx.End(),))
    for creature in in_play(play, battle):
        if creature.source == HAPPENINGS_EFFECT:
            update_fighter(play, creature.but(presence=Presence.LEFT))


def play_scene(play: Play, battle: str, scene: Incident) -> None:
    account = resolve_at_table(
        _scene(play, battle, quiet=scene.when == "each-round"), scene.effects
    )
    if account.said:
        play.put(play.get(Befallen, battle).but(status=account.said[-1].removesuffix(".")))
    if account.ended:
        end_happening(play, battle)


def _scene(play: Play, battle: str, warband: str = NOBODY, *, quiet: bool = False) -> TableScene:
    befallen = play.get(Befallen, battle)
    name = HAPPENINGS.read(play).on(befallen.roll).name
    return TableScene(
        play, battle, name, warband or befallen.warband, source=HAPPENINGS_EFFECT, quiet=quiet
    )


def _afterwards(scene: TableScene, text: str, *then: fx.Effect) -> None:
    resolve_at_table(scene, (fx.Afterwards(text=text, then=then),))


def leave_for_afterwards(play: Play, befallen: Befallen, winners: Sequence[str]) -> None:
    """Leave for afterwards what can be known only at the battle's end."""
    scene = _scene(play, befallen.battle)
    happening = HAPPENINGS.read(play).on(befallen.roll)
    everyone = {fighter.id: fighter for fighter in fighters_of(play, befallen.battle)}
    felled = [(f, everyone[f.taken_by]) for f in everyone.values() if f.taken_by in everyone]
    creatures = happening.creatures
    if creatures and creatures.devours:
        victims = [
            fighter
            for fighter in everyone.values()
            if fighter.warrior and fighter.condition is Condition.OUT
            if fighter.taken_by not in everyone
            or everyone[fighter.taken_by].source == HAPPENINGS_EFFECT
        ]
        prompt = f'{happening.name}: who was dragged off before a friend came within 6"?'
        for id_ in play.pick(prompt, fighter_options(play, victims)):
            victim = everyone[id_]
            gone = fx.Leave(how="was never seen again", dead=True)
            _afterwards(scene.about(victim), f"{victim.name} was dragged off.", gone)
    for victim, slayer in felled:
        if creatures and creatures.spoils and victim.source == HAPPENINGS_EFFECT and slayer.warband:
            text = f"{slayer.name} {creatures.spoils}."
            _afterwards(_scene(play, befallen.battle, slayer.warband), text)
    if happening.wares and winners:
        buyer = _scene(
            play, befallen.battle, roll_off(play, winners, "Who trades with the peddler")
        )
        wares = tuple(fx.Ware(id=id_, count="D3") for id_ in happening.wares)
        shop = fx.Shop(seller="a peddler", wares=wares, percent=50)
        _afterwards(buyer, "A peddler sells at half price.", shop)
