"""How each special street is named and drawn, and the reminder that a map shows for it."""

from dataclasses import dataclass

from app.engine.city.records import Place, Special


@dataclass(frozen=True)
class Landmark:
    name: str
    icon: str
    reminder: str
    value: int = 1


LANDMARKS = {
    Special.GRAVEYARD: Landmark(
        "Graveyard",
        "graveyard",
        "D6 Zombies rise in every fight here, and hunt the nearest living warrior in sight.",
    ),
    Special.INFESTED: Landmark(
        "Infested",
        "rat",
        "Roll a D6 whenever a warrior goes indoors: on a 1, vermin deal D6 Strength 1 hits.",
    ),
    Special.DERELICT_HOUSES: Landmark(
        "Derelict Houses",
        "damaged-house",
        "Each turn, roll a die for every warrior in a building. Any pair brings it down.",
    ),
    Special.CLOCK_TOWER: Landmark(
        "Clock Tower",
        "clock-tower",
        "Its defender may set up first, take the first turn, and infiltrate up to three models.",
    ),
    Special.COMMONS: Landmark(
        "Commons",
        "dead-wood",
        'Open ground: buildings stand within 8" of a table edge, and there is no Street Fight.',
    ),
    Special.BARRACKS: Landmark(
        "Barracks",
        "medieval-barracks",
        "Whoever takes it first gets one roll for the Smithy of the exploration chart.",
    ),
    Special.PUMPHOUSE: Landmark(
        "Pumphouse",
        "water-mill",
        "On first taking it, a warband may brave the sewers: it gets lost, or finds a way across "
        "the city.",
    ),
    Special.TAVERN: Landmark(
        "Blinded Seer Tavern",
        "tavern-sign",
        "Whoever takes it first gets one roll for the Tavern of the exploration chart.",
    ),
    Special.MANSION: Landmark(
        "Merchant’s Mansion",
        "spooky-house",
        "Hold it for three turns running to break open its one strongroom.",
        value=2,
    ),
}

_PLAIN = Landmark("", "", "")


def made_special(place: Place, special: Special | None) -> Place:
    """The place under another special rule. What a group has written itself is kept."""
    old = LANDMARKS[place.special] if place.special else _PLAIN
    new = LANDMARKS[special] if special else _PLAIN
    untouched = {
        field: getattr(new, field)
        for field in ("name", "icon", "reminder", "value")
        if getattr(place, field) == getattr(old, field)
    }
    return place.but(special=special, **untouched)
