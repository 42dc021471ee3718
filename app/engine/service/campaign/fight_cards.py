"""What every mode says of a fight that waits, and the way to its sheet or its battle."""

from collections.abc import Iterable, Sequence

from app.engine.battle.records import Battle, battle_for
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.names import name_of, names_of
from app.engine.service.campaign.seating import in_public, own_warband, sheet
from app.engine.service.offers import Go, Offer, ScreenId
from app.engine.service.pages import Look
from app.engine.state import State
from app.engine.wording import opposed


def who_fights(state: State, sides: Sequence[str], defender: str) -> str:
    if defender:
        attackers = names_of(state, (side for side in sides if side != defender))
        return f"{attackers} attack {name_of(state, defender)}"
    return opposed([name_of(state, side) for side in sides])


def to_fight(look: Look, label: str, fight: str) -> Offer:
    return in_public(look, Offer(label, sheet("fight_page", fight=fight), icon="crossed-swords"))


def to_battle(battle: Battle) -> Offer:
    return Offer("Back to the battle", Go(ScreenId.BATTLE, battle.id), icon="crossed-swords")


def battle_among(state: State, fights: Iterable[Fight]) -> Offer | None:
    return next((to_battle(b) for each in fights if (b := battle_for(state, each.id))), None)


def own_fights(look: Look, fights: Iterable[Fight]) -> list[Fight]:
    """A phone's player is led to his own. The laptop and the organiser are led to them all."""
    everyones = look.shared or look.is_organiser
    return [fight for fight in fights if everyones or own_warband(look) in fight.sides]
