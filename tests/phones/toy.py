"""A page and commands of the tests' own, so that the host is tried apart from any screen."""

from app.engine.dice.questions import Option
from app.engine.events import Edited, Happened
from app.engine.exchange.rosters.reading import Upload
from app.engine.lanes import warband_lane
from app.engine.play import Play
from app.engine.service.commands import command
from app.engine.service.forms import Ask, Form, form
from app.engine.service.offers import Note, Offer
from app.engine.service.pages import Look, page
from app.engine.warbands.ledger import book
from app.engine.warbands.records import Warband


def _add(play, warband, words):
    band = play.get(Warband, warband)
    play.put(band.but(player=band.player + words))


def toy_tally(play: Play, warband: str) -> None:
    _add(play, warband, "|")
    play.report(Happened(text="A stroke was added."))


def toy_shuffle(play: Play, warband: str) -> None:
    """Every warband's changes one record that is in no lane."""
    play.chance("toy")
    toy_tally(play, warband)


def toy_whisper(play: Play, warband: str) -> None:
    play.report(Edited(text="A whisper.", audience=(warband,)))


def toy_bribe(play: Play, warband: str) -> None:
    book(play, warband, "A bribe", gold=-1)


def toy_roll(play: Play, warband: str) -> None:
    roll = play.roll("2D6", "How far?", by=warband)
    way = play.choose("Which way?", [Option("n", "North"), Option("s", "South")], by=warband)
    paces = play.number("How many paces?", 1, 9, by=warband)
    _add(play, warband, f" {roll.total}{way}{paces}")
    play.report(Happened(text="They set off."))


def toy_trespass(play: Play, warband: str) -> None:
    play.require(False, "The gate is shut.", rule="Curfew")
    toy_tally(play, warband)


def toy_rename(play: Play, warband: str, name: str = "", player: str = "") -> None:
    band = play.get(Warband, warband)
    play.put(band.but(name=name or band.name, player=player or band.player))
    play.report(Happened(text="The warband was renamed."))


TALLY, ROLL, TRESPASS, RENAME = (
    command(action, about=Warband) for action in (toy_tally, toy_roll, toy_trespass, toy_rename)
)
SHUFFLE = command(toy_shuffle, about=Warband)
BRIBE = command(toy_bribe, about=Warband, private=True)
WHISPER = command(toy_whisper, about=Warband, private=True)


@page(about=Warband)
def toy_form(look: Look, warband: str) -> Form:
    band = look.state.get(Warband, warband)
    asks = Ask("name", "Name", band.name), Ask("player", "Player", band.player)
    return form(RENAME(warband), "Rename", asks, submit="Save", changes_only=True)


@page(about=Warband)
def toy_page(look: Look, warband: str) -> Note:
    band = look.state.get(Warband, warband)
    offers = (
        Offer("Tally", TALLY(warband)),
        Offer("Set off", ROLL(warband)),
        Offer("Trespass", TRESPASS(warband)),
        Offer("Rename", toy_form(warband)),
    )
    text = f"{band.name}: {band.player}."
    return Note(title="Toy", text=text, offers=look.offers(offers), lane=warband_lane(warband))


@page(anyone=True)
def toy_upload_page(look: Look, upload: Upload) -> Note:
    return Note(text=f"{upload.file_name} has {len(upload.data)} bytes.")


@page(anyone=True)
def toy_long_page(look: Look, warband: str, letters: int) -> Note:
    text = look.state.get(Warband, warband).player + "x" * letters
    return Note(text=text, lane=warband_lane(warband))


def strokes(hosted, warband):
    return hosted.state.get(Warband, warband).player.count("|")
