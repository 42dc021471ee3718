"""The league as a campaign mode. Quick battles and lone warbands are leagues too."""

from collections.abc import Iterator

from app.engine.battle.handover import BattleResult
from app.engine.campaigns.league.standings import LeaguePoints, standings
from app.engine.campaigns.modes import CampaignView, Mode, friendlies_waiting
from app.engine.state import State


class League(Mode):
    title = "League"
    has_map = False
    turn = "Round"
    points = "Points"
    settings = (LeaguePoints,)

    def view(self, state: State, viewer: str | None) -> CampaignView:
        return CampaignView(standings=standings(state), fights=friendlies_waiting(state))

    def problems(self, state: State) -> Iterator[str]:
        for result in state.all(BattleResult):
            if not set(result.winners) <= {side.warband for side in result.sides}:
                yield f"{result.setup.title} was won by a warband that did not fight in it."


MODE = League()
