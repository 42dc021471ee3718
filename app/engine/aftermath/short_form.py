"""The result of a battle that was played without the tracker."""

from collections.abc import Sequence

from app.engine.battle.events import BattleEnded
from app.engine.battle.handover import BattleResult, BattleSetup, ModelRef, SideResult, Takedown
from app.engine.battle.records import battle_for
from app.engine.battle.scenarios.awards import ask_awards
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State, Value
from app.engine.warbands.profiles import model_name
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import fit_to_fight, rating
from app.engine.wording import listed


class BattleReport(Value, frozen=True, kw_only=True):
    """What the players remember."""

    setup: BattleSetup
    winners: tuple[str, ...] = ()
    routed: tuple[str, ...] = ()
    takedowns: tuple[Takedown, ...] = ()
    absent: tuple[ModelRef, ...] = ()
    """Fit models that took no part."""
    alliance: str = ""
    """The level of the alliance among several winners."""
    story: str = ""


def models_of(state: State, warband: str, absent: Sequence[ModelRef] = ()) -> list[ModelRef]:
    """Every model that can take the field."""
    away = {(model.warrior, model.number) for model in absent}
    return [
        ModelRef(warband=warband, warrior=w.id, number=member.number, name=model_name(w, member))
        for w in fit_to_fight(state, warband)
        for member in w.members
        if (w.id, member.number) not in away
    ]


def result_of(play: Play, report: BattleReport) -> BattleResult:
    """Check a report, ask for its scenario's awards, and count the game for those missing it."""
    setup = report.setup
    if len(set(setup.sides)) < max(2, len(setup.sides)):
        raise Refusal("A battle needs at least two different warbands.")
    if not {*report.winners, *report.routed} <= set(setup.sides):
        raise Refusal("Only a warband that fought in this battle can win it or rout from it.")
    if setup.fight and battle_for(play, setup.fight):
        raise Refusal("This fight is being played in the tracker. End it there, or call it off.")
    names = {warband: play.get(Warband, warband).name for warband in setup.sides}
    setup = setup.but(title=" ".join(setup.title.split()) or listed(list(names.values())))
    sides = [_side(play, report, warband) for warband in setup.sides]
    _check_takedowns(report.takedowns, sides)
    id_ = play.new_id()
    with play.scope(battle=id_):
        won = listed([names[warband] for warband in report.winners])
        ending = f"was won by {won}" if won else "ended in a draw"
        play.report(BattleEnded(text=f"“{setup.title}” {ending}."))
        for warband in set(report.winners) & set(report.routed):
            play.require(False, f"{names[warband]} routed, and so cannot win.", rule="Rout")
        awarded = ask_awards(play, setup, sides, report.winners, report.takedowns)
    for warband in setup.sides:
        missing = [warrior for warrior in play.where(Warrior, warband=warband) if warrior.misses]
        play.put_all(warrior.but(misses=warrior.misses - 1) for warrior in missing)
    return play.put(
        BattleResult(
            id=id_,
            setup=setup,
            turn=play.turn,
            winners=report.winners,
            sides=awarded,
            takedowns=report.takedowns,
            story=report.story.strip(),
        )
    )


def _side(state: State, report: BattleReport, warband: str) -> SideResult:
    side = SideResult(
        warband=warband,
        rating=rating(state, warband),
        fielded=tuple(models_of(state, warband, (*report.setup.absent, *report.absent))),
        routed=warband in report.routed,
    )
    allied = warband in report.winners and len(report.winners) > 1
    return side.but(alliance=report.alliance) if allied else side


def _check_takedowns(takedowns: Sequence[Takedown], sides: Sequence[SideResult]) -> None:
    present = {(model.warrior, model.number) for side in sides for model in side.fielded}
    victims = [(blow.victim.warrior, blow.victim.number) for blow in takedowns]
    if len(set(victims)) < len(victims):
        raise Refusal("A model can be taken out of action only once in a battle.")
    for model in (model for blow in takedowns for model in (blow.victim, blow.by) if model):
        if model.warrior and (model.warrior, model.number) not in present:
            raise Refusal(f"{model.name or 'That model'} took no part in this battle.")
