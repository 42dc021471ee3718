"""The sheet that asks what a map is to be drawn from."""

import random
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from app.engine.city.atlas import CityMap, ruined_city, shrouded_city
from app.engine.city.records import City
from app.ui import theme
from app.ui.kit import pickers
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, row
from app.ui.kit.sheets import Sheet, SheetStack
from app.ui.map_editor import sources
from app.ui.map_editor.draft import drafts, drafts_folder

_DRAFTS_SHOWN = 3


class StartSheet(Sheet):
    """`take` gets the map, with its file if it is a draft that the work should go on in."""

    def __init__(
        self,
        sheets: SheetStack,
        take: Callable[[CityMap, Path | None], object],
        at_hand: tuple[str, CityMap] | None = None,
    ) -> None:
        super().__init__("Draw a map", width=720)
        self._sheets, self._take = sheets, take
        self.body.setSpacing(6)
        if kept := drafts():
            self._offer_drafts(kept)
        add(self.body, Heading("Start from"))
        self._offer_sources()
        if at_hand and at_hand[1].city not in (ruined_city(), shrouded_city()):
            words = "A copy: the campaign’s own stays as it is."
            self._offer(at_hand[0], "flying-flag", words, partial(self._start, at_hand[1]))

    def _offer(self, caption: str, icon: str, words: str, run: Callable[[], object]) -> None:
        button = Button(caption, run, icon=icon, height=34)
        button.setFixedWidth(230)
        self.first_focus = self.first_focus or button
        add(self.body, row(button, (Label(words, colour=theme.MUTED, wrap=True), 1), gap=14))

    def _offer_drafts(self, kept: list[Path]) -> None:
        add(self.body, Heading("Carry on"))
        for file in kept[:_DRAFTS_SHOWN]:
            when = time.strftime("%d %B at %H:%M", time.localtime(file.stat().st_mtime))
            words = f"As you left it on {when.lstrip('0')}."
            self._offer(file.stem, "quill-ink", words, partial(self._resume, file))
        if len(kept) > _DRAFTS_SHOWN:
            self.buttons.insertWidget(0, Button("Older maps…", self._find_older, Emphasis.QUIET))

    def _offer_sources(self) -> None:
        self._offer(
            "A picture",
            "treasure-map",
            "A scan, drawing or photograph of your map: PNG, JPEG or WebP.",
            partial(sources.ask_for_picture, self._sheets, self._start),
        )
        for city, icon, words in (
            (ruined_city(), "tower-flag", "The 32 streets of Turf War."),
            (shrouded_city(), "moon", "The places and routes of Fog of War."),
        ):
            self._offer(city.name, icon, words, partial(self._start, CityMap(city)))
        self._offer(
            "A generated city",
            "rolling-dices",
            "A new walled city, as large as you like.",
            partial(sources.ask_for_new_city, self._sheets, self._start),
        )
        blank = CityMap(City(width=1040, height=720, seed=random.randint(1, 9999)))
        words = "You draw the streets, and the houses draw themselves."
        self._offer("Bare parchment", "scroll-unfurled", words, partial(self._start, blank))
        self._offer(
            "A map file",
            "open-folder",
            "One that you saved, or were sent.",
            partial(sources.ask_for_file, self._sheets, self._start),
        )

    def _start(self, chosen: CityMap, file: Path | None = None) -> None:
        self.dismiss()
        self._take(chosen, file)

    def _resume(self, file: Path) -> None:
        own = file if file.parent == drafts_folder() else None
        sources.read(self._sheets, file, lambda chosen: self._start(chosen, own))

    def _find_older(self) -> None:
        if file := pickers.file_to_open(self, "Your maps", sources.MAP_FILES, drafts_folder()):
            self._resume(file)
