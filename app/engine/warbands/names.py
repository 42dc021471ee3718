"""Suggestions for the names of warriors and groups, and checks of typed names and reasons."""

import random
from itertools import count
from string import ascii_uppercase
from typing import Annotated

from msgspec import Meta

from app.engine.content.library import RuleFile
from app.engine.content.lists import USUAL_NAMES, WarriorType
from app.engine.errors import Refusal
from app.engine.state import State, Value
from app.engine.warbands.profiles import list_of
from app.engine.warbands.records import Warrior
from app.engine.warbands.vocabulary import plural
from app.engine.wording import LONGEST_NAME

BY_HAND = "Entered by hand"
"""The reason for a correction that is given none."""

_Words = Annotated[tuple[str, ...], Meta(min_length=1)]


class Style(Value, frozen=True, kw_only=True):
    first: _Words
    second: _Words
    groups: _Words


class Names(Value, frozen=True, kw_only=True):
    styles: dict[str, Style]


NAMES = RuleFile("tables/names", Names)


def suggest_name(state: State, warband: str, chance: random.Random, *, group: bool = False) -> str:
    """A name in the warband's style, and if it can be one that nobody in it starts with."""
    rules, styles = list_of(state, warband), NAMES.latest().styles
    style = styles.get(rules.names if rules else USUAL_NAMES) or styles[USUAL_NAMES]
    taken = [warrior.name for warrior in state.where(Warrior, warband=warband)]
    words = style.groups if group else style.first
    word = chance.choice([w for w in words if not any(t.startswith(w) for t in taken)] or words)
    if group:
        return word
    return (
        f"{word} {chance.choice([w for w in style.second if w not in str(taken)] or style.second)}"
    )


def group_name(state: State, warband: str, kind: WarriorType) -> str:
    """The type's plural, lettered from the second group on: "Swordsmen B"."""
    name = kind.name if kind.most == 1 else plural(kind.name)
    taken = {warrior.name for warrior in state.where(Warrior, warband=warband)}
    letters = (ascii_uppercase[n % 26] * (n // 26 + 1) for n in count(1))
    if name not in taken:
        return name
    return next(f"{name} {letter}" for letter in letters if f"{name} {letter}" not in taken)


def checked_name(name: str, what: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise Refusal(f"Give the {what} a name.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name is limited to {LONGEST_NAME} characters.")
    return name


def checked_reason(reason: str) -> str:
    """A correction's, tidied."""
    if not reason.strip():
        raise Refusal("Give a reason for the correction. It goes in the chronicle.")
    return " ".join(reason.split())
