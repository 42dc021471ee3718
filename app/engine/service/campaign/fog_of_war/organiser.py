"""The organiser's business in the fog, and the NPCs."""

from collections.abc import Iterator

from app.engine.campaigns.fog_of_war.beginning import add_npcs, set_up
from app.engine.campaigns.fog_of_war.choices import let_choices_lapse
from app.engine.campaigns.fog_of_war.departures import bar_to_retiring, retire_warband
from app.engine.campaigns.fog_of_war.ground import bands_playing, phase_of
from app.engine.campaigns.fog_of_war.npcs.muster import miniatures_of, npc_lists, usual_npc_count
from app.engine.campaigns.fog_of_war.orders import awaited
from app.engine.campaigns.fog_of_war.records import PendingChoice, Phase
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.campaigns.names import name_of, names_of
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.service.campaign.corrections import correction_page
from app.engine.service.campaign.fog_of_war.turn import CARRY_OUT_ORDERS, END_TURN
from app.engine.service.campaign.set_up import ADD_WARBAND, chosen_map
from app.engine.service.commands import command
from app.engine.service.forms import Ask, Form, form
from app.engine.service.offers import Offer
from app.engine.service.pages import Look, page
from app.engine.warbands.founding import MOST_WARBANDS
from app.engine.warbands.records import Warband


def let_the_fog_fall(play: Play, number: int, lists: tuple[str, ...], varied: bool = True) -> None:
    play.put(play.one(FogRules).but(varied_routes=varied))
    set_up(play, chosen_map(play), lists, number)


def muster_more_npcs(play: Play, number: int, lists: tuple[str, ...]) -> None:
    add_npcs(play, lists, number)


def retire_a_warband(play: Play) -> None:
    options = [
        Option(band.id, name_of(play, band.id), bar_to_retiring(play, band.id) and "Too soon")
        for band in bands_playing(play)
    ]
    retire_warband(play, play.choose("Which warband retires?", options))


LET_THE_FOG_FALL = command(let_the_fog_fall)
MUSTER_MORE_NPCS = command(muster_more_npcs)
RETIRE_A_WARBAND = command(retire_a_warband)
LET_CHOICES_LAPSE = command(let_choices_lapse)


@page()
def npcs_form(look: Look) -> Form:
    """At set-up it begins the campaign. Later it adds to it."""
    state, beginning = look.state, phase_of(look.state) is Phase.SET_UP
    usual = usual_npc_count(len(state.where(Warband, npc=False))) if beginning else 1
    lists = [Option(*each) for each in npc_lists(state).items()]
    asks = [
        Ask("number", "How many", usual, most=MOST_WARBANDS),
        Ask("lists", "The club has miniatures for", miniatures_of(state), lists),
    ]
    note = (
        "Wyrdtable runs them, and writes their rosters. The rules ask for one for each player, "
        "and eight warbands in all at the least."
    )
    if not beginning:
        return form(MUSTER_MORE_NPCS.begun(), "NPC warbands", asks, submit="Add them", note=note)
    why = "Some of the map's routes go and others appear, so that nobody knows the city."
    varied = Ask(
        "varied", "Vary the routes in secret", state.one(FogRules).varied_routes, None, why
    )
    call, submit = LET_THE_FOG_FALL.begun(), "Let the fog fall"
    return form(call, "NPC warbands", [varied, *asks], submit=submit, note=note)


def business(look: Look) -> Iterator[Offer]:
    state, phase = look.state, phase_of(look.state)
    if phase in (Phase.SET_UP, Phase.OVER):
        return
    detail = "It comes in by a settlement with the next orders."
    yield Offer("Add a player's warband", ADD_WARBAND.to, detail, "flying-flag")
    detail = "From the lists that the club has miniatures for."
    yield Offer("Add NPC warbands", npcs_form(), detail, "boot-prints")
    if bands_playing(state):
        detail = "After five battles, or with half its founders dead."
        yield Offer("Retire a warband", RETIRE_A_WARBAND(), detail, "hourglass")
    detail = "Points or gold, unseen. A holder, a Primary or a route lifts the fog."
    yield Offer("Put something right", correction_page(), detail, "gavel")
    if phase is Phase.ORDERS and (late := awaited(state)):
        detail = f"Without waiting for {names_of(state, late)}."
        yield Offer("Carry out the orders now", CARRY_OUT_ORDERS(), detail, "crossed-swords")
    if calls := state.all(PendingChoice):
        detail = f"{names_of(state, (call.id for call in calls))} will defend nothing."
        yield Offer("Go on without the answers", LET_CHOICES_LAPSE(), detail, "crossed-swords")
    if phase is Phase.TRADING:
        detail = "Without waiting for anyone's report or trade."
        yield Offer("End the turn now", END_TURN(), detail, "crossed-swords")
