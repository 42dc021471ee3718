import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine.content.lists import Rank
from app.engine.errors import Refusal
from app.engine.exchange.rosters.typed import read_typed
from app.engine.state import State
from app.engine.warbands.founding import found_warband
from app.engine.warbands.ledger import gold
from app.engine.warbands.profiles import model_name, profile_of
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import leader_of, warriors_of
from tests.engine.exchange.rosters.ravens import previewed
from tests.typed import enlist_text, typed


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


def described(text):
    """Each warrior as "3 warrior 1xp: spear", with the warband's figures, as an import reads it."""
    preview = previewed(text)
    warriors = [
        f"{w.count} {w.type_id} {w.xp}xp: {' '.join(each.name for each in (*w.gear, *w.skills))}"
        for w in preview.roster.warriors
    ]
    return preview, warriors


def test_a_forum_post_is_read_and_its_chatter_set_aside():
    preview, warriors = described(
        "Hi all, here is my list, let me know what you think!\n\n[b]The Ravens (Reikland)[/b]\n"
        "[u]Heroes[/u]\nCaptain Klaus\nChampion - sword, helmet = 55gc\n"
        "Youngblood with mace & shield 23 gc\nHenchmen:\n3 x Marksmen @ 25gc each – bows\n"
        "Warriors x2 (spear) 70\nRating: 48\n2 gc left\nAny thoughts?"
    )
    assert warriors[1:] == [
        "1 champion 8xp: Sword Helmet",
        "1 youngblood 0xp: Mace Shield",
        "3 marksman 0xp: Bow",
        "2 warrior 0xp: Spear",
    ]
    assert [w.cost for w in preview.roster.warriors[1:]] == [35, 15, 25, 25]
    assert (preview.roster.warband.name, preview.roster.gold) == ("The Ravens", 2)
    assert [doubt.candidates[0][0] for doubt in preview.doubts] == ["mercenary-captain"]
    assert ([each.place for each in preview.unread], preview.differences) == (
        ["Line 1", "Line 13"],
        (),
    )


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Captain (60) sword (10) axe (5)", "1 mercenary-captain 20xp: Sword Axe"),
        ("Champion [35] axe [5]", "1 champion 8xp: Axe"),
        ("Vampire: 110 - bow 10 = 120\n120/500", "1 vampire 20xp: Bow"),
        ("🏹 3 Marksmen (25 each) — bows", "3 marksman 0xp: Bow"),
        ("Champion: Sword [Gromril weapon]", "1 champion 8xp: Gromril Sword"),
    ],
)
def test_prices_and_ornaments_are_no_part_of_a_name(text, read):
    preview, warriors = described(text)
    assert (warriors, preview.differences, preview.doubts) == ([read], (), ())


def test_bare_prices_and_a_total_under_each_warrior_are_no_counts():
    preview, warriors = described(
        "Skaven warband 500gc\nAssassin Adept 60\n- Weeping blades 50\n- Sling 2\nTotal 112\n"
        "5 Verminkin 100\n- Lucky boots\nRat Ogre 210"
    )
    assert warriors == [
        "1 assassin-adept 20xp: Weeping Blades Sling",
        "5 verminkin 0xp: ",
        "1 rat-ogre 0xp: ",
    ]
    assert [(each.place, each.text) for each in preview.unread] == [("Line 7", "Lucky boots")]


def test_new_recruits_text_has_its_stash_folders_and_totals():
    preview, warriors = described(
        "Reiklanders (1a) - Lanterns - [43 Warband Rating, 220 gc]\n"
        "# ++ Warband ++ [43 Warband Rating, 220 gc]\n## Configuration [45 gc]\n"
        "Stash [45 gc]: 45x Gold [45 gc], 3x Wyrdstone\n## Heroes [28 Warband Rating, 70 gc]\n"
        "Anna: Mercenary Captain [70 gc, 28 Warband Rating]: 23x Experience [23 Warband Rating], "
        "+1 WS, Dodge, Starting Equipment (Mercenaries) (Free Dagger, Sword [10 gc]), "
        "Trading Post\n"
        "## Henchmen [15 Warband Rating, 105 gc]\nWarriors [105 gc, 15 Warband Rating]:\n"
        "• Starting Equipment (Mercenaries) [30 gc]: Spear [30 gc]\n"
        "• 3x Warriors [75 gc, 15 Warband Rating]\n"
    )
    assert warriors == ["1 mercenary-captain 23xp: Dagger Sword Dodge", "3 warrior 0xp: Spear"]
    assert (preview.roster.gold, preview.roster.shards, preview.warnings()) == (45, 3, [])
    assert profile_of(preview.state, preview.roster.warriors[0]).WS == 5


@pytest.mark.parametrize(
    ("total", "key", "cause"),
    [
        ("Rating: 23", "rating", "leaves out the experience that heroes start with"),
        ("Rating: 41", "rating", "counts a group's experience once"),
        ("Models: 2", "models", "counts each group as one"),
        ("Total: 135 gc", "cost", "leaves out the gear"),
        ("Budget: 500\nGold: 10", "gold", "Gold won or lost"),
    ],
)
def test_a_total_that_differs_comes_first_with_its_likely_cause(total, key, cause):
    preview = previewed(f"Captain, sword\n3 Warriors, 1 xp\n{total}")
    (difference,) = preview.differences
    assert difference.key == key and cause in difference.cause
    assert preview.warnings()[0].startswith(difference.text)


def test_the_warriors_box_loses_neither_the_purse_nor_what_it_did_not_understand(game):
    band = game.do(found_warband, "Ravens").id
    game.do(enlist_text, band, "Ulf\n2 Lads\nGold: 35\nStash: 2 axes\nAny thoughts?")
    warband = game.state.get(Warband, band)
    assert (gold(game.state, band), len(warband.stash)) == (35, 2)
    assert warband.notes == "Not understood: Any thoughts?"
