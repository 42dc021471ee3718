"""The chronicle as one HTML page that needs nothing else.

The city's picture and each icon are in it once, and every turn lays its own SVG over them.
"""

import re
from base64 import b64encode
from collections.abc import Callable, Iterator
from functools import cache, partial

from markupsafe import Markup

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign, TurnEnd
from app.engine.service.campaign.maps import city_view
from app.engine.service.chronicle.careers import Careers
from app.engine.service.chronicle.publishing import OnProgress
from app.engine.service.chronicle.status import briefing_of
from app.engine.service.chronicle.story import Chapter, Teller, dateline, reader_of, turns_played
from app.engine.service.offers import safe_colour
from app.engine.service.pages import Look
from app.engine.service.roster.cards import cells_of, in_words, role_of
from app.engine.warbands.roster import warriors_of
from app.folders import bundled, icon_source


def _data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


@cache
def _renderer() -> Callable[..., str]:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(bundled("page")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["colour"] = safe_colour
    return environment.get_template("chronicle.html").render


class _Icons(dict[str, str]):
    """Those that the page has used, each with its id there."""

    def url(self, name: str) -> str:
        return f"#{self.setdefault(name, f'i{len(self)}')}"

    def symbols(self) -> Markup:
        return Markup(
            "".join(
                re.sub(
                    '<svg[^>]*(viewBox="[^"]*")[^>]*>',
                    rf'<symbol id="{id_}" \1>',
                    icon_source(name),
                ).replace("</svg>", "</symbol>")
                for name, id_ in self.items()
            )
        )


def web_page(look: Look, picture: bytes, progress: OnProgress) -> bytes:
    """`picture` is the bare city as WebP, if there is one."""
    state, mode, viewer = look.state, mode_of(look.state), look.viewer
    teller, careers, icons, now = Teller(look), Careers(look), _Icons(), city_view(look)
    turns = turns_played(state)
    work = iter(range(len(turns) + len(teller.badges)))

    def step() -> None:
        progress(next(work) / (len(turns) + len(teller.badges)))

    def story() -> Iterator[tuple[Chapter, TurnEnd | None]]:
        for turn in reversed(turns):
            step()
            chapter, end = teller.chapter(turn), state.find(TurnEnd, str(turn))
            if chapter.sections or end:
                yield chapter, mode.past(state, end, viewer) if end else None

    def roster(warband: str) -> Iterator[tuple[object, ...]]:
        step()
        for each in warriors_of(state, warband):
            career = careers.of(each.id)
            yield each, role_of(state, each), cells_of(state, each), in_words(state, each), career

    page = _renderer()(
        name=state.one(Campaign).name,
        dateline=dateline(state),
        mode=mode,
        standings=mode.present(state, viewer),
        fights=mode.view(state, viewer).fights,
        reader=reader_of(look),
        briefing=briefing_of(look),
        badges=teller.badges,
        city=now and now.city,
        picture=_data_url("image/webp", picture),
        city_after=partial(city_view, look),
        story=story(),
        roster=roster,
        honour=careers.roll_of_honour(),
        icons=icons,
        icon_url=icons.url,
        outlines_url=str,
        memoised=cache,
        font=lambda name: _data_url("font/woff2", bundled(f"page/fonts/{name}.woff2").read_bytes()),
    )
    return page.encode()
