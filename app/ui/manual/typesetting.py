"""A page of the manual, read by Qt's Markdown reader and set in the product's own type."""

import re
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QImage,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFragment,
    QTextFrameFormat,
    QTextLength,
    QTextListFormat,
    QTextTable,
)

from app.ui import theme

_HEADING_SIZES = {1: 34, 2: 25, 3: 20}


def text_blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def fragments(block: QTextBlock) -> list[QTextFragment]:
    return [each.fragment() for each in block]  # type: ignore[attr-defined]


def anchor_of(heading: str) -> str:
    """The name that GitHub gives a heading, so that one link serves in both places."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def typeset(document: QTextDocument, page: Path, width: int, pixel_ratio: float) -> None:
    """Fill the document with the page, its pictures no wider than `width`."""
    document.setDefaultFont(theme.body(18))
    document.setMarkdown(page.read_text(encoding="utf-8"))
    document.setIndentWidth(26)
    editing = QTextCursor(document)
    editing.beginEditBlock()
    for block in text_blocks(document):
        _space_out(block)
        for start, length, old in [
            (each.position(), each.length(), each.charFormat()) for each in fragments(block)
        ]:
            cursor = QTextCursor(document)
            cursor.setPosition(start)
            cursor.setPosition(start + length, QTextCursor.MoveMode.KeepAnchor)
            if old.isImageFormat():
                cursor.setCharFormat(_picture(document, old, page.parent, width, pixel_ratio))
            else:
                cursor.setCharFormat(_lettering(block, old))
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _rule(frame)
    editing.endEditBlock()


def _is_code(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeFence)


def _space_out(block: QTextBlock) -> None:
    cursor, spacing = QTextCursor(block), block.blockFormat()
    if cursor.currentTable():
        return
    above, below = 0, 5 if block.textList() else 10
    if spacing.headingLevel():
        above, below = (0 if spacing.headingLevel() == 1 else 18), 6
    elif _is_code(block):
        below = 0 if _is_code(block.next()) else 12
        spacing.setBackground(QColor(theme.PANEL))
        spacing.setNonBreakableLines(False)
    elif not any(each.charFormat().isImageFormat() for each in fragments(block)):
        spacing.setLineHeight(112, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        above = 10 if block.previous().textList() and not block.textList() else 0
    spacing.setTopMargin(above)
    spacing.setBottomMargin(below)
    cursor.setBlockFormat(spacing)
    if block.textList() and block.textList().format().style() is QTextListFormat.Style.ListDisc:
        # Qt leaves one space after a bullet, and the body's spaces are narrow.
        bullet = QTextCharFormat()
        bullet.setFont(_fixed_font())
        cursor.setBlockCharFormat(bullet)


def _fixed_font() -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setPixelSize(14)
    return font


def _lettering(block: QTextBlock, old: QTextCharFormat) -> QTextCharFormat:
    new = QTextCharFormat(old)
    if level := block.blockFormat().headingLevel():
        new = QTextCharFormat()
        new.setFont(theme.names(_HEADING_SIZES.get(level, 18)))
        new.setForeground(QColor(theme.GOLD if level > 1 else theme.TEXT))
        new.setAnchor(True)
        new.setAnchorNames([anchor_of(block.text())])
    elif _is_code(block) or old.fontFixedPitch():
        new.clearProperty(QTextFormat.Property.FontPointSize)
        new.setFont(_fixed_font())
    if old.anchorHref():
        new.setForeground(QColor(theme.WYRDSTONE))
    return new


def _picture(
    document: QTextDocument, old: QTextCharFormat, folder: Path, width: int, pixel_ratio: float
) -> QTextCharFormat:
    """Scaled here, because the text's own scaling leaves small lettering jagged."""
    picture = old.toImageFormat()
    image = QImage(str(folder / picture.name()))
    if not image.isNull():
        width = min(width, image.width())
        picture.setWidth(width)
        smoothly = Qt.TransformationMode.SmoothTransformation
        image = image.scaledToWidth(round(width * pixel_ratio), smoothly)
        image.setDevicePixelRatio(pixel_ratio)
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(picture.name()), image)
    return picture


def _rule(table: QTextTable) -> None:
    lines = table.format()
    lines.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    lines.setBorder(1)
    lines.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    lines.setBorderBrush(QColor(theme.RULE))
    lines.setBorderCollapse(True)
    lines.setCellSpacing(0)
    lines.setCellPadding(6)
    lines.setTopMargin(4)
    lines.setBottomMargin(14)
    table.setFormat(lines)
    for place in range(table.columns()):
        cell = table.cellAt(0, place)
        heading = cell.format()
        heading.setBackground(QColor(theme.PANEL))
        cell.setFormat(heading)
