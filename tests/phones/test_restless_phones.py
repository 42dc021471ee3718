"""Joined phones tap at random, and send forms that no page of ours would."""

import json
import os
import random
from copy import copy as shallow_copy
from html.parser import HTMLParser
from unittest.mock import patch

import pytest

from app.engine.battle.records import Battle
from app.engine.campaigns.beginning import found_campaign, found_quick_battle
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import ModeId
from app.engine.service.seats import AtTable, Organiser, Player, Public
from app.engine.warbands.mustering import Muster, Start
from app.engine.warbands.records import Warband
from app.phones import drawing
from app.phones.targets import read_trail
from app.phones.views import Views

THOROUGH = bool(os.environ.get("WYRDTABLE_THOROUGH"))
TAPS = 600 if THOROUGH else 25
ODD = (
    None,
    True,
    -1,
    10**30,
    2.5,
    "",
    "no such thing",
    "<b>'\"\x00",
    "9" * 5000,
    [],
    [[]],
    {"": 1},
)
PLANS = [Muster(name=each, list_id=each, start=Start.STARTER) for each in ("undead", "skaven")]
BUILDS = {
    "turf war": "battle",
    "fog": "fog",
    "league": lambda session: session.do(found_campaign, "Night", ModeId.LEAGUE, PLANS),
    "quick battle": lambda session: session.do(found_quick_battle, PLANS),
}


class Forms(HTMLParser):
    """For each form's target, its controls' names with the values that each could send."""

    def __init__(self, html):
        super().__init__()
        self.found, self._controls = {}, []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value = given.get("name"), given.get("value") or ""
        if tag == "form":
            self._controls = self.found[given.get("data-to")] = []
        elif tag == "option":
            self._controls[-1][1].append(value)
        elif tag == "select":
            self._controls.append((name, []))
        elif tag == "button" and name:
            if not self._controls or self._controls[-1][0] != name:
                self._controls.append((name, []))
            self._controls[-1][1].append(value)
        elif tag in ("input", "textarea") and name:
            optional = given.get("type") in ("checkbox", "radio") and "checked" not in given
            self._controls.append((name, [value or "on", None, None] if optional else [value]))

    def filled(self, target, chance):
        form = {}
        for name, values in self.found.get(target, ()):
            if values and (value := chance.choice(values)) is not None:
                form.setdefault(name, []).append(value)
        return form


def spoilt(value, chance):
    """With one part, however deep, replaced or left out."""
    if not (value and isinstance(value, dict | list)) or chance.random() < 0.1:
        return chance.choice(ODD)
    copy = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    key = "args" if "args" in value and chance.random() < 0.7 else key
    if chance.random() < 0.15:
        del copy[key]
    else:
        copy[key] = spoilt(copy[key], chance)
    return copy


def malformed(form, chance):
    name = chance.choice([*form, "to", "to", "at", "override"])
    value = form.get(name, "")
    if name in ("to", "at", "field"):
        text = chance.choice(value) if isinstance(value, list) else value
        return form | {name: json.dumps(spoilt(json.loads(text), chance))}
    return form | {name: str(chance.choice(ODD))}


def any_tap(phone, chance):
    buttons = phone.buttons
    green = [
        b for b in buttons if b.attributes.get("id", "").startswith(("green", "answer-", "form"))
    ]
    button = chance.choice(green if green and chance.random() < 0.4 else buttons)
    return phone.posting(button, **Forms(phone.html).filled(button.attributes["data-to"], chance))


def drawn_afresh(game, seat, at):
    """With no page or fragment kept from earlier."""
    host = game.host
    views = Views(host.service, host._moments, host.writer)
    views.undoable = host._site.views.undoable
    with patch.object(drawing, "_last_drawn", drawing._last_drawn.__wrapped__):
        return views._view(host._moments.now, seat, at)


@pytest.mark.parametrize("seed", range(2 if THOROUGH else 1))
@pytest.mark.parametrize("kind", BUILDS)
def test_no_tap_breaks_a_page_or_the_campaign(hosted, clients, kind, seed):
    game, chance = hosted(BUILDS[kind]), random.Random(f"{kind} {seed}")
    seats = [Player(band.id) for band in game.state.where(Warband, npc=False)[:3]]
    seats += [Organiser(), Public(), *(AtTable(each.id) for each in game.state.all(Battle))]
    phones, begun = [clients(game, seat, timeout=90) for seat in seats], game.state
    for _ in range(TAPS):
        phone = chance.choice(phones)
        shown, seat = shallow_copy(phone).reload().html, seats[phones.index(phone)]
        assert shown.split("\n") == drawn_afresh(game, seat, read_trail(phone.at)).html.split("\n")
        for _ in range(chance.randint(1, 3)):
            form, before = any_tap(phone, chance), game.state
            if bad := chance.random() < 0.25:
                form = malformed(form, chance)
            response = phone.http.post("/take", data=form)
            assert response.status_code in (200, *[400] * bad), (form, response.text)
            if response.is_success:
                phone.take_in(response)
                assert "Something went wrong" not in phone.html, form
                assert bad or "Only the laptop can show" not in phone.html, form
            else:
                assert game.state is before, form
            assert not list(mode_of(game.state).problems(game.state)), form
    played = dict(game.state.encoded())
    assert played != dict(begun.encoded())
    game.close()
    game.club.restart()
    assert dict(game.state.encoded()) == played
    game.club.close()
