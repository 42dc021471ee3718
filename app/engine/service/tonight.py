"""The evening at a glance, for each seat."""

from app.engine.campaigns.records import Campaign
from app.engine.service.offers import Page
from app.engine.service.pages import Look, page


class TonightPage(Page, frozen=True, kw_only=True):
    pass


@page(anyone=True)
def tonight_page(look: Look) -> TonightPage:
    return TonightPage(title=look.state.one(Campaign).name)
