"""The campaign whose log the Turf War rules record, as far as its second turn's fights.

The log gives the moves, the winner, the deaths and one mission. The rosters, the other missions
and the dice are ours.
"""

import random
from collections.abc import Sequence

from app.engine.aftermath.experience import award_experience
from app.engine.aftermath.exploration import roll_exploration
from app.engine.aftermath.guide import do_next_job
from app.engine.aftermath.injuries import roll_injury
from app.engine.aftermath.progress import unfinished
from app.engine.aftermath.short_form import BattleReport, models_of
from app.engine.battle.deck import special_card, trail
from app.engine.battle.fighters import mark_fighter
from app.engine.battle.handover import Takedown
from app.engine.battle.records import Condition, fighters_of
from app.engine.battle.rounds import advance
from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.fights.rules import battle_setup
from app.engine.campaigns.fights.settling import report_battle
from app.engine.campaigns.fights.starting import start_fight
from app.engine.campaigns.records import ModeId
from app.engine.campaigns.turf_war.arrivals import begin_war
from app.engine.campaigns.turf_war.mission_deck import DECK, targets
from app.engine.campaigns.turf_war.missions import give_mission
from app.engine.campaigns.turf_war.orders import give_order, reveal_orders
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.turn import begin_trading, end_turn
from app.engine.city.atlas import CityMap, ruined_city
from app.engine.dice.answers import Answers, AtRandom, Script
from app.engine.play import Play
from app.engine.samples import rosters
from app.engine.samples.runner import ActionRunner
from app.engine.state import NOBODY
from app.engine.warbands.records import Warrior

_CARDS_DRAWN = 5


def turf_war(table: ActionRunner) -> None:
    table.attempt(Answers(), begin_campaign, "Turf War II", ModeId.TURF_WAR)
    companies = rosters.sample_warbands().companies
    undead, elves, skaven, men = (
        table.attempt(Script(dice=[2]), rosters.raise_company, company) for company in companies
    )
    missions = {
        undead: ("slumlord", ""),
        elves: ("sharpshooter", ""),
        skaven: ("turf-war", men),
        men: ("assassination", skaven),
    }
    table.attempt(Answers(), _make_camp, ("8", "6", "2", "4"), missions)
    _pin(table, {undead: "10", elves: "7", skaven: "14", men: "14"}, dice=[1])
    table.attempt(Answers(), _fight_in_street_14, skaven, men)
    _count_the_cost(table, skaven, men)
    table.attempt(Answers(), begin_trading)
    table.attempt(Answers(), end_turn)
    _pin(table, {undead: "11", elves: "11", skaven: "14", men: "18"}, dice=[2, 3])


def _make_camp(play: Play, camps: Sequence[str], missions: dict[str, tuple[str, str]]) -> None:
    begin_war(play, CityMap(ruined_city()), TurfWarRules(missions=False), camps)
    play.put(TurfWarRules())
    cards = {card.id: card for card in DECK.use(play).missions}
    for warband, (card, rival) in missions.items():
        give_mission(play, next(m for m in targets(play, warband, cards[card]) if m.rival == rival))


def _pin(table: ActionRunner, streets: dict[str, str], dice: list[int]) -> None:
    for warband, street in streets.items():
        table.attempt(Answers(), give_order, warband, place=street)
    table.attempt(Script(dice), reveal_orders)


def _fight_in_street_14(play: Play, skaven: str, men: str) -> None:
    models = [*models_of(play, skaven), *models_of(play, men)]
    named = {(play.get(Warrior, model.warrior).name, model.number): model for model in models}
    blows = (
        (("River Bows", 2), ("Gutter Slingers", 1)),
        (("Biters", 1), ("Dock Hands", 1)),
        (("Bluecoats", 2), ("Kreesh Drainlurker", 1)),
        (("Skab the Unlucky", 1), ("Black Marta", 1)),
        (("Bluecoats", 3), ("Tik Halftail", 1)),
        (("Gutter Slingers", 4), ("Dieter Holzapfel", 1)),
        (("Kreesh Drainlurker", 1), ("Captain Gerwin Sturm", 1)),
    )
    report = BattleReport(
        setup=battle_setup(play, open_fights(play)[0]),
        winners=(men,),
        routed=(skaven,),
        takedowns=tuple(Takedown(victim=named[victim], by=named[by]) for victim, by in blows),
        story="The line was breaking when Captain Sturm cut the Adept down, and the rats ran.",
    )
    report_battle(play, report)


def _count_the_cost(table: ActionRunner, skaven: str, men: str) -> None:
    injuries = {
        "Kreesh Drainlurker": [4, 3],
        "Skab the Unlucky": [1, 2],
        "Gutter Slingers": [5],
        "Biters": [3],
        "Bluecoats": [1, 2],
        "River Bows": [2],
    }
    for name, dice in injuries.items():
        (warrior,) = table.state.where(Warrior, name=name)
        table.attempt(Script(dice), roll_injury, warrior.warband, warrior.id)
    for warband, dice in ((skaven, [1, 2, 4, 5]), (men, [1, 2, 3, 4, 5, 6])):
        table.attempt(Answers(), award_experience, warband)
        table.attempt(Script(dice), roll_exploration, warband)
        while any(each.battle for each in unfinished(table.state, warband)):
            table.attempt(Answers(), do_next_job, warband)


def graveyard_battle(table: ActionRunner) -> None:
    turf_war(table)
    battle = table.attempt(Script(dice=[4]), start_fight, open_fights(table.state)[0].id)
    fighters = {fighter.name: fighter.id for fighter in fighters_of(table.state, battle)}
    for name, condition, by in (
        ("Pallbearers 2", Condition.OUT, "Elarion Ashcloak"),
        ("Fledglings 1", Condition.STUNNED, ""),
        ("Crooked Jost", Condition.KNOCKED_DOWN, ""),
    ):
        table.attempt(Answers(), mark_fighter, fighters[name], condition, fighters.get(by, NOBODY))
    drawn: Sequence[str] = ()
    # The shuffle is random, and the sample should open on a warrior's card.
    while len(drawn) < _CARDS_DRAWN or special_card(table.state, drawn[-1]):
        table.attempt(AtRandom(random.Random(0)), advance, battle)
        drawn = trail(table.state, battle)
