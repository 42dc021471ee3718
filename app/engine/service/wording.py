"""The turns of phrase that a front end may use for captions of its own."""

from app.engine.wording import counted, listed, opposed, signed

__all__ = ["counted", "listed", "opposed", "signed"]
