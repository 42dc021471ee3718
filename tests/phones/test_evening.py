"""Tonight's board by touch."""

from app.engine.service.frame import TONIGHT
from app.engine.service.seats import Organiser


def test_a_joined_phone_counts_as_here_and_the_organiser_moves_and_carries_over(hosted, phones):
    club = hosted("turf-war")
    undead = phones.join(club, "Undead").sees("1 of 4 here").sees("Your fight · table 1")
    organiser = phones.join(club, Organiser()).go(TONIGHT)
    assert not undead.flaws() and not organiser.flaws()
    organiser.tap("Move").type("Table", "4")
    organiser.tap("Move it")
    undead.sees("Your fight · table 4")
    organiser.tap("Carry over for Skaven")
    undead.sees("Another night").tap("Here").sees("0 of 4 here")
