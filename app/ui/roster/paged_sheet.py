"""A sheet with several pages, and the fields that the roster's sheets share."""

from PySide6.QtWidgets import QLayout, QLineEdit, QStackedWidget, QWidget

from app.engine.content.profile import CHARACTERISTICS, Profile
from app.engine.errors import Refusal
from app.engine.warbands.records import Rank
from app.engine.warbands.typed_profiles import profile_from
from app.ui import theme
from app.ui.kit.brushwork import CENTRE
from app.ui.kit.buttons import Segments
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, row, scrolling
from app.ui.kit.sheets import Sheet

RANKS = tuple((rank.value, rank.replace("-", " ").title()) for rank in Rank)


def advice(text: str) -> Label:
    return Label(text, theme.body(14), theme.MUTED, wrap=True)


class PagedSheet(Sheet):
    def __init__(self, title: str, *, width: int, height: int) -> None:
        super().__init__(title, width=width)
        self._pages = QStackedWidget()
        self._pages.setFixedHeight(height)

    def show_pages(self, pages: dict[str, QLayout], current: int) -> None:
        tabs = Segments(list(pages), current)
        for page in pages.values():
            self._pages.addWidget(scrolling(page))
        self._pages.setCurrentIndex(current)
        tabs.chosen.connect(self._pages.setCurrentIndex)
        self.body.addWidget(tabs)
        self.body.addWidget(self._pages)


class ProfileForm(QWidget):
    """Nine boxes, all filled or all empty."""

    def __init__(self, profile: Profile | None) -> None:
        super().__init__()
        self.boxes = {name: QLineEdit(alignment=CENTRE, maxLength=6) for name in CHARACTERISTICS}
        layout = row(gap=4)
        for name, box in self.boxes.items():
            box.setAccessibleName(name)
            box.setFont(theme.figures(18))
            layout.addLayout(
                column(Label(name, theme.bold(14), theme.MUTED, align=CENTRE), box, gap=2)
            )
        self.setLayout(layout)
        self.show_profile(profile)

    def show_profile(self, profile: Profile | None) -> None:
        for name, box in self.boxes.items():
            box.setText(str(profile.of(name)) if profile else "")

    def profile(self) -> Profile | None:
        values = [box.text() for box in self.boxes.values()]
        try:
            return profile_from(values) if "".join(values).strip() else None
        except ValueError as error:
            raise Refusal(f"In the profile, {error}.") from error
