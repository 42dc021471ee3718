import pytest

from app.engine.campaigns.turf_war.briefings import briefing_for
from app.engine.campaigns.turf_war.chat_orders import CHAT
from app.engine.campaigns.turf_war.orders import give_order
from app.engine.campaigns.turf_war.records import Order
from app.engine.warbands.records import Warband
from tests.engine.campaigns.turf_war.war import DEAD, ELVES, MEN, RATS, War


def rename(war, warband, **names):
    war.put(war.state.get(Warband, warband).but(**names))


def briefed(war, warband):
    return " ".join(line for s in briefing_for(war.state, warband).sections for line in s.lines)


def read(war, text):
    paste = CHAT.read(war.state, text)
    return {order.warband: order.steps for order in paste.orders}, paste.skipped


@pytest.mark.parametrize(
    "line",
    [
        "Skaven: 14",
        "skaven 14",
        "\ufeff  SKAVEN :\u00a014.  ",
        "Skaven\t014",
        '"Skaven","14"',
        "**Skaven** — pins street 14!",
        "• The Skaven -> #14 🐀",
        "1. Skaven: place a pin in 14 please",
        "Ｓｋａｖｅｎ：１４",
        "Griff: 14",
        "[25/12/2026, 20:41:07] Griff: Skaven: 14",
        "25/12/2026, 20:41 - Griff: 14",
        "<Griff> we take 14",
    ],
)
def test_an_order_is_read_however_a_chat_dresses_it(war, line):
    rename(war, RATS, player="Griff")
    assert read(war, line) == ({RATS: {"pin": "14"}}, ())


def test_names_of_streets_lifts_and_passes_are_understood(war):
    war.give(DEAD, 10, 9)
    text = "Undead: lift pin 9, pin 11: Graveyard\r\n\r\nShadow: pass\rReiklanders: clock tower"
    assert read(war, text)[0] == {
        DEAD: {"lift": "9", "pin": "11"},
        ELVES: {"pass": ""},
        MEN: {"pin": "18"},
    }


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Skaven: not 14", "“not” is neither"),
        ("Skaven: 14 or 15", "“or” is neither"),
        ("Skaven: 14?", "“?” is neither"),
        ("Skaven: 14, 15", "two places to pin"),
        ("Skaven: 99", "no place 99"),
        ("Skaven: lift", "no place to lift"),
        ("Skaven:", "no place to pin"),
        ("Skaven: pass 14", "both passes"),
        ("I bet the Skaven pin 14", "does not begin with a warband"),
    ],
)
def test_a_doubtful_line_is_pointed_out_and_never_guessed_at(war, line, why):
    orders, (note,) = read(war, f"Undead: 10\n{line}")
    assert orders == {DEAD: {"pin": "10"}}
    assert note.startswith(f"Line 2, “{line}”: ") and why in note


def test_a_warbands_last_line_counts(war):
    assert read(war, "Skaven: 3\nSkaven: 14") == (
        {RATS: {"pin": "14"}},
        ("Line 1, “Skaven: 3”: Line 2 replaces it.",),
    )


def test_a_warband_of_any_name_is_found_and_a_shared_word_finds_none(war):
    rename(war, RATS, name='<b>Rats & "Co"</b>')
    rename(war, MEN, name="Shadow 2")
    rename(war, DEAD, name="🦇")
    orders, skipped = read(war, '<b>Rats & "Co"</b>: 3\nShadow 2: 14\n🦇: 10\nShadow: 7')
    assert orders == {RATS: {"pin": "3"}, MEN: {"pin": "14"}, DEAD: {"pin": "10"}}
    assert len(skipped) == 1


def test_far_too_much_text_is_refused_at_once(war):
    assert "over 100,000 characters" in read(war, "Skaven: 14\n" * 10_000)[1][0]


def test_a_new_camp_and_an_order_are_given_together_and_in_secret(war):
    war.give(RATS, 3, 15)
    war.do(give_order, RATS, lift="2")
    war.next_turn()
    war.do(CHAT.give_all, CHAT.read(war.state, "Skaven: camp 3\nSkaven: 16").orders)
    assert (war.band(RATS).camp, war.state.get(Order, RATS).place) == ("3", "16")
    assert "16" not in war.told()


def test_a_briefing_has_its_own_mission_streets_and_fights_and_nobody_elses_secrets():
    war = War(missions=True)
    war.assign(RATS, "slumlord")
    war.assign(MEN, "upper-crust")
    war.give(MEN, 14)
    war.do(give_order, MEN, place="18")
    text = briefed(war, RATS)
    assert "Slumlord (3 VP)" in text and "0 of 3 turns held" in text
    assert "You may pin street 14, held by Reiklanders" in text
    assert "Upper Crust" not in text and "Clock Tower" not in text
    war.pin({RATS: 14}, dice=[4])
    text = briefed(war, MEN)
    assert "Defend street 14 against Skaven: Breakthrough." in text
