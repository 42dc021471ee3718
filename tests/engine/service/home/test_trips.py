"""Files going out and coming in through the service, and a warband that joins late."""

import json
import random

import pytest

from app.engine.aftermath.advances import roll_advance
from app.engine.aftermath.guide import Steward
from app.engine.campaigns.beginning import found_campaign
from app.engine.campaigns.records import ModeId
from app.engine.content.items import ITEMS
from app.engine.errors import Refusal
from app.engine.events import Corrected, Overridden, Rolled
from app.engine.exchange.rosters.preview import Choices
from app.engine.exchange.rosters.preview_page import Intake
from app.engine.exchange.rosters.reading import Upload
from app.engine.house_rules import HouseRules
from app.engine.play import Play, dice_key
from app.engine.samples.catalogue import SAMPLES
from app.engine.service.campaign.corrections import CORRECT_TREASURY
from app.engine.service.devices.uploading import TAKE_FIRST_ROSTER
from app.engine.service.home.parcels import SEND_ALL_HOME, with_password
from app.engine.service.home.returns import HAND_IN, HAND_IN_ALL, copy_for_home, homecomings_page
from app.engine.service.outcomes import Refused
from app.engine.service.passwords import SeatRules, password_of
from app.engine.service.printing.rosters import roster_file_page
from app.engine.service.roster.late_joiners import catch_up_offer, catch_up_page
from app.engine.service.roster.ledger import ADD_TO_TREASURY, ENTER_TREASURY, Account
from app.engine.service.roster.trading import PURCHASE, Deal
from app.engine.service.roster.transfers import BRING_IN, preview_for
from app.engine.service.seats import Organiser, Player
from app.engine.store.invariants import game_problems
from app.engine.warbands.experience import advances_due
from app.engine.warbands.ledger import book, gold
from app.engine.warbands.mustering import Muster, Start
from app.engine.warbands.records import Gear, LedgerEntry, Warband, Warrior
from app.engine.warbands.roster import heroes_of, warriors_of
from app.engine.warbands.trade import sell
from tests.engine.exchange.rosters.ravens import YAML
from tests.home import bring_back, file_of, take_home, trip_home

SEED = "a seed of some length"


def league(session):
    plans = [Muster(name=n, list_id="reikland", start=Start.STARTER) for n in ("Rooks", "Crows")]
    session.do(found_campaign, "Night", ModeId.LEAGUE, [*plans, Muster(name="Empty")])


@pytest.fixture
def night(club):
    made = club(league, SEED)
    made.ours, made.theirs, made.empty = (band.id for band in made.state.all(Warband))
    return made


def spent_at_home(club, warband, crowns=7):
    home = take_home(club, warband)
    home.do(Organiser(), ADD_TO_TREASURY(warband, -crowns, "Ale"))
    file = file_of(home, warband)
    home.close()
    return file


def events(club, kind):
    return [e.event for e in club.service.session.history() if isinstance(e.event, kind)]


def test_the_house_rules_and_the_clubs_prices_go_along_and_a_change_to_them_is_shown(night):
    table = ITEMS.read(night.state)
    dear = tuple(item.but(price=77) if item.id == "sword" else item for item in table.items)
    night.service.session.do(lambda play: ITEMS.replace(play, table.but(items=dear)))
    night.service.session.do(Play.put, HouseRules(two_weapons=True))
    home = take_home(night, night.ours)
    assert home.state.one(HouseRules).two_weapons
    assert ITEMS.read(home.state).by_id["sword"].price == 77
    home.service.session.do(Play.put, HouseRules())
    shown = bring_back(night, home, night.ours)
    home.close()
    assert shown.overrides == ("These settings were changed: House rules.",)
    assert night.state.one(HouseRules).two_weapons


def test_the_organiser_sees_each_line_and_override_first_and_a_file_counts_once(night):
    purse, file = gold(night.state, night.ours), spent_at_home(night, night.ours)
    night.do(Organiser(), ADD_TO_TREASURY(night.ours, 20))
    night.do(Player(night.ours), HAND_IN(night.ours, file))
    page = night.page(Organiser(), homecomings_page())
    assert [(line.reason, line.figure) for line in page.returns[0].ledger] == [
        ("Ale", "−7 gc"),
        ("Treasury afterwards", f"{purse + 13} gc"),
    ]
    assert ": Ale" in page.returns[0].overrides[0] and gold(night.state, night.ours) == purse + 20
    assert isinstance(night.send(Player(night.ours), page.offers[0]), Refused)
    night.do(Organiser(), page.offers[0])
    assert gold(night.state, night.ours) == purse + 13
    assert events(night, Overridden)[-1].text.startswith("Rooks, at home:")
    before = night.state
    assert "already been brought back" in night.send(Organiser(), HAND_IN(night.ours, file)).reason
    assert night.state == before


def test_a_file_that_cannot_come_back_says_why_and_holds_up_no_other(night, club):
    stranger = club(league, "another seed")
    files = (
        spent_at_home(stranger, night.ours),
        file_of(night, night.ours),
        Upload(data=YAML.encode(), file_name="ravens.yml"),
        Upload(data=b"{", file_name="cut.wyrdband"),
        spent_at_home(night, night.ours),
        theirs := spent_at_home(night, night.theirs),
    )
    preview = preview_for(night.service.look(Organiser()), files[0], Choices(), None)
    assert "left another campaign" in preview.findings[0].text and preview.update is None
    assert "Only its own" in night.send(Player(night.ours), HAND_IN(night.ours, theirs)).reason
    page = night.page(Organiser(), night.do(Organiser(), HAND_IN_ALL(files)))
    whys = (
        "left another campaign",
        "holds nothing new",
        "not saved from a warband",
        "cut.wyrdband",
    )
    assert all(why in said for why, said in zip(whys, page.refusals, strict=True))
    purses = [gold(night.state, band) - 7 for band in (night.ours, night.theirs)]
    assert page.offers[0].label == "Accept all 2"
    night.do(Organiser(), page.offers[0])
    assert [gold(night.state, band) for band in (night.ours, night.theirs)] == purses


def test_a_rival_may_have_the_roster_but_not_its_dice(night):
    key, file = dice_key(night.state, night.ours).encode(), roster_file_page(night.ours)
    assert key in night.page(Player(night.ours), file).data
    assert key not in night.page(Player(night.theirs), file).data


def test_a_file_whose_entries_were_tampered_with_cannot_be_accepted(night):
    tree = json.loads(spent_at_home(night, night.ours).data)
    records = tree["trip"]["stay"]["luggage"]["records"]
    next(record for record in records if record.get("reason") == "Ale")["id"] = "ale"
    night.do(Organiser(), HAND_IN(night.ours, Upload(data=json.dumps(tree).encode())))
    page = night.page(Organiser(), homecomings_page())
    assert "damaged" in page.returns[0].trouble and page.offers == ()
    night.do(Organiser(), page.returns[0].offers[0])
    assert night.page(Organiser(), homecomings_page()).returns == ()


def test_an_older_file_cannot_undo_a_newer_one(night):
    home = take_home(night, night.ours)
    older = file_of(home, night.ours)
    home.do(Organiser(), ADD_TO_TREASURY(night.ours, -7))
    bring_back(night, home, night.ours)
    home.close()
    assert "A newer file" in night.send(Organiser(), HAND_IN(night.ours, older)).reason


def test_a_roster_file_of_the_first_release_still_opens(night):
    tree = json.loads(file_of(night, night.ours).data) | {"version": 1}
    del tree["trip"]
    upload = Upload(data=json.dumps(tree).encode())
    copy = night.do(Organiser(), BRING_IN(upload, Choices(), Intake(name="Old Rooks")))
    assert len(warriors_of(night.state, copy)) == len(warriors_of(night.state, night.ours))


def test_in_the_fog_no_treasury_comes_before_the_organiser_unmarked(club):
    fog = club(SAMPLES["fog"], SEED)
    ours, theirs = (band.id for band in fog.state.where(Warband, npc=False)[:2])
    fog.service.session.do(book, theirs, "A hidden hoard", gold=4321)
    parcels = [Upload(data=pack().data) for pack in fog.do(Organiser(), SEND_ALL_HOME())]
    files = (*parcels, file_of(fog, theirs), spent_at_home(fog, theirs))
    assert len(parcels) == 4 and not [file for file in files if b"hoard" in file.data]
    with pytest.raises(Refusal, match="locked"):
        copy_for_home(parcels[1])
    with pytest.raises(Refusal, match="does not open"):
        with_password(parcels[1], password_of(fog.state, ours))
    parcels = [
        with_password(file, password_of(fog.state, band).upper())
        for file, band in zip(parcels, (ours, theirs), strict=False)
    ]
    secrets = SEED, password_of(fog.state, ours), dice_key(fog.state, theirs), "A hidden hoard"
    assert [each for each in secrets if each.encode() in parcels[0].data] == []
    assert b"A hidden hoard" in parcels[1].data
    purse = gold(fog.state, theirs)
    fog.do(Player(theirs), HAND_IN(theirs, spent_at_home(fog, theirs, 1234)))
    page = fog.page(Organiser(), homecomings_page(), shared=True)
    assert not [each for each in ("1234", "Ale", str(purse - 1234)) if each in repr(page)]
    assert "−1234 gc" in repr(fog.page(page.offers[1].to.seat, page.offers[1].to.then))
    fog.do(Organiser(), page.offers[0])
    assert gold(fog.state, theirs) == purse - 1234
    assert not [e for e in events(fog, Overridden) if "Ale" in e.text and e.known_to(None)]


def test_a_locked_file_comes_back_after_a_new_password_but_not_cut_short(club):
    fog = club(SAMPLES["fog"], SEED)
    ours = fog.state.where(Warband, npc=False)[0].id
    file = spent_at_home(fog, ours)
    fog.service.show_password(Player(ours), replace=True)
    for length in (30, 45, -1):
        cut = file.but(data=file.data[:length])
        assert "damaged" in fog.send(Player(ours), HAND_IN(ours, cut)).reason
    fog.do(Player(ours), HAND_IN(ours, file))
    assert fog.page(Organiser(), homecomings_page()).offers[0].label == "Accept"


@pytest.mark.parametrize("sample", ["turf-war", "fog", None])
def test_a_late_joiner_brings_a_file_catches_up_and_can_go_home(club, sample):
    game = club(SAMPLES[sample] if sample else league)
    late = game.do(Organiser(), BRING_IN(Upload(text=YAML), Choices(), Intake(name="Late")))
    assert bool(catch_up_offer(game.service.look(Organiser()), late)) == bool(sample)
    form = game.page(Organiser(), catch_up_page(late))
    game.do(Organiser(), form.filled({"crowns": 100, "hero_xp": 2, "henchman_xp": 1}))
    with trip_home(game, late) as home:
        home.do(Organiser(), ADD_TO_TREASURY(late, -5))
    assert gold(game.state, late) == 35 + 100 - 5
    assert [hero.xp for hero in heroes_of(game.state, late)] == [24 + 2, 11 + 2]
    assert game_problems(game.state) == []


def test_the_form_suggests_what_levels_a_warband_with_the_others(night):
    for band, crowns, xp in ((night.ours, 100, 2), (night.theirs, 300, 6)):
        night.service.session.do(book, band, "Loot", gold=crowns)
        night.service.session.do(
            Play.put_all, [h.but(xp=h.xp + xp) for h in heroes_of(night.state, band)]
        )
    upload = Upload(text="Reikland\nUlf, Mercenary Captain, 20 xp\nTreasury: 40 gc")
    page = preview_for(night.service.look(Organiser()), upload, Choices(list_id="reikland"), "")
    assert page.totals["Cost"] == 60
    late = night.do(Organiser(), BRING_IN(upload, Choices(list_id="reikland"), Intake(name="Late")))
    figures = [field.value for field in night.page(Organiser(), catch_up_page(late)).fields]
    assert figures == [(600 + 800) // 2 - 60 - 40, (2 + 6) // 2, 0]


def test_a_treasury_is_set_in_the_same_way_from_the_ledger_and_from_the_corrections(night):
    for band, call in ((night.ours, ENTER_TREASURY), (night.theirs, CORRECT_TREASURY)):
        night.do(Organiser(), call(band, 90, 2, "Miscounted"))
        assert night.state.where(LedgerEntry, warband=band)[-1].reason == "Correction: Miscounted"
        assert events(night, Corrected)[-1].text.endswith("has 90 gc and 2 shards (Miscounted).")
    assert (
        "limited" in night.send(Organiser(), CORRECT_TREASURY(night.ours, 10**7, 0, "Rich")).reason
    )


def test_a_players_first_roster_is_marked_and_needs_the_organiser_when_seats_are_locked(night):
    call, seat = TAKE_FIRST_ROSTER(night.empty, Upload(text=YAML), Choices()), Player(night.empty)
    night.service.session.do(Play.put, SeatRules(locked=True))
    assert "Only the organiser" in night.send(seat, call).reason
    night.service.session.do(Play.put, SeatRules())
    night.do(seat, call)
    assert events(night, Overridden)[-1].text == "Empty took warriors and a treasury from a file."


def with_lanterns(club, holder, number):
    """Gives the holder's id, which is empty for the stash, and how many models he is."""
    lanterns = (Gear(item="lantern", name="Lantern"),) * number
    if holder == "stash":
        club.service.session.do(Play.put, club.state.get(Warband, club.ours).but(stash=lanterns))
        return "", 1
    warrior = next(
        w for w in warriors_of(club.state, club.ours) if (w.count > 1) == (holder == "group")
    )
    club.service.session.do(Play.put, warrior.but(gear=lanterns))
    return warrior.id, warrior.count


@pytest.mark.parametrize("holder", ["stash", "hero", "group"])
def test_an_item_sold_at_both_ends_pays_once_and_the_organiser_is_told(night, holder):
    holder, models = with_lanterns(night, holder, 1)
    purse, home = gold(night.state, night.ours), take_home(night, night.ours)
    night.service.session.do(sell, night.ours, holder, 0, price=5)
    home.service.session.do(sell, night.ours, holder, 0, price=7)
    shown = bring_back(night, home, night.ours)
    assert gold(night.state, night.ours) == purse + 5 * models
    assert shown.ledger[-2] == Account("Taken back: Returned Lantern", f"−{7 * models} gc")
    assert shown.clashes[0].endswith("Its sale is taken back.")
    home.do(Organiser(), ADD_TO_TREASURY(night.ours, -1))
    assert bring_back(night, home, night.ours).clashes == ()
    home.close()
    assert gold(night.state, night.ours) == purse + 5 * models - 1


@pytest.mark.parametrize(
    ("owned", "here", "there", "paid"), [(2, 1, 1, 2), (2, 2, 1, 2), (3, 2, 2, 3)]
)
def test_items_that_are_alike_each_pay_once(night, owned, here, there, paid):
    with_lanterns(night, "stash", owned)
    purse = gold(night.state, night.ours)
    with trip_home(night, night.ours) as home:
        for end in [night] * here + [home] * there:
            end.service.session.do(sell, night.ours, "", 0, price=5)
    assert gold(night.state, night.ours) == purse + 5 * paid
    assert night.state.get(Warband, night.ours).stash == ()


def test_an_item_sold_at_home_and_used_up_at_the_club_is_not_paid_for_too(night):
    with_lanterns(night, "stash", 1)
    purse = gold(night.state, night.ours)
    with trip_home(night, night.ours) as home:
        home.service.session.do(sell, night.ours, "", 0, price=5)
        with_lanterns(night, "stash", 0)
    assert gold(night.state, night.ours) == purse


def shopping_dice(club, warband):
    """Of an Elf Bow's price, and of a new group's bow and its recruit's."""
    seat, rolled = Player(warband), []
    group = club.do(seat, PURCHASE(warband, Deal.WARRIOR, "marksman"))
    bow = PURCHASE(warband, Deal.ITEM, "elf-bow", group)
    for call in (bow, PURCHASE(warband, Deal.RECRUIT, group)):
        overrides = ()
        while isinstance(outcome := club.send(seat, call, overrides=overrides), Refused):
            assert outcome.overrides
            overrides = outcome.overrides
        rolled += [line.faces for line in outcome.told if line.faces]
    return rolled


def test_trade_has_the_same_dice_at_home_and_uses_them_up(club):
    def after_a_trip_to_market():
        night = club(veterans, SEED)
        night.ours = night.state.all(Warband)[0].id
        shopping_dice(night, night.ours)
        return night

    def veterans(session):
        league(session)
        band = session.state.all(Warband)[0]
        session.do(Play.put, band.but(battles=1))
        session.do(book, band.id, "Savings", gold=900)

    stayed, night = after_a_trip_to_market(), after_a_trip_to_market()
    second, third = (shopping_dice(stayed, stayed.ours) for _ in range(2))
    with trip_home(night, night.ours) as home:
        assert shopping_dice(home, night.ours) == second and len(second) == 2
    assert shopping_dice(night, night.ours)[0] == third[0] != second[0]


def advances_of_a_recruit(club, warband, kind):
    """The faces that a newly hired warrior rolls."""
    session = club.service.session
    session.do(book, warband, "Savings", gold=100)
    hired = club.do(Player(warband), PURCHASE(warband, Deal.WARRIOR, kind))
    session.do(Play.put, club.state.get(Warrior, hired).but(extra_advances=4))
    faces = []
    while advances_due(club.state.find(Warrior, hired) or warriors_of(club.state, warband)[0]):
        play = Play(club.state, Steward(random.Random(0)))
        roll_advance(play, hired)
        session.attempt(Steward(random.Random(0)), roll_advance, hired)
        faces += [event.faces for event in play.events if isinstance(event, Rolled)]
    return faces


def test_a_warrior_hired_at_home_advances_on_the_clubs_dice(night, club):
    stayed = club(league, SEED)
    with trip_home(night, night.ours) as home:
        at_home = advances_of_a_recruit(home, night.ours, "marksman")
    assert at_home and at_home == advances_of_a_recruit(stayed, night.ours, "marksman")


def test_warriors_of_one_type_hired_at_each_end_both_keep_their_advances(night):
    with trip_home(night, night.ours) as home:
        before = sum(len(w.advances) for w in warriors_of(night.state, night.ours))
        for end in (night, home):
            advances_of_a_recruit(end, night.ours, "marksman")
        each = sum(len(w.advances) for w in warriors_of(night.state, night.ours)) - before
    assert sum(len(w.advances) for w in warriors_of(night.state, night.ours)) == before + 2 * each
    assert each
