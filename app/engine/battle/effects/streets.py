"""The hazards of three streets."""

from app.engine.battle.effect import Effect


class Infested(Effect):
    id = "infested"


class DerelictHouses(Effect):
    id = "derelict-houses"


EFFECTS = (Infested(), DerelictHouses())
