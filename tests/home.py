"""A warband's trip home and back, for any test that has a `Club`."""

from contextlib import contextmanager

from app.engine.exchange.rosters.reading import Upload
from app.engine.service.home.parcels import is_locked, with_password
from app.engine.service.home.returns import HAND_IN, copy_for_home, homecomings_page
from app.engine.service.passwords import password_of
from app.engine.service.printing.rosters import roster_file_page
from app.engine.service.seats import Organiser, Player
from tests.club import Club


def file_of(club, warband):
    """As its player exports it, at the club or at home."""
    file = club.page(Player(warband), roster_file_page(warband))
    return Upload(data=file.data, file_name=file.title)


def take_home(club, warband):
    """The copy at home, as a `Club` to be closed. The warband and its warriors keep their ids."""
    file = file_of(club, warband)
    opened = with_password(file, password_of(club.state, warband)) if is_locked(file) else file
    return Club(copy_for_home(opened))


def bring_back(club, home, warband):
    """Gives the page's account of the file, which the organiser has then accepted."""
    club.do(Player(warband), HAND_IN(warband, file_of(home, warband)))
    page = club.page(Organiser(), homecomings_page())
    assert page.offers, page.returns
    club.do(Organiser(), page.offers[0])
    return page.returns[0]


@contextmanager
def trip_home(club, warband):
    """`with trip_home(club, warband) as home:` play at either end. It is merged at the end."""
    home = take_home(club, warband)
    try:
        yield home
        bring_back(club, home, warband)
    finally:
        home.close()
