"""Alliances on the map. Each is between two warbands: an ally's ally is not yours."""

from collections.abc import Iterator

from app.engine.campaigns.fog_of_war.ground import pact_between, phase_of, playing_band
from app.engine.campaigns.fog_of_war.news import Deed, proclaim
from app.engine.campaigns.fog_of_war.records import Pact, Phase
from app.engine.campaigns.fog_of_war.sorts import FOG_TABLE, GREEN, RED, sorts_of
from app.engine.campaigns.names import name_of, names_of
from app.engine.city.records import link
from app.engine.content.flags import Flag
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.profiles import flags_of, is_wizard
from app.engine.warbands.records import Warrior

RULE = "Alliances"


def _company(state: State, warband: str) -> Iterator[tuple[str, str]]:
    """What a ban may object to on the roster, hirelings included, each with the warrior's name."""
    for warrior in state.where(Warrior, warband=warband):
        if warrior.race == "elf":
            yield "has-elves", warrior.name
        if warrior.race == "dwarf":
            yield "has-dwarfs", warrior.name
        if Flag.UNLIVING in flags_of(state, warrior):
            yield "has-undead", warrior.name
        if is_wizard(state, warrior):
            yield "has-caster", warrior.name


def bar_to_alliance(state: State, one: str, other: str) -> str:
    """Why two warbands will not ally, or ""."""
    for proud, scorned in ((one, other), (other, one)):
        ours, theirs = sorts_of(state, proud), sorts_of(state, scorned)
        if GREEN in ours and RED in theirs:
            green, red = name_of(state, proud), name_of(state, scorned)
            return f"{green} is Green and {red} is Red, and the two never ally."
        for ban in FOG_TABLE.read(state).ban:
            if ours.isdisjoint(ban.sorts):
                continue
            if "anyone" in ban.against or not theirs.isdisjoint(ban.against):
                return ban.text
            for what, warrior in _company(state, scorned):
                if what in ban.against:
                    return f"{ban.text} {name_of(state, scorned)} has {warrior}."
    return ""


def _require_calm(state: State) -> None:
    if phase_of(state) is Phase.FIGHTS:
        raise Refusal("Alliances stand as they are until the turn's fights are over.", RULE)


def form_alliance(play: Play, one: str, other: str, *, maps: bool) -> None:
    """Also changes whether two allies share their maps."""
    if one == other:
        raise Refusal("An alliance takes two different warbands.")
    _require_calm(play)
    allies = link(playing_band(play, one).id, playing_band(play, other).id)
    sharing = "share their maps" if maps else "keep their maps to themselves"
    proclaim(play, Deed.ALLIED, f"{names_of(play, allies)} are allies, and {sharing}.")
    reason = bar_to_alliance(play, one, other)
    play.require(not reason, reason, rule=RULE)
    play.put(Pact(id="+".join(allies), allies=allies, maps=maps, despite=reason))


def end_alliance(play: Play, one: str, other: str) -> None:
    pact = pact_between(play, one, other)
    if pact is None:
        raise Refusal(f"{names_of(play, (one, other))} are not allies.")
    _require_calm(play)
    play.delete(pact)
    proclaim(play, Deed.PARTED, f"{names_of(play, pact.allies)} ended their alliance.")


def review_alliances(play: Play) -> None:
    """End those that a new recruit has made impossible."""
    for pact in play.all(Pact):
        if (reason := bar_to_alliance(play, *pact.allies)) not in ("", pact.despite):
            play.delete(pact)
            proclaim(play, Deed.PARTED, f"{names_of(play, pact.allies)} fell out. {reason}")
