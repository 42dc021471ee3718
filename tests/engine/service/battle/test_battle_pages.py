import os
import random

import pytest

from app.engine.battle.checklist import Duty
from app.engine.battle.deck import replace_undrawn, undrawn
from app.engine.battle.handover import BattleResult
from app.engine.battle.invariants import problems
from app.engine.battle.lasting import begin_lasting
from app.engine.battle.numbering import table_numbers
from app.engine.battle.records import Battle, Condition, Progress
from app.engine.battle.rules import TurnSystem
from app.engine.battle.twists import TWISTS
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fights.starting import start_fight
from app.engine.content.effects import Lasting
from app.engine.lanes import battle_lane
from app.engine.service.battle import moves
from app.engine.service.battle.combat import combat_page
from app.engine.service.battle.ending import FINISH, end_battle_page
from app.engine.service.battle.models import model_page
from app.engine.service.battle.screen import battle_page
from app.engine.service.battle.set_up import CALL_OFF, new_battle_page
from app.engine.service.battle.tables import battles_page
from app.engine.service.forms import Form
from app.engine.service.offers import Address, Call
from app.engine.service.outcomes import Done, Refusal, Refused
from app.engine.service.questions import Asking, Reply, questions_for
from app.engine.service.roster.trading import TAKE_FREE, Deal
from app.engine.service.roster.warriors import warrior_page
from app.engine.service.seats import AtTable, Organiser, Public
from tests.club import Club, any_reply, offers_in
from tests.engine.battle.combat import duel
from tests.engine.service.battle.tables import battle, league, model, player

THOROUGH = bool(os.environ.get("WYRDTABLE_THOROUGH"))
ORGANISER = Organiser()


def test_the_order_of_the_deck_reaches_no_page(club):
    club = club(league("Red Blue", rules={"real_cards": True}))
    id_ = battle(club, "Red Blue")
    club.do(ORGANISER, moves.NAME_CARD(id_, model(club, "Red 2").id))

    def everything():
        seats = (Organiser(secrets=True), player(club, "Red"), AtTable(id_), Public())
        screens = [(seat, club.page(seat, battle_page(id_))) for seat in seats]
        sheets = [
            club.page(seat, offer.to)
            for seat, screen in screens[1:2]
            for offer in offers_in(screen)
            if isinstance(offer.to, Address) and offer.to.page != "rule_page"
        ]
        return repr([*screens, *sheets])

    before = everything()
    club.service.session.do(replace_undrawn, id_, list(undrawn(club.state, id_))[::-1])
    assert everything() == before


def test_a_table_keeps_its_number_while_others_begin_and_end(club):
    club = club(league("Red Blue", "Green Gold"))
    first, second = battle(club, "Red Blue"), battle(club, "Green Gold")
    club.do(ORGANISER, FINISH(first))
    assert club.page(Public(), battle_page(second)).table == 2
    form = club.page(ORGANISER, new_battle_page())
    sides = tuple(player(club, name).warband for name in ("Grey", "Black"))
    third = club.do(ORGANISER, form.filled({"plan.sides": sides})).subject
    club.service.undo(ORGANISER, battle_lane(first))
    club.restart()
    assert table_numbers(club.state) == {third: 1, second: 2, first: 3}
    lists = [club.page(Public(), battles_page(shown)).offers for shown in (first, third)]
    assert [offer.label for offer in lists[0]] == [offer.label for offer in lists[1]]
    assert lists[0][1].label == "Table 2: Green Gold"


def test_onlookers_and_other_tables_see_a_battle_and_can_do_nothing_in_it(club):
    club = club(league("Red Blue", "Green Gold"))
    id_ = battle(club, "Red Blue")
    for seat in (Public(), player(club, "Green"), AtTable(battle(club, "Green Gold"))):
        page = club.page(seat, battle_page(id_))
        assert len(page.sides[0].models) == 4
        assert [offer.label for offer in offers_in(page) if offer.open] == ["Battles (2)"]
        assert isinstance(club.send(seat, moves.ADVANCE(id_)), Refused)
    assert club.page(player(club, "Green"), battle_page()).note == "Green Gold"


def test_a_player_cannot_rout_the_other_side(club):
    club = club(league("Red Blue"))
    for name in ("Blue 3", "Blue 4"):
        club.do(player(club, "Red"), moves.MARK(model(club, name).id, Condition.OUT))
    rout = moves.ROUT(battle(club, "Red Blue"), player(club, "Blue").warband)
    assert "for the player of Blue" in club.send(player(club, "Red"), rout).reason
    assert isinstance(club.send(player(club, "Blue"), rout), Done)


@pytest.mark.parametrize("agrees", ["Blue", None])
@pytest.mark.parametrize("ending", [FINISH, CALL_OFF])
def test_a_players_word_ends_a_battle_only_with_another_tap(club, ending, agrees):
    club = club(league("Red Blue"))
    red, witness = player(club, "Red"), player(club, agrees) if agrees else ORGANISER
    waiting = club.send(red, ending(battle(club, "Red Blue")))
    (asking,) = questions_for(club.service.look(witness))
    yes = Reply(key=asking.question.key, chosen=("yes",))
    for seat in (red, player(club, "Green")):
        assert isinstance(club.service.answer(seat, waiting.id, yes), Refused)
    assert club.state.all(Battle)
    assert isinstance(club.service.answer(witness, asking.id, yes), Done)
    assert not club.state.all(Battle)
    assert len(club.state.all(BattleResult)) == (ending is FINISH)


def test_a_game_put_off_keeps_its_twist_its_effects_and_its_turn_system(club):
    club = club(league(warbands=2))
    red = player(club, "Red")
    plan = {"later": True, "twist": "the-prowler", "effects": ("infested",), "scenario": "skirmish"}
    entered = {f"plan.{name}": value for name, value in plan.items()}
    entered["plan.rules.turn_system"] = "classic"
    club.do(red, club.page(red, new_battle_page()).filled(entered))
    assert not club.state.all(Battle)
    club.service.session.do(start_fight, club.state.all(Fight)[0].id)
    (begun,) = club.state.all(Battle)
    assert (begun.twist, begun.effects) == ("the-prowler", ("infested",))
    assert begun.rules.turn_system is TurnSystem.CLASSIC_TURNS


@pytest.mark.parametrize(("answer", "outcome"), [("yes", "2: holds"), ("no", "skipped")])
def test_naming_a_card_past_a_rout_test_asks_whether_to_skip_it(club, answer, outcome):
    club = club(league("Red Blue", rules={"real_cards": True}))
    id_, blue = battle(club, "Red Blue"), model(club, "Blue 1").id
    club.do(ORGANISER, moves.MARK(model(club, "Red 4").id, Condition.OUT))
    club.do(ORGANISER, moves.ADVANCE(id_))
    club.do(
        ORGANISER, moves.NAME_CARD(id_, blue), replies=[answer], dice=[1, 1] * (answer == "yes")
    )
    assert [duty.outcome for duty in club.state.all(Duty)] == [outcome]
    assert club.state.get(Progress, id_).active == ("" if answer == "yes" else blue)


def face_off(club, attacker, target):
    club = club(lambda s: (league(warbands=0)(s), s.do(duel.face_off, attacker, target)))
    return club, club.state.all(Battle)[0].id


def test_a_rout_test_names_what_it_does_not_count(club):
    club = club(league("Red Blue"))
    club.do(ORGANISER, moves.MARK(model(club, "Red 4").id, Condition.OUT))
    curse = Lasting(name="Dread", text="Something is watching.")
    club.service.session.do(begin_lasting, model(club, "Red 1").id, curse)
    club.do(ORGANISER, moves.ADVANCE(battle(club, "Red Blue")))
    (line,) = club.page(ORGANISER, battle_page()).duties
    assert line.label == "Rout test on Ld 8: Red" and line.detail.startswith("Not counted: Dread")


def test_an_attacks_dice_stand_whatever_is_ticked_afterwards(club):
    club, id_ = face_off(club, duel.model("flail", A=3), duel.model(W=9))
    for _ in range(6):
        seen = []
        for said in ({}, {"ticked": ("charging",), "to_hit": 3, "attacks": 1}):
            if seen:
                club.service.undo(ORGANISER, battle_lane(id_))
            page = club.page(ORGANISER, combat_page(id_, **said))
            seen.append(
                [line.faces for line in club.do(ORGANISER, page.offers[0]).told if line.faces]
            )
        plain, ticked = seen
        assert ticked[0][:3] == plain[0]
        assert ticked[1:2] == plain[1:2] or not plain[1:]
        club.do(ORGANISER, moves.DAMAGE(model(club, "Bo").id, -9))


def test_a_spent_parry_and_an_empty_gun_show_on_the_board(club):
    club, id_ = face_off(club, duel.model("club handgun"), duel.model("sword", T=9))
    page = club.page(ORGANISER, combat_page(id_))
    club.do(ORGANISER, page.offers[0], dice=[4, 6])
    club.do(ORGANISER, club.page(ORGANISER, page.other_arms.to).offers[0], dice=[1])
    spent = club.page(Public(), battle_page()).spent
    assert spent == {model(club, "Bo").id: "Parry spent", model(club, "Ann").id: "Reloading"}


def test_a_battles_reminders_are_for_those_who_play_it(club):
    club = club(league("Red Blue", notes=("The Pit yawns.",)))
    address = battle_page(battle(club, "Red Blue"))
    seats = player(club, "Red"), player(club, "Green"), Public()
    assert ["Pit" in repr(club.page(seat, address)) for seat in seats] == [True, False, False]


def wander(club: Club, seat, chance):
    """Take the green button, or any offer on the screen or on the sheets that it leads to."""
    page = club.page(seat, battle_page())
    offers = page.offers if chance.random() < 0.5 else list(offers_in(page))
    for _ in range(4):
        target = chance.choice([each.to for each in offers if each.open] or [None])
        if isinstance(target, Address) and target.page not in ("end_battle_page", "rule_page"):
            try:
                page = club.page(seat, target)
            except Refusal:
                return
            offers = list(offers_in(page))
            target = page.filled({}) if isinstance(page, Form) else None
        if isinstance(target, Call) and target.command != CALL_OFF.name:
            outcome = club.send(seat, target)
            while isinstance(outcome, Asking):
                (asking,) = (
                    q for q in questions_for(club.service.look(ORGANISER)) if q.id == outcome.id
                )
                outcome = club.service.answer(
                    ORGANISER, asking.id, any_reply(asking.question, chance)
                )
            assert not (isinstance(outcome, Refused) and "seat" in outcome.reason), target
            return


@pytest.mark.parametrize("seed", range(30 if THOROUGH else 3))
def test_players_who_only_take_their_offers_fight_at_two_tables_to_a_result(club, seed):
    chance = random.Random(seed)
    rules = {"turn_system": list(TurnSystem)[seed % 3], "real_cards": seed % 2 == 1}
    hazards = ("infested", "derelict-houses", "random-happenings")
    twist = chance.choice(TWISTS.latest().twists).id
    club = club(league("Red Blue", "Green Gold Grey", rules=rules, effects=hazards, twist=twist))
    seats = [player(club, name) for name in ("Red", "Blue", "Green", "Gold", "Grey")]
    steps = club.service.session.steps
    for _ in range(400 if THOROUGH else 90):
        seat = chance.choice(seats)
        if chance.random() < 0.1:
            club.service.undo(seat, club.page(seat, battle_page()).lane)
        elif hasattr(club.page(seat, battle_page()), "sides"):
            wander(club, seat, chance)
        assert list(problems(club.state)) == []
    assert club.service.session.steps > steps + 30
    for seat in seats:
        for each in club.state.all(Battle):
            if seat.warband in each.setup.sides:
                club.do(ORGANISER, club.page(seat, end_battle_page(each.id)).filled({}))
    assert len(club.state.all(BattleResult)) >= 2 and not club.state.all(Battle)


def test_a_hero_whose_card_counts_as_a_henchman_can_still_be_credited_at_the_end(club):
    club = club(league("Red Blue"))
    club.do(ORGANISER, moves.SET_HERO_CARD(model(club, "Red 2").id, False))
    club.do(ORGANISER, moves.SET_HERO_CARD(model(club, "Red 3").id, True))
    club.do(ORGANISER, moves.MARK(model(club, "Blue 4").id, Condition.OUT))
    credit = club.page(ORGANISER, end_battle_page(battle(club, "Red Blue"))).fields[-1]
    assert [each.label for each in credit.options] == ["No hero", "Red 1 (Red)", "Red 2 (Red)"]


def test_a_brace_of_pistols_has_one_name_on_the_roster_and_at_the_table(club):
    club = club(league("Red Blue"))
    hero = model(club, "Red 1")
    club.do(ORGANISER, TAKE_FREE(hero.warband, Deal.BRACE, "pistol", hero.warrior))
    club.do(ORGANISER, moves.CATCH_UP(hero.battle, hero.warband))
    assert club.page(ORGANISER, warrior_page(hero.warrior)).card.tags[0].trait.name == (
        "Brace of Pistols"
    )
    assert club.page(ORGANISER, model_page(hero.id)).gear.startswith("Brace of Pistols")
