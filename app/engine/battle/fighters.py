"""What befalls a model: knocked down, stunned, wounded, out of action, arriving and leaving."""

from collections.abc import Iterable, Mapping

from app.engine.battle.deck import has_card, return_card, withdraw_card
from app.engine.battle.effect import effects_in
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.records import (
    CREATURES,
    Battle,
    Condition,
    Fighter,
    Presence,
    Progress,
    Remark,
    WyrdcryProfile,
    fighters_of,
    reserves,
    side_of,
)
from app.engine.content.profile import Profile
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import NOBODY, State
from app.engine.warbands.records import Warrior

MOST_HEALTH = 99

_RECOVERY = {
    Condition.STUNNED: (Condition.KNOCKED_DOWN, Remark.TURNED_OVER),
    Condition.KNOCKED_DOWN: (Condition.STANDING, Remark.STOOD_UP),
}
_MOVES = {
    Presence.ON_TABLE: "takes the field",
    Presence.RESERVE: "waits in reserve",
    Presence.ABSENT: "sits this battle out",
    Presence.LEFT: "leaves the table",
    Presence.FLED: "flees the table",
}
FALLS_ON = 1


def on_the_table(state: State, fighter_id: str) -> Fighter:
    fighter = state.get(Fighter, fighter_id)
    if not fighter.in_play:
        raise Refusal(f"{fighter.name} is not on the table.")
    return fighter


def update_fighter(play: Play, now: Fighter) -> None:
    """Store a changed model without a word, keeping the deck and the table effects in step."""
    was = play.get(Fighter, now.id)
    if was == now:
        return
    play.put(now)
    dealt = not play.get(Progress, now.battle).stage.between_rounds
    if has_card(was) and not has_card(now):
        withdraw_card(play, now)
    elif (
        was.lost
        and has_card(now)
        and dealt
        and play.get(Battle, now.battle).rules.system.deals_cards
    ):
        return_card(play, now)
    with play.scope(battle=now.battle):
        for effect, battle in effects_in(play, now.battle):
            effect.fighter_changed(play, battle, was, now)


def mark_fighter(play: Play, fighter_id: str, condition: Condition, by: str = NOBODY) -> None:
    """Set a model's condition. `by` is the fighter who put it out of action, if anyone did."""
    fighter = play.get(Fighter, fighter_id)
    if fighter.condition is condition:
        return
    if not fighter.took_part:
        raise Refusal(f"{fighter.name} is not on the table. Bring the model on first.")
    now = fighter.but(condition=condition, taken_by=NOBODY, out_in_round=0)
    if condition is Condition.OUT:
        culprit = _culprit(play, fighter, by)
        text = f"{fighter.name} is out of action."
        if culprit:
            text = f"{culprit.name} puts {fighter.name} out of action."
        now = now.but(taken_by=by, out_in_round=play.get(Battle, fighter.battle).round)
    elif condition is Condition.STANDING:
        text = f"{fighter.name} stands up."
    else:
        text = f"{fighter.name} is {condition}."
    if (
        fighter.condition is Condition.OUT
        and play.get(Battle, fighter.battle).rules.system.counts_damage
    ):
        now = now.but(damage=min(now.damage, now.health - 1))
    play.report(Noted(text=text, battle=fighter.battle))
    update_fighter(play, now)


def _culprit(state: State, victim: Fighter, by: str) -> Fighter | None:
    culprit = state.get(Fighter, by) if by else None
    if culprit and (culprit.battle != victim.battle or culprit.id == victim.id):
        raise Refusal(f"Choose another model of this battle as the one who felled {victim.name}.")
    return culprit


def likely_culprit(state: State, victim: Fighter) -> str:
    """The model that is acting, if it is the victim's enemy."""
    active = state.find(Fighter, state.get(Progress, victim.battle).active)
    return active.id if active and active.warband != victim.warband else NOBODY


def credit_takedown(play: Play, victim_id: str, by: str) -> None:
    """Say afterwards who put a model out of action, or that `NOBODY` did."""
    victim = play.get(Fighter, victim_id)
    if victim.condition is not Condition.OUT:
        raise Refusal(f"{victim.name} is not out of action.")
    if victim.taken_by != by:
        culprit = _culprit(play, victim, by)
        name = culprit.name if culprit else "Nobody"
        play.report(Noted(text=f"{name} is credited with {victim.name}.", battle=victim.battle))
        play.put(victim.but(taken_by=by))


def ask_for_culprit(play: Play, victim_id: str) -> None:
    """Ask who put a model out of action. The likeliest come first."""
    victim = play.get(Fighter, victim_id)
    first = victim.taken_by or likely_culprit(play, victim)
    others = [f for f in fighters_of(play, victim.battle) if f.id != victim.id and f.took_part]
    others.sort(key=lambda f: (f.id != first, f.warband == victim.warband, not f.hero_card))
    options = fighter_options(play, others)
    options.insert(bool(first), Option(NOBODY, "Nobody", "A fall, or some other mishap"))
    credit_takedown(play, victim_id, play.choose(f"Who put {victim.name} out of action?", options))


def remind(play: Play, fighter_id: str, reminder: str) -> None:
    """Have a model's card and row say something until the round ends."""
    play.put(play.get(Fighter, fighter_id).but(reminder=reminder))


def recover(play: Play, fighter: Fighter) -> Remark:
    """The recovery phase: stunned becomes knocked down, and knocked down stands up."""
    if not fighter.in_play or fighter.condition not in _RECOVERY:
        return Remark.NONE
    condition, remark = _RECOVERY[fighter.condition]
    mark_fighter(play, fighter.id, condition)
    return remark


def add_damage(play: Play, fighter_id: str, points: int, by: str = NOBODY) -> None:
    """Take wounds off a model, or give them back with a negative number.

    In Wyrdcry these are damage points, and a fighter is out of action at its Health.
    """
    fighter = play.get(Fighter, fighter_id)
    damaging = play.get(Battle, fighter.battle).rules.system.counts_damage
    most = fighter.health if damaging else fighter.wounds
    damage = min(most, max(0, fighter.damage + points))
    if damage == fighter.damage:
        return
    left = f"{most - damage} of {most} {'Health' if damaging else 'Wounds'}"
    play.report(Noted(text=f"{fighter.name} has {left} left.", battle=fighter.battle))
    update_fighter(play, fighter.but(damage=damage))
    if damaging and damage == most:
        mark_fighter(play, fighter.id, Condition.OUT, by)
    elif damaging and fighter.damage == most:
        mark_fighter(play, fighter.id, Condition.STANDING)


def ask_damage(play: Play, fighter_id: str) -> None:
    fighter = play.get(Fighter, fighter_id)
    points = play.number(f"How much damage does {fighter.name} take?", 1, MOST_HEALTH)
    add_damage(play, fighter_id, points, likely_culprit(play, fighter))


def set_health_and_bravery(play: Play, figures: Mapping[str, tuple[int, int]]) -> None:
    """By fighter. A warrior's are remembered for his next Wyrdcry battle."""
    for id_, (health, bravery) in figures.items():
        fighter = play.get(Fighter, id_)
        if (health, bravery) == (fighter.health, fighter.bravery):
            continue
        least = 1 if fighter.condition is Condition.OUT else fighter.damage + 1
        if not least <= health <= MOST_HEALTH:
            raise Refusal(f"Give {fighter.name} a Health from {least} to {MOST_HEALTH}.")
        if not 1 <= bravery <= 6:
            raise Refusal("Bravery is the D6 roll that passes a test: 1 to 6.")
        text = f"{fighter.name} has Health {health} and Bravery {bravery}+."
        play.report(Noted(text=text, battle=fighter.battle))
        play.put(fighter.but(health=health, bravery=bravery, damage=min(health, fighter.damage)))
        if fighter.warrior:
            play.put(WyrdcryProfile(id=fighter.warrior, health=health, bravery=bravery))


def set_presence(play: Play, fighter_id: str, presence: Presence, note: str = "") -> None:
    """Hold a model back, bring it on or take it off. An arrival's card joins the next shuffle."""
    fighter = play.get(Fighter, fighter_id)
    if fighter.presence is presence:
        return
    if fighter.condition is Condition.OUT:
        raise Refusal(f"{fighter.name} is out of action. Stand the model up first.")
    if fighter.warband and side_of(play, fighter.battle, fighter.warband).routed:
        raise Refusal(f"The warband of {fighter.name} has routed.")
    kind = Highlight if play.get(Battle, fighter.battle).round else Noted
    why = f": {note}" if note else ""
    play.report(kind(text=f"{fighter.name} {_MOVES[presence]}{why}.", battle=fighter.battle))
    update_fighter(play, fighter.but(presence=presence, note=note))


def bring_on_reserves(play: Play, battle: str, warband: str) -> None:
    waiting = reserves(play, battle, warband)
    for id_ in play.pick("Who comes onto the table?", fighter_options(play, waiting), by=warband):
        set_presence(play, id_, Presence.ON_TABLE)


def set_hero_card(play: Play, fighter_id: str, hero: bool) -> None:
    """Choose which of the two free actions a model's card takes."""
    fighter = play.get(Fighter, fighter_id)
    if hero != fighter.hero_card:
        text = f"The card of {fighter.name} counts as a {'hero' if hero else 'henchman'}."
        play.report(Noted(text=text, battle=fighter.battle))
        play.put(fighter.but(hero_card=hero))


def bring_creatures(
    play: Play,
    battle: str,
    name: str,
    count: int,
    profile: Profile | None,
    *,
    source: str,
    flags: tuple[str, ...] = (),
    save: int = 0,
    body: Warrior | None = None,
    warband: str = CREATURES,
) -> tuple[Fighter, ...]:
    """Put models that are on no roster on the table. Those that join a warband get cards."""
    before = sum(f.type_name == name and not f.warrior for f in fighters_of(play, battle))
    creatures = tuple(
        Fighter(
            id=play.new_id(),
            battle=battle,
            name=name if before + count == 1 else f"{name} {number}",
            warband=warband,
            number=number,
            type_name=name,
            profile=profile,
            flags=flags,
            save=save,
            body=body,
            source=source,
        )
        for number in range(before + 1, before + count + 1)
    )
    play.put_all(creatures)
    return creatures


def fighter_options(state: State, fighters: Iterable[Fighter]) -> list[Option]:
    """Models as the choices of a question, each with its warband."""
    return [
        Option(f.id, f.name, side_of(state, f.battle, f.warband).name if f.warband else "")
        for f in fighters
    ]


def teeter(play: Play, fighter_id: str) -> None:
    """The players say what a fall costs, since it depends on the height."""
    fighter = play.get(Fighter, fighter_id)
    with play.scope(battle=fighter.battle):
        purpose = f"{fighter.name} falls from the edge on a {FALLS_ON}"
        if play.roll("D6", purpose, by=fighter.warband).total > FALLS_ON:
            play.report(Noted(text=f"{fighter.name} stays on the platform."))
            return
        play.report(Highlight(text=f"{fighter.name} fell from a platform."))
        prompt = f"{fighter.name} falls. How much damage does the fall do?"
        add_damage(play, fighter.id, play.number(prompt, 0, MOST_HEALTH, by=fighter.warband))
