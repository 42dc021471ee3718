"""Mad Scribbles, which reward those who study them, or harm them."""

from dataclasses import replace
from functools import partial
from math import ceil

from app.engine.battle.combat.harm import suffer_hits
from app.engine.battle.effect import EffectCard, EffectOffer, show
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import add_damage, fighter_options
from app.engine.battle.initiative_dice import pool_of, spend_set
from app.engine.battle.records import (
    Battle,
    BattleRecord,
    Fighter,
    Progress,
    in_play,
    side_id,
    side_of,
    sides_of,
)
from app.engine.battle.twists import DieFace, Small, TwistEffect
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import NOBODY, State, Value
from app.engine.wording import listed

MADNESS = 1


class Figures(Value, frozen=True, kw_only=True):
    gain_on: DieFace
    strength: Small


class Rerolls(BattleRecord, frozen=True, kw_only=True, tag="scribbled-rerolls"):
    warband: str
    banked: int = 0


def rerolls_of(state: State, battle: str, warband: str) -> Rerolls:
    id_ = side_id(battle, warband)
    return state.find(Rerolls, id_) or Rerolls(id=id_, battle=battle, warband=warband)


class Scribbles(TwistEffect[Figures]):
    id = "scribbles"
    figures = Figures

    def set_up(self, play: Play, battle: Battle) -> None:
        first = "the defender"
        if battle.setup.defender:
            first = side_of(play, battle.id, battle.setup.defender).name
        label = f"Each player picks a feature to scribble on, {first} first"
        self.due(play, battle, label, optional=True)

    def switched_off(self, play: Play, battle: Battle) -> None:
        play.delete(*play.where(Rerolls, battle=battle.id))

    def filled_in(self, state: State, battle: Battle, card: EffectCard) -> EffectCard:
        offers = [
            EffectOffer(
                "anyone", "Someone studies the madness…", partial(self._study, battle=battle)
            )
        ]
        active = state.find(Fighter, state.get(Progress, battle.id).active)
        if active and active.in_play:
            study = partial(self._study, battle=battle, student=active.id)
            offers.insert(0, EffectOffer(active.id, f"{active.name} studies the madness", study))
        total = 0
        for side in sides_of(state, battle.id):
            if banked := rerolls_of(state, battle.id, side.warband).banked:
                total += banked
                use = partial(_use_reroll, battle=battle.id, warband=side.warband)
                offers.append(
                    EffectOffer(side.id, f"{side.name}: use a re-roll ({banked} banked)", use)
                )
        hint = f"{total} banked" if total else ""
        return replace(card, status=card.status or "Unread", hint=hint, offers=tuple(offers))

    def _study(self, play: Play, battle: Battle, student: str = NOBODY) -> None:
        warriors = fighter_options(play, (f for f in in_play(play, battle.id) if f.warband))
        fighter = play.get(Fighter, student or play.choose("Who studies the madness?", warriors))
        numbers, pooled = self.numbers(play, battle), battle.rules.system.rolls_initiative
        play.report(Highlight(text=f"{fighter.name} studied the madness."))
        dice = ceil(spend_set(play, battle.id, fighter.warband, "study") / 2) if pooled else 1
        purpose = f"{fighter.name} studies: {numbers.gain_on}+ gains, {MADNESS} harms"
        faces = play.roll(f"{dice}D6", purpose, by=fighter.warband).faces
        gains, harms = sum(face >= numbers.gain_on for face in faces), faces.count(MADNESS)
        prize = f"{gains} wyrd {'die' if gains == 1 else 'dice'}" if pooled else "a re-roll"
        harm = f"{harms * dice} damage" if pooled else f"an S{numbers.strength} hit"
        outcome = listed([prize] * bool(gains) + [harm] * bool(harms)) or "nothing"
        play.report(Noted(text=f"The scribbles give {fighter.name} {outcome}."))
        status = "Madness!" if harms else "Insight" if gains else "Gibberish"
        show(play, battle.id, self.id, faces, status, marked=[MADNESS] * bool(harms))
        if pooled:
            pool = pool_of(play, battle.id, fighter.warband)
            play.put(pool.but(wyrd_coming=pool.wyrd_coming + gains))
            add_damage(play, fighter.id, harms * dice)
        elif harms:
            suffer_hits(play, fighter.id, 1, numbers.strength)
        elif gains:
            rerolls = rerolls_of(play, battle.id, fighter.warband)
            play.put(rerolls.but(banked=rerolls.banked + 1))


def _use_reroll(play: Play, battle: str, warband: str) -> None:
    rerolls, name = rerolls_of(play, battle, warband), side_of(play, battle, warband).name
    if not rerolls.banked:
        raise Refusal(f"{name} has no re-roll banked.")
    play.put(rerolls.but(banked=rerolls.banked - 1))
    play.report(Noted(text=f"{name} used a banked re-roll."))


EFFECTS = (Scribbles(),)
