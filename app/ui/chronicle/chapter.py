"""One turn of the chronicle: its battles, its moves and its fallen."""

from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QVBoxLayout, QWidget

from app.engine.battle.handover import BattleResult
from app.engine.battle.report import write_story
from app.engine.exchange.chronicle import Chapter, report_of
from app.engine.warbands.records import Warband
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Look
from app.ui.kit.labels import Heading, Label, Line
from app.ui.kit.layouts import add, column, row
from app.ui.kit.panels import Chip, Parchment, Shield
from app.ui.kit.sheets import Sheet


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


def _battle(desk: Desk, result: BattleResult) -> QWidget:
    sides = filter(None, (desk.state.find(Warband, side.warband) for side in result.sides))
    title = Line(result.setup.title, theme.names(22), theme.CARD_TEXT)
    card = column(row((title, 1), *(Shield(w.colour, w.emblem, 28) for w in sides), gap=2), gap=5)
    for passage in report_of(desk.session, result).passages:
        heading = Label(passage.heading, theme.capitals(11), theme.CARD_MUTED)
        text = Label(passage.text, theme.body(16), theme.CARD_TEXT, wrap=True)
        card.addLayout(column(heading, text, gap=0))
    if result.story:
        story = Label(result.story, theme.body(16, italic=True), theme.WYRDSTONE_ON_CARD, wrap=True)
        card.addWidget(story)
    caption = "Change your story" if result.story else "Add your own story"
    write = partial(_ask_for_story, desk, result)
    card.addLayout(row(None, Button(caption, write, Look.ON_CARD, icon="quill-ink", height=26)))
    card.setContentsMargins(14, 10, 12, 10)
    return Parchment(card)


def chapter_lines(desk: Desk, chapter: Chapter) -> QVBoxLayout:
    page = column(gap=6)
    if chapter.battles:
        battles = (_battle(desk, result) for result in chapter.battles)
        add(page, Heading("Battles", str(len(chapter.battles))), *battles, 6)
    if chapter.fallen:
        page.addWidget(Heading("The fallen", str(len(chapter.fallen))))
        for dead in chapter.fallen:
            words = Label(f"{dead.name}: {dead.cause}", theme.body(16), wrap=True)
            page.addLayout(row(Shield(dead.warband.colour, dead.warband.emblem, 24), (words, 1)))
        page.addSpacing(6)
    page.addWidget(Heading("What happened"))
    for line in chapter.lines:
        words = Label(line.text, theme.body(16), wrap=True)
        page.addLayout(
            row(*([Chip(line.remark, theme.WARNING)] if line.remark else []), (words, 1))
        )
    if not chapter.lines:
        advice = "Nothing yet. Moves, battles and losses are written here as you play."
        advice = "The map shows where the warbands stood." if chapter.end else advice
        page.addWidget(Label(advice, theme.body(16), theme.MUTED, wrap=True))
    return page
