"""Hiring, trading and editing, as a player at a phone or the organiser at the laptop does them."""

import random

import pytest

from app.engine.aftermath.sequence import open_trading
from app.engine.campaigns.beginning import found_campaign
from app.engine.campaigns.records import ModeId
from app.engine.content.items import ITEMS, Grade, Item
from app.engine.content.lists import HIRELINGS, list_file, list_index
from app.engine.events import Overridden
from app.engine.service.commands import Call
from app.engine.service.forms import Form
from app.engine.service.offers import Address
from app.engine.service.outcomes import STALE, Done, Refused
from app.engine.service.questions import Asking, Reply
from app.engine.service.roster.editing import EDIT_WARRIOR, Looks, warrior_form
from app.engine.service.roster.founding import FOUND, NO_CAMPAIGN, WarbandPlan
from app.engine.service.roster.gear import SELL, SELL_AT_OWN_PRICE, gear_menu, same_gear_menu
from app.engine.service.roster.icons import type_icon
from app.engine.service.roster.lists import TAKE_LIST, ListSection, list_page, lists_page
from app.engine.service.roster.market import Aisle, market_page
from app.engine.service.roster.screen import roster_page
from app.engine.service.roster.trading import AT_OWN_PRICE, PURCHASE, TAKE_FREE, Deal
from app.engine.service.roster.warbands import EDIT_WARBAND, Identity
from app.engine.service.seats import Organiser, Player
from app.engine.service.settings import EDIT_SETTINGS, settings_form
from app.engine.warbands.gear import gear_lines
from app.engine.warbands.ledger import gold
from app.engine.warbands.mustering import Muster
from app.engine.warbands.records import Warband, Warrior
from app.folders import bundled
from tests.club import offer_named, offers_in


@pytest.fixture
def night(club):
    plans = [Muster(name="Ravens", list_id="reikland"), Muster(name="Cats")]
    made = club(lambda session: session.do(found_campaign, "Night", ModeId.LEAGUE, plans))
    made.band, made.cats = (band.id for band in made.state.all(Warband))
    made.seat = Player(made.band)
    made.captain, made.champion = (
        made.do(made.seat, PURCHASE(made.band, Deal.WARRIOR, kind))
        for kind in ("mercenary-captain", "champion")
    )
    return made


def buy(night, buyer, *items, deal=Deal.ITEM):
    for item in items:
        night.do(night.seat, PURCHASE(night.band, deal, item, buyer))


def gear(night, warrior):
    return gear_lines(night.state.get(Warrior, warrior).gear)


def marks(night):
    history = night.service.session.history()
    return [
        e.event.text for e in history if isinstance(e.event, Overridden) and not e.event.audience
    ]


def wares(night, aisle, buyer=""):
    page = night.page(night.seat, market_page(night.band, buyer, aisle), shared=True)
    return {ware.name: ware for shelf in page.shelves for ware in shelf.wares}


def test_a_typed_price_starts_from_the_fee_that_the_market_asks_of_this_warband(night):
    night.do(Organiser(), TAKE_LIST(night.cats, "undead"))
    # The Beggar costs 10 gc, and an evil warband 15.
    for band, fee in ((night.band, 10), (night.cats, 15)):
        asking = night.send(Player(band), AT_OWN_PRICE(band, Deal.HIRELING, "beggar"))
        assert asking.question.suggested == fee


def test_free_gear_and_typed_prices_name_their_seat(night):
    night.do(night.seat, TAKE_FREE(night.band, Deal.ITEM, "sword", night.captain))
    night.do(Organiser(), AT_OWN_PRICE(night.band, Deal.ITEM, "axe", night.captain), replies=[1])
    night.do(night.seat, SELL_AT_OWN_PRICE(night.band, night.captain, "axe/Axe"), replies=[30])
    assert gold(night.state, night.band) == 500 - 60 - 35 - 1 + 30
    assert marks(night) == [
        "Ravens took Sword without paying.",
        "The organiser bought Axe for Ravens at a typed price of 1 gc.",
        "Ravens sold the Axe at a typed price of 30 gc.",
    ]


def test_a_player_who_changes_figures_is_named_but_not_for_a_note(night):
    night.do(night.seat, EDIT_WARRIOR(night.captain, Looks(notes="Limps", name="Ulf")))
    assert marks(night) == []
    night.do(night.seat, EDIT_WARRIOR(night.captain, profile={"WS": "7"}))
    assert marks(night) == ["Ravens changed the figures of Ulf by hand."]


def test_with_the_seats_locked_only_the_organiser_takes_things_free(night):
    night.do(Organiser(), EDIT_SETTINGS(settings={"seat-rules": {"locked": True}}))
    free = TAKE_FREE(night.band, Deal.ITEM, "sword", night.captain)
    assert "Only the organiser" in night.send(night.seat, free).reason
    night.do(Organiser(), free)
    assert gear(night, night.captain) == ["Dagger", "Sword"]


def test_a_note_saved_from_an_old_form_keeps_the_sword_bought_meanwhile(night):
    form = night.page(Organiser(), warrior_form(night.captain), shared=True)
    buy(night, night.captain, "sword")
    night.do(night.seat, EDIT_WARRIOR(night.captain, Looks(name="Ulf")))
    night.do(Organiser(), form.filled({"looks.notes": "Owes Bo a drink"}))
    captain = night.state.get(Warrior, night.captain)
    assert (captain.name, captain.notes) == ("Ulf", "Owes Bo a drink")
    assert gear(night, night.captain) == ["Dagger", "Sword"]


def test_a_sale_sent_twice_sells_one_thing_and_never_its_neighbour(night):
    buy(night, "", "sword", "axe")
    first = night.page(night.seat, roster_page()).roster.stash[0].offer.to
    sale = offer_named(night.page(night.seat, first), "Return for 10").to
    token = night.service.token(night.seat, sale)
    assert isinstance(night.service.send(night.seat, sale, token), Done)
    assert night.service.send(night.seat, sale, token) == STALE
    assert night.send(night.seat, sale).reason == "That piece of gear is no longer there."
    assert gear_lines(night.state.get(Warband, night.band).stash) == ["Axe"]


def after_a_battle(night):
    night.do(Organiser(), EDIT_WARBAND(night.band, battles=1))
    night.service.session.do(open_trading, night.band)


def search(night, name):
    """The first hero's offer, which is the buyer's own."""
    find = wares(night, Aisle.GEAR, night.champion)[name].take
    assert find.label == "Find"
    return night.page(night.seat, find.to).offers[0].to


def test_a_rare_item_goes_straight_to_the_hero_who_finds_it(night):
    after_a_battle(night)
    night.do(night.seat, search(night, "Pistol"), dice=[6, 6], replies=[night.champion])
    assert "Pistol" in gear(night, night.champion)


def test_a_search_that_has_shown_its_dice_finds_nothing_else(night):
    after_a_battle(night)
    asked = night.send(night.seat, search(night, "Pistol"), real_dice=True)
    offered = night.service.answer(
        night.seat, asked.id, Reply(key=asked.question.key, faces=(4, 6))
    )
    assert "Pistol costs 15 gc" in offered.title
    night.service.put_aside(night.seat, offered.id)
    again = night.send(night.seat, search(night, "Duelling Pistol"))
    assert not isinstance(again, Done)
    assert not isinstance(again, Asking) or again.title == offered.title


def test_the_same_gear_comes_from_the_stash_and_then_the_market(night):
    buy(night, night.captain, "sword", "helmet")
    buy(night, night.captain, "pistol", deal=Deal.BRACE)
    buy(night, "", "helmet")
    before = gold(night.state, night.band)
    (offer,) = night.page(night.seat, same_gear_menu(night.champion)).offers
    night.do(night.seat, offer)
    assert gear(night, night.champion) == ["Dagger", "Sword", "Helmet", "Brace of Pistols"]
    assert (before - gold(night.state, night.band)) == 10 + 30
    assert night.state.get(Warband, night.band).stash == ()


def test_further_grades_stay_out_of_the_market_until_they_are_allowed(night):
    usual = [set(wares(night, aisle)) for aisle in Aisle]

    def stock(play):
        items, hirelings = ITEMS.use(play), HIRELINGS.use(play)
        charm = Item(id="odd-charm", name="Odd Charm", grade=Grade.UNOFFICIAL)
        listed = [i.but(grade=Grade.EXPERIMENTAL) if i.id == "sword" else i for i in items.items]
        ITEMS.replace(play, items.but(items=(*listed, charm)))
        odd = hirelings.by_id["ogre-bodyguard"].but(id="odd", name="Odd Ogre", employers=("human",))
        odd = odd.but(grade=Grade.UNOFFICIAL)
        HIRELINGS.replace(play, hirelings.but(hirelings=(*hirelings.hirelings, odd)))

    night.service.session.do(stock)
    assert [set(wares(night, aisle)) for aisle in Aisle] == usual
    for deal, id_ in ((Deal.ITEM, "odd-charm"), (Deal.HIRELING, "odd")):
        refusal = night.send(night.seat, PURCHASE(night.band, deal, id_))
        assert "in this campaign" in refusal.reason and refusal.overrides
    form = night.page(Organiser(), settings_form())
    night.do(Organiser(), form.filled({"settings.roster-settings.unofficial_wares": True}))
    assert "Odd Ogre" in wares(night, Aisle.RECRUITS) and "Odd Charm" in wares(night, Aisle.GEAR)
    assert "Fire Bomb" not in wares(night, Aisle.GEAR)
    form = night.page(Organiser(), settings_form())
    night.do(Organiser(), form.filled({"settings.roster-settings.unusual_wares": True}))
    assert "Fire Bomb" in wares(night, Aisle.GEAR)


def test_single_lists_hirelings_and_items_are_banned(night):
    buy(night, "", "warlock", deal=Deal.HIRELING)
    form = night.page(Organiser(), settings_form())
    lists = tuple(entry.id for entry in list_index() if entry.id != "undead")
    bans = {"banned_items": ("sword",), "banned_hirelings": ("warlock",), "lists": lists}
    night.do(Organiser(), form.filled(bans))
    assert "Sword" not in wares(night, Aisle.GEAR, night.captain)
    assert "Warlock" not in wares(night, Aisle.RECRUITS)
    assert "undead" not in [row.id for row in night.page(night.seat, lists_page("", "undead")).rows]
    cautions = night.page(night.seat, roster_page()).roster.cautions
    assert "Warlock is not allowed here." in [caution.text for caution in cautions]


def test_the_picker_searches_without_reading_any_list_whole(monkeypatch):
    monkeypatch.setattr(type(list_file("undead")), "on", None)
    rows = NO_CAMPAIGN.page(lists_page()).rows
    assert len(rows) == len(list_index()) and all(row.plays for row in rows)
    assert NO_CAMPAIGN.page(lists_page("", "ESHIN")).rows[0].id == "skaven"
    assert "clan-pestilens" in [row.id for row in NO_CAMPAIGN.page(lists_page("", "skaven")).rows]
    assert "matches “zzz”" in NO_CAMPAIGN.page(lists_page("", "zzz")).note


def test_a_lists_page_has_its_sources_and_its_open_disputes(home):
    (home / "packs").mkdir(parents=True)
    (home / "packs/undead.toml").write_text(
        'sources = ["A book"]\ndisputes = ["A Dreg is 20 or 25."]'
    )
    facts = dict(NO_CAMPAIGN.page(list_page("undead")).facts)
    assert (facts[ListSection.SOURCES], facts[ListSection.DISPUTES]) == (
        "A book",
        "A Dreg is 20 or 25.",
    )


def test_a_warband_takes_its_lists_emblem_unless_its_player_chose_one(night):
    rats = night.do(Organiser(), FOUND(WarbandPlan(name="Rats", list_id="skaven")))
    lions = night.do(Organiser(), FOUND(WarbandPlan(name="Lions", list_id="skaven", emblem="lion")))
    night.do(Player(night.cats), TAKE_LIST(night.cats, "skaven"))
    emblems = [night.state.get(Warband, id_).emblem for id_ in (rats, lions, night.cats)]
    assert emblems == ["rat", "lion", "rat"]


def test_skaven_types_have_icons_of_their_own():
    icons = {type_icon(kind) for kind in list_file("skaven").latest().warriors}
    assert len(icons) >= 5 and all(bundled(f"icons/{icon}.svg").is_file() for icon in icons)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda n: EDIT_WARRIOR(n.captain, Looks(name="x" * 201)), "200 characters"),
        (lambda n: EDIT_WARRIOR(n.captain, profile={"WS": "x"}), "WS must be a number"),
        (lambda n: EDIT_WARRIOR(n.captain, portrait=b"<svg/>"), "PNG or a JPEG"),
        (lambda n: EDIT_WARBAND(n.band, Identity(colour="red;x")), "one of the colours"),
        (lambda n: PURCHASE(n.band, Deal.WARRIOR, "vampire"), "no such thing"),
        (lambda n: SELL(n.band, "nobody", "dagger/Dagger"), "not in this warband"),
        (lambda n: TAKE_LIST(n.band, "../nothing"), "not installed"),
    ],
)
def test_bad_input_is_refused_by_its_cause_and_changes_nothing(night, make, cause):
    before = night.state
    assert cause in night.send(night.seat, make(night)).reason
    assert night.state is before


def test_a_rival_reads_a_roster_but_is_offered_no_command(night):
    buy(night, night.captain, "sword")
    rival, sword = Player(night.cats), gear_menu(night.band, night.captain, "sword/Sword")
    pages = [night.page(rival, each) for each in (roster_page(night.band), sword)]
    assert not [o for page in pages for o in offers_in(page) if isinstance(o.to, Call)]
    assert offer_named(pages[1], "Read its rule").to.args == {"kind": "item", "id_": "sword"}


@pytest.mark.parametrize("shared", [True, False])
def test_a_player_who_takes_any_offer_is_never_told_that_it_is_not_his(night, shared):
    chance, seat, done = random.Random(shared), Player(night.cats), set()
    night.do(seat, TAKE_LIST(night.cats, "undead"))
    page = None
    for _ in range(250):
        offers = [o.to for o in offers_in(page) if isinstance(o.to, Call | Address)]
        offers += [page.filled({})] * 3 if isinstance(page, Form) else []
        target = chance.choice(offers or [roster_page(), market_page(night.cats)])
        if isinstance(target, Address):
            page = None if target.page == "rule_page" else night.page(seat, target, shared=shared)
            continue
        page, outcome = None, night.send(seat, target)
        if isinstance(outcome, Refused):
            assert "seat" not in outcome.reason and "request" not in outcome.reason, target
        else:
            done.add(target.command)
    assert len(done) >= 3
