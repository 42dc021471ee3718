"""The organiser's form for levelling a warband that joins late."""

from typing import Annotated

from msgspec import Meta

from app.engine.campaigns.modes import mode_of
from app.engine.play import Calendar, Play
from app.engine.service.commands import command
from app.engine.service.forms import Ask, Form, form
from app.engine.service.offers import Offer
from app.engine.service.pages import Look, page
from app.engine.warbands.catching_up import CatchUp, catch_up, suggested
from app.engine.warbands.records import Warband

_Crowns = Annotated[int, Meta(ge=0, le=99_999)]
_Experience = Annotated[int, Meta(ge=0, le=99)]


def give_catch_up(
    play: Play, warband: str, crowns: _Crowns, hero_xp: _Experience, henchman_xp: _Experience
) -> None:
    catch_up(play, warband, CatchUp(crowns, hero_xp, henchman_xp))


GIVE_CATCH_UP = command(give_catch_up)


@page()
def catch_up_page(look: Look, warband: str) -> Form:
    band, open_ = look.state.get(Warband, warband), mode_of(look.state).open_treasuries
    gift = suggested(look.state, warband, treasuries=open_)
    counted = "warriors, gear and treasury" if open_ else "warriors and gear, since gold is secret"
    asks = (
        Ask("crowns", "Gold crowns", gift.crowns),
        Ask("hero_xp", "Experience for each hero", gift.hero_xp),
        Ask("henchman_xp", "Experience for each group of henchmen", gift.henchman_xp),
    )
    note = (
        "These figures bring it level with the middle one of the other warbands, going by "
        f"{counted}. Change them as you like. The chronicle records the gift."
    )
    call = GIVE_CATCH_UP.begun(warband=warband)
    return form(call, f"Help {band.name} catch up", asks, submit="Give it", note=note)


def catch_up_offer(look: Look, warband: str) -> Offer | None:
    """For the organiser, until the warband has played its first battle in a campaign under way."""
    state = look.state
    played = {
        side for result in mode_of(state).battles_known(state, None) for side in result.setup.sides
    }
    late = (played or state.one(Calendar).turn > 1) and warband not in played
    offer = Offer("Catch up", catch_up_page(warband), icon="laurels")
    return offer if late and look.is_organiser else None
