"""Alliances on the map. Each is between two warbands: an ally's ally is not yours."""

from collections.abc import Iterator

from app.engine.campaigns.fog_of_war.ground import is_npc, pact_between, phase_of, playing_band
from app.engine.campaigns.fog_of_war.news import Deed, MapsShared, News, proclaim
from app.engine.campaigns.fog_of_war.records import Pact, Phase, Proposal
from app.engine.campaigns.fog_of_war.sorts import FOG_TABLE, GREEN, RED, sorts_of
from app.engine.campaigns.names import name_of, names_of
from app.engine.city.records import link
from app.engine.content.flags import Flag
from app.engine.errors import Refusal
from app.engine.events import Edited
from app.engine.lanes import warband_lane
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


def _pair(play: Play, one: str, other: str) -> tuple[str, str]:
    if one == other:
        raise Refusal("An alliance takes two different warbands.")
    _require_calm(play)
    allies = link(playing_band(play, one).id, playing_band(play, other).id)
    play.builds_on(*map(warband_lane, allies))
    return allies


def propose_alliance(
    play: Play, one: str, other: str, *, maps: bool, by: str | None = None
) -> None:
    """Each side must agree, but for a player who proposes it. It lapses when the warbands move."""
    allies = _pair(play, one, other)
    if maps and any(is_npc(play, each) for each in allies):
        raise Refusal("An NPC warband keeps its map to itself. Ally without sharing maps.", RULE)
    waiting = tuple(each for each in allies if each != (by or play.sender.warband))
    play.put(Proposal(id="+".join(allies), allies=allies, maps=maps, waiting=waiting))
    play.report(Edited(text=f"An alliance of {names_of(play, allies)} was proposed."))


def proposals_to(state: State, warband: str) -> tuple[Proposal, ...]:
    calm = phase_of(state) is not Phase.FIGHTS
    return tuple(each for each in state.all(Proposal) if calm and warband in each.waiting)


def seek_alliance(play: Play, warband: str, other: str, *, maps: bool) -> None:
    """Agree if just these terms are on offer, and otherwise propose them."""
    pact, offers = pact_between(play, warband, other), proposals_to(play, warband)
    if any(other in each.allies and each.maps == maps for each in offers):
        answer_proposal(play, warband, other, agreed=True)
    elif pact is None or pact.maps != maps:
        propose_alliance(play, warband, other, maps=maps, by=warband)


def answer_proposal(play: Play, warband: str, other: str, agreed: bool) -> None:
    """Either side may turn it down, whatever it has said before."""
    proposal = play.find(Proposal, "+".join(_pair(play, warband, other)))
    if proposal is None:
        raise Refusal("That alliance is no longer on offer.")
    waiting = tuple(each for each in proposal.waiting if each != warband)
    name, them = name_of(play, warband), name_of(play, other)
    if agreed and waiting:
        play.put(proposal.but(waiting=waiting))
        play.report(Edited(text=f"{name} agreed to an alliance with {them}."))
        return
    play.delete(proposal)
    if agreed:
        form_alliance(play, warband, other, maps=proposal.maps)
    else:
        play.report(Edited(text=f"{name} turned down an alliance with {them}."))


def form_alliance(play: Play, one: str, other: str, *, maps: bool) -> None:
    """Once both have agreed. It also changes whether two allies share their maps."""
    allies = _pair(play, one, other)
    sharing = "share their maps" if maps else "keep their maps to themselves"
    text = f"{names_of(play, allies)} are allies, and {sharing}."
    play.report((MapsShared if maps else News)(deed=Deed.ALLIED, text=text))
    reason = bar_to_alliance(play, one, other)
    play.require(not reason, reason, rule=RULE)
    play.put(Pact(id="+".join(allies), allies=allies, maps=maps, despite=reason))


def end_alliance(play: Play, one: str, other: str) -> None:
    pact = pact_between(play, one, other)
    if pact is None:
        raise Refusal(f"{names_of(play, (one, other))} are not allies.")
    _pair(play, one, other)
    play.delete(pact)
    proclaim(play, Deed.PARTED, f"{names_of(play, pact.allies)} ended their alliance.")


def review_alliances(play: Play) -> None:
    """End those that a new recruit has made impossible."""
    for pact in play.all(Pact):
        if (reason := bar_to_alliance(play, *pact.allies)) not in ("", pact.despite):
            play.delete(pact)
            proclaim(play, Deed.PARTED, f"{names_of(play, pact.allies)} fell out. {reason}")
