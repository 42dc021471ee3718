"""Finds a way to every command and page by walking the offers of real pages. Run as a process.

The way is written down as legs, so that fresh processes can take it with nothing in their caches.
A command is taken back once it has been tried, and between looks the campaign is played onward.
What no offer has led to is then guessed at, in the rare states that `scenes` brings about.
"""

import os
import random
import shutil
import sys
from collections import Counter, deque
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import Any

import msgspec

from app.engine.aftermath.guide import play_out
from app.engine.aftermath.progress import under_way
from app.engine.battle.checklist import checks_due
from app.engine.battle.records import Battle
from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.fog_of_war.orders import awaited
from app.engine.campaigns.fog_of_war.records import PendingChoice
from app.engine.campaigns.records import Campaign, ModeId
from app.engine.campaigns.turf_war.orders import still_to_order
from app.engine.dice.answers import AtRandom
from app.engine.play import Calendar, Play, UsedIds
from app.engine.service.battle.moves import DO_DUTY
from app.engine.service.campaign.overlay import City, Overlay
from app.engine.service.commands import COMMANDS
from app.engine.service.forms import Field, FieldKind, Form
from app.engine.service.offers import Address, Call, Go, Handover, Offer, ScreenId
from app.engine.service.outcomes import Done, Refusal
from app.engine.service.pages import PAGES
from app.engine.service.questions import Asking, Option, Reply, question_page
from app.engine.service.seats import Organiser, Player, Seat
from app.engine.service.service import Service, Session
from app.engine.state import Record
from app.engine.store.kinds import kind_named
from app.folders import user_folder
from tests.benchmarks.guesses import guess, players
from tests.benchmarks.scenes import SCENES, staged
from tests.benchmarks.sizes import league_battle
from tests.club import any_reply
from tests.engine.campaigns.fog_of_war.random_player import next_move
from tests.engine.campaigns.turf_war.random_player import RandomPlayer

STAGES = {
    "usual": {ModeId.TURF_WAR: 9, ModeId.FOG_OF_WAR: 9, ModeId.LEAGUE: 2},
    "tenfold": {ModeId.TURF_WAR: 4, ModeId.FOG_OF_WAR: 2, ModeId.LEAGUE: 1},
}
"""How many looks are taken at each campaign."""
SEQUENCE_STEPS = 14
VISITS = 2
"""To one kind of address in one look."""
PATIENCE = 16
"""Visits to a page that lead to nothing new."""
TRIES = 8
"""Of a command that keeps being refused."""
_CHANCE = random.Random(0)
_AWAITED = {ModeId.TURF_WAR: still_to_order, ModeId.FOG_OF_WAR: awaited}


class Answer(msgspec.Struct):
    seat: Seat
    question: str
    reply: Reply


class Leg(msgspec.Struct):
    """With no target, the campaign is given other records, or without any is played onward."""

    seat: Seat = Organiser()
    on: Go = Go(ScreenId.CAMPAIGN)
    to: Call[Any] | Address[Any] | Go | None = None
    answers: list[Answer] = []
    kept: bool = False
    records: list[tuple[str, str, str]] = []
    """Each as its tag, its id and its JSON, which is empty for one that goes."""

    @property
    def name(self):
        return self.to.command if isinstance(self.to, Call) else _address(self.to).page


def _address(target):
    return target.address if isinstance(target, Go) else target


def _differences(state, wanted):
    old, new = dict(state.encoded()), dict(wanted.encoded())
    keys = (key for key in sorted(old.keys() | new.keys()) if old.get(key) != new.get(key))
    return [(*key, new.get(key, b"").decode()) for key in keys]


def rearrange(play, records):
    kinds = ((kind_named(Record, tag), id_, body) for tag, id_, body in records)
    found = [
        (kind, id_, body and msgspec.json.decode(body, type=kind)) for kind, id_, body in kinds
    ]
    play.delete(*filter(None, (play.find(kind, id_) for kind, id_, new in found if not new)))
    play.put_all(new for _, _, new in found if new)


def _in_sequence(state):
    return next((band for band in players(state) if under_way(state, band)), None)


def _stage(state):
    waiting = state.all(Battle), state.all(PendingChoice), open_fights(state), _in_sequence(state)
    ordering = _AWAITED.get(state.one(Campaign).mode)
    return state.one(Calendar), ordering and bool(ordering(state)), *map(bool, waiting)


def play_onward(session):
    """Until the pages have something else to offer."""
    chance, stage = random.Random(session.steps), _stage(session.state)
    mode, player = session.state.one(Campaign).mode, RandomPlayer(session, session.steps)
    player.comings_and_goings = False
    while _stage(session.state) == stage:
        if mode is ModeId.TURF_WAR:
            assert player.step()
        elif mode is ModeId.FOG_OF_WAR:
            session.attempt(AtRandom(chance), next_move(session.state, chance))
        elif warband := _in_sequence(session.state):
            session.attempt(AtRandom(chance), play_out, warband)
        else:
            league_battle(session, chance.sample(players(session.state), 2), chance)


def _targets(value):
    if isinstance(value, str | int | Option | Field | City | Overlay):
        return
    if isinstance(value, Call | Address | Go | Handover):
        yield value
    elif isinstance(value, Offer):
        yield from [value.to] * value.open
    elif isinstance(value, msgspec.Struct):
        if isinstance(value, Form):
            yield value.filled({field.name: _typed(field) for field in value.fields})
        for name in value.__struct_fields__:
            if name != "call" or not isinstance(value, Form):
                yield from _targets(getattr(value, name))
    elif isinstance(value, tuple | list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _targets(each)


def _typed(field):
    match field.kind:
        case FieldKind.TEXT if field.name.endswith(("name", "reason", "title")):
            return field.value or "Gallows Ravens"
        case FieldKind.CHOICE if _CHANCE.random() < 0.5:
            return _CHANCE.choice(field.options).id
        case FieldKind.PROSE:
            return field.value or "Gallows Ravens"
        case FieldKind.NUMBER:
            return field.value or min(1, field.most)
    return field.value


def _sort_of(argument):
    """Pages about different records are alike, but those for different choices may not be."""
    name, value = argument
    is_choice = isinstance(value, Enum) or (isinstance(value, str) and value.isalpha())
    return name, value if is_choice else bool(value)


def _bare_pages():
    """Those that need no argument, which the menus open."""
    for name, source in PAGES.complete().items():
        if all(not field.required for field in msgspec.structs.fields(source.arguments)):
            yield Address(name, {})


class Walk:
    def __init__(self, seed):
        self.chance, self.reached = random.Random(seed), set()
        self.lasting = {}
        """Arguments that name what is in the user's folder, which no rewind takes back."""

    def through(self, session, stages):
        self.service, self.legs, self.screens = Service(session), [], set()
        self.fruitless, self.tried, sequences, first = Counter(), Counter(), 0, session.state
        for stage in range(stages[session.state.one(Campaign).mode]):
            if stage:
                self.legs.append(Leg())
                play_onward(session)
            self._look()
            if (warband := _in_sequence(session.state)) and (sequences := sequences + 1) <= 2:
                self._follow_sequence(warband)
        self._guess(session.state, {})
        for scene in SCENES[session.state.one(Campaign).mode]:
            for state, hints in staged(scene, first, self.chance):
                self._guess(state, hints)
        return self.legs

    def _guess(self, state, hints):
        session, there = self.service.session, False
        for name in sorted({*COMMANDS, *PAGES}):
            if name in self.reached:
                continue
            if found := guess(name, state, session.history, self.chance, self.lasting | hints):
                if not there and (records := _differences(session.state, state)):
                    self.legs.append(Leg(records=records))
                    session.do(rearrange, records)
                there = True
                self.tried.clear()
                self._crawl([found])

    def _follow_sequence(self, warband):
        seat, on = Player(warband), Go(ScreenId.AFTERMATH, warband)
        for _ in range(SEQUENCE_STEPS):
            self._crawl([(seat, on, on)])
            green = self.service.page(seat, on.address).offers[:1]
            calls = [each for each in _targets(green) if isinstance(each, Call)]
            if not (calls and self._send(Leg(seat, on, calls[0], kept=True))):
                return

    def _clear_the_checklist(self):
        """A check that is due hides the battle's own green button."""
        state = self.service.session.state
        for duty in [duty for each in state.all(Battle) for duty in checks_due(state, each.id)][:3]:
            self._send(Leg(on=Go(ScreenId.BATTLE), to=DO_DUTY(duty.id), kept=True))

    def _look(self):
        self._clear_the_checklist()
        state, pages = self.service.session.state, list(_bare_pages())
        fighting = [side for each in open_fights(state) for side in each.sides]
        concerned = [call.id for call in state.all(PendingChoice)] + fighting + players(state)
        player = Player(next(each for each in concerned if each in players(state)))
        for seat in (Organiser(), player):
            roots = [(seat, Go(screen), Go(screen)) for screen in ScreenId]
            self._crawl(roots + [(seat, Go(ScreenId.CAMPAIGN), page) for page in pages])

    def _crawl(self, roots):
        queue, visits, found = deque(roots), Counter(), set()
        while queue:
            seat, on, target = queue.popleft()
            if isinstance(target, Handover):
                queue.append((target.seat, on, target.then or on))
            elif isinstance(target, Call):
                if target.command not in self.reached and self.tried[target.command] < TRIES:
                    self.tried[target.command] += 1
                    self._send(Leg(seat, on, target))
            else:
                address = _address(target)
                kind = address.page, type(seat), *map(_sort_of, sorted(address.args.items()))
                known = address.page in self.reached and not isinstance(target, Go)
                stale = known and self.fruitless[address.page] >= PATIENCE
                if stale or visits[kind] >= VISITS:
                    continue
                visits[kind] += 1
                with suppress(Refusal):
                    onward = self._visit(Leg(seat, on, target))
                    names = {getattr(to, "command", getattr(to, "page", "")) for to in onward}
                    self.fruitless[address.page] += not (names - self.reached - found - {""})
                    found |= names
                    queue.extend(
                        (seat, target if isinstance(target, Go) else on, to) for to in onward
                    )

    def _visit(self, leg):
        look = self.service.look(leg.seat, shared=leg.seat == Organiser())
        onward = list(_targets(look.page(_address(leg.to))))
        if leg.name not in (self.screens if isinstance(leg.to, Go) else self.reached):
            self.reached.add(leg.name)
            self.screens.add(leg.name)
            self.legs.append(leg)
        self.chance.shuffle(onward)
        return onward

    def _send(self, leg):
        service, session = self.service, self.service.session
        state, mark = session.state, mark_of(service)
        outcome = service.send(leg.seat, leg.to, service.token(leg.seat, leg.to))
        while isinstance(outcome, Asking):
            seat = leg.seat if outcome.question else Organiser(secrets=True)
            question = service.page(seat, question_page(outcome.id)).question
            leg.answers.append(Answer(seat, outcome.id, any_reply(question, self.chance)))
            outcome = service.answer(seat, outcome.id, leg.answers[-1].reply)
        if isinstance(outcome, Done):
            self.reached.add(leg.name)
            self.lasting |= {"spot": leg.to.args["spot"]} if "spot" in leg.to.args else {}
        if isinstance(outcome, Done) or session.state is not state:
            self.legs.append(leg)
            if not leg.kept:
                take_back(service, mark)
        return isinstance(outcome, Done)


def mark_of(service):
    return service.session.latest_steps(1)[0].number, service.session.state.one(UsedIds)


def take_back(service, mark):
    """The ids too, so that later legs find the same ones however often this one was taken."""
    step, ids = mark
    service.rewind(Organiser(), step)
    service.session.do(Play.put, ids)


def send_untimed(service, leg):
    service.send(leg.seat, leg.to, service.token(leg.seat, leg.to))
    for each in leg.answers:
        service.answer(each.seat, each.question, each.reply)


def legs_of(path):
    return msgspec.json.decode(Path(path).with_suffix(".json").read_bytes(), type=list[Leg])


def main(size, seed, *paths):
    """Each campaign is a copy, and is spoilt. Its legs are written beside it."""
    assert "WYRDTABLE_HOME" in os.environ, "the walk makes house rules, and deletes them"
    walk = Walk(seed)
    COMMANDS.complete()
    for path in map(Path, paths):
        shutil.rmtree(user_folder("packs"), ignore_errors=True)
        with Session.open(path) as session:
            legs = walk.through(session, STAGES[size])
        path.with_suffix(".json").write_bytes(msgspec.json.encode(legs))
    print("Not reached:", *sorted({*COMMANDS, *PAGES} - walk.reached))


if __name__ == "__main__":
    main(*sys.argv[1:])
