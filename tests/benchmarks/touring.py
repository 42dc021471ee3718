"""Takes the planned legs through the window or a phone. Run as a process.

The first time pays for whatever must be loaded. If the second is slow, it is the median of three
that counts. A command's time is that of its slowest part: the click, or the answer to a question.
"""

import sys
from functools import partial
from pathlib import Path
from statistics import median

from PySide6.QtCore import QThread

from app.engine.service.offers import Call, Go, ScreenId
from app.engine.service.questions import NumberQuestion, question_page
from app.phones.drawing import Stamps
from app.phones.targets import Answer, as_json
from app.ui.application import start_window
from app.ui.kit import pickers
from app.ui.map.view import MapView
from tests.benchmarks.clock import WINDOW, finish, now, settled, warmed
from tests.benchmarks.planning import (
    legs_of,
    mark_of,
    play_onward,
    rearrange,
    send_untimed,
    take_back,
)
from tests.phones.client import Client
from tests.phones.hosting import Hosted

LONG_JOBS = ("briefings_page",)
"""They write files behind a sheet that shows their progress, and are timed until it shows."""


class Laptop:
    def __init__(self, path):
        pickers.file_to_save = pickers.file_to_open = pickers.folder = lambda *_: None
        self.window = start_window(path)
        self.window.resize(*WINDOW)
        self.desk = self.window.frame.desk
        warmed(self.window)

    def on_session(self, job):
        self.desk.blockSignals(True)
        result = job(self.desk.service)
        self.desk.blockSignals(False)
        return result

    def _stand(self, leg, on):
        self.window.sheets.dismiss_all()
        self.desk.go(on.screen, on.subject)
        self.desk.sit(leg.seat)
        settled(self.window)
        # As a player's pause would. The sharp redraw is no part of the click that comes next.
        for view in filter(MapView.isVisible, self.window.findChildren(MapView)):
            view.settle()
        for job in self.window.findChildren(QThread):
            job.wait()
        settled(self.window)

    def take(self, leg):
        if isinstance(leg.to, Go):
            away = ScreenId.ROSTER if leg.to.screen is ScreenId.CAMPAIGN else ScreenId.CAMPAIGN
            self._stand(leg, Go(away))
            return settled(self.window, partial(self.desk.take, leg.to))
        self._stand(leg, leg.on)
        if isinstance(leg.to, Call):
            return self._send(leg)
        try:
            wait = leg.name not in LONG_JOBS
            return settled(self.window, partial(self.desk.take, leg.to), wait=wait)
        except (KeyError, ModuleNotFoundError):
            # It has no sheet: it is part of a screen or a printout, or for phones alone.
            return settled(self.window, partial(self.desk.page, leg.to))

    def _send(self, leg):
        desk, refusals = self.desk, []
        times = [settled(self.window, partial(desk.send, leg.to, refused=refusals.append))]
        for each in leg.answers:
            if sheet := self.window.sheets.top:
                sheet.answered = True
                self.window.sheets.take_away(sheet)
            if each.seat == desk.seat and not refusals:
                answer = partial(desk.answer, desk.page(question_page(each.question)), each.reply)
            else:
                answer = partial(desk.service.answer, each.seat, each.question, each.reply)
            times.append(settled(self.window, answer))
        return None if refusals else max(times)


class Phone:
    """Timed from the request to the last byte of the page that answers it."""

    def __init__(self, path):
        self.hosted = Hosted(path)
        self.hosted.host.prepare().result(timeout=600)
        self.clients = {}

    def on_session(self, job):
        return self.hosted.on_laptop(lambda club: job(club.service))

    def take(self, leg):
        links = self.hosted.host.links()
        if leg.seat not in links or any(each.seat != leg.seat for each in leg.answers):
            return None
        if leg.seat not in self.clients:
            client = Client(self.hosted.invitation.origin, timeout=120)
            self.clients[leg.seat] = client.by_link(links[leg.seat])
        client = self.clients[leg.seat]
        client.at = ""
        if not isinstance(leg.to, Go):
            client.post({"to": as_json(leg.on)})
        times = [self._tap(leg.seat, leg.to)]
        for each in leg.answers if client.done else ():
            asking = self.hosted.page(leg.seat, question_page(each.question))
            answer = Answer(each.question, each.reply.key, asking.lane, app_dice=True)
            number = isinstance(asking.question, NumberQuestion)
            typed = each.reply.number if number else list(each.reply.chosen)
            times.append(self._tap(leg.seat, answer, answer=typed))
        return max(times) if client.done else None

    def _tap(self, seat, target, **typed):
        client, token = (
            self.clients[seat],
            Stamps(self.hosted.host._moments.now, seat).token(target),
        )
        posted = {"at": client.at, "to": as_json(target), "token": token, **typed}
        began = now()
        response = client.http.post("/take", data=posted)
        taken = now() - began
        client.take_in(response)
        return taken


def _timed(front, leg, slow):
    """The first time and the usual one, or None if it does not go through on this front."""
    mark, times = front.on_session(mark_of), []
    while len(times) < (4 if times[1:] and times[1] > slow else 2):
        taken = front.take(leg)
        front.on_session(partial(take_back, mark=mark))
        if taken is None:
            return None
        times.append(taken)
    return times[0], median(times[1:])


def tour(front, path, slow):
    """Each leg that went through: its name, its first time and its usual time."""
    for leg in legs_of(path):
        if leg.records:
            front.on_session(lambda service, leg=leg: service.session.do(rearrange, leg.records))
        elif leg.to is None:
            front.on_session(lambda service: play_onward(service.session))
        elif times := _timed(front, leg, slow):
            yield leg.name, *times
        if leg.kept:
            front.on_session(partial(send_untimed, leg=leg))


if __name__ == "__main__":
    kind, path, slow = sys.argv[1:]
    front = {"window": Laptop, "phone": Phone}[kind](Path(path))
    finish(legs=list(tour(front, path, float(slow))))
