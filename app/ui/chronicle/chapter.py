"""One turn of the chronicle: its battles, its moves and its fallen."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLayout, QPlainTextEdit, QVBoxLayout, QWidget

from app.engine.battle.handover import BattleResult
from app.engine.battle.report import write_story
from app.engine.exchange.chronicle import Chapter, ChronicleLine, Remark, report_of
from app.engine.service.aftermath.results import amend_page
from app.engine.warbands.records import Warband
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Look
from app.ui.kit.labels import Heading, Label, Line
from app.ui.kit.layouts import add, column, row
from app.ui.kit.panels import Chip, Parchment, Shield
from app.ui.kit.sheets import Sheet

_MOST_SHIELDS = 4


class StorySheet(Sheet):
    def __init__(self, desk: Desk, result: BattleResult) -> None:
        super().__init__(result.setup.title, "Tell it as you remember it.", width=640)
        self.story = self.first_focus = QPlainTextEdit(result.story, tabChangesFocus=True)
        self.story.setAccessibleName("Your story")
        self.story.setFont(theme.body(17))
        self.story.setFixedHeight(280)
        self.body.addWidget(self.story)

        def keep() -> None:
            desk.act(
                write_story, result.id, self.story.toPlainText(), then=lambda _: self.dismiss()
            )

        self.add_button("Keep the story", keep, Look.GREEN)


def _ask_for_story(desk: Desk, result: BattleResult) -> None:
    desk.show_sheet(StorySheet(desk, result))


def _amend(desk: Desk, result: BattleResult) -> None:
    desk.open(amend_page(result.id))


def _battle(desk: Desk, result: BattleResult) -> QWidget:
    sides = filter(None, (desk.state.find(Warband, side.warband) for side in result.sides))
    title = Label(result.setup.title, theme.names(22), theme.CARD_TEXT, wrap=True)
    arms = [Shield(side.colour, side.emblem, 28) for side in sides][:_MOST_SHIELDS]
    card = column(row((title, 1), column(row(*arms, gap=2), None)), gap=5)
    for passage in report_of(desk.session, result).passages:
        heading = Label(passage.heading, theme.capitals(11), theme.CARD_MUTED)
        text = Label(passage.text, theme.body(16), theme.CARD_TEXT, wrap=True)
        card.addLayout(column(heading, text, gap=0))
    if result.story:
        story = Label(result.story, theme.body(16, italic=True), theme.WYRDSTONE_ON_CARD, wrap=True)
        card.addWidget(story)
    caption = "Change your story" if result.story else "Add your own story"
    write = partial(_ask_for_story, desk, result)
    amend = Button("Amend", partial(_amend, desk, result), Look.ON_CARD, height=26)
    card.addLayout(
        row(None, amend, Button(caption, write, Look.ON_CARD, icon="quill-ink", height=26))
    )
    card.setContentsMargins(14, 10, 12, 10)
    return Parchment(card)


def _under_arms(warband: Warband, title: str, text: str) -> QLayout:
    words = column(Line(title, theme.names(19)), Label(text, colour=theme.MUTED, wrap=True), gap=0)
    return row(column(Shield(warband.colour, warband.emblem, 28), None), (words, 1), gap=6)


def _happening(line: ChronicleLine) -> QLayout:
    secret = line.remark is Remark.SECRET
    words = Label(line.text, theme.body(16), theme.GOLD if secret else theme.TEXT, wrap=True)
    chip = [column(Chip(line.remark, theme.WARNING), None)] if line.remark and not secret else []
    return row(*chip, (words, 1))


def chapter_lines(desk: Desk, chapter: Chapter, followed: str = "") -> QVBoxLayout:
    """With `followed`, other warbands' battles, dead and business are left out."""

    def wanted(*warbands: str) -> bool:
        return not followed or followed in warbands

    sections: dict[str, Sequence[QWidget | QLayout]] = {
        "Battles": [_battle(desk, b) for b in chapter.battles if wanted(*b.setup.sides)],
        "The fallen": [
            _under_arms(dead.warband, dead.name, dead.cause[:1].upper() + dead.cause[1:])
            for dead in chapter.fallen
            if wanted(dead.warband.id)
        ],
        "What happened": [_happening(line) for line in chapter.lines],
        "Around the campfires": [
            _under_arms(own.warband, own.warband.name, own.text)
            for own in chapter.affairs
            if wanted(own.warband.id)
        ],
    }
    page = column(gap=6)
    for title, parts in sections.items():
        if parts:
            add(page, Heading(title), *parts, 6)
    if not page.count():
        advice = "Nothing yet. Moves, battles and losses are written here as you play."
        advice = "This is how the warbands stood." if chapter.end else advice
        page.addWidget(Label(advice, theme.body(16), theme.MUTED, wrap=True))
    return page
