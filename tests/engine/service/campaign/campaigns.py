"""Map campaigns for the service's tests, and ways to look at them."""

from app.engine.campaigns.beginning import begin_campaign, found_campaign
from app.engine.campaigns.records import ModeId
from app.engine.campaigns.turf_war.arrivals import begin_war
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.city.atlas import CityMap, ruined_city
from app.engine.events import Marked
from app.engine.service.campaign.page import campaign_page
from app.engine.service.seats import Organiser
from app.engine.warbands.founding import found_warband
from app.engine.warbands.mustering import Muster
from tests.engine.campaigns.fog_of_war.city import Fog
from tests.ui.fog_of_war.hands import lay_out

RATS, MEN, ELVES, ORCS = "1234"
"""Camped in 2, 4, 6 and 8."""


def founded(mode, names="ABCD"):
    plans = [Muster(name=name) for name in names]
    return lambda session: session.do(found_campaign, "Night", mode, plans)


def turf_war(**rules):
    def build(session):
        session.do(begin_campaign, "Turf", ModeId.TURF_WAR)
        for name in ("Rats", "Men", "Elves", "Ana's Mob"):
            session.do(found_warband, name)
        session.do(begin_war, CityMap(ruined_city()), TurfWarRules(**rules), ("2", "4", "6", "8"))

    return build


def three_in_the_fog():
    fog = Fog()
    fog.prompt = False
    fog.band("A", "17", "39", "40", "5", points=5, list_id="reikland")
    fog.band("B", "22", points=2)
    fog.band("C", "3", "33")
    return fog


def laid_out(fog):
    return lambda session: lay_out(session, fog)


def screen(club, seat=Organiser(), *, shared=False, **args):  # noqa: B008
    return club.page(seat, campaign_page(**args), shared=shared)


def heard(club, viewer=None, kind=object):
    events = (entry.event for entry in club.service.session.history())
    return [e.text for e in events if isinstance(e, kind) and e.known_to(viewer)]


def marks(club):
    return heard(club, None, Marked)
