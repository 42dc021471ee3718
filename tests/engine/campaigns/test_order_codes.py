"""Codes: each means one order, and no slip or old code means another."""

from itertools import combinations

import pytest

from app.engine.campaigns.fog_of_war.alliances import propose_alliance
from app.engine.campaigns.fog_of_war.chat_orders import CHAT as FOG
from app.engine.campaigns.fog_of_war.news import Deed
from app.engine.campaigns.fog_of_war.records import (
    Arrival,
    FogWarband,
    Grouping,
    Order,
    Pact,
    PendingChoice,
    Stance,
    Work,
)
from app.engine.campaigns.order_codes import ALPHABET, BAD_CODE, CodeBook, LegalOrder, OrderList
from app.engine.campaigns.turf_war import records as turf
from app.engine.campaigns.turf_war.chat_orders import CHAT as TURF
from app.engine.campaigns.turf_war.orders import give_order
from app.engine.city.atlas import shrouded_city
from app.engine.play import Calendar
from app.engine.warbands.founding import found_warband
from app.engine.warbands.roster import heroes_of
from tests.engine.campaigns.fog_of_war.city import Fog
from tests.engine.campaigns.turf_war.war import MEN, RATS, War


def chat_of(game):
    return FOG if isinstance(game, Fog) else TURF


def code(game, warband, words, heading=""):
    book = chat_of(game).codes(game.state)
    lists = (each for each in book.lists[warband] if heading in each.heading)
    order = next(o for each in lists for o in each.orders if o.words.startswith(words))
    return book.code_of(warband, order)


def send(game, *codes, between=" "):
    paste = chat_of(game).read(game.state, between.join(codes))
    game.do(chat_of(game).give_all, paste.orders)
    return paste.skipped


@pytest.fixture
def fog():
    fog = Fog()
    fog.band("Ravens", "5", "43", list_id="reikland", points=4, heroes=3)
    fog.band("Rats", "17", points=1)
    return fog


def slips(code):
    for at, letter in enumerate(code):
        yield from (code[:at] + new + code[at + 1 :] for new in ALPHABET if new != letter)
        yield code[:at] + code[at + 1 :]
    for one, other in combinations(range(len(code)), 2):
        if code[one] != code[other]:
            letters = list(code)
            letters[one], letters[other] = code[other], code[one]
            yield "".join(letters)


def crowded_book(fog, turn, stage=0):
    """So many orders that some draw the same code."""
    orders = [LegalOrder("", {"move": str(place)}) for place in range(1500)]
    lists = {warband: [OrderList("", "", orders)] for warband in "AB"}
    return CodeBook(fog.state.having([Calendar(turn=turn)]), stage, lists).meanings


def test_no_slip_or_swap_in_any_code_makes_another(fog):
    codes = crowded_book(fog, 2)
    assert len(codes) == 3000
    assert not any(slip in codes for each in codes for slip in slips(each))


def test_no_code_of_another_turn_or_stage_is_in_use(fog):
    now = crowded_book(fog, 12).keys()
    for moment in ((11, 0), (1, 0), (13, 0), (12, 7), (12, 8)):
        assert now.isdisjoint(crowded_book(fog, *moment))


def test_every_slip_is_refused_even_beside_a_good_code(fog):
    good, wrong = code(fog, "Rats", "Stay"), code(fog, "Rats", "Close to").replace("-", "")
    for line in ("{}", good + " {}"):
        paste = FOG.read(fog.state, "\n".join(line.format(s.lower()) for s in slips(wrong)))
        assert not paste.orders and len(paste.skipped) == len(list(slips(wrong)))
        assert [note for note in paste.skipped if not note.endswith(BAD_CODE)] == []


def test_last_turns_code_is_refused_and_another_campaigns_differs(fog):
    old, other = code(fog, "Rats", "Stay"), Fog(seed="other")
    other.band("Rats", "17")
    assert code(other, "Rats", "Stay") != old
    fog.march()
    fog.end()
    paste = FOG.read(fog.state, old)
    assert (paste.orders, paste.skipped) == ((), (f"Line 1, “{old}”: {BAD_CODE}",))


@pytest.mark.parametrize(
    "dressed",
    [
        str.lower,
        lambda code: code.replace("-", ""),
        lambda code: code.replace("-", " – "),
        lambda code: " ".join(code),
        lambda code: code.translate(str.maketrans("01582V", "OlSBZU")),
        lambda code: code.translate(str.maketrans("ACEHKMPTX", "АСЕНКМРТХ")),
        lambda code: "".join(chr(ord(c) + 0xFEE0) for c in code),
        lambda code: f"\ufeff\u200e{code[:2]}\u200b{code[2:]}.",
        "[25/12/2026, 20:41:07] Griff99: {}".format,
        "2026-12-25 20:41 - ANN-MAE: “{}” thanks! 🐀".format,
        "> **`{}`**".format,
        "Ravens: my order is {}".format,
    ],
)
def test_every_code_is_read_however_it_is_typed_or_dressed(fog, dressed):
    book = FOG.codes(fog.state)
    for each, meaning in book.meanings.items():
        assert book.read(dressed(f"{each[:3]}-{each[3:]}")) == [meaning]


def test_a_move_route_work_and_a_trip_add_up_over_several_pastes(fog):
    hero = heroes_of(fog.state, "Ravens")[-1]
    errands = code(fog, "Ravens", "Close to 40"), code(fog, "Ravens", "Shop at 2")
    assert not send(fog, errands[0], code(fog, "Ravens", "Stay"), between="\n")
    assert not send(fog, errands[1], code(fog, "Ravens", f"Send {hero.name}"))
    work = Work(to="40", open=False)
    assert fog.state.all(Order) == (Order(id="Ravens", work=work, shoppers=(hero.id,), market="2"),)
    send(fog, code(fog, "Ravens", "Move to 43"), code(fog, "Ravens", "Send nobody"))
    assert fog.state.all(Order) == (Order(id="Ravens", move="43"),)


def test_an_errand_that_does_not_fit_the_move_lapses_alone_and_in_secret(fog):
    send(fog, code(fog, "Rats", "Move to 18"), code(fog, "Rats", "Close to 29"))
    assert fog.state.all(Order) == (Order(id="Rats", move="18"),)
    (lapse,) = [e for e in fog.history if getattr(e, "deed", None) is Deed.LAPSED]
    assert lapse.audience == ("Rats",)


def test_two_moves_in_one_message_are_refused_and_a_later_message_wins(fog):
    moves = code(fog, "Rats", "Move to 18"), code(fog, "Rats", "Move to 39")
    paste = FOG.read(fog.state, " ".join(moves))
    assert not paste.orders and paste.skipped[0].endswith("Ask which one is meant.")
    send(fog, *moves, between="\n")
    assert fog.state.get(Order, "Rats").move == "39"


def test_starts_have_codes():
    fog = Fog(turn=1)
    fog.warband("Ravens", "reikland")
    fog.warband("Wolves", "norse")
    ways = (code(fog, "Ravens", w, "Sigmar") for w in ("Second choice: 41", "First choice: 48"))
    send(fog, *ways, code(fog, "Wolves", "Start on a ship at 38"))
    assert fog.state.get(Arrival, "Ravens").choices == ("48", "41", "42")
    assert fog.state.get(Arrival, "Wolves").mooring == "38"


def test_standing_orders_and_an_alliance_have_codes(fog):
    fog.do(propose_alliance, "Ravens", "Rats", maps=True)
    habits = (code(fog, "Rats", words) for words in ("Let it go", "Rush for up to 3", "One by"))
    send(fog, *habits, code(fog, "Rats", "Ally with"), code(fog, "Ravens", "Ally with"))
    stance = Stance(defend=False, rush_budget=3, grouping=Grouping.IN_TURN)
    assert fog.state.get(FogWarband, "Rats").stance == stance and fog.state.all(Pact)
    assert not [e for e in fog.history if e.audience is None and "standing" in e.text]


def test_plain_words_forgive_a_possessive_and_name_what_they_cannot_read():
    fog = Fog()
    fog.band("Ana's Mob", "17")
    quarters = next(p.id for p in shrouded_city().places if p.name == "Merchant's Quarters")
    for line, place in (("Ana: 28", "28"), ("Ana: Merchants Quarter", quarters)):
        assert [order.steps for order in FOG.read(fog.state, line).orders] == [{"move": place}]
    assert "“teapot” is neither" in FOG.read(fog.state, "Ana: teapot").skipped[0]


def proposal(fog, warband, terms):
    book = FOG.codes(fog.state)
    orders = (o for each in book.lists[warband] for o in each.orders)
    return book.code_of(warband, next(o for o in orders if o.detail == terms))


@pytest.mark.parametrize("together", [True, False])
def test_two_codes_that_propose_the_same_terms_make_an_alliance_and_a_third_ends_it(fog, together):
    ours, theirs = (proposal(fog, each, "Sharing maps") for each in ("Ravens", "Rats"))
    for codes in [(ours, theirs)] if together else [(ours,), (theirs,)]:
        assert not fog.state.all(Pact) and not send(fog, *codes, between="\n")
    assert [pact.maps for pact in fog.state.all(Pact)] == [True]
    send(fog, *(code(fog, each, "End the alliance") for each in ("Ravens", "Rats")))
    assert not fog.state.all(Pact)


def test_a_code_never_agrees_to_other_terms_than_its_own(fog):
    send(fog, proposal(fog, "Ravens", "Without sharing maps"))
    send(fog, proposal(fog, "Ravens", "Sharing maps"), code(fog, "Rats", "Ally with"))
    assert not fog.state.all(Pact)


def test_a_defence_and_the_order_of_attackers_have_codes():
    fog = Fog()
    fog.band("A", "17", "39")
    fog.band("B", "22")
    stay = code(fog, "A", "Stay")
    fog.march(B="39")
    assert not FOG.read(fog.state, stay).orders
    send(fog, code(fog, "A", "Defend 39"))
    assert fog.told(Deed.DEFENDED) and not fog.state.all(PendingChoice)
    fog = Fog()
    for name, at in (("A", "17"), ("B", "18"), ("C", "29")):
        fog.band(name, at)
    fog.march(B="17", C="17")
    send(fog, code(fog, "A", "C, then B"))
    assert set(fog.fight.sides) == {"A", "C"}


def test_a_lift_and_a_pin_by_code_stay_sealed_where_orders_are_open():
    war = War(secret_orders=False)
    war.give(RATS, 3)
    send(war, code(war, RATS, "Pin street 14"), code(war, MEN, "Pass"))
    send(war, code(war, RATS, "Lift street 3"))
    assert war.state.get(turf.Order, RATS) == turf.Order(id=RATS, place="14", lift="3", sealed=True)
    assert war.state.get(turf.Order, MEN) == turf.Order(id=MEN, sealed=True)
    assert "14" not in war.told()


def test_a_new_camp_and_a_latecomers_camp_have_codes():
    war = War()
    war.give(RATS, 3, 15)
    war.do(give_order, RATS, lift="2")
    war.next_turn()
    war.do(found_warband, "Late")
    late = next(iter(TURF.codes(war.state).lists.keys() - set("1234")))
    camp = code(war, RATS, "Camp in street 3")
    send(war, code(war, RATS, "Pin street 16"), camp, code(war, late, "Camp in"))
    assert (war.band(RATS).camp, war.state.get(turf.Order, RATS).place) == ("3", "16")
    assert war.band(late).camp


def test_the_last_street_is_given_up_only_with_the_code_for_leaving():
    war = War()
    lift = code(war, RATS, "Lift street 2")
    send(war, lift)
    assert "last street" in war.state.get(turf.Order, RATS).lapsed
    send(war, lift, code(war, RATS, "Leave"))
    assert war.state.get(turf.Order, RATS).lift == "2"


def test_razing_has_a_code():
    war = War(missions=True)
    war.give(RATS, 3)
    card = turf.MissionCard(id="burn", name="Burn", goal=turf.Goal.RAZE, text="Burn it.")
    war.put(turf.Mission(id=RATS, card=card, first_turn=1, streets=("3",)))
    send(war, code(war, RATS, "Raze street 3"))
    assert war.state.get(turf.Order, RATS).raze == "3"


def test_a_mission_is_swapped_once_however_often_its_code_is_pasted():
    war = War(missions=True, swap_after=1)
    war.next_turn()
    swap, old = code(war, RATS, "Swap"), war.mission(RATS)
    send(war, swap)
    assert war.mission(RATS).card != old.card and not TURF.read(war.state, swap).orders


def test_a_code_chooses_the_sewer_exit_without_a_question():
    war = War()
    war.give(RATS, 32)
    war.put(turf.SewerTunnel(id=RATS, pumphouse="32", exits=("5", "9"), turn=1))
    war.give(RATS, 5, 9)
    send(war, code(war, RATS, "Pin street 20"), code(war, RATS, "Surface at street 9"))
    assert war.state.get(turf.Order, RATS).sewer_exit == "9"


def test_a_rush_and_four_attackers_have_codes():
    fog = Fog()
    fog.band("A", "17", "29", "35", points=5)
    fog.band("B", "37")
    fog.march(B="35")
    send(fog, code(fog, "A", "Rush to 35"))
    assert fog.fight.place == "35"
    fog = Fog()
    for name, at in zip("ABCDE", ("17", "18", "29", "39", "40"), strict=True):
        fog.band(name, at)
    fog.march(**dict.fromkeys("BCDE", "17"))
    send(fog, code(fog, "A", "C in fight 1"), code(fog, "A", "E in fight 1"))
    assert set(fog.fight.sides) == {"A", "C", "E"}


def test_every_listed_code_is_taken(fog):
    for game in (fog, War(missions=True)):
        chat = chat_of(game)
        for each, meaning in chat.codes(game.state).meanings.items():
            assert [order.warband for order in chat.read(game.state, each).orders] == [
                meaning.warband
            ]


QUOTATIONS = [
    "> {}",
    "\u200e >> Ann: {}",
    "＞{}",
    "[20:41] Bob: > {}",
    "<Bob> > {}",
    "Bob: Replying to Ann: {}",
    "[In reply to Ann: {}] Good luck",
    "Bob: Liked “{}”",
]


@pytest.mark.parametrize("quotation", QUOTATIONS)
def test_a_quoted_code_neither_replaces_an_order_nor_adds_to_it(fog, quotation):
    old, errand, new = (code(fog, "Rats", w) for w in ("Move to 18", "Close to 29", "Stay"))
    quoted = [quotation.format(each) for each in (old, errand)]
    preview = FOG.read(fog.state, "\n".join(quoted))
    assert len(send(fog, new, *quoted, between="\n")) == 2
    assert fog.state.all(Order) == (Order(id="Rats"),)
    assert FOG.read(fog.state, "\n".join(quoted)) == preview
    assert not preview.orders and all("quotation" in note for note in preview.skipped)


@pytest.mark.parametrize(
    "reply",
    ["> {}\n{}", "Ann, replying to “{}”: {}", "[In reply to Ann: {}] {}", "> {}\n<Ann> -> {}"],
)
def test_the_code_beside_a_quotation_counts(fog, reply):
    send(fog, reply.format(code(fog, "Rats", "Move to 18"), code(fog, "Rats", "Move to 39")))
    assert fog.state.get(Order, "Rats").move == "39"


def test_quoted_plain_words_do_not_replace_a_code(fog):
    send(fog, code(fog, "Rats", "Move to 39"), "> Rats: move 18", between="\n")
    assert fog.state.get(Order, "Rats").move == "39"


def moves(fog):
    return (code(fog, "Rats", f"Move to {place}") for place in (18, 39))


def test_a_replaced_code_that_comes_again_gives_no_order_and_says_why(fog):
    old, new = moves(fog)
    paste = FOG.read(fog.state, f"Ann: {old}\nAnn: {new}\nBob: {old} what does that do?")
    assert not paste.orders
    assert "Line 3 puts it in doubt" in paste.skipped[0] and "quotation" in paste.skipped[1]


def test_a_code_that_an_earlier_paste_replaced_counts_again_only_by_itself(fog):
    old, new = moves(fog)
    send(fog, old, new, between="\n")
    (note,) = send(fog, f"Bob: {old} lol", code(fog, "Ravens", "Stay"), between="\n")
    assert "quotation" in note and fog.state.get(Order, "Rats").move == "39"
    assert not send(fog, old) and fog.state.get(Order, "Rats").move == "18"


def test_a_chat_that_is_pasted_twice_does_not_undo_an_order_given_since(fog):
    chat = [f"Ann: {each}" for each in moves(fog)]
    send(fog, *chat, between="\n")
    fog.order("Rats", "40")
    assert "Line 2 replaces it" in send(fog, *chat, between="\n")[0]
    assert fog.state.get(Order, "Rats").move == "40"


def test_a_newer_code_settles_the_doubt(fog):
    old, new = moves(fog)
    send(fog, old, new, old, code(fog, "Rats", "Move to 40"), between="\n")
    assert fog.state.get(Order, "Rats").move == "40"


@pytest.mark.parametrize(
    "quotation",
    ["Ravens: {}", "[20:41] Ravens: {}", "25/12/2026, 8:41 pm - Ravens: Look at this\n{}"],
)
@pytest.mark.parametrize("coded", [True, False])
def test_an_order_in_a_rivals_message_is_not_given(fog, quotation, coded):
    old, new = moves(fog) if coded else ("Rats: 18", "Rats: 39")
    notes = send(fog, new, quotation.format(old), between="\n")
    assert "came from Ravens" in notes[-1] and fog.state.get(Order, "Rats").move == "39"


def test_two_senders_who_give_one_warband_different_orders_give_none(fog):
    paste = FOG.read(fog.state, "[20:41] Ann: Rats: 39\n[20:42] Bob: Rats: 18")
    assert not paste.orders and "Someone else" in paste.skipped[1]


@pytest.mark.parametrize(
    ("chat", "counts"),
    [
        ("[20:41] Ann: Rats: stay", False),
        ("[09:15] Bob: Rats: stay", False),
        ("[09:15] Ann: Rats: 18\nRats: stay", False),
        ("[09:15] Ann: Rats: stay", True),
        ("Rats: stay", True),
    ],
)
def test_last_turns_words_count_again_only_in_a_new_message_or_by_themselves(fog, chat, counts):
    send(fog, "[20:41] Ann: Rats: stay")
    fog.march()
    fog.end()
    paste = FOG.read(fog.state, chat)
    assert bool(paste.orders) == counts and ("quotation" in "".join(paste.skipped)) != counts
