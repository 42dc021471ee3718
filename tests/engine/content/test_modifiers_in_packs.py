"""A pack speaks the language of modifiers, and one written for release 1.0.0 goes on working."""

import re

import msgspec
import pytest

from app.engine.battle.combat.engaging import size_up
from app.engine.battle.combat.quick_tests import Quick, outlook
from app.engine.battle.combat.situation import Situation
from app.engine.battle.rearranging import switch_effect
from app.engine.battle.records import Fighter
from app.engine.content.conditions import Fact
from app.engine.content.lists import WarbandList, list_file
from app.engine.content.modifiers import Modifier, RollKind
from app.engine.content.profile import Changes
from app.engine.exchange.packs import pack_problems, verdicts
from app.engine.exchange.rosters.roster_file import adopt_rules, pack_roster
from app.folders import bundled
from tests.engine.battle.combat.duel import duel, model, sized
from tests.engine.content.test_packs import MANUAL, install
from tests.engine.warbands.bands import Band
from tests.game import Game

CHARM = '[[items]]\nid = "bell"\nname = "Bell"\ntext = "It rings."\n'


def fear(game, gear):
    ann = duel(game, model(gear), model()).attacker
    return outlook(game.state, Quick.FEAR, Situation(fighter=ann))


def as_in_release_1(name):
    """A whole built-in file, copied for editing before entries had modifiers."""
    text = bundled(f"{name}.toml").read_text(encoding="utf-8")
    text = re.sub(r"(?ms)^modifiers = \[\n.*?^\]\n", "", text)
    return "replace = true\n" + re.sub(r"(?m)^(support|modifiers) = .*\n", "", text)


def test_one_entry_adds_one_to_hit_and_a_re_roll_to_fear(game):
    modifiers = '[{ rolls = ["attack"], hit = 1 }, { rolls = ["fear"], reroll = true }]'
    install("items.toml", f'{CHARM}support = "applied"\nmodifiers = {modifiers}')
    fight = sized(game, model("club bell"), model())
    assert (fight.attack.blows[0].to_hit, fight.not_counted) == (3, ())
    assert "Bell" in fight.counted
    shown = fear(game, "bell")
    assert (shown.chance * 36 * 36, shown.counted) == (36 * 36 - 15 * 15, ("Bell",))


def test_the_manuals_example_works(game):
    example = re.search(
        r"```toml\n(.*?)```", MANUAL.with_name("modifiers.md").read_text("utf-8"), re.S
    )[1]
    install("items.toml", example)
    fight = sized(game, model("club witch-bell"), model(flags="unliving"))
    assert fight.attack.blows[0].to_hit == 3
    assert fear(game, "witch-bell").counted == ("Witch Bell",)


def test_the_manual_names_every_figure_roll_and_fact():
    words = set(
        re.findall(
            r"[\w-]+",
            " ".join(
                re.findall("`([^`\n]+)`", MANUAL.with_name("modifiers.md").read_text("utf-8"))
            ),
        )
    )
    assert {*Modifier.__struct_fields__, *RollKind, *Fact} <= words


def test_an_entry_that_declares_nothing_is_named_at_every_roll(game):
    install("items.toml", CHARM)
    assert sized(game, model("bell"), model("bell")).not_counted == ("Ann: Bell.", "Bo: Bell.")
    assert fear(game, "bell").not_counted == ("Bell",)


def test_a_shown_entry_is_named_only_where_it_bears(game):
    install("items.toml", f'{CHARM}support = "shown"\nbears_on = ["leadership"]')
    assert sized(game, model("bell"), model("bell")).not_counted == ()
    assert fear(game, "bell").not_counted == ("Bell (It rings)",)


def test_a_built_in_entry_that_a_pack_rewords_is_named_and_keeps_its_modifiers(game):
    install("items.toml", '[[items]]\nid = "helmet"\ntext = "It also turns arrows."')
    fight = sized(game, model(), model("helmet"))
    assert (fight.attack.guard.helmet, fight.not_counted) == (4, ("Bo: Helmet.",))


@pytest.mark.parametrize(
    ("modifier", "field", "choice"),
    [
        ('rolls = ["dread"], reroll = true', "rolls", "all-alone"),
        ('rolls = ["fear"], when = ["raining"], reroll = true', "when", "charging"),
        ('rolls = ["fear"], luckier = true', "luckier", "reroll"),
        ('rolls = ["fear"], hit = 1', "hit", "attack"),
        ("reroll = true", "rolls", "fear"),
    ],
)
def test_a_faulty_modifier_is_refused_with_its_file_field_and_choices(
    tmp_path, modifier, field, choice
):
    (file := tmp_path / "items.toml").write_text(f"{CHARM}modifiers = [{{ {modifier} }}]")
    (problem,) = pack_problems(file)
    assert all(part in problem for part in (str(file), "items.bell.modifiers", field, choice))


def test_a_condition_may_name_any_list_trait_or_type(tmp_path):
    modifier = '{ rolls = ["attack"], against = ["greenskin", "vampire", "has-bow"], hit = 1 }'
    (file := tmp_path / "items.toml").write_text(f"{CHARM}modifiers = [{modifier}]")
    assert pack_problems(file) == []


def test_an_older_packs_combat_table_still_teaches_the_helper(game):
    install("items.toml", CHARM + '[[items]]\nid = "goad"\nname = "Goad"\nkind = "melee"')
    install(
        "club.toml",
        """
        [attacker]
        mighty-blow = [{ when = ["melee"], unless = ["fixed-strength"], strength = 2 }]
        strike-to-injure = false
        [weapon]
        goad = [{ like = "steel-whip" }]
        [target]
        bell = [{ ward = 6 }]
        [left_out]
        goad = "it stings"
        """,
    )
    assert [verdict.fault for verdict in verdicts()] == ["", ""]
    fight = sized(game, model("goad", "mighty-blow strike-to-injure"), model("bell"), "charging")
    (blow,), guard = fight.attack
    assert (blow.attacks, blow.strength, blow.injury_bonus, guard.wards) == (2, 5, 0, (6,))
    assert fight.not_counted == ("Ann: Goad (it stings).",)


def test_whole_copies_of_older_files_count_as_todays_do(game):
    combat = bundled("release-1/combat.toml").read_text(encoding="utf-8")
    install("combat.toml", "replace = true\n" + combat.replace("helmet = 4 }", "helmet = 3 }"))
    install("items.toml", as_in_release_1("tables/items"))
    assert [verdict.fault for verdict in verdicts()] == ["", ""]
    fight = sized(game, model("sword crossbow-pistol"), model("helmet"), "charging")
    assert (len(fight.attack.blows), fight.attack.guard.helmet, fight.not_counted) == (2, 3, ())


def test_an_older_list_of_ones_own_keeps_the_built_in_skills_that_it_borrowed():
    install("ours.toml", as_in_release_1("warbands/norse").replace('"norse"', '"ours"', 1))
    ours, norse = (list_file(id_).latest() for id_ in ("ours", "norse"))
    assert ours.skills == norse.skills and ours.support is None


def test_the_list_inside_an_older_warband_file_counts_as_todays_does(game):
    band = Band(game, "norse")
    text = as_in_release_1("warbands/norse").removeprefix("replace = true")
    roster = pack_roster(game.state, band.id).but(rules=msgspec.toml.decode(text, type=WarbandList))
    elsewhere = Game()
    elsewhere.do(adopt_rules, roster)
    assert list_file("norse").read(elsewhere.state) == list_file("norse").latest()


def test_an_older_packs_weather_still_counts(game):
    row = 'up_to = 2, edges = [{ hit = -1 }], initiative_tests = -2, feats = ["jump"]'
    install("weather.toml", f"winter = [{{ {row} }}]")
    fight = duel(game, model("club"), model())
    battle = game.state.get(Fighter, fight.attacker).battle
    game.do(switch_effect, battle, "weather-winter", True, dice=[2])
    ann = Situation(fighter=fight.attacker)
    assert size_up(game.state, fight).attack.blows[0].to_hit == 5
    assert [6 * outlook(game.state, t, ann).chance for t in (Quick.JUMP, Quick.CLIMB)] == [1, 3]


def test_a_quoted_number_in_a_profile_is_a_number():
    install("reikland.toml", '[[warriors]]\nid = "champion"\nprofile = { WS = "4", M = " 2d6 " }')
    profile = list_file("reikland").latest().types["champion"].profile.changed(Changes(WS=1, M=1))
    assert (profile.WS, profile.M) == (5, "2D6+1")


@pytest.mark.parametrize(
    ("name", "text", "choice"),
    [
        ("items.toml", f'{CHARM}kind = "gun"', "missile"),
        ("items.toml", f'{CHARM}grade = "1b"', "unofficial"),
        ("items.toml", f'{CHARM}flags = ["scary"]', "immune-fear"),
        ("items.toml", f'{CHARM}modifiers = [{{ rolls = ["attack"], once = "game" }}]', "turn"),
        ("exploration.toml", '[[places]]\ndice = "11"\nthen = [{ do = "cash" }]', "gold"),
        (
            "exploration.toml",
            '[[places]]\ndice = "11"\nthen = [{ do = "boon", kind = "x" }]',
            "spare-die",
        ),
        ("initiative.toml", '[[cards]]\nid = "x"\nname = "X"\neffect = "bang"', "reminder"),
    ],
)
def test_an_unknown_choice_is_refused_with_the_choices(name, text, choice):
    path = install(name, text)
    (problem,) = pack_problems(path)
    assert choice in str(problem).partition("The choices are: ")[2]
