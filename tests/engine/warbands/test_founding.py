import pytest

from app.engine.battle.handover import BattleResult, BattleSetup
from app.engine.campaigns.disbanding import disband
from app.engine.content.profile import Changes
from app.engine.errors import Refusal
from app.engine.events import Corrected
from app.engine.service.chronicle.reading import seat_called
from app.engine.service.seats import Player
from app.engine.warbands import invariants
from app.engine.warbands.editing import amend_warrior
from app.engine.warbands.founding import choose_list, found_warband
from app.engine.warbands.house_rules import RosterSettings, allowed_lists
from app.engine.warbands.ledger import gold
from app.engine.warbands.mustering import Muster, Start, muster
from app.engine.warbands.profiles import profile_of, with_profile
from app.engine.warbands.records import Injury, LedgerEntry, Member, Warband, Warrior
from app.engine.warbands.roster import warriors_of
from tests.engine.warbands.bands import Band
from tests.typed import enlist_text, typed


def test_marienburg_keeps_its_extra_fifth_of_the_starting_gold(game):
    assert (Band(game).gold, Band(game, "marienburg").gold) == (500, 600)
    game.put(RosterSettings(starting_gold=750))
    assert (Band(game).gold, Band(game, "marienburg").gold) == (750, 900)


def test_a_campaign_allows_only_some_lists(game):
    game.put(
        RosterSettings(unofficial_lists=False, experimental_lists=False, barred_lists=("skaven",))
    )
    assert len(allowed_lists(game.state)) == 14
    with pytest.raises(Refusal, match="not allowed"):
        Band(game, "skaven")


def test_changing_the_list_does_not_pay_the_starting_gold_twice(game):
    band = Band(game)
    game.do(choose_list, band.id, "marienburg")
    assert band.gold == 600


def test_a_simple_warband_is_given_a_list_later(game):
    names = "Ulrika 4 5 4 3 3 1 4 1 8\nDieter, champion\n3 Swordsmen\n2 Lads"
    band = game.do(muster, Muster(name="Ravens", recruits=typed(names))).id
    game.do(choose_list, band, "reikland", replies=["warrior"])
    warriors = warriors_of(game.state, band)
    assert [w.type_id for w in warriors] == [
        "mercenary-captain",
        "champion",
        "swordsman",
        "warrior",
    ]
    assert profile_of(game.state, warriors[0]).WS == 5
    assert gold(game.state, band) == 500 - 60 - 35 - 3 * 35 - 2 * 25


def test_veterans_get_no_starting_gold(game):
    band = game.do(muster, Muster(name="Old Guard", list_id="reikland", start=Start.VETERAN))
    assert (gold(game.state, band.id), band.battles) == (0, 1)


def test_a_warband_disbands_only_until_it_has_fought(game):
    idle, fought = Band(game), Band(game)
    idle.hire("champion")
    setup = BattleSetup(title="Skirmish", sides=(fought.id,))
    game.put(BattleResult(id="900", setup=setup, turn=1, winners=(), sides=()))
    game.do(disband, idle.id)
    assert game.state.all(Warband) == (fought.record,)
    assert list(invariants.problems(game.state)) == []
    with pytest.raises(Refusal, match="has fought"):
        game.do(disband, fought.id)


def test_an_overridden_profile_shows_as_typed_and_the_chronicle_marks_it(game):
    band = Band(game)
    hero = band.hire("champion")
    band.fight()
    band.buy(hero, "heavy-armour", "shield")
    band.change(hero, injuries=(Injury(name="Chest wound", changes=Changes(T=-5)),))
    assert band.ask(profile_of, hero).T == 1
    wanted = band[hero].profile.but(M=5, BS=0, A="D3")
    game.do(amend_warrior, with_profile(game.state, band[hero], wanted))
    assert band.ask(profile_of, hero) == wanted
    assert "profile 3 4 3 3 1 1 3 1 7 → 5 4 0 3 3 1 3 D3 7" in game.reported(Corrected)[0].text


def test_planted_corruptions_are_found(game):
    band = Band(game)
    band.hire("mercenary-captain")
    band.change(band.hire("warrior", 2), members=(Member(), Member()), leader=True)
    game.put(LedgerEntry(id="900", warband="nobody", turn=1, reason="?"))
    game.put(LedgerEntry(id="901", warband=band.id, turn=1, reason="?", shards=-1))
    assert len(list(invariants.problems(game.state))) == 4


@pytest.mark.parametrize(("free", "left"), [(False, 500 - 60 - 2 * 35), (True, 500)])
def test_names_pasted_into_a_warband_with_a_list_become_its_types(game, free, left):
    band = Band(game)
    game.do(enlist_text, band.id, "Swordsmen x2\nUlrika, Captain, 28 xp", free)
    warriors = game.state.all(Warrior)
    assert [(w.type_id, w.xp) for w in warriors] == [("swordsman", 0), ("mercenary-captain", 28)]
    assert band.gold == left


def test_a_name_whose_accent_is_typed_another_way_is_the_same_name(game):
    band = game.do(found_warband, "Caf\u00e9 Rats")
    with pytest.raises(Refusal, match="already a warband"):
        game.do(found_warband, "cafe\u0301 rats")
    assert seat_called("cafe\u0301  rats", game.state, secrets=False) == Player(band.id)
