"""Every way to settle a fight. Each makes a result, which the mode then takes in."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from app.engine.aftermath.short_form import BattleReport, models_of, result_of
from app.engine.battle.ending import abandon_battle, conclude
from app.engine.battle.handover import BattleResult, ModelRef, Takedown
from app.engine.battle.records import Battle, battle_for
from app.engine.battle.scenarios.choosing import roll_off
from app.engine.campaigns.fights.records import Fight, Settled, put_fight
from app.engine.campaigns.fights.rules import battle_setup, rules_of, side_options
from app.engine.campaigns.fights.starting import fight_for, require_fit_sides, waiting_fight
from app.engine.campaigns.fights.tables import keep_the_plan
from app.engine.campaigns.names import name_of, names_of
from app.engine.content.lists import Rank
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import ORGANISER_VIEW
from app.engine.play import Play
from app.engine.warbands.records import Warband, Warrior
from app.engine.wording import listed

OUT_OF_ACTION_ON = 1
_UNPLAYED = (Settled.AWARDED, Settled.ROLLED_OFF, Settled.TRUCE)


def end_battle(
    play: Play,
    battle: str,
    winners: tuple[str, ...],
    *,
    truce: bool = False,
    credits: Mapping[str, str] | None = None,
) -> BattleResult:
    """No winners is a draw. `credits` names, for models that are out, who felled them."""
    fight = fight_for(play, play.get(Battle, battle).setup)
    if truce:
        _require_truces(play, fight)
    require_agreement(play, fight, _claim(play, winners, truce=truce), winners)
    result = conclude(play, battle, winners, truce=truce, credits=credits)
    return _finish(play, fight, Settled.TRACKED, result)


def report_battle(play: Play, report: BattleReport) -> BattleResult:
    """The short form. With no fight in its set-up, it is a friendly or a league game."""
    fight = _cleared(play, fight_for(play, report.setup), Settled.REPORTED)
    if set(report.setup.sides) != set(fight.sides):
        raise Refusal("A fight is played by its own warbands.")
    _require_agreed_report(play, fight, report)
    return _finish(play, fight, Settled.REPORTED, result_of(play, report))


def name_winners(
    play: Play, fight_id: str, winners: Sequence[str], routed: Sequence[str] = ()
) -> BattleResult:
    """A battle in which nobody went down. No winner is a draw, and several share the win."""
    fight = _cleared(play, waiting_fight(play, fight_id), Settled.BY_HAND)
    report = _report(play, fight, winners).but(routed=tuple(routed))
    _require_agreed_report(play, fight, report)
    return _finish(play, fight, Settled.BY_HAND, result_of(play, report, awards=False))


def enter_result(play: Play, fight_id: str, winners: Sequence[str]) -> BattleResult:
    """Name the winners, and be asked who routed, who ended allied and who went down."""
    fight = _cleared(play, waiting_fight(play, fight_id), Settled.BY_HAND)
    report = _report(play, fight, winners)
    rest = side_options(play, (side for side in fight.sides if side not in winners))
    if len(fight.sides) > 2 and not winners:
        report = report.but(routed=play.pick("Did anyone rout before the draw?", rest))
    fielded = {side: models_of(play, side, report.setup.absent) for side in fight.sides}
    if any(fielded.values()):
        if len(fight.sides) > 2 and len(rest) > 1:
            report = report.but(allies=(play.pick("Did any of these end as allies?", rest),))
        if not play.confirm("Did anyone go out of action?", "Nobody did", "Yes, name them"):
            report = report.but(takedowns=tuple(_ask_who_fell(play, fielded)))
    _require_agreed_report(play, fight, report)
    return _finish(play, fight, Settled.BY_HAND, result_of(play, report, awards=False))


def _ask_who_fell(play: Play, fielded: Mapping[str, list[ModelRef]]) -> Iterator[Takedown]:
    models = {f"{m.warrior}/{m.number}": m for side in fielded.values() for m in side}
    for side in fielded:
        own = [Option(key, m.name) for key, m in models.items() if m.warband == side]
        for key in play.pick(f"Who of {name_of(play, side)} went out of action?", own):
            yield Takedown(victim=models[key], by=ask_killer(play, models[key], models.values()))


def ask_killer(play: Play, victim: ModelRef, fielded: Iterable[ModelRef]) -> ModelRef | None:
    """Only heroes are offered, since only they earn anything by it."""
    heroes = {w.id for w in play.where(Warrior, rank=Rank.HERO) if w.warband != victim.warband}
    foes = {f"{m.warrior}/{m.number}": m for m in fielded if m.warrior in heroes}
    options = [Option("-", "No hero"), *(Option(id_, m.name) for id_, m in foes.items())]
    return foes.get(play.choose(f"Who felled {victim.name}?", options))


def settle_by_dice(play: Play, fight_id: str) -> BattleResult:
    """As between NPCs, for a fight that nobody has time to play."""
    fight = _cleared(play, waiting_fight(play, fight_id), Settled.BY_DICE)
    require_agreement(play, fight, "the dice settle the fight")
    return _finish(play, fight, Settled.BY_DICE, result_by_dice(play, fight))


def result_by_dice(play: Play, fight: Fight) -> BattleResult:
    """The highest D6 wins. Then each model of each side is out of action on a 1."""
    report, fallen = _report(play, fight, [_roll_off(play, fight, "The battle")]), []
    for side in fight.sides:
        if models := models_of(play, side, report.setup.absent):
            purpose = f"A die for each model of {name_of(play, side)}"
            with play.rolling_for("casualties", fight.id, once=True):
                faces = play.roll(f"{len(models)}D6", purpose, by=side).faces
            rolled = zip(models, faces, strict=True)
            fallen += [Takedown(victim=model) for model, face in rolled if face == OUT_OF_ACTION_ON]
    return result_of(play, report.but(takedowns=tuple(fallen)), awards=False)


def declare_truce(play: Play, fight_id: str) -> BattleResult:
    """Everyone agrees not to fight."""
    fight = _cleared(play, waiting_fight(play, fight_id), Settled.TRUCE)
    _require_truces(play, fight)
    require_agreement(play, fight, _claim(play, (), truce=True))
    return _finish(play, fight, Settled.TRUCE, unplayed_result(play, fight))


def award_fight(play: Play, fight_id: str, winner: str) -> BattleResult:
    """Give an unplayed fight to one side."""
    fight = _cleared(play, waiting_fight(play, fight_id), Settled.AWARDED)
    require_agreement(play, fight, f"{name_of(play, winner)} won without playing", [winner])
    return _finish(play, fight, Settled.AWARDED, unplayed_result(play, fight, [winner]))


def roll_off_fight(play: Play, fight_id: str) -> BattleResult:
    """Give an unplayed fight to the highest D6."""
    fight = _cleared(play, waiting_fight(play, fight_id), Settled.ROLLED_OFF)
    require_agreement(play, fight, "a roll-off settles the fight")
    winner = _roll_off(play, fight, "Roll-off for the fight")
    return _finish(play, fight, Settled.ROLLED_OFF, unplayed_result(play, fight, [winner]))


def unplayed_result(play: Play, fight: Fight, winners: Sequence[str] = ()) -> BattleResult:
    """Nobody took the field. With no winner it is a truce."""
    return result_of(play, _report(play, fight, winners), awards=False, played=False)


def take_result(play: Play, fight: Fight, how: Settled, result: BattleResult) -> BattleResult:
    """Close the fight, and let its mode draw the consequences."""
    result = play.put(result.but(setup=result.setup.but(fight=fight.id), friendly=fight.friendly))
    fight = put_fight(play, fight.but(settled=how, result=result.id, carried=False))
    rules_of(play, fight).settled(play, fight, result)
    return result


def _finish(play: Play, fight: Fight, how: Settled, result: BattleResult) -> BattleResult:
    keep_the_plan(play)
    result = take_result(play, fight, how, result)
    rules_of(play, fight).move_on(play)
    return result


def _roll_off(play: Play, fight: Fight, purpose: str) -> str:
    with play.rolling_for("winner", fight.id, once=True):
        return roll_off(play, fight.sides, purpose)


def _report(play: Play, fight: Fight, winners: Sequence[str]) -> BattleReport:
    setup = battle_setup(play, fight).but(effects=())
    return BattleReport(setup=setup, winners=tuple(dict.fromkeys(winners)))


def _cleared(play: Play, fight: Fight, how: Settled) -> Fight:
    """Before a fight is decided off the tracker. Only the organiser calls off a battle for that."""
    if battle := battle_for(play, fight.id):
        reason = "Its battle is under way. End it on the battle screen, or it will be called off."
        play.require(False, reason, rule="One result a fight")
        abandon_battle(play, battle.id)
    if how not in _UNPLAYED:
        require_fit_sides(play, fight)
    return fight


def _require_truces(play: Play, fight: Fight) -> None:
    if reason := rules_of(play, fight).reason_against_truce(play):
        raise Refusal(reason, "Truces")


def _claim(play: Play, winners: Sequence[str], *, truce: bool = False) -> str:
    if list(winners) == [play.sender.warband]:
        return "they won"
    if winners:
        return f"{names_of(play, winners)} won"
    return "the fight ends in a truce" if truce else "the fight is a draw"


def _require_agreed_report(play: Play, fight: Fight, report: BattleReport) -> None:
    claim = _claim(play, report.winners)
    if fallen := [blow.victim.name for blow in report.takedowns]:
        claim += f", and that {listed(fallen)} went out of action"
    require_agreement(play, fight, claim, report.winners)


def require_agreement(play: Play, fight: Fight, claim: str, winners: Sequence[str] = ()) -> None:
    """One player's word needs another side's, a loser's if there is one, or the organiser's."""
    if not (sender := play.sender.warband):
        return
    if sender not in fight.sides:
        raise Refusal("Only those who fought can give a fight's result.")
    others = [s for s in fight.sides if s != sender and not play.get(Warband, s).npc]
    witness = min(others, key=lambda side: side in winners, default=ORGANISER_VIEW)
    prompt = f"{play.sender.name} say that {claim}. Is that right?"
    with play.rolling_for("agreement"):
        if not play.confirm(prompt, "That is right", "That is not right", by=witness):
            raise Refusal("The result was not agreed, and nothing has changed.", "Results")
