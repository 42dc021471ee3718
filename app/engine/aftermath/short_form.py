"""The result of a battle that was played without the tracker."""

from collections.abc import Iterable, Sequence
from itertools import chain, combinations

from app.engine.battle.alliances.levels import ALLIANCES, Level, alliance_column, worst
from app.engine.battle.beginning import check_sides
from app.engine.battle.ending import record_result
from app.engine.battle.handover import BattleResult, BattleSetup, ModelRef, SideResult, Takedown
from app.engine.battle.scenarios.awards import ask_awards
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State, Value
from app.engine.warbands.profiles import model_name
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import fit_to_fight, rating
from app.engine.wording import opposed


class BattleReport(Value, frozen=True, kw_only=True):
    """What the players remember."""

    setup: BattleSetup
    winners: tuple[str, ...] = ()
    routed: tuple[str, ...] = ()
    takedowns: tuple[Takedown, ...] = ()
    absent: tuple[ModelRef, ...] = ()
    """Fit models that took no part."""
    allies: tuple[tuple[str, ...], ...] = ()
    """The warbands that ended in an alliance. Those who won together are one without saying."""
    alliance: str = ""
    """Their level, where it is not the one that the table of alliances gives."""
    story: str = ""


def models_of(state: State, warband: str, absent: Sequence[ModelRef] = ()) -> list[ModelRef]:
    """Every model that can take the field."""
    away = {model.key for model in absent}
    return [
        ModelRef(warband=warband, warrior=w.id, number=member.number, name=model_name(w, member))
        for w in fit_to_fight(state, warband)
        for member in w.members
        if (w.id, member.number) not in away
    ]


def result_of(
    play: Play, report: BattleReport, *, awards: bool = True, played: bool = True
) -> BattleResult:
    """Without `awards`, the scenario's are not asked for. A draw that nobody played is a truce."""
    setup = report.setup
    check_sides(play, setup)
    if not {*report.routed, *chain(*report.allies)} <= set(setup.sides):
        raise Refusal("Only a warband that fought in this battle can rout from it or ally in it.")
    names = opposed([play.get(Warband, warband).name for warband in setup.sides])
    setup = setup.but(title=" ".join(setup.title.split()) or names)
    sides = [
        SideResult(
            warband=warband,
            rating=rating(play, warband),
            fielded=tuple(models_of(play, warband, (*setup.absent, *report.absent)) * played),
            routed=warband in report.routed,
        )
        for warband in setup.sides
    ]
    check_takedowns(report.takedowns, sides)
    sides = with_alliances(play, sides, (report.winners, *report.allies), report.alliance)
    result = BattleResult(
        id=play.new_id(),
        setup=setup,
        turn=play.turn,
        winners=report.winners,
        sides=tuple(sides),
        takedowns=report.takedowns,
        truce=not (played or report.winners),
        story=report.story.strip(),
        unplayed=not played,
    )

    def complete(result: BattleResult) -> BattleResult:
        if not awards:
            return result
        fought = (f"{side}:{play.get(Warband, side).battles}" for side in sorted(setup.sides))
        with play.rolling_for("awards", *fought, once=True):
            awarded = ask_awards(play, setup, sides, result.winners, result.takedowns)
        return result.but(sides=awarded)

    everyone = (warrior for side in setup.sides for warrior in play.where(Warrior, warband=side))
    return record_result(play, result, [each.id for each in everyone if each.misses], complete)


def with_alliances(
    state: State, sides: Sequence[SideResult], allies: Iterable[Sequence[str]], level: str = ""
) -> list[SideResult]:
    """Groups that share a member are one alliance, whose level is that of its worst pair."""
    if level and level not in list(Level):
        raise Refusal(f"There is no level of alliance called “{level}”.")
    groups: dict[str, frozenset[str]] = {}
    for members in allies:
        merged = frozenset(members).union(*(groups.get(each, ()) for each in members))
        groups |= dict.fromkeys(merged, merged)

    def allied(side: SideResult) -> SideResult:
        columns = [alliance_column(state, each) for each in groups.get(side.warband, ())]
        pairs = [ALLIANCES.read(state).level(*pair) for pair in combinations(columns, 2)]
        return side.but(alliance=level or worst(pairs).value) if pairs else side

    return [allied(side) for side in sides]


def check_takedowns(takedowns: Sequence[Takedown], sides: Sequence[SideResult]) -> None:
    present = {model.key for side in sides for model in side.fielded}
    victims = [blow.victim.key for blow in takedowns]
    if len(set(victims)) < len(victims):
        raise Refusal("A model can be taken out of action only once in a battle.")
    for model in (model for blow in takedowns for model in (blow.victim, blow.by) if model):
        if model.warrior and model.key not in present:
            raise Refusal(f"{model.name or 'That model'} took no part in this battle.")
