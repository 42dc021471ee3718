"""What the players ask for by clicking the board. The battle screen carries it out."""

from PySide6.QtCore import QObject, Signal


class Wishes(QObject):
    advance = Signal()
    play_on = Signal()
    see_table = Signal()
    name_card = Signal(str)
    spend_free_action = Signal(str)
    do_duty = Signal(str)
    see_checklist = Signal()

    point_at = Signal(str)
    """The model under the mouse, or ""."""
    pick = Signal(str)
    mark = Signal(str, object)
    damage = Signal(str, int)
    see_model = Signal(str)

    see_side = Signal(str)
    add_warriors = Signal(str)
    see_pool = Signal(str)
    see_effect = Signal(int)
