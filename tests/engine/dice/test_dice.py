from collections import Counter

import pytest

from app.engine.dice.answers import Asked
from app.engine.dice.questions import DiceQuestion, Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.settings import set_real_dice


def roll(play, expression, by=""):
    return play.roll(expression, "Test", by=by).total


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("D6", [4], 4),
        ("2d6+3", [1, 6], 10),
        ("D3-1", [3], 2),
        ("100+D6x10", [5], 150),
        ("5D6×5", [1, 2, 3, 4, 5], 75),
        ("D66", [6, 1], 61),
        ("15", [], 15),
    ],
)
def test_dice_read_as_the_rule_books_write_them(game, expression, faces, total):
    assert game.do(roll, expression, dice=faces) == total


@pytest.mark.parametrize("expression", ["", "D", "D0", "2D6+", "two dice", "999D6"])
def test_what_is_no_roll_is_refused(game, expression):
    with pytest.raises(Refusal):
        game.do(roll, expression)


def test_the_apps_dice_are_fair(game):
    play = Play(game.state)
    faces = Counter(face for _ in range(60) for face in play.roll("100D6", "Test").faces)
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in faces.values())


def test_only_a_player_who_throws_real_dice_is_asked(game):
    game.do(set_real_dice, ("7",))
    assert 1 <= roll(Play(game.state), "D6", by="8") <= 6
    with pytest.raises(Asked):
        roll(Play(game.state), "D6", by="7")


TWO_DICE = DiceQuestion(key="", prompt="", by="", number=2, sides=6, habit=True)


@pytest.mark.parametrize("typed", ["3 5", "35", " 3, 5 ", "3+5"])
def test_real_dice_may_be_typed_in_any_usual_way(typed):
    assert TWO_DICE.typed(typed) == (3, 5)


@pytest.mark.parametrize(
    ("typed", "why"),
    [("3", "takes 2 dice, not 1"), ("3 7", "1 to 6, not 7"), ("3 0", "not 0"), ("3 -5", "'-'")],
)
def test_a_wrong_die_is_refused_with_the_cause(typed, why):
    with pytest.raises(Refusal, match=why):
        TWO_DICE.typed(typed)


def test_a_choice_must_be_one_that_was_offered(game):
    def choose(play):
        return play.choose("Which?", [Option("a", "A"), Option("b", "B")])

    assert game.do(choose, replies=["b"]) == "b"
    with pytest.raises(Refusal, match="not one of the choices"):
        game.do(choose, replies=["c"])
