"""Where an imported warband came from, so that a later file can be told for its update."""

from msgspec import field

from app.engine.state import UnderWarbandId


class Provenance(UnderWarbandId, frozen=True, kw_only=True, tag="provenance"):
    """Its id is the warband's. Ids differ from campaign to campaign; keys travel with a roster."""

    key: str
    keys: dict[str, str] = field(default_factory=dict)
    """The key of each warrior, and of each of the departed, by id."""
    marks: dict[str, str] = field(default_factory=dict)
    """A digest of each part of the roster as it arrived."""
