"""The samples by name."""

from collections.abc import Callable

from app.engine.samples.fog_of_war import fog
from app.engine.samples.runner import ActionRunner
from app.engine.samples.turf_war import graveyard_battle, turf_war

SAMPLES: dict[str, Callable[[ActionRunner], None]] = {
    "turf-war": turf_war,
    "battle": graveyard_battle,
    "fog": fog,
}
