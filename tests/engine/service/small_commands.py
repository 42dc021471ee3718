"""A few commands of the tests' own."""

from app.engine.dice.questions import Option
from app.engine.events import Happened
from app.engine.play import Play
from app.engine.service.commands import command
from app.engine.warbands.ledger import book, gold
from app.engine.warbands.records import Warband


def find_gold(play: Play, warband: str, crowns: int = 1, for_: str = "") -> None:
    play.require(crowns < 100, "No street holds so much.", rule="Finds")
    book(play, for_ or warband, "Found", gold=crowns)
    play.report(Happened(text=f"{play.get(Warband, warband).name} found {crowns} gc."))


def gamble(play: Play, warband: str, game: str, asks: str = "") -> int:
    thrown = play.roll("4D6", "The throw", by=warband).total
    play.require(gold(play, warband) < 50, "Too rich to gamble.", rule="Stakes")
    stake = play.choose("Stake?", [Option("1", "One"), Option("2", "Two")], by=asks or warband)
    book(play, warband, game, gold=int(stake))
    play.report(Happened(text="Somebody gambled."))
    return thrown


def plot(play: Play, warband: str) -> None:
    play.require(False, "Cat is not next to 14.", rule="Movement")
    book(play, warband, "A plot", gold=1)


FIND = command(find_gold, about=Warband)
GAMBLE = command(gamble, about=Warband, occasion=("warband", "game"))
PLOT = command(plot, about=Warband, private=True)
