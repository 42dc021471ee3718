"""The manual in the window: the pages of docs/, beside their list of contents."""

import re

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QColor, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTextBrowser

from app.folders import bundled
from app.ui import theme
from app.ui.kit.layouts import row
from app.ui.kit.sheets import Sheet
from app.ui.manual.typesetting import typeset
from app.ui.window import Window

CONTENTS = "README.md"
_PAGE = Qt.ItemDataRole.UserRole
_MARGIN = 20
# A part's heading, or an item of its list, which links to a page.
_LISTED = re.compile(r"^## (.+)|^- \[(.+?)\]\((.+?)\)", re.MULTILINE)


class ManualSheet(Sheet):
    def __init__(self) -> None:
        super().__init__("Manual", width=1120, cancel="Close")
        self.title.hide()
        self.page = CONTENTS
        self._trail: list[tuple[str, int]] = []
        self._set_for_width = 0
        self.contents = _contents()
        self.text = self.first_focus = QTextBrowser()
        self.text.setAccessibleName("Page")
        self.text.setOpenLinks(False)
        self.text.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.text.setStyleSheet(f"QTextBrowser {{ border-color: {theme.RULE}; padding: 0; }}")
        self.text.document().setDocumentMargin(_MARGIN)
        self.body.addLayout(row(self.contents, (self.text, 1), gap=14))
        self.back = self.add_button("Back", self._go_back)
        self.buttons.insertWidget(0, self.back)
        self.text.anchorClicked.connect(self.follow_link)
        self.contents.currentItemChanged.connect(
            lambda item: self.follow_link(QUrl(item.data(_PAGE)))
        )

    def wanted_height(self, width: int) -> int:
        return 1100

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.width() != self._set_for_width:
            self._set_for_width = self.width()
            self._show(self.page, self.text.verticalScrollBar().value())

    def follow_link(self, link: QUrl) -> None:
        self._trail.append((self.page, self.text.verticalScrollBar().value()))
        self._show(link.path() or self.page)
        self.text.scrollToAnchor(link.fragment())

    def _go_back(self) -> None:
        self._show(*self._trail.pop())

    def _show(self, page: str, scrolled: int = 0) -> None:
        self.page = page
        # The text has no width of its own until the sheet has been laid out.
        room = self.width() - self.contents.width() - 2 * _MARGIN - 76
        document = self.text.document()
        typeset(document, bundled(f"docs/{page}"), room, self.devicePixelRatioF())
        self.text.moveCursor(QTextCursor.MoveOperation.Start)  # The view follows the cursor.
        document.size()  # Lays out the whole page, so that the scroll bar reaches its end.
        self.text.verticalScrollBar().setValue(scrolled)
        self.back.setEnabled(bool(self._trail))
        pages = [self.contents.item(n).data(_PAGE) for n in range(self.contents.count())]
        with QSignalBlocker(self.contents):
            self.contents.setCurrentRow(pages.index(page))


def _contents() -> QListWidget:
    contents = QListWidget()
    contents.setAccessibleName("Contents")
    contents.setFixedWidth(236)
    contents.setFont(theme.body(16))
    contents.setStyleSheet("QListWidget::item { padding: 1px 8px; }")
    contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    listed = _LISTED.findall(bundled(f"docs/{CONTENTS}").read_text(encoding="utf-8"))
    for part, title, page in [("", "Contents", CONTENTS), *listed]:
        item = QListWidgetItem(part or title, contents)
        item.setData(_PAGE, page)
        if part:
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            item.setFont(theme.capitals())
            item.setForeground(QColor(theme.GOLD))
            item.setTextAlignment(Qt.AlignmentFlag.AlignBottom)
            item.setSizeHint(QSize(0, 28))
    return contents


def open_manual(window: Window) -> None:
    if not isinstance(window.sheets.top, ManualSheet):
        window.sheets.push(ManualSheet())
