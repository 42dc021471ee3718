"""Dresses Qt's stock widgets in the theme."""

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from app.folders import bundled
from app.ui import theme
from app.ui.theme import CHARCOAL, INK, MUTED, PANEL, RAISED, RULE, TEXT, WYRDSTONE


def dress(application: QApplication) -> None:
    """It must have the Fusion style."""
    role = QPalette.ColorRole
    palette = QPalette(QColor(PANEL), QColor(CHARCOAL))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), TEXT),
        ((role.Base, role.HighlightedText), INK),
        ((role.AlternateBase, role.ToolTipBase), PANEL),
        ((role.Highlight, role.Link, role.Accent), WYRDSTONE),
        ((role.PlaceholderText,), theme.FAINT),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.FAINT))
    application.setPalette(palette)
    application.setStyleSheet(_rules())
    # Last, since a style sheet gives menus, lists and tooltips the system's fonts again.
    application.setFont(theme.body())


def _rules() -> str:
    chrome = bundled("chrome").as_posix()
    marks = f"{chrome}/{'light' if theme.LIGHT else 'dark'}"
    fields = "QLineEdit, QPlainTextEdit, QTextEdit, QAbstractSpinBox, QComboBox"
    return f"""
{fields} {{ background: {INK}; color: {TEXT}; border: 1px solid {theme.EDGE};
    border-radius: 6px; padding: 5px 8px;
    selection-background-color: {WYRDSTONE}; selection-color: {INK}; }}
{fields.replace(",", ":focus,")}:focus {{ border-color: {WYRDSTONE}; }}
{fields.replace(",", ":disabled,")}:disabled {{ color: {theme.FAINT}; border-color: {RULE}; }}
QAbstractSpinBox {{ padding-top: 4px; padding-bottom: 3px; }}
QComboBox {{ combobox-popup: 0; padding-right: 4px; }}
QComboBox::drop-down {{ border: none; width: 24px; }}
QComboBox::down-arrow, QAbstractSpinBox::down-arrow {{
    image: url("{chrome}/down.svg"); width: 12px; height: 12px; }}
QAbstractSpinBox::up-arrow {{ image: url("{chrome}/up.svg"); width: 12px; height: 12px; }}
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button {{ border: none; width: 20px; }}
QAbstractItemView {{ background: {INK}; color: {TEXT}; border: 1px solid {RULE};
    border-radius: 6px; outline: none; gridline-color: {RULE};
    selection-background-color: {theme.CHOSEN}; selection-color: {TEXT}; }}
QAbstractItemView::item {{ padding: 4px 6px; }}
QAbstractItemView::item:selected {{ background: {theme.CHOSEN}; color: {TEXT}; }}
QAbstractItemView:focus {{ border-color: {theme.EDGE}; }}
QHeaderView {{ border: none; border-radius: 0; background: {PANEL}; }}
QHeaderView::section, QTableCornerButton::section {{ background: {PANEL}; color: {MUTED};
    border: none; border-bottom: 1px solid {RULE}; padding: 4px 6px; }}
QCheckBox, QRadioButton {{ spacing: 8px; outline: none; }}
QCheckBox::indicator, QRadioButton::indicator, QAbstractItemView::indicator, QMenu::indicator {{
    width: 16px; height: 16px; background: {INK}; border: 1px solid {theme.FAINT};
    border-radius: 4px; }}
QRadioButton::indicator {{ border-radius: 9px; }}
QCheckBox::indicator:checked, QAbstractItemView::indicator:checked, QMenu::indicator:checked {{
    background: {WYRDSTONE}; border-color: {WYRDSTONE}; image: url("{marks}-tick.svg"); }}
QRadioButton::indicator:checked {{
    background: {WYRDSTONE}; border-color: {WYRDSTONE}; image: url("{marks}-dot.svg"); }}
QCheckBox::indicator:focus, QRadioButton::indicator:focus {{ border-color: {TEXT}; }}
QCheckBox::indicator:disabled, QRadioButton::indicator:disabled {{ background: {RULE}; }}
QScrollArea, QScrollArea > QWidget > #scrolled, QScrollArea > #qt_scrollarea_viewport {{
    background: transparent; border: none; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 10px; }}
QScrollBar:horizontal {{ height: 10px; }}
QScrollBar::handle {{ background: {theme.EDGE}; border-radius: 3px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 32px; }}
QScrollBar::handle:horizontal {{ min-width: 32px; }}
QScrollBar::handle:hover {{ background: {MUTED}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QSlider::groove:horizontal {{ height: 4px; background: {RULE}; border-radius: 2px; }}
QSlider::sub-page:horizontal {{ background: {theme.GOLD}; border-radius: 2px; }}
QSlider::handle:horizontal {{ background: {TEXT}; width: 18px; margin: -7px 0;
    border-radius: 9px; }}
QSlider::handle:horizontal:focus {{ background: {WYRDSTONE}; }}
QProgressBar {{ background: {INK}; border: 1px solid {RULE}; border-radius: 4px; }}
QProgressBar::chunk {{ background: {WYRDSTONE}; border-radius: 3px; }}
QMenuBar {{ background: {INK}; color: {MUTED}; padding-left: 4px; }}
QMenuBar::item {{ padding: 2px 9px; background: transparent; }}
QMenuBar::item:selected {{ background: {RAISED}; color: {TEXT}; }}
QMenu {{ background: {PANEL}; color: {TEXT}; border: 1px solid {theme.EDGE}; padding: 5px; }}
QMenu::item {{ padding: 5px 22px 5px 12px; border-radius: 4px; }}
QMenu::item:selected {{ background: {theme.CHOSEN}; }}
QMenu::item:disabled {{ color: {theme.FAINT}; }}
QMenu::separator {{ height: 1px; background: {RULE}; margin: 5px 8px; }}
QToolTip {{ background: {INK}; color: {TEXT}; border: 1px solid {theme.EDGE}; padding: 5px; }}
QPushButton {{ background: {RAISED}; color: {TEXT}; border: 1px solid {theme.EDGE};
    border-radius: 6px; padding: 6px 14px; }}
"""
