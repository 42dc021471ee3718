"""Bringing a warband into a campaign."""

from collections.abc import Collection, Sequence

from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Play
from app.engine.warbands.records import Warband

MOST_WARBANDS = 64

COLOURS = (
    *("#2F66A8", "#77409A", "#16796F", "#BC5F14", "#A8325E", "#5F7323"),
    *("#4F5A6B", "#8A6A12", "#1F7F9E", "#7A4A2B", "#4A48A8", "#8E2F2B"),
)
EMBLEMS = (
    *("raven", "poison-bottle", "stag-head", "crown", "rat", "wolf-head", "bat", "lion"),
    *("skull-crossed-bones", "eagle-emblem", "boar-tusks", "spider-alt", "snake-totem"),
    *("warhammer", "anvil", "fleur-de-lys", "moon", "sun", "comet-spark", "tower-flag"),
    *("anchor", "bleeding-eye", "battle-axe", "high-shot"),
)


def next_free(choices: Sequence[str], taken: Collection[str]) -> str:
    return next((c for c in choices if c not in taken), choices[len(taken) % len(choices)])


def found_warband(
    play: Play, name: str, *, player: str = "", colour: str = "", emblem: str = ""
) -> Warband:
    others = play.all(Warband)
    name = " ".join(name.split())
    if not name:
        raise Refusal("Give the warband a name.")
    if any(other.name.casefold() == name.casefold() for other in others):
        raise Refusal(f"There is already a warband called {name}. Choose another name.")
    if len(others) >= MOST_WARBANDS:
        raise Refusal(f"A campaign holds at most {MOST_WARBANDS} warbands.")
    play.report(Happened(text=f"{name} came to the city."))
    return play.put(
        Warband(
            id=play.new_id(),
            name=name,
            player=player.strip(),
            colour=colour or next_free(COLOURS, [other.colour for other in others]),
            emblem=emblem or next_free(EMBLEMS, [other.emblem for other in others]),
        )
    )
