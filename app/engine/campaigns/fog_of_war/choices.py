"""A player's private answers in the middle of a turn. The table learns only that one was given."""

from collections.abc import Sequence

from app.engine.campaigns.fog_of_war.defences import (
    answers_open,
    defend,
    rush,
)
from app.engine.campaigns.fog_of_war.meetings import attackers_of, form_waves, strongest_first
from app.engine.campaigns.fog_of_war.records import STAY, Matter, PendingChoice
from app.engine.campaigns.fog_of_war.resolution import carry_on
from app.engine.campaigns.names import name_of, names_of
from app.engine.errors import Refusal
from app.engine.events import Edited, Happened
from app.engine.play import Play


def _answer(play: Play, warband: str, *matters: Matter) -> PendingChoice:
    call = play.find(PendingChoice, warband)
    if call is None or call.matter not in matters:
        raise Refusal(f"{name_of(play, warband)} has no such choice to make now.")
    play.report(Edited(text=f"{name_of(play, warband)} made its choice."))
    play.delete(call)
    return call


def group_attackers(play: Play, warband: str, waves: Sequence[Sequence[str]]) -> None:
    """Say who is fought together, and in what order."""
    _answer(play, warband, Matter.GROUPING)
    form_waves(play, warband, waves)
    carry_on(play)


def answer_attack(play: Play, warband: str, place: str) -> None:
    """Defend a place, or rush to it. With `STAY`, let them all go."""
    matter = _answer(play, warband, Matter.DEFENCE, Matter.RUSH, Matter.NOTHING).matter
    if place != STAY:
        free = matter is Matter.DEFENCE
        threats = answers_open(play, warband, matter)
        threat = next((threat for threat in threats if threat.place == place), None)
        if threat is None or matter is Matter.NOTHING:
            reason = "The warband has no location under attack there that it can reach and afford."
            raise Refusal(reason, "The free defence" if free else "Rush to the Defense")
        (defend if free else rush)(play, warband, threat)
    carry_on(play)


def let_choices_lapse(play: Play) -> None:
    """Go on without those who have not answered. They defend nothing, and fight foes in turn."""
    calls = play.all(PendingChoice)
    if not calls:
        raise Refusal("The turn is waiting for nobody's choice.")
    late = names_of(play, (call.id for call in calls))
    play.report(Happened(text=f"The turn went on without an answer from {late}."))
    play.delete(*calls)
    for call in calls:
        if call.matter is Matter.GROUPING:
            foes = strongest_first(play, attackers_of(play, call.id))
            form_waves(play, call.id, [[each] for each in foes])
    carry_on(play)
