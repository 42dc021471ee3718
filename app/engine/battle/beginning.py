"""Starting a battle."""

from app.engine.battle.deck import Deck
from app.engine.battle.effect import effect_named, effects_in
from app.engine.battle.ending import build_on
from app.engine.battle.events import BattleBegan
from app.engine.battle.handover import ROLLED, BattleSetup
from app.engine.battle.muster import field_warband
from app.engine.battle.numbering import keep_table_numbers
from app.engine.battle.rearranging import choose_scenario, choose_twist
from app.engine.battle.records import Battle, Progress, Side, battle_for, fighters_of, side_id
from app.engine.battle.rules import BattleRules
from app.engine.battle.twists import twist_named
from app.engine.content.packs import MOST_CARDS
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import rating
from app.engine.wording import listed, opposed


def check_sides(state: State, setup: BattleSetup) -> None:
    for warband in setup.sides:
        state.get(Warband, warband)
    if len(set(setup.sides)) < max(2, len(setup.sides)):
        raise Refusal("A battle needs at least two different warbands.")
    if setup.defender and setup.defender not in setup.sides:
        raise Refusal("The defender must be one of the warbands in the battle.")


def check_table(state: State, setup: BattleSetup) -> None:
    for effect_id in setup.effects:
        effect_named(effect_id)
    if setup.twist not in ("", ROLLED):
        twist_named(state, setup.twist)


def start_battle(play: Play, setup: BattleSetup) -> str:
    """Muster the sides and set the table up. A warband with no warriors can add them later."""
    check_sides(play, setup)
    if setup.fight and battle_for(play, setup.fight):
        raise Refusal("This fight is already being played. Open it on the battle screen.")
    check_table(play, setup)
    warbands = [play.get(Warband, id_) for id_ in setup.sides]
    names = [warband.name for warband in warbands]
    setup = setup.but(title=" ".join(setup.title.split()) or opposed(names))
    id_ = play.new_id()
    build_on(play, id_, setup.sides)
    battle = Battle(
        id=id_,
        setup=setup.but(scenario="") if setup.scenario == ROLLED else setup,
        rules=setup.rules or play.one(BattleRules),
        effects=setup.effects,
        order=setup.sides,
    )
    play.put_all([battle, Progress(id=id_), Deck(id=id_)])
    keep_table_numbers(play)
    with play.scope(battle=id_):
        where = f" at {setup.place}" if setup.place else ""
        play.report(BattleBegan(text=f"{listed(names)} met in battle{where}."))
        for warband in warbands:
            play.put(_side(play, id_, warband))
            field_warband(play, battle, warband.id)
        if len(fighters_of(play, id_)) > MOST_CARDS:
            raise Refusal(f"A battle holds at most {MOST_CARDS:,} models.")
        for effect, now in effects_in(play, id_):
            effect.set_up(play, now)
        if setup.scenario == ROLLED:
            choose_scenario(play, id_, ROLLED)
        if setup.twist:
            choose_twist(play, id_, setup.twist)
    return id_


def _side(play: Play, battle: str, warband: Warband) -> Side:
    return Side(
        id=side_id(battle, warband.id),
        battle=battle,
        warband=warband.id,
        name=warband.name,
        colour=warband.colour,
        emblem=warband.emblem,
        rating=rating(play, warband.id),
    )
