"""Making and ending alliances. Each player consents from his own seat."""

from collections.abc import Iterator

from app.engine.campaigns.fog_of_war import alliances
from app.engine.campaigns.fog_of_war.ground import bands_playing, is_npc, is_playing, phase_of
from app.engine.campaigns.fog_of_war.records import Pact, Phase, Proposal
from app.engine.campaigns.names import name_of, names_of
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.campaign.fog_of_war.turn import to_proposal
from app.engine.service.campaign.seating import own_lane, own_warband, present
from app.engine.service.commands import command
from app.engine.service.forms import Ask, Form, form
from app.engine.service.offers import Address, Menu, Offer, Page, badge_of
from app.engine.service.pages import Look, page
from app.engine.state import State
from app.engine.warbands.records import Warband


def offer_alliance(play: Play, warband: str, other: str, maps: bool = True) -> Address[Page]:
    alliances.propose_alliance(play, warband, other, maps=maps)
    return pacts_page()


def accept_alliance(play: Play, warband: str, other: str) -> None:
    """An alliance is public, and so is an override of the rules against it."""
    play.in_secret_for = ""
    alliances.answer_proposal(play, warband, other, agreed=True)


def decline_alliance(play: Play, warband: str, other: str) -> None:
    alliances.answer_proposal(play, warband, other, agreed=False)


def break_alliance(play: Play, warband: str, other: str) -> None:
    alliances.end_alliance(play, warband, other)


def _has_a_player(state: State, warband: str) -> bool:
    return not is_npc(state, warband)


OFFER_ALLIANCE = command(offer_alliance, about=Warband, far_reaching=True)
ACCEPT_ALLIANCE = command(accept_alliance, about=Warband, private=_has_a_player, far_reaching=True)
DECLINE_ALLIANCE = command(decline_alliance, about=Warband, far_reaching=True)
BREAK_ALLIANCE = command(break_alliance, about=Warband, far_reaching=True)


def _as_a_party(look: Look, allies: tuple[str, str]) -> tuple[str, str]:
    """The seat's own warband first."""
    return (allies[1], allies[0]) if own_warband(look) == allies[1] else allies


def _terms(maps: bool) -> str:
    return "sharing their maps" if maps else "keeping their maps apart"


def _proposal(look: Look, proposal: Proposal) -> Iterator[Offer | None]:
    state, names = look.state, names_of(look.state, proposal.allies)
    bar = alliances.bar_to_alliance(state, *proposal.allies)
    detail = bar or f"{names}, {_terms(proposal.maps)}"
    for warband in proposal.waiting:
        (other,) = (each for each in proposal.allies if each != warband)
        accept, name = ACCEPT_ALLIANCE(warband, other), name_of(state, warband)
        if look.may(accept):
            label = (
                f"Ally with {name_of(state, other)}" if own_warband(look) else f"Agree for {name}"
            )
            yield Offer(label, accept, detail, "shaking-hands")
        elif not own_warband(look) and (cover := to_proposal(look, warband)):
            yield Offer(f"{name} must answer", cover.to, detail, "shaking-hands")
    waiting = f"It waits for {names_of(state, proposal.waiting)}."
    decline = DECLINE_ALLIANCE(*_as_a_party(look, proposal.allies))
    yield Offer(f"Turn down the alliance of {names}", decline, waiting, "barricade")


@page(anyone=True)
def pacts_page(look: Look) -> Menu:
    state, own = look.state, own_warband(look)
    note = (
        "Allies who meet make a truce, and neither takes the other's locations. "
        "A Green warband never allies with a Red one."
    )
    pacts = [f"{names_of(state, p.allies)} are allies, {_terms(p.maps)}." for p in state.all(Pact)]
    offers = [offer for each in state.all(Proposal) for offer in _proposal(look, each)]
    if len(bands_playing(state)) < 2:
        pacts.append("Alliances can be made once two warbands are in the city.")
    elif phase_of(state) is Phase.FIGHTS:
        pacts.append("Alliances stand as they are until the turn's fights are over.")
        offers = []
    else:
        if look.is_organiser or is_playing(state, own):
            detail = "Both sides must agree before the warbands next move."
            offers.append(Offer("Propose an alliance", ally_page(own), detail, "shaking-hands"))
        for pact in state.all(Pact):
            label = f"End the alliance of {names_of(state, pact.allies)}"
            end = BREAK_ALLIANCE(*_as_a_party(look, pact.allies))
            offers.append(Offer(label, end, icon="breaking-chain", danger=True))
    note = "\n".join((note, *pacts))
    return Menu(
        title="Alliances", note=note, offers=look.offers(present(offers)), lane=own_lane(look)
    )


@page(anyone=True)
def ally_page(look: Look, warband: str = "") -> Menu:
    """Whom to ally with, or with no warband, who makes the offer."""
    state, offers = look.state, []
    for other in (band.id for band in bands_playing(state) if band.id != warband):
        badge = badge_of(state, other)
        bar = alliances.bar_to_alliance(state, warband, other) if warband else ""
        target = alliance_form(warband, other) if warband else ally_page(other)
        offers.append(Offer(badge.name, target, bar or badge.kind, badge.emblem, badge.colour))
    title = f"An ally for {name_of(state, warband)}" if warband else "Who makes the offer?"
    return Menu(title=title, offers=look.offers(offers))


@page(about=Warband)
def alliance_form(look: Look, warband: str, other: str) -> Form:
    state, pair = look.state, (warband, other)
    if warband == other:
        raise Refusal("An alliance takes two different warbands.")
    title, bar = f"{names_of(state, pair)}", alliances.bar_to_alliance(state, warband, other)
    note = f"{bar} It would take an override." if bar else "Each side answers from its own seat."
    if any(is_npc(state, each) for each in pair):
        note += " The organiser answers for an NPC, which keeps its map to itself."
        return form(OFFER_ALLIANCE(*pair, False), title, (), submit="Propose it", note=note)
    maps = Ask("maps", "They share their maps, and may pass through each other's ground")
    return form(OFFER_ALLIANCE(*pair), title, [maps], submit="Propose it", note=note)
