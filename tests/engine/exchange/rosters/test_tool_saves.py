"""Saves shaped as two other roster tools write them."""

import json

import pytest

from app.engine.content.lists import Rank
from app.engine.errors import FileError
from app.engine.exchange.rosters.writing import summary_json
from app.engine.warbands.profiles import profile_of
from tests.engine.exchange.rosters.ravens import previewed

BUILDER = {
    "wb": "merc",
    "subtype": "midd",
    "name": "Wolves",
    "budget": 500,
    "leaderUid": 1,
    "models": [
        {
            "uid": 1,
            "uid_def": "capt",
            "name": "Anna",
            "exp": 24,
            "qty": 1,
            "miss": 2,
            "eq": {"Dolch (1. gratis)": 1, "Schwert": 2, "Pistolenpaar": 1},
            "rare": {"Gromril-Waffe": {"q": 1, "paid": 30, "on": "Schwert"}},
            "adv": {"WS": 1},
            "skills": ["Step Aside"],
            "inj": [{"code": "22", "name": "Leg Wound", "mod": {"M": -1}}, {"code": "36"}],
        },
        {"uid": 2, "uid_def": "sword", "name": "Blades", "exp": 1, "qty": 3, "eq": {"Axt": 1}},
        {"uid": 3, "uid_def": "mark", "name": "Pim", "exp": 2, "qty": 1, "promoted": True},
    ],
    "hired": [
        {
            "key": "warlock",
            "uid": "hs1",
            "exp": 0,
            "spells": [{"name": "Luck of Shemtek (6)", "red": 1}],
        }
    ],
    "stash": {"wyrd": 3, "gold": 600, "items": [{"name": "Helmet", "qty": 2}]},
    "fallen": [{"kind": "hero", "m": {"name": "Otto"}}],
    "campaign": {"log": [{"text": "Won"}]},
    "goldNow": 41,
}


def figures(*values):
    return dict(zip(("M", "CC", "CT", "F", "E", "PV", "I", "A", "Cd"), values, strict=True))


def owned(item, name, price, number=1):
    return [{"item_id": item, "nom": name, "cout": price}] * number


FRENCH = {
    "bande_id": "undead",
    "nom_bande": "Les Pâles",
    "tresorerie": 41,
    "wyrdstone": 3,
    "stock": owned("casque", "Casque", 10),
    "membres": [
        {
            "profil_id": "necromancien",
            "nom_perso": "Zoé",
            "xp": 11,
            "taille_groupe": 1,
            "statut": "blesse",
            "blesse_tour_actuel": 1,
            "blesse_tour_total": 3,
            "stats_actuels": figures(3, 3, 3, 3, 3, 1, 3, 1, 7),
            "inventaire": owned("lance", "Lance", 10),
            "competences_acquises": ["combat_01"],
            "sorts_connus": ["Drain de Vie"],
            "blessures_graves": [{"effets": [{"resultat_id": "blessure_jambe", "nom": "Jambe"}]}],
        },
        {
            "profil_id": "paria",
            "nom_perso": "Igor",
            "statut": "mort",
        },
        {
            "profil_id": "goule",
            "nom_perso": "Affamés",
            "xp": 1,
            "taille_groupe": 3,
            "inventaire": owned("hache", "Hache", 5, 4),
        },
        {"profil_id": "x", "franc_tireur_id": "ogre", "nom_perso": "Grug", "xp": 0},
    ],
}


@pytest.mark.parametrize("before", ["", "Wolves - [98 Warband Rating]\n## Heroes\nMORDHEIM-DATA: "])
def test_a_roster_builders_save_or_its_text_arrives_whole(before):
    preview = previewed(before + json.dumps(BUILDER))
    summary = summary_json(preview)
    anna, blades, pim, warlock = preview.roster.warriors
    assert [summary[key] for key in ("type", "models", "rating", "gold", "shards", "stash")] == [
        *("middenheim", 6, 29 + 3 * 6 + 7 + 16, 41, 3),
        ["Helmet", "Helmet"],
    ]
    assert [g.name for g in anna.gear] == ["Dagger", "Sword", "Pistol", "Pistol", "Gromril Sword"]
    assert str(profile_of(preview.state, anna)) == "3 5 4 4 3 1 4 1 8"
    assert (anna.leader, anna.misses, anna.has_skill("step-aside")) == (True, 2, True)
    assert (blades.type_id, pim.type_id, pim.rank) == ("swordsman", "marksman", Rank.HERO)
    assert (warlock.carries("staff"), warlock.spells[0].difficulty) == (True, 5)
    assert preview.roster.warband.notes == "Fallen: Otto"
    assert [each.text for each in preview.unread] == ["Chronicle"]


def test_an_older_builders_save_has_its_gold_worked_out():
    old = {"wb": "undead", "budget": 500, "models": [{"uid_def": "vamp", "eq": {"Schwert": 1}}]}
    preview = previewed(json.dumps(old))
    assert preview.roster.gold == 500 - 110 - 10
    assert "gives no gold in hand" in " ".join(preview.warnings())


def test_a_french_apps_save_arrives_whole():
    preview = previewed(json.dumps(FRENCH))
    summary = summary_json(preview)
    zoe, ghouls, ogre = preview.roster.warriors
    assert [summary[key] for key in ("name", "type", "models", "rating", "gold", "shards")] == [
        *("Les Pâles", "undead", 5, 16 + 3 * 6 + 25, 41, 3)
    ]
    assert (zoe.type_id, zoe.misses, zoe.gear[0].item) == ("necromancer", 2, "spear")
    assert [each.id for each in (*zoe.skills, *zoe.spells, *zoe.injuries)] == [
        *("strike-to-injure", "lifestealer", "leg-wound")
    ]
    assert profile_of(preview.state, zoe).M == 3
    assert ([g.item for g in ghouls.gear], summary["stash"]) == (["axe"], ["Helmet", "Axe"])
    assert (ogre.type_id, ogre.rank) == ("ogre-bodyguard", Rank.HIRED_SWORD)
    assert preview.roster.warband.notes == "Fallen: Igor"


def test_a_bad_figure_is_refused_with_its_owner():
    with pytest.raises(FileError, match="“Anna”: “exp” must be a whole number, not “lots”"):
        previewed(json.dumps(BUILDER).replace('"exp": 24', '"exp": "lots"'))
