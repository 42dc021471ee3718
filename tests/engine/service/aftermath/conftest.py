import pytest

from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.records import ModeId
from app.engine.events import Happened
from app.engine.state import Record
from app.engine.store.kinds import kind_named


@pytest.fixture
def filed(club):
    """`filed(game)` is a club whose file holds all the records of a game, which then follows it."""

    def start(game):
        def copy(play):
            rows = game.state.encoded()
            play.put_all(game.state.get(kind_named(Record, tag), id_) for (tag, id_), _ in rows)
            play.report(Happened(text="Set up."))

        made = club(lambda s: (s.do(begin_campaign, "Night", ModeId.LEAGUE), s.do(copy)))
        made.service.listen(lambda _: setattr(game, "state", made.state))
        return made

    return start
