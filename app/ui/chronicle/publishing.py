"""The sheet on which a page, a picture or JSON is written out."""

from functools import partial

from app.engine.campaigns.records import Campaign
from app.engine.city.records import City
from app.engine.dice.questions import Option
from app.engine.events import GAMES_MASTER
from app.engine.exchange.chronicle import dateline, reader_of
from app.engine.warbands.records import Warband
from app.folders import file_name
from app.ui.asking import OptionButton
from app.ui.chronicle.exports import prepare_export
from app.ui.desk import Desk
from app.ui.kit import pickers
from app.ui.kit.forms import drop_down, field
from app.ui.kit.sheets import Sheet
from app.ui.kit.work import work_behind_sheet

_PAGE = Option(".html", "Web page", "Standings, maps, battle reports and rosters in one file.")
_PICTURE = Option(".png", "Map picture", "The city as it stands, for the group's chat.")
_DATA = Option(".json", "Data", "Standings, battles and the chronicle as JSON, for scripts.")


class PublishSheet(Sheet):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Publish", "Choose who it is for, then what to write.", width=540)
        self._desk = desk
        players = [
            (w.id, f"{w.name}, with its secrets") for w in desk.state.where(Warband, npc=False)
        ]
        self.reader = drop_down(
            [("", "Everyone"), *players, (GAMES_MASTER, "The games master, with every secret")]
        )
        self.body.addLayout(field("For", self.reader))
        for option in (_PAGE, _PICTURE, _DATA):
            if option is not _PICTURE or desk.state.one(City).places:
                button = OptionButton(option)
                button.clicked.connect(partial(self._write, option))
                self.body.addWidget(button)

    def _write(self, kind: Option, *_: object) -> None:
        desk, state = self._desk, self._desk.state
        viewer = self.reader.currentData() or None
        whose = f" for {reader_of(state, viewer)}" if viewer else ""
        name = file_name(f"{state.one(Campaign).name}, {dateline(state).lower()}{whose}")
        path = pickers.file_to_save(self, "Publish", f"{kind.label} (*{kind.id})", name + kind.id)
        if path is None:
            return
        if path.suffix.lower() != kind.id:
            path = path.with_name(path.name + kind.id)
        self.dismiss()
        if viewer:
            desk.note(f"A file with secrets was written{whose}.")
        work_behind_sheet(
            desk.sheets,
            f"Writing {path.name}",
            prepare_export(desk.session, path, viewer),
            lambda _: desk.say(f"Wrote {path.name}.", ("Open it", lambda: pickers.reveal(path))),
        )


def publish(desk: Desk) -> None:
    desk.show_sheet(PublishSheet(desk))
