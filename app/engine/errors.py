"""The failures that a player is meant to read."""


class WyrdtableError(Exception):
    """A failure whose message names the cause in plain words, and is shown as it is."""


class Refusal(WyrdtableError):
    """An action that was not carried out. The reason tells the player what to do instead."""

    def __init__(self, reason: str, rule: str = "", *, override: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.rule = rule
        self.override = override
        """The key that sets it aside, if anything can."""

    @property
    def overridable(self) -> bool:
        return bool(self.override)


class FileError(WyrdtableError):
    """A file that cannot be read or written."""
