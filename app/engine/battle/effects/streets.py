"""The hazards of three streets."""

from app.engine.battle.effect import Effect


class Graveyard(Effect):
    id = "graveyard"


class Infested(Effect):
    id = "infested"


class DerelictHouses(Effect):
    id = "derelict-houses"


EFFECTS = (Graveyard(), Infested(), DerelictHouses())
