"""A campaign's first step, and its name."""

from collections.abc import Sequence

from app.engine.battle.handover import BattleSetup
from app.engine.campaigns.fights.starting import begin_battle
from app.engine.campaigns.modes import mode_named
from app.engine.campaigns.records import Campaign, ModeId
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Play, UsedIds
from app.engine.warbands.mustering import Muster, muster
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import model_count
from app.engine.wording import opposed


def _checked(name: str) -> str:
    if not name.strip():
        raise Refusal("Give the campaign a name.")
    return " ".join(name.split())


def begin_campaign(play: Play, name: str, mode: ModeId) -> None:
    """Name the campaign. The mode's own set-up follows, once there are warbands."""
    campaign = play.put(Campaign(name=_checked(name), mode=mode))
    play.put_all(mode_named(mode).starting_settings())
    if not mode_named(mode).open_treasuries:
        play.put(play.one(UsedIds).but(stride=1000))
    play.report(Happened(text=f"{campaign.name} began."))


def rename_campaign(play: Play, name: str) -> None:
    campaign = play.one(Campaign)
    if _checked(name) != campaign.name:
        renamed = play.put(campaign.but(name=_checked(name)))
        play.report(Happened(text=f"The campaign was renamed {renamed.name}."))


def found_campaign(play: Play, name: str, mode: ModeId, warbands: Sequence[Muster]) -> None:
    begin_campaign(play, name, mode)
    for plan in warbands:
        try:
            muster(play, plan)
        except Refusal as refusal:
            raise Refusal(f"{plan.name}: {refusal.reason}", refusal.rule) from refusal


def found_quick_battle(play: Play, warbands: Sequence[Muster]) -> None:
    """A league of its own, with one battle between all its warbands ready to draw."""
    title = opposed([plan.name for plan in warbands])
    found_campaign(play, title, ModeId.LEAGUE, warbands)
    for warband in play.all(Warband):
        if not model_count(play, warband.id):
            raise Refusal(f"{warband.name} has no warriors. Type a few names, or choose a list.")
    sides = tuple(warband.id for warband in play.all(Warband))
    begin_battle(play, BattleSetup(title="A quick battle", sides=sides))
