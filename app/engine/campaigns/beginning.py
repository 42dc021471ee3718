"""A campaign's first step, and its name."""

from app.engine.campaigns.records import Campaign, ModeId
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Play


def _checked(name: str) -> str:
    if not name.strip():
        raise Refusal("Give the campaign a name.")
    return " ".join(name.split())


def begin_campaign(play: Play, name: str, mode: ModeId) -> None:
    """Name the campaign. The mode's own set-up follows, once there are warbands."""
    campaign = play.put(Campaign(name=_checked(name), mode=mode))
    play.report(Happened(text=f"{campaign.name} began."))


def rename_campaign(play: Play, name: str) -> None:
    campaign = play.one(Campaign)
    if _checked(name) != campaign.name:
        renamed = play.put(campaign.but(name=_checked(name)))
        play.report(Happened(text=f"The campaign was renamed {renamed.name}."))
