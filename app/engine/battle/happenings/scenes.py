"""A Random Happening as it plays out, and what it hands to the post-battle sequence."""

from collections.abc import Iterator, Sequence

from app.engine.battle.combat.harm import MOST_HITS, suffer_hits
from app.engine.battle.combat.trials import roll_leadership, trial
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import (
    bring_creatures,
    fighter_options,
    mark_fighter,
    set_presence,
    update_fighter,
)
from app.engine.battle.handover import Award, BattleResult, Sequel
from app.engine.battle.happenings.deck import (
    EFFECT,
    HAPPENINGS,
    Befallen,
    Creatures,
    Scene,
    Windfall,
)
from app.engine.battle.records import (
    Battle,
    Condition,
    Fighter,
    Presence,
    fighters_of,
    in_play,
    side_of,
    sides_fighting,
)
from app.engine.battle.scenarios.choosing import roll_off
from app.engine.play import Play
from app.engine.warbands.records import Rank

MOST_CREATURES = 40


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
    count = min(MOST_CREATURES, play.roll(creatures.count, f"How many: {creatures.name}").total)
    friend = ""
    if creatures.hireling:
        sides = sides_fighting(play, battle)
        lowest = [s.warband for s in sides if s.rating == min(side.rating for side in sides)]
        friend = roll_off(play, lowest, f"Whom the {creatures.name} joins")
        name = side_of(play, battle, friend).name
        play.report(Highlight(text=f"The {creatures.name} joins {name}."))
        text = f"The {creatures.name} wants his fee and upkeep."
        sequel = Sequel(kind="hireling", text=text, hireling=creatures.hireling)
        _leave(play, battle, Windfall(warband=friend, sequels=(sequel,)))
    brought = bring_creatures(
        play,
        battle,
        creatures.name,
        count,
        creatures.profile,
        source=EFFECT,
        flags=creatures.flags,
        save=creatures.save,
        warband=friend,
    )
    if friend:
        play.put_all(creature.but(rank=Rank.HIRED_SWORD) for creature in brought)


def end_happening(play: Play, battle: str) -> None:
    befallen = play.put(play.get(Befallen, battle).but(over=True))
    play.report(Highlight(text=f"{HAPPENINGS.read(play).on(befallen.roll).name}: it is over."))
    for creature in in_play(play, battle):
        if creature.source == EFFECT:
            update_fighter(play, creature.but(presence=Presence.LEFT))


def play_scene(play: Play, battle: str, scene: Scene, subject: Fighter | None = None) -> None:
    if scene.who == "same":
        _touch(play, battle, scene, subject)
    elif cast := _cast(play, battle, scene):
        for fighter in cast:
            _touch(play, battle, scene, fighter)
    else:
        play.report(Noted(text="Nobody is affected."))
    if scene.ends:
        end_happening(play, battle)


def _cast(play: Play, battle: str, scene: Scene) -> Sequence[Fighter]:
    models = [fighter for fighter in in_play(play, battle) if fighter.warband]
    if scene.who == "random":
        warband = play.get(Befallen, battle).warband
        return _at_random(play, [model for model in models if model.warband == warband], 1)
    if scene.who == "several":
        return _at_random(play, models, play.roll("D6", "How many models").total)
    models = [model for model in models if scene.who != "hero" or model.rank is Rank.HERO]
    least, most = (0, None) if scene.who == "ticked" else (1, 1)
    chosen = play.pick(scene.ask, fighter_options(play, models), least=least, most=most)
    return [model for model in models if model.id in chosen]


def _at_random(play: Play, models: list[Fighter], number: int) -> list[Fighter]:
    if len(models) <= number:
        return models
    chosen = []
    for _ in range(number):
        roll = play.roll(f"D{len(models)}", "Which model, counting down the lists").total
        # Sixty-six models would be read as tens and units.
        chosen.append(models.pop((roll - 1) % len(models)))
    return chosen


def _touch(play: Play, battle: str, scene: Scene, fighter: Fighter | None) -> None:
    if fighter and scene.test and _spared(play, scene, fighter):
        return
    warband = fighter.warband if fighter else play.get(Befallen, battle).warband
    text = scene.text
    if scene.measure:
        measured = play.roll(scene.measure, text.replace("{}", scene.measure), by=warband).total
        text = text.replace("{}", str(measured))
    if gold := play.roll(scene.gold, "Gold crowns", by=warband).total:
        text += f": {gold} gc"
    if text:
        text = f"{fighter.name} {text}" if fighter else text
        play.report((Noted if scene.when == "each-round" else Highlight)(text=f"{text}."))
        play.put(play.get(Befallen, battle).but(status=text))
    earned = fighter and fighter.warrior and scene.xp
    windfall = Windfall(
        warband=warband,
        gold=gold,
        items=(scene.item,) if scene.item else (),
        shards=scene.shards,
        bearer=fighter.model if fighter and scene.shards else None,
        awards=(Award(warrior=fighter.warrior, xp=scene.xp, reason=text),)
        if fighter and earned
        else (),
        sequels=(Sequel(kind=scene.sequel, text=f"{text}."),) if scene.sequel else (),
    )
    _leave(play, battle, windfall)
    if fighter:
        _harm(play, scene, fighter)
    if scene.rows:
        roll = play.roll("D6", "What comes of it", by=warband).total
        row = next((row for row in scene.rows if roll <= row.up_to), scene.rows[-1])
        play_scene(play, battle, row.but(when=scene.when), fighter)


def _spared(play: Play, scene: Scene, fighter: Fighter) -> bool:
    if scene.test == "Ld":
        return roll_leadership(play, fighter, "Leadership")
    face, passed = trial(play, fighter, scene.test).roll(play, fatal=scene.out_on)
    if face == scene.out_on:
        mark_fighter(play, fighter.id, Condition.OUT)
    return passed or face == scene.out_on


def _harm(play: Play, scene: Scene, fighter: Fighter) -> None:
    if scene.hits:
        hits = play.roll(scene.hits, f"Hits on {fighter.name}", by=fighter.warband).total
        suffer_hits(play, fighter.id, min(MOST_HITS, max(1, hits)), scene.strength)
    now = play.get(Fighter, fighter.id)
    severity = list(Condition).index
    if scene.condition and severity(scene.condition) > severity(now.condition):
        mark_fighter(play, fighter.id, scene.condition)
    elif scene.leaves and now.in_play:
        set_presence(play, fighter.id, Presence.LEFT)


def _leave(play: Play, battle: str, windfall: Windfall) -> None:
    if windfall != Windfall(warband=windfall.warband):
        befallen = play.get(Befallen, battle)
        play.put(befallen.but(windfalls=(*befallen.windfalls, windfall)))


def hand_over(play: Play, befallen: Befallen, result: BattleResult) -> BattleResult:
    """Add to a battle's result whatever its happening left behind."""
    fallen = [takedown.victim for takedown in result.takedowns]
    for windfall in (*befallen.windfalls, *_reckon(play, befallen, result.winners)):
        side = result.side(windfall.warband)
        result = result.with_side(
            side.but(
                gold=side.gold + windfall.gold,
                items=side.items + windfall.items,
                shards=side.shards + (0 if windfall.bearer in fallen else windfall.shards),
                awards=side.awards + windfall.awards,
                sequels=side.sequels + windfall.sequels,
            )
        )
    return result


def _reckon(play: Play, befallen: Befallen, winners: Sequence[str]) -> Iterator[Windfall]:
    """What can be known only at the end."""
    happening = HAPPENINGS.read(play).on(befallen.roll)
    everyone = {fighter.id: fighter for fighter in fighters_of(play, befallen.battle)}
    felled = [(f, everyone[f.taken_by]) for f in everyone.values() if f.taken_by in everyone]
    creatures = happening.creatures
    if creatures and creatures.devours:
        victims = [
            fighter
            for fighter in everyone.values()
            if fighter.warrior and fighter.condition is Condition.OUT
            if fighter.taken_by not in everyone or everyone[fighter.taken_by].source == EFFECT
        ]
        prompt = f'{happening.name}: who was dragged off before a friend came within 6"?'
        for id_ in play.pick(prompt, fighter_options(play, victims)):
            victim = everyone[id_]
            text = f"{victim.name} was dragged off, and never seen again."
            sequel = Sequel(kind="lost", text=text, model=victim.model)
            yield Windfall(warband=victim.warband, sequels=(sequel,))
    for victim, slayer in felled:
        if creatures and creatures.spoils and victim.source == EFFECT and slayer.warband:
            sequel = Sequel(kind="note", text=f"{slayer.name} {creatures.spoils}.")
            yield Windfall(warband=slayer.warband, sequels=(sequel,))
    if happening.wares and winners:
        buyer = roll_off(play, winners, "Who trades with the peddler")
        purpose = f"The peddler's stock of each: {', '.join(happening.wares).replace('-', ' ')}"
        stock = play.roll(f"{len(happening.wares)}D3", purpose, by=buyer).faces
        wares = zip(happening.wares, stock, strict=True)
        items = tuple(item for item, copies in wares for _ in range(copies))
        text = "A peddler sells at half price."
        sequel = Sequel(kind="peddler", text=text, items=items)
        yield Windfall(warband=buyer, sequels=(sequel,))
