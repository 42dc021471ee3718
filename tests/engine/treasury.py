"""The smallest campaign that can change: one warband, whose ledger grows and shrinks."""

import os
import sys

import pytest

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


posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


def put_in_place(path, content):
    """As a synchronised folder does: a new file, renamed over the old one."""
    path.with_name("arriving").write_bytes(content)
    path.with_name("arriving").replace(path)


MISHAPS = {
    "deleted": lambda path, older: path.unlink(),
    "emptied": lambda path, older: os.truncate(path, 0),
    "truncated": lambda path, older: os.truncate(path, 6000),
    "renamed over": put_in_place,
    "copied over": lambda path, older: path.write_bytes(older),
}
