"""Nothing that a viewer cannot see may change what it is shown, by any road."""

import os
import random
from collections import Counter

from app.engine.campaigns.fog_of_war.orders import legal_moves, objection_to
from app.engine.campaigns.fog_of_war.records import Order, Work
from app.engine.campaigns.fog_of_war.sight import sight_of
from app.engine.campaigns.records import ModeId
from app.engine.events import Happened
from app.engine.lanes import EVERY_LANE
from app.engine.service.campaign.fog_of_war.overlay import overlay_for
from app.engine.service.chronicle.publishing import campaign_json
from app.engine.service.chronicle.reading import Reading, reading
from app.engine.service.chronicle.status import status_of, status_text
from app.engine.service.pages import Look
from app.engine.service.seats import Player
from app.engine.session import Session
from app.ui.chronicle.exports import export
from app.ui.display.table_display import TableDisplay
from app.ui.map.picture import map_image
from tests.engine.campaigns.fog_of_war.city import Fog
from tests.ui.fog_of_war import leaks
from tests.ui.fog_of_war.hands import lay_out, view_as

THOROUGH = os.environ.get("WYRDTABLE_THOROUGH") == "1"
MAPS, CHANGES = (30 if THOROUGH else 6), 20


def painted(overlay):
    return map_image(leaks.CITY, overlay, b"", 520)


def told_to_a(session):
    state = session.state
    read = Reading(Look(Player("A"), state, session.history), session.steps)
    shoppers = tuple(hero.id for hero in leaks.heroes(state))
    orders = [Order(id="A", move=place) for place in leaks.LAND[::3]]
    orders += [
        Order(id="A", work=Work(to=p, open=o)) for p in leaks.LAND[::5] for o in (True, False)
    ]
    orders += [Order(id="A", shoppers=shoppers, market=town) for town in ("1", "2", "9", "30")]
    return {
        "view": sight_of(state, "A"),
        "status": status_text(status_of(read)),
        "export": campaign_json(read),
        "picture": overlay_for(state, "A"),
        "orders": (legal_moves(state, "A"), [objection_to(state, order) for order in orders]),
        "table": (sight_of(state, None), overlay_for(state, None)),
    }


def after(session, put, delete):
    """What A knows and is told after a change, which is then undone."""

    def change(play):
        play.put_all(put)
        play.delete(*delete)
        play.report(Happened(text=f"Only the organiser knows of {put}.", audience=()))

    session.do(change)
    known, told = leaks.knowable(session.state), told_to_a(session)
    session.undo(EVERY_LANE)
    return known, told


def test_what_a_warband_is_told_changes_exactly_when_something_that_it_can_see_changes(
    qapp, tmp_path
):
    chance, tried = random.Random("leaks"), Counter()
    for number in range(MAPS):
        fog, path = leaks.scattered(chance), tmp_path / f"{number}.wyrd"
        Session.create(path, lambda session, fog=fog: lay_out(session, fog))
        with Session.open(path) as session:
            knew, was = after(session, [], [])
            for _ in range(CHANGES):
                change = leaks.a_change(session.state, chance)
                knows, now = after(session, *change)
                differs = {road for road in now if now[road] != was[road]}
                assert set(now["orders"][0]) == knows.moves
                if knows == knew:
                    tried["hidden"] += 1
                    assert not differs, change
                else:
                    tried["seen"] += 1
                    assert {"view", "status", "export"} <= differs, change
                    assert "table" not in differs, change
                if knows.map != knew.map:
                    tried["mapped"] += 1
                    assert "picture" in differs, change
                    # Painting is slow, and has nothing but the overlay to go on.
                    if THOROUGH or tried["mapped"] % 10 == 0:
                        assert painted(now["picture"]) != painted(was["picture"]), change
    assert min(tried[kind] for kind in ("hidden", "seen", "mapped")) >= 15, tried


def a_turn_in_the_fog(rival, neighbour):
    """B's ground decides its points and its loot. C may be next to A."""
    fog = Fog()
    fog.band("A", "17", list_id="reikland")
    fog.band("B", rival, list_id="skaven", heroes=2, points=int(rival))
    fog.band("C", neighbour)
    return lambda session: lay_out(session, fog, and_play=True)


def test_a_warbands_exports_are_the_same_whatever_happened_in_the_fog(qapp, tmp_path):
    def exports(rival, neighbour):
        path = tmp_path / f"{rival} {neighbour}.wyrd"
        Session.create(path, a_turn_in_the_fog(rival, neighbour), secret="x")
        with reading(path, Player("A")) as read:
            for ending in (".json", ".html"):
                export(read, path.with_suffix(ending))
        return [path.with_suffix(ending).read_bytes() for ending in (".json", ".html")]

    usual = exports("3", "11")
    assert exports("34", "12") == usual
    assert all(one != other for one, other in zip(exports("3", "18"), usual, strict=True))


def test_every_screen_looks_the_same_whatever_happened_in_the_fog(laptop):
    def looks(rival, neighbour):
        laptop.begin(ModeId.FOG_OF_WAR, a_turn_in_the_fog(rival, neighbour))
        table, seen = laptop.window.frame, {}
        for screen in ("roster", "aftermath", "battle", "chronicle", "campaign"):
            laptop.desk.go(screen, "B" if screen in ("roster", "aftermath") else "")
            laptop.settle()
            seen[screen] = table.grab().toImage()
        seen["display"] = TableDisplay(table).grab().toImage()
        seen["undo"] = laptop.window.frame.undo_label
        view_as(laptop, "A")
        seen["own map"] = table.grab().toImage()
        laptop.shut()
        return seen

    usual, hidden, seen = looks("3", "11"), looks("34", "12"), looks("3", "18")
    assert [screen for screen in usual if hidden[screen] != usual[screen]] == []
    assert [screen for screen in usual if seen[screen] != usual[screen]] == ["own map"]
