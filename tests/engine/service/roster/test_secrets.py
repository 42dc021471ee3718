"""A hidden treasury stays hidden, and whoever bends a roster's rules is named."""

from functools import cache

import pytest

from app.engine.aftermath.records import Boon
from app.engine.content.effects import BoonKind
from app.engine.events import Overridden
from app.engine.exchange.rosters.differences import changed_meanwhile, differences
from app.engine.exchange.rosters.roster_file import pack_roster
from app.engine.samples.catalogue import SAMPLES
from app.engine.service.aftermath.page import aftermath_page
from app.engine.service.commands import Call
from app.engine.service.offers import Address
from app.engine.service.outcomes import Done, Refusal, Refused
from app.engine.service.pages import Look
from app.engine.service.printing.rosters import printed_rosters_page, roster_text_page
from app.engine.service.registry import NOT_YOURS
from app.engine.service.roster.editing import EDIT_WARRIOR, TypedFigures
from app.engine.service.roster.gear import gear_menu
from app.engine.service.roster.ledger import ADD_TO_TREASURY, ENTER_TREASURY, ledger_page
from app.engine.service.roster.market import Aisle, market_page
from app.engine.service.roster.screen import roster_page
from app.engine.service.roster.trading import PURCHASE, TAKE_FREE, Deal
from app.engine.service.roster.transfers import warbands_in
from app.engine.service.roster.warbands import ALLOW
from app.engine.service.seats import Organiser, Player, Public
from app.engine.service.tonight.page import tonight_page
from app.engine.warbands.ledger import gold
from app.engine.warbands.records import STASH, Find, Gear, LedgerEntry, Market, Warband, Warrior
from app.engine.warbands.roster import leader_of
from tests.club import Club, offers_in


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    made = Club(tmp_path_factory.mktemp("fog") / "fog.wyrd", SAMPLES["fog"])
    made.close()
    return made.path.read_bytes()


@pytest.fixture
def fog(sample, tmp_path):
    (path := tmp_path / "fog.wyrd").write_bytes(sample)
    made = Club(path)
    made.ours, made.theirs = (band.id for band in made.state.where(Warband, npc=False)[:2])
    made.captain = leader_of(made.state, made.theirs).id
    yield made
    made.close()


def with_gold(state, warband, change):
    entry = LedgerEntry(id="999999", warband=warband, turn=4, reason="The Mint", gold=change)
    find = Gear(item="holy-tome", name="Holy Tome")
    band = state.get(Warband, warband).but(stash=(find,) * (1 + (change > 0)))
    boon = Boon(id="999998", warband=warband, kind=BoonKind.REROLL, name="An accurate map")
    market = Market(id=warband, closed="Far from home.", found=(Find(id="pistol"),))
    return state.having([entry.but(shards=3), market, band, boon])


def every_page(look, starts):
    """All that can be reached from these pages of the roster, by address."""
    seen, waiting = {}, list(starts)
    while waiting:
        address = waiting.pop()
        if repr(address) not in seen and address.page not in ("rule_page", "lists_page"):
            try:
                seen[repr(address)] = page = look.page(address)
            except Refusal as refusal:
                seen[repr(address)] = page = refusal.reason
            waiting += [o.to for o in offers_in(page) if isinstance(o.to, Address)]
    return seen


@pytest.mark.parametrize("shared", [True, False])
def test_no_page_differs_with_a_rivals_gold_debt_or_finds(fog, shared):
    band, history = fog.theirs, cache(fog.service.session.history)
    starts = [roster_page(band), roster_page(band, True), ledger_page(band)]
    starts += [aftermath_page(band), printed_rosters_page(band), roster_text_page(band)]
    starts += [gear_menu(band, STASH, "holy-tome/Holy Tome"), tonight_page()]
    starts += [market_page(band, fog.captain, Aisle.GEAR, "a", free) for free in (None, True)]
    states = fog.state, with_gold(fog.state, band, -5000), with_gold(fog.state, band, 5000)
    for seat in (Organiser(), Public(), Player(fog.ours)):
        first, *others = (every_page(Look(seat, s, history, shared), starts) for s in states)
        assert len(first) > 20 and others == [first, first]
    own = [Look(Player(band), s, history, shared).page(roster_page(band)) for s in states]
    assert own[0] != own[1] != own[2]
    assert any("gc short" in caution.text for caution in own[1].roster.cautions)


def test_no_refusal_tells_of_a_rivals_gold(fog):
    fog.do(Organiser(), ADD_TO_TREASURY(fog.theirs, -5000))
    debt = gold(fog.state, fog.theirs)
    group = next(w.id for w in fog.state.where(Warrior, warband=fog.theirs) if w.count > 1)
    for seat in (Organiser(), Player(fog.ours)):
        for call in (PURCHASE(fog.theirs, Deal.ITEM, "sword"), ENTER_TREASURY(fog.theirs, debt)):
            assert fog.send(seat, call) == Refused(NOT_YOURS)
    for call in (
        PURCHASE(fog.ours, Deal.RECRUIT, group),
        PURCHASE(fog.ours, Deal.ITEM, "sword", fog.captain),
    ):
        assert fog.send(Player(fog.ours), call).reason == "That warrior is not in this warband."
    right, wrong = (fog.send(Organiser(), ALLOW(fog.theirs, f"debt/{n}")) for n in (debt, -1))
    assert isinstance(right, Refused) and right == wrong


def test_an_organiser_who_plays_corrects_gold_and_a_roster_without_seeing_either(fog):
    before, steps = gold(fog.state, fog.theirs), len(fog.service.session.history())
    form = fog.page(Organiser(), ledger_page(fog.theirs)).form
    outcomes = [
        fog.send(Organiser(), call)
        for call in (
            form.filled({"crowns": -7, "reason": "Counted twice"}),
            TAKE_FREE(fog.theirs, Deal.ITEM, "lantern", fog.captain),
            EDIT_WARRIOR(fog.captain, figures=TypedFigures(misses=1)),
        )
    ]
    assert all(isinstance(outcome, Done) for outcome in outcomes)
    captain = fog.state.get(Warrior, fog.captain)
    assert (gold(fog.state, fog.theirs), captain.misses) == (before - 7, 1)
    assert captain.carries("lantern")
    told = " ".join(entry.event.text for entry in fog.service.session.history()[steps:])
    assert "Counted twice" in told and " gc" not in told


def test_an_override_of_the_treasury_keeps_its_figures_from_the_table(fog):
    fog.do(Organiser(), ADD_TO_TREASURY(fog.ours, -5000))
    seat, call, overrides = Player(fog.ours), PURCHASE(fog.ours, Deal.ITEM, "sword"), ()
    while isinstance(outcome := fog.send(seat, call, overrides=overrides), Refused):
        assert outcome.overrides
        overrides = outcome.overrides
    marks = [e.event for e in fog.service.session.history() if isinstance(e.event, Overridden)]
    assert "the treasury holds" in marks[-1].text and not marks[-1].known_to(None)
    label = fog.service.undoable(Organiser(), fog.state.get(Warband, fog.ours).lane).undo
    assert "holds" not in (label or "")


def test_a_file_compared_with_a_rivals_roster_tells_nothing_of_its_gold(fog):
    roster, richer = pack_roster(fog.state, fog.theirs), with_gold(fog.state, fog.theirs, 50)
    assert differences(richer, roster, fog.theirs) == []
    assert changed_meanwhile(richer, roster, fog.theirs) == []


def test_a_warband_copied_out_of_the_fog_leaves_its_gold_behind(fog, club):
    fog.do(Organiser(), ADD_TO_TREASURY(fog.theirs, 5000))
    call: Call = next(call for option, call in warbands_in(fog.path) if option.id == fog.theirs)
    league = club(SAMPLES["turf-war"])
    arrived = league.do(Organiser(), call.given(name="Guests")).subject
    assert league.state.where(Warrior, warband=arrived) and gold(league.state, arrived) == 0
