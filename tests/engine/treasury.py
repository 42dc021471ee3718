"""The smallest campaign that can change: one warband, whose ledger grows and shrinks."""

from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.records import ModeId
from app.engine.events import Happened
from app.engine.session import Session
from app.engine.warbands.founding import found_warband
from app.engine.warbands.ledger import book, gold
from app.engine.warbands.records import LedgerEntry, Warband


def _found(play):
    begin_campaign(play, "Counting house", ModeId.LEAGUE)
    found_warband(play, "Ravens")


def new_campaign(path):
    Session.create(path, lambda session: session.do(_found), secret="test")
    return path


def purse(state):
    return gold(state, state.all(Warband)[0].id)


def earn(play, crowns):
    book(play, play.all(Warband)[0].id, "Found", gold=crowns)
    play.report(Happened(text=f"Earned {crowns} gc."))


def gamble(play):
    earn(play, play.roll("10D6", "Winnings").total)


def spend_all(play):
    play.delete(*play.all(LedgerEntry))
    play.report(Happened(text="Spent it all."))
