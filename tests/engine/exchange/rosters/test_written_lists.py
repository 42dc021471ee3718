import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine.errors import Refusal
from app.engine.exchange.rosters.typed import enlist_text, read_typed
from app.engine.state import State
from app.engine.warbands.founding import found_warband
from app.engine.warbands.profiles import model_name
from app.engine.warbands.records import Rank
from app.engine.warbands.roster import leader_of, warriors_of
from tests.typed import typed


@pytest.mark.parametrize(
    "line",
    [
        *("3x Swordsmen", "3 x Swordsmen", "3× Swordsmen", "3 Swordsmen", "3xSwordsmen"),
        *("Swordsmen x3", "Swordsmen X 3", "Swordsmen ×3", "Swordsmen (3)", "Swordsmen, 3"),
        *("- Swordsmen (x3)", "• 3 Swordsmen", "2. Swordsmen x3", "Swordsmen\thenchmen\t3"),
        *("Swordsmen: 3", "Swordsmen - 3", "Swordsmen 3x", "Henchmen: 3 Swordsmen"),
        *("3\u00a0Swordsmen 105 gc", "\ufeff3;Swordsmen\r", "| Swordsmen | 3 |", '"Swordsmen","3"'),
    ],
)
def test_a_group_is_read_however_its_count_is_written(line):
    (entry,) = typed(line).warriors
    assert (entry.name, entry.count, entry.rank) == ("Swordsmen", 3, Rank.HENCHMAN)


@pytest.mark.parametrize(
    "line",
    [
        "Ulrika 4 4 4 3 3 1 4 1 8",
        "Ulrika - 4/4/4/3/3/1/4/1/8",
        "Ulrika, hero, 4,4,4,3,3,1,4,1,8",
        "Ulrika\t1\t4\t4\t4\t3\t3\t1\t4\t1\t8",
        "Ulrika (M4 WS4 BS4 S3 T3 W1 I4 A1 Ld8)",
        "Ulrika\nM WS BS S T W I A Ld\n4 4 4 3 3 1 4 1 8",
    ],
)
def test_a_profile_is_read_however_it_is_written(line):
    (entry,) = typed(line).warriors
    assert (entry.name, entry.count, str(entry.profile)) == ("Ulrika", 1, "4 4 4 3 3 1 4 1 8")


def test_a_write_up_keeps_its_gear_and_skills_and_has_its_total_checked():
    read = read_typed(
        State(),
        "# Ravens\nUlf, 2 swords\n  Skills: Dodge\nThe Lads (3 Swordsmen)\nModels: 5",
    )
    ulf, lads = read.recruits.warriors
    assert ([g.item for g in ulf.gear], [s.id for s in ulf.skills]) == (["sword"] * 2, ["dodge"])
    assert (lads.name, lads.count, lads.type_name) == ("The Lads", 3, "Swordsmen")
    assert read.doubts[0].startswith("The file gives 5 models, and 4 were read.")


def test_headings_set_the_rank_and_the_marked_leader_leads():
    entries = typed(
        "== HEROES (2) ==\nDieter - Champion - 12 xp\nUlrika, Captain (leader)\n\n"
        "Henchmen:\nOgre\nArchers x2 (Nessa, Jory)\nHired Swords\nWarlock"
    ).warriors
    assert [(e.name, e.rank, e.leader) for e in entries] == [
        ("Dieter", Rank.HERO, False),
        ("Ulrika", Rank.HERO, True),
        ("Ogre", Rank.HENCHMAN, False),
        ("Archers", Rank.HENCHMAN, False),
        ("Warlock", Rank.HIRED_SWORD, False),
    ]
    assert (entries[0].type_name, entries[0].xp) == ("Champion", 12)
    assert [member.nickname for member in entries[3].members] == ["Nessa", "Jory"]


@pytest.mark.parametrize(
    "name", ["Max", "Rex 2", "Anne-Marie", "<b>Rats & Co</b>", "龍", "Bandit Leader"]
)
def test_odd_names_stay_as_they_are(name):
    assert [(entry.name, entry.count) for entry in typed(name).warriors] == [(name, 1)]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Ulf\nBo 4 4 4 3 3 1 4 1", "Line 2 .* 9 figures .* not 8"),
        ("Bo M4 WS4 BS4 S3", "Line 1 .* lacks T, W, I, A, Ld"),
        ("\n\n0 Rats", "Line 3 .* at least one"),
        ("Ulf (leader)\nBo*", "Line 2 .* Ulf is already the leader"),
        ("3 Rats (leader)", "one model"),
        ("Rats x99999999", "Line 1 .* limited to 1,000 models"),
        ("Rats x201", "limited to 200 models"),
        ("x3", "no name"),
        ("Ulf " * 600, "over 2,000 characters"),
    ],
)
def test_a_bad_line_is_named(text, complaint):
    with pytest.raises(Refusal, match=complaint):
        typed(text)


@given(st.text(st.sampled_from('ax×D0369 \t\n,;:-*()|MWS²٣"') | st.characters()))
def test_any_text_is_read_or_refused(text):
    try:
        entries = typed(text).warriors
    except Refusal as refusal:
        assert refusal.reason.endswith(".")
    else:
        assert all(entry.name and entry.count > 0 for entry in entries)


def test_the_first_hero_leads_and_a_later_list_leaves_him_in_charge(game):
    band = game.do(found_warband, "Ravens").id
    game.do(enlist_text, band, "3 Rats\nUlf\nBo")
    game.do(enlist_text, band, "Heroes\n2 Champions")
    assert leader_of(game.state, band).name == "Ulf"
    names = [warrior.name for warrior in warriors_of(game.state, band)]
    assert names == ["Ulf", "Bo", "Champions 1", "Champions 2", "Rats"]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Ulf, Bo, Pim", "Ulf|Bo|Pim"),
        ("Ulf (leader), Bo and Pim", "Ulf|Bo|Pim"),
        ("Heroes: Ulf, Bo", "Ulf|Bo"),
        ("Captain, 2 Champions, 5 Warriors", "Captain|2 Champions|5 Warriors"),
        ("3 Swordsmen; Marksmen x2 (Nessa, Jory)", "3 Swordsmen|2 Marksmen"),
        ("Ulf, Captain, Sword, Helmet", "Ulf"),
        ("Ulf, Rat Catcher", "Ulf"),
        ("Ulf, Sword, Light Armour", "Ulf"),
        ("Ulf, Rat Catcher, Step Aside", "Ulf"),
        ("Captain, 2 Pistols", "Captain"),
        ("Marksmen x2, Nessa, Jory", "2 Marksmen"),
        ("Gallows Ravens\nHeroes\nUlf", "Ulf"),
        ("Gallows Ravens\n=====\nUlf", "Ulf"),
        ("Gallows Ravens (Reikland Mercenaries) - 500 gc\nUlf\nBo", "Ulf|Bo"),
        ("\nGallows Ravens\n\nUlf (leader)\nBo", "Ulf|Bo"),
        ("Our roster\nMay 2026\n\nName,Type\nUlf,Captain", "Ulf"),
        ("Captain: Ulrika Voss\nWarrior, Sword", "Ulrika Voss|Warrior"),
        ("Champion, Dieter, 14 xp\nChampion, Bo, 35 gc", "Dieter|Bo"),
        ("4 Swordsmen 3 xp, 3 Marksmen", "4 Swordsmen|3 Marksmen"),
        ("Ulf\n\n3 Swordsmen", "Ulf|3 Swordsmen"),
        ("Ulf\n\nBo\n\nPim", "Ulf|Bo|Pim"),
        ("Ulf, Captain\nHeroes\nBo", "Ulf|Bo"),
        ("Ulf\nHenchmen\nOgre", "Ulf|Ogre"),
    ],
)
def test_several_warriors_on_a_line_are_told_from_details_and_a_title_from_a_hero(text, read):
    names = (f"{e.count} {e.name}" if e.count > 1 else e.name for e in typed(text).warriors)
    assert "|".join(names) == read


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("3x Swordsmen", "Swordsman 1"),
        ("2 Giant Rats", "Giant Rat 1"),
        ("2 Dire Wolves", "Dire Wolf 1"),
        ("2 Verminkin", "Verminkin 1"),
        ("2 Night Terrors", "Night Terrors 1"),
        ("2 The Old Warriors", "The Old Warriors 1"),
        ("Hans", "Hans"),
    ],
)
def test_a_model_of_a_typed_group_is_named_in_the_singular_if_the_game_knows_it(game, line, first):
    band = game.do(found_warband, "Ravens").id
    game.do(enlist_text, band, line)
    (warrior,) = warriors_of(game.state, band)
    assert model_name(warrior, warrior.members[0]) == first
