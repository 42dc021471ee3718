"""What is clicked on the board. The battle screen acts on it, and the table display does not."""

from PySide6.QtCore import QObject, Signal


class Clicks(QObject):
    offer = Signal(object)
    """An `Offer` of the page, or None where the seat has none."""
    next_step = Signal()
    pointed = Signal(str)
    """The model under the mouse, or ""."""
    picked = Signal(str)
    marked = Signal(str, object)
    """A model, and a `Mark`."""
