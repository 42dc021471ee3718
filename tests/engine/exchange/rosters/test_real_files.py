"""Other people's rosters, which are not part of the project. Skipped where they are not at hand."""

from pathlib import Path

import pytest

from app.engine.aftermath.guide import play_out
from app.engine.aftermath.progress import unfinished
from app.engine.battle.fighters import mark_fighter
from app.engine.battle.handover import BattleSetup
from app.engine.battle.records import Condition, fighters_of
from app.engine.battle.rounds import advance
from app.engine.campaigns.fights.settling import end_battle
from app.engine.campaigns.fights.starting import begin_battle
from app.engine.errors import FileError
from app.engine.exchange.checking import game_problems
from app.engine.exchange.rosters.arrivals import import_roster
from app.engine.exchange.rosters.writing import summary_json
from app.engine.warbands.roster import leader_of
from tests.engine.exchange.rosters.ravens import YAML, previewed

ROSTERS = Path(__file__).parents[5] / "shared" / "rosters"
pytestmark = pytest.mark.skipif(not ROSTERS.is_dir(), reason="no shared folder beside the checkout")

# List, models, rating, gold, shards
FIGURES = {
    "beastmen": ("beastmen-raiders", 11, 124, 0, 1),
    "carnivalofchaos": ("carnival-of-chaos", 13, 108, 7, 0),
    "deadguard-skaven": ("skaven", 19, 148, 3, 1),
    "mercenariesofmiddenheim": ("middenheim", 13, 101, 23, 0),
    "ong": ("orcs-and-goblins", 17, 145, 0, 0),
    "sistersofsigmar": ("sisters-of-sigmar", 13, 109, 4, 0),
    "vampires": ("undead", 15, 127, 0, 0),
    "witchhunter": ("witch-hunters", 12, 88, 0, 0),
    "nuln-reduced": ("gunnery-school-of-nuln", 12, 173, 7, 0),
}


def real(name):
    return previewed(next(ROSTERS.glob(f"*/{name}*")).read_bytes())


@pytest.mark.parametrize("name", FIGURES)
def test_a_real_file_gives_its_figures_and_can_fight_at_once(game, name):
    preview = real(name)
    summary = summary_json(preview)
    assert (
        tuple(summary[key] for key in ("type", "models", "rating", "gold", "shards"))
        == FIGURES[name]
    )
    assert all(warrior.type_id for warrior in preview.roster.warriors)
    band = game.do(import_roster, preview.roster).id
    rival = game.do(import_roster, previewed(YAML).roster).id
    leader = leader_of(game.state, band)
    battle = game.at_random(begin_battle, BattleSetup(title="The Mill", sides=(band, rival)))
    fighters = fighters_of(game.state, battle, band)
    assert len(fighters) == summary["models"]
    for _ in range(3):
        game.at_random(advance, battle)
    for fighter in fighters[1::3]:
        game.at_random(mark_fighter, fighter.id, Condition.OUT)
    game.at_random(end_battle, battle, (band,))
    assert unfinished(game.state, band)
    game.do(play_out, band)
    assert not unfinished(game.state, band)
    assert leader_of(game.state, band).xp >= leader.xp + 2
    assert game_problems(game.state) == []


def test_the_french_roster_has_six_heroes_two_by_promotion():
    heroes = [w.type_id for w in real("nuln").roster.warriors if w.rank == "hero"]
    assert (len(heroes), heroes[-2:]) == (6, ["pistolier", "marksman"])


@pytest.mark.parametrize("name", ["other-game.ros", "other-game.rosz"])
def test_another_games_roster_is_refused(name):
    with pytest.raises(FileError, match="another game"):
        previewed((ROSTERS / "battlescribe-container" / name).read_bytes())
