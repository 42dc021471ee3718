"""The chronicle as one HTML page that needs nothing else."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import jinja2
from markupsafe import Markup

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign
from app.engine.city.records import City
from app.engine.content.profile import CHARACTERISTICS
from app.engine.exchange.chronicle import Chapter, dateline, reader_of, report_of
from app.engine.exchange.status import briefing_of
from app.engine.session import Session
from app.engine.warbands.profiles import profile_of, save_of
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import warriors_of
from app.engine.wording import counted
from app.folders import bundled, icon_source


@dataclass(frozen=True)
class Maps:
    """WebP pictures: the city now, and as some turns ended."""

    now: bytes
    after: Mapping[int, bytes]


def _data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


def page_maker(
    session: Session, story: list[Chapter], viewer: str | None
) -> Callable[[Maps | None], str]:
    """Read the campaign now; the function returned writes the page, on any thread."""
    state, mode = session.state, mode_of(session.state)
    reports = {b.id: report_of(session, b) for chapter in story for b in chapter.battles}
    briefing = briefing_of(session, viewer) if viewer and state.find(Warband, viewer) else None
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(bundled("page")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "icon": lambda name: Markup(icon_source(name)),
        "font": lambda name: _data_url("font/ttf", bundled(f"fonts/{name}.ttf").read_bytes()),
        "webp": lambda data: _data_url("image/webp", data),
        "warriors_of": lambda warband: warriors_of(state, warband.id),
        "profile_of": lambda warrior: profile_of(state, warrior),
        "save_of": lambda warrior: save_of(state, warrior),
        "counted": counted,
        "characteristics": CHARACTERISTICS,
    }
    return lambda maps: environment.get_template("chronicle.html").render(
        campaign=state.one(Campaign),
        dateline=dateline(state),
        mode=mode,
        view=replace(mode.view(state, viewer), standings=mode.present(state, viewer)),
        reader=viewer and reader_of(state, viewer),
        briefing=briefing,
        places=state.one(City).by_id,
        credit=state.one(City).credit,
        warbands={warband.id: warband for warband in state.all(Warband)},
        story=[chapter for chapter in reversed(story) if not chapter.blank],
        reports=reports,
        maps=maps,
    )
