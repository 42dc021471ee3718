"""Each kind of house rule, through its form."""

import tomllib

import pytest

from app.engine.campaigns.beginning import found_campaign
from app.engine.campaigns.records import ModeId
from app.engine.content.items import ITEMS
from app.engine.content.lists import HIRELINGS, list_file, list_index
from app.engine.content.modifiers import RollKind
from app.engine.content.rulings import PackEdit
from app.engine.content.skills import SKILLS
from app.engine.exchange.house_edits import EntryPath, change_entry
from app.engine.exchange.packs import outdated, verdicts
from app.engine.lanes import CAMPAIGN_LANE
from app.engine.play import Play
from app.engine.service.frame import club_rules_on
from app.engine.service.house_rules.pages import (
    COPY_RULE,
    DROP_HOUSE_RULE,
    MAKE_HOUSE_RULE,
    WRITE_CLUB_RULE,
    club_rule_form,
    house_rule_form,
    house_search_page,
)
from app.engine.service.outcomes import Refused
from app.engine.service.seats import Organiser, Player
from app.engine.warbands.mustering import Muster, Start
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.rollers import tally
from app.engine.warbands.trade import buy
from app.engine.warbands.warrior_rules import roller_for
from tests.game import Game

SEAT = Organiser()
AXE = EntryPath(file="tables/items", section="items", id="axe")
LIST = EntryPath(file="warbands/reikland")
CHAMPION = LIST.but(section="warriors", id="champion")


@pytest.fixture
def ours(club):
    plans = [Muster(name="Ravens", list_id="reikland", start=Start.STARTER)]
    return club(lambda session: session.do(found_campaign, "Ours", ModeId.LEAGUE, plans))


def saving(ours, spot, **entered):
    form = ours.page(SEAT, house_rule_form(spot))
    return form.filled({f"changes.{k.replace('__', '.')}": v for k, v in entered.items()})


def copied(ours, spot, name):
    return ours.do(SEAT, COPY_RULE(spot, name)).args["spot"]


def pack(home):
    return {p.name: tomllib.loads(p.read_text("utf-8")) for p in (home / "packs").rglob("*.toml")}


def test_the_pack_holds_only_the_difference_and_goes_when_the_rule_is_put_back(ours, home):
    ours.do(SEAT, saving(ours, AXE, price="5+D6", rarity=7))
    assert pack(home) == {"items.toml": {"items": [{"id": "axe", "price": "5+D6", "rarity": 7}]}}
    assert outdated(ours.state) == []
    assert ours.page(SEAT, house_search_page("items")).found[0].label == "Axe"
    ours.do(SEAT, DROP_HOUSE_RULE(AXE))
    assert (pack(home), ITEMS.read(ours.state).by_id["axe"].price) == ({}, 5)


def test_a_limit_a_price_and_a_profile_change_in_a_list(ours):
    ours.do(SEAT, saving(ours, CHAMPION, most=0, profile__M="5"))
    ours.do(SEAT, saving(ours, LIST, max_models=20, equipment__mercenary__sword=12))
    for rules in (list_file("reikland").read(ours.state), list_file("reikland").latest()):
        assert (rules.types["champion"].most, rules.types["champion"].profile.M) == (None, 5)
        assert (rules.max_models, rules.listings["mercenary"]["sword"].price) == (20, 12)


def test_every_kind_of_rule_can_be_copied_and_the_pack_stays_sound(ours):
    skill = copied(ours, EntryPath(file="tables/skills", section="skills", id="dodge"), "Grit")
    ours.do(SEAT, saving(ours, skill, **{"plain__fear-reroll": True}))
    assert SKILLS.read(ours.state).by_id[skill.id].modifiers[-1].rolls == (RollKind.FEAR,)
    hired = copied(
        ours, EntryPath(file="tables/hirelings", section="hirelings", id="warlock"), "Hag"
    )
    assert "reikland" in HIRELINGS.read(ours.state).by_id[hired.id].employers
    assert copied(ours, CHAMPION, "Übermann").id in list_file("reikland").latest().types
    assert [copied(ours, LIST, "Гвардия").file for _ in range(2)] == [
        "warbands/house",
        "warbands/house-2",
    ]
    assert [each.name for each in list_index()].count("Гвардия") == 2
    assert not any(verdict.fault for verdict in verdicts())


def test_an_edit_that_would_break_a_list_or_a_warband_is_refused_and_saves_nothing(ours, home):
    before = ours.state
    assert "more than" in ours.send(SEAT, saving(ours, LIST, min_models=16)).reason
    assert "break Ravens" in ours.send(SEAT, saving(ours, LIST, max_models=3)).reason
    assert "name" in ours.send(SEAT, saving(ours, AXE, name=" ")).reason
    for spot in (EntryPath(file="../x"), EntryPath(file="warbands/../../x"), AXE.but(section="x")):
        assert isinstance(ours.send(SEAT, MAKE_HOUSE_RULE(spot, {"name": "x"})), Refused)
    assert isinstance(ours.send(Player(before.all(Warband)[0].id), saving(ours, AXE)), Refused)
    assert (ours.state, pack(home)) == (before, {})


def test_a_limit_on_an_item_is_refused_only_if_a_warband_is_over_it(ours):
    dagger, rifle = AXE.but(id="dagger"), AXE.but(id="hunting-rifle")
    assert "break Ravens" in ours.send(SEAT, saving(ours, dagger, most=1)).reason
    ours.do(SEAT, saving(ours, rifle, most=1))
    assert ITEMS.read(ours.state).by_id[rifle.id].most == 1


def test_an_item_that_a_warband_carries_cannot_be_removed(ours):
    spot, band = copied(ours, AXE, "True axe"), ours.state.all(Warband)[0].id
    ours.service.session.do(buy, band, spot.id, free=True)
    assert "Ravens still has it" in ours.send(SEAT, DROP_HOUSE_RULE(spot)).reason


def test_a_club_rule_shows_on_its_screens_and_beside_its_rolls(ours):
    words = {
        "name": "Paint",
        "text": "Re-roll once.",
        "screens": ("battle",),
        "bears_on": ("rout",),
    }
    form = ours.page(SEAT, club_rule_form())
    ours.do(SEAT, form.filled({f"changes.{name}": value for name, value in words.items()}))
    look, roller = ours.service.look(SEAT), roller_for(ours.state, ours.state.all(Warrior)[0])
    assert club_rules_on(look, "battle").detail == "Paint: Re-roll once."
    assert club_rules_on(look, "roster") is None
    assert "Paint (Re-roll once)" in tally(roller, RollKind.ROUT).not_counted
    assert "Paint (Re-roll once)" not in tally(roller, RollKind.FEAR).not_counted


def undo(ours):
    ours.service.session.undo(CAMPAIGN_LANE)


@pytest.mark.parametrize(
    "edit",
    [
        lambda ours: saving(ours, AXE, price="9", rarity=7),
        lambda ours: saving(ours, CHAMPION, most=0, profile__M="5"),
        lambda ours: COPY_RULE(AXE, "True axe"),
        lambda ours: COPY_RULE(LIST, "Guards"),
        lambda ours: DROP_HOUSE_RULE(AXE),
        lambda ours: WRITE_CLUB_RULE({"name": "Paint", "text": "Re-roll once."}),
    ],
)
def test_undo_and_redo_reach_the_pack_even_after_a_restart(ours, home, edit):
    def rules():
        return pack(home), ITEMS.read(ours.state), ITEMS.latest(), list_index()

    ours.do(SEAT, saving(ours, AXE, price="6"))
    before = rules()
    ours.do(SEAT, edit(ours))
    after = rules()
    ours.restart()
    undo(ours)
    assert (rules(), outdated(ours.state)) == (before, []) and before != after
    ours.service.session.redo(CAMPAIGN_LANE)
    assert rules() == after


def test_a_rewind_empties_the_pack_of_all_but_another_campaigns_changes(ours, home):
    session = ours.service.session
    ours.do(SEAT, saving(ours, AXE, price="6"))
    ours.do(SEAT, saving(ours, AXE, price="7", most=2))
    ours.do(SEAT, COPY_RULE(AXE, "True axe"))
    Game().do(change_entry, AXE, {"rarity": 8, "most": 3})
    session.rewind(session.latest_steps(3)[-1].number - 1)
    assert pack(home) == {"items.toml": {"items": [{"id": "axe", "rarity": 8, "most": 3}]}}
    assert ITEMS.read(ours.state).by_id["axe"].price == 5


def test_undo_leaves_a_pack_that_has_been_broken_by_hand_and_says_so(ours, home):
    ours.do(SEAT, saving(ours, AXE, price="6"))
    (path,) = (home / "packs").rglob("*.toml")
    path.write_text("[[items", encoding="utf-8")
    undo(ours)
    assert path.read_text(encoding="utf-8") == "[[items"
    assert "left as it is" in ours.service.session.history()[-1].event.text


def test_undo_writes_nothing_outside_the_pack_whatever_file_a_campaign_names(ours, home):
    kept = home / "mine.toml"
    kept.parent.mkdir(exist_ok=True)
    kept.write_text("a = 1", encoding="utf-8")
    ours.do(SEAT, saving(ours, AXE, price="6"))
    (edit,) = ours.state.all(PackEdit)
    ours.service.session.do(Play.put, edit.but(id="far", file="tables/../../mine"))
    undo(ours)
    assert kept.read_text(encoding="utf-8") == "a = 1"
    assert "no such rule file" in ours.service.session.history()[-1].event.text
