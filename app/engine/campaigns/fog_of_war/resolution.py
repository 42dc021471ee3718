"""The fights phase, which runs by itself until it needs a player."""

from app.engine.battle.records import battle_for
from app.engine.campaigns.fights.records import Settled, fights_due
from app.engine.campaigns.fights.settling import result_by_dice, take_result, unplayed_result
from app.engine.campaigns.fog_of_war import start
from app.engine.campaigns.fog_of_war.defences import (
    answers_open,
    weigh_defences,
    weigh_rushes,
)
from app.engine.campaigns.fog_of_war.fights import is_between_allies, is_ready
from app.engine.campaigns.fog_of_war.ground import (
    bands_playing,
    is_fighting,
    is_npc,
    march_of,
)
from app.engine.campaigns.fog_of_war.meetings import (
    attackers_of,
    bring_to_battle,
    take_empty_ground,
)
from app.engine.campaigns.fog_of_war.memory import remember
from app.engine.campaigns.fog_of_war.npcs.pirates import first_landing
from app.engine.campaigns.fog_of_war.records import (
    FightStage,
    Matter,
    PendingChoice,
    Resolution,
)
from app.engine.campaigns.fog_of_war.retreats import retreat_the_beaten
from app.engine.campaigns.fog_of_war.spoils import begin_trading
from app.engine.lanes import EVERY_LANE
from app.engine.play import Play

_CROWDED = (
    FightStage.SECOND_CHOICES,
    FightStage.THIRD_CHOICES,
    FightStage.SETTLEMENTS,
    FightStage.MEETINGS,
)


def carry_on(play: Play) -> None:
    while is_fighting(play):
        _review_choices(play)
        if _settle_unattended(play) or _stir(play):
            continue
        if any((fights_due(play), play.all(PendingChoice))):
            break
        _next_stage(play)
    if EVERY_LANE in play.lanes:
        remember(play)


def _review_choices(play: Play) -> None:
    """A threat that has passed still wants its answer, or the table would see whose it was."""
    for call in play.all(PendingChoice):
        if call.matter is Matter.GROUPING:
            if len(attackers_of(play, call.id)) < 2:
                play.delete(call)
        elif not answers_open(play, call.id, call.matter):
            play.put(call.but(matter=Matter.NOTHING))


def _settle_unattended(play: Play) -> bool:
    """Settle one fight that needs no table: a truce of allies, or NPC against NPC."""
    for fight in fights_due(play):
        if not is_ready(play, fight) or battle_for(play, fight.id):
            continue
        if is_between_allies(play, fight):
            with play.scope(audience=fight.sides):
                result = unplayed_result(play, fight)
            take_result(play, fight, Settled.TRUCE, result)
            return True
        if all(is_npc(play, side) for side in fight.sides):
            with play.scope(audience=fight.sides):
                result = result_by_dice(play, fight)
            take_result(play, fight, Settled.BY_DICE, result)
            return True
    return False


def _stir(play: Play) -> bool:
    stage = play.one(Resolution).stage
    if stage is FightStage.RUSHES:
        return weigh_rushes(play)
    return stage in _CROWDED and bring_to_battle(play)


def _next_stage(play: Play) -> None:
    stage = play.one(Resolution).stage
    if stage is not FightStage.SWAPS:
        take_empty_ground(play)
    if stage is FightStage.SETTLEMENTS:
        start.throw_out_brawlers(play)
        first_landing(play)
        _lay_down_arms(play)
        return
    if stage is FightStage.RUSHES:
        retreat_the_beaten(play)
        _lay_down_arms(play)
        return
    stages = list(FightStage)
    match play.put(Resolution(stage=stages[stages.index(stage) + 1])).stage:
        case FightStage.SECOND_CHOICES:
            start.try_choice(play, 1)
        case FightStage.THIRD_CHOICES:
            start.try_choice(play, 2)
        case FightStage.SETTLEMENTS:
            start.go_to_settlements(play)
        case FightStage.DEFENCES:
            weigh_defences(play)


def _lay_down_arms(play: Play) -> None:
    """Players who fought pause here, so that they do not explore before choosing who shops."""
    play.put(Resolution(stage=FightStage.OVER))
    if all(is_npc(play, b.id) or not march_of(play, b.id).battles for b in bands_playing(play)):
        begin_trading(play)
