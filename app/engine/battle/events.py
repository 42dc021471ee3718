"""What a battle reports. The chronicle gets its start and end, and the battle report the rest."""

from typing import ClassVar

from app.engine.events import Event


class BattleBegan(Event, frozen=True, kw_only=True, tag="battle-began"):
    pass


class BattleEnded(Event, frozen=True, kw_only=True, tag="battle-ended"):
    pass


class RoundBegan(Event, frozen=True, kw_only=True, tag="round-began"):
    round: int

    minor: ClassVar[bool] = True


class Drew(Event, frozen=True, kw_only=True, tag="drew"):
    """A card was turned over, so that undoing it leaves the players knowing what comes next."""

    minor: ClassVar[bool] = True


class Noted(Event, frozen=True, kw_only=True, tag="noted"):
    """A passing detail of a battle."""

    minor: ClassVar[bool] = True


class Highlight(Event, frozen=True, kw_only=True, tag="highlight"):
    """A moment that the battle report retells."""

    minor: ClassVar[bool] = True
