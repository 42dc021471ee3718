import pytest

from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.records import ModeId


@pytest.fixture
def filed(club):
    """`filed(game)` is a club whose file holds all the records of a game, which then follows it."""

    def start(game):
        made = club(lambda s: (s.do(begin_campaign, "Night", ModeId.LEAGUE), s.do(game.copy_into)))
        made.service.listen(lambda _: setattr(game, "state", made.state))
        return made

    return start
