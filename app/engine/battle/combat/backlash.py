"""What an attack brings on the attacker, or on the models round it."""

from dataclasses import replace

from app.engine.battle.combat.blows import Attack, BlowOutcome
from app.engine.battle.combat.engaging import size_up, usual_ticks
from app.engine.battle.combat.harm import MOST_HITS, apply_harm, roll_against
from app.engine.battle.combat.matchup import Engagement, Matchup, attackers_own
from app.engine.battle.combat.rolling import Struck
from app.engine.battle.events import Noted
from app.engine.battle.fighters import fighter_options
from app.engine.battle.records import Condition, Fighter, in_play
from app.engine.battle.rollers import roller_of, take_trial
from app.engine.battle.spent import spend, was_just_spent
from app.engine.battle.wounds import harm
from app.engine.content import effects as fx
from app.engine.content.modifiers import AUTOMATIC, Backlash
from app.engine.play import Play
from app.engine.warbands.rollers import Held
from app.engine.warbands.trials import trial


def lash_back(play: Play, fight: Matchup, engagement: Engagement, struck: Struck | None) -> None:
    """After the attack or, without `struck`, before it."""
    sides = ((fight.attacker, fight.striking), (fight.target, fight.defending))
    for model, helds in sides:
        for backlash, held in {h.modifier.backlash: h for h in helds}.items():
            if backlash and (times := _times(play, fight, held, backlash, struck)):
                for victim in _victims(play, fight, held, backlash, model.fighter) * times:
                    if backlash.strength == "same":
                        _same_blow(play, fight, engagement, backlash, victim)
                    else:
                        _suffer(play, held, backlash, backlash.strength, victim, model.fighter)


def _times(
    play: Play, fight: Matchup, held: Held, backlash: Backlash, struck: Struck | None
) -> int:
    attacker, target = fight.attacker.fighter, fight.target.fighter
    if backlash.on == ("attack" if struck else "first"):
        # Once in a round of combat, however many foes are fought.
        key = f"backlash-{held.source.id}"
        fresh = fight.grip.shooting or not was_just_spent(play, attacker, key)
        spend(play, attacker, key)
        return fresh
    if struck is None:
        return 0
    return {
        "one": struck.volley.ones,
        "hit": bool(struck.volley.hits) if backlash.ask else struck.hits,
        "wound": struck.harm.outcome is not BlowOutcome.UNHARMED,
        "out": play.get(Fighter, target.id).condition is Condition.OUT,
    }.get(backlash.on, 0)


def _victims(
    play: Play, fight: Matchup, held: Held, backlash: Backlash, bearer: Fighter
) -> list[str]:
    attacker, target = fight.attacker.fighter, fight.target.fighter
    if not backlash.ask:
        return [attacker.id]
    measured = play.roll(backlash.measure, held.name, by=bearer.warband).total
    centre = attacker if backlash.on == "one" else target
    spared = {centre.id, *[attacker.id] * (backlash.strength == "same")}
    others = [model for model in in_play(play, attacker.battle) if model.id not in spared]
    prompt = f"{held.name}: {backlash.ask.replace('{}', str(measured))}"
    return list(play.pick(prompt, fighter_options(play, others), least=0, by=bearer.warband))


def _befalls(play: Play, name: str, backlash: Backlash, victim: Fighter, by: str) -> bool:
    if not victim.in_play:
        return False
    need, resisted = backlash.needs, backlash.resisted_by
    if need > AUTOMATIC and play.roll("D6", f"{name}: {victim.name}, {need}+", by=by).total < need:
        return False
    return not (resisted and take_trial(play, trial(roller_of(play, victim), resisted)).passed)


def _suffer(
    play: Play, held: Held, backlash: Backlash, strength: int | str, id_: str, bearer: Fighter
) -> None:
    victim = play.get(Fighter, id_)
    if not _befalls(play, held.name, backlash, victim, bearer.warband):
        return
    effect: fx.Harming = fx.Wound()
    if isinstance(strength, int):
        hits = min(
            MOST_HITS, play.roll(backlash.hits, f"{held.name}: hits", by=bearer.warband).total
        )
        effect = fx.Hits(
            count=str(max(0, hits)), strength=strength, saves=backlash.saves, ws=backlash.ws
        )
    harm(play, effect, victim, bearer, spell=False)


def _same_blow(
    play: Play, fight: Matchup, engagement: Engagement, backlash: Backlash, id_: str
) -> None:
    attacker, victim = fight.attacker.fighter, play.get(Fighter, id_)
    if not _befalls(play, fight.grip.main.name, backlash, victim, attacker.warband):
        return
    ticks = usual_ticks(play, attacker.id, id_) | attackers_own(engagement.ticks)
    own = size_up(play, engagement.but(target=id_, target_grip="", ticks=ticks))
    first = own.attack.blows[:1]
    blows = tuple(replace(blow, attacks=1, to_hit=AUTOMATIC, fires_on=AUTOMATIC) for blow in first)
    play.report(Noted(text=f"{victim.name} is hit too."))
    struck = roll_against(
        play, victim, Attack(blows, own.attack.guard), own.defending, attacker.warband
    )
    apply_harm(play, id_, struck.harm, attacker.id)
