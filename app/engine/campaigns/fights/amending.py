"""Putting a result right after other tables have played on."""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine.aftermath.amending import amend_aftermath
from app.engine.aftermath.short_form import check_takedowns, with_alliances
from app.engine.battle.ending import build_on
from app.engine.battle.handover import BattleResult, Takedown
from app.engine.campaigns.corrections import report_correction
from app.engine.campaigns.fights.rules import fight_rules
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.names import names_of
from app.engine.campaigns.records import TurnEnd
from app.engine.errors import Refusal
from app.engine.events import Corrected
from app.engine.play import Play
from app.engine.state import State, Value


class Amendment(Value, frozen=True, kw_only=True):
    """What is to change. Whatever it leaves out stays as it is."""

    winners: tuple[str, ...] | None = None
    """() is a draw."""
    fell: tuple[Takedown, ...] = ()
    """New casualties, and old ones with another killer."""
    stood: tuple[Takedown, ...] = ()
    """Casualties that were entered by mistake."""


class Amended(NamedTuple):
    result: BattleResult
    stands: tuple[str, ...]
    """A sentence for each thing that could not be taken back."""


def amend_result(play: Play, battle: str, amendment: Amendment, reason: str) -> Amended:
    """Experience is put right at once. New injuries and advances wait for their players."""
    before = play.get(BattleResult, battle)
    after = _changed(play, before, amendment)
    changes = "; ".join(_in_words(play, before, after))
    if not changes:
        raise Refusal("That is the result as it stands. Change the winner or a casualty.")
    build_on(play, battle, before.setup.sides)
    public = any(known.id == battle for known in mode_of(play).battles_known(play, None))
    with play.scope(audience=None if public else before.setup.sides):
        with play.scope(battle=battle):
            reason = report_correction(play, f"in “{before.setup.title}”, {changes}", reason)
        stands = amend_aftermath(play, before, after.but(amended=True), reason)
        after = play.get(BattleResult, battle)
        stands += fight_rules(play, friendly=before.friendly).amended(play, before, after)
        if after.winners != before.winners and play.where(TurnEnd, turn=before.turn):
            when = f"{mode_of(play).turn.lower()} {before.turn}"
            stands.append(f"The standings that were recorded as {when} ended stay as they were.")
        if stands:
            text = f"Not taken back: {' '.join(stands)}"
            play.report(Corrected(text=text, reason=reason, battle=battle))
    return Amended(after, tuple(stands))


def _changed(state: State, result: BattleResult, amendment: Amendment) -> BattleResult:
    if result.unplayed and amendment.fell:
        raise Refusal("This fight was never played, so nobody went out of action in it.")
    check_takedowns(amendment.fell, result.sides)
    blows = {blow.victim.key: blow for blow in result.takedowns if blow.victim.warrior}
    for blow in amendment.stood:
        if blows.pop(blow.victim.key, None) is None:
            raise Refusal(f"{blow.victim.name or 'That model'} is no casualty of this battle.")
    for blow in amendment.fell:
        if not blow.victim.warrior:
            raise Refusal("Only a model of a warband can be added as a casualty.")
        blows[blow.victim.key] = blows.get(blow.victim.key, blow).but(by=blow.by)
    creatures = (blow for blow in result.takedowns if not blow.victim.warrior)
    result = result.but(takedowns=(*blows.values(), *creatures))
    if amendment.winners is None or set(amendment.winners) == set(result.winners):
        return result
    winners = tuple(dict.fromkeys(amendment.winners))
    if not set(winners) <= set(result.setup.sides):
        raise Refusal("Only a warband that fought in this battle can win it.")
    sides = [side.but(routed=side.routed and side.warband not in winners) for side in result.sides]
    if not result.unplayed and not all(result.side(each).alliance for each in winners):
        sides = with_alliances(state, sides, [winners])
    return result.but(winners=winners, sides=tuple(sides), truce=False)


def _in_words(state: State, before: BattleResult, after: BattleResult) -> Iterator[str]:
    if after.winners != before.winners:
        yield f"{names_of(state, after.winners)} won" if after.winners else "nobody won"
    was, now = before.casualties, after.casualties
    for key, blow in now.items():
        name, by = blow.victim.name, blow.by
        if key not in was:
            yield f"{name} was felled by {by.name}" if by else f"{name} went out of action"
        elif (by and by.key) != ((old := was[key].by) and old.key):
            yield f"it was {by.name if by else 'nobody known'} who felled {name}"
    yield from (f"{was[key].victim.name} stayed on the field" for key in was if key not in now)
