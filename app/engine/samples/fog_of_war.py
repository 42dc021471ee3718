"""Eight warbands, half of them NPCs, after three turns in the fog."""

import random

from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.fog_of_war.autoplay import next_move
from app.engine.campaigns.fog_of_war.beginning import set_up
from app.engine.campaigns.fog_of_war.npcs.muster import miniatures_of
from app.engine.campaigns.records import ModeId
from app.engine.city.atlas import CityMap, shrouded_city
from app.engine.dice.answers import AtRandom
from app.engine.play import Calendar
from app.engine.samples.table import Table
from app.engine.warbands.mustering import Muster, Start, muster

TURNS = 3
PLAYERS = (
    ("Gallows Ravens", "reikland", "raven"),
    ("The Pale Vigil", "undead", "bat"),
    ("Ashen Stags", "middenheim", "stag-head"),
    ("Gutter Kings", "skaven", "rat"),
)


def fog(table: Table) -> None:
    chance = random.Random("fog")
    answers = AtRandom(chance)
    table.attempt(answers, begin_campaign, "The Shrouded City", ModeId.FOG_OF_WAR)
    for name, list_id, emblem in PLAYERS:
        plan = Muster(name=name, list_id=list_id, emblem=emblem, start=Start.STARTER)
        table.attempt(answers, muster, plan)
    city = CityMap(shrouded_city())
    table.attempt(answers, set_up, city, miniatures_of(table.state), len(PLAYERS))
    while table.state.one(Calendar).turn <= TURNS:
        table.attempt(answers, next_move(table.state, chance))
