"""Takes the planned legs through the window or a phone, each twice. Run as a process.

The first time pays for whatever must be loaded. A command's time is that of its slowest part:
the click, or the answer to any question that it asks.
"""

import sys
from functools import partial
from pathlib import Path

from app.engine.service.offers import Call, Go, ScreenId
from app.engine.service.pages import Look
from app.engine.service.questions import NumberQuestion, question_page
from app.phones.drawing import Stamps
from app.phones.targets import Answer, as_json
from app.ui.application import start_window
from app.ui.kit import pickers
from tests.benchmarks.clock import WINDOW, finish, now, settled, warmed
from tests.benchmarks.planning import last_step, legs_of, play_onward, send_untimed, take_back
from tests.phones.client import Client
from tests.phones.hosting import Hosted

LONG_JOBS = ("briefings_page",)
"""They write files behind a sheet that shows their progress."""
DRAWN = set()
"""The pages that were built, whether by a leg or as part of a screen."""


def _note_pages():
    build = Look.page

    def noted(look, address):
        page = build(look, address)
        DRAWN.add(address.page)
        return page

    Look.page = noted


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

    def take(self, leg):
        if leg.name in LONG_JOBS:
            return None
        if isinstance(leg.to, Go):
            away = ScreenId.ROSTER if leg.to.screen is ScreenId.CAMPAIGN else ScreenId.CAMPAIGN
            self._stand(leg, Go(away))
            return settled(self.window, partial(self.desk.take, leg.to))
        self._stand(leg, leg.on)
        if isinstance(leg.to, Call):
            return self._send(leg)
        try:
            return settled(self.window, partial(self.desk.take, leg.to))
        except (KeyError, ModuleNotFoundError):
            return None  # It has no sheet: it is part of a screen, or for phones alone.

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
        self.links, self.clients = self.hosted.host.links(), {}

    def on_session(self, job):
        return self.hosted.on_laptop(lambda club: job(club.service))

    def take(self, leg):
        if leg.seat not in self.links or any(each.seat != leg.seat for each in leg.answers):
            if isinstance(leg.to, Call):
                self.on_session(lambda service: send_untimed(service, leg))
            return None
        if leg.seat not in self.clients:
            client = Client(self.hosted.invitation.origin, timeout=120)
            self.clients[leg.seat] = client.by_link(self.links[leg.seat])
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


def tour(front, path):
    """Each leg that went through: its name, and its first and second time."""
    for leg in legs_of(path):
        if leg.to is None:
            front.on_session(lambda service: play_onward(service.session))
            continue
        times, last = [], front.on_session(last_step)
        for _ in range(1 if leg.kept else 2):
            times.append(front.take(leg))
            if not leg.kept:
                front.on_session(partial(take_back, step=last))
        if None not in times:
            yield leg.name, times[0], times[-1]


if __name__ == "__main__":
    _note_pages()
    front = {"window": Laptop, "phone": Phone}[sys.argv[1]](Path(sys.argv[2]))
    finish(legs=list(tour(front, sys.argv[2])), drawn=sorted(DRAWN))
