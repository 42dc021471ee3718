"""The end of a Fog of War campaign. The chronicle replays it, now that everyone knows the map."""

from app.engine.campaigns.fog_of_war.ground import phase_of
from app.engine.campaigns.fog_of_war.records import Phase
from app.engine.campaigns.fog_of_war.standings import champions
from app.engine.campaigns.names import names_of
from app.engine.campaigns.records import Campaign
from app.engine.errors import Refusal
from app.engine.play import Calendar
from app.engine.service.campaign.standings import FinalStandingsPage, standings_of
from app.engine.service.offers import Go, Offer, ScreenId
from app.engine.service.pages import Look, page
from app.engine.wording import counted

REPLAY = Offer("Replay the campaign", Go(ScreenId.CHRONICLE, "1"), icon="quill-ink")


@page(anyone=True)
def lifted_fog_page(look: Look) -> FinalStandingsPage:
    state = look.state
    if phase_of(state) is not Phase.OVER:
        raise Refusal("The fog has not lifted yet.")
    turns = counted(state.one(Calendar).turn, "turn")
    return FinalStandingsPage(
        title=f"The city belongs to {names_of(state, champions(state))}",
        note=f"{state.one(Campaign).name}, by the campaign points earned in {turns}",
        offers=(REPLAY,),
        unit="CP",
        rows=standings_of(look).rows,
    )


FINAL_STANDINGS = Offer("Final standings", lifted_fog_page(), icon="crown")
