import os
import random
from itertools import count
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from app.engine import session
from tests.game import Game

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":
    # Offscreen, Qt looks for fonts only in a folder of its own, and warns that there is none.
    os.environ.setdefault("QT_QPA_FONTDIR", rf"{os.environ['WINDIR']}\Fonts")
os.environ["WYRDTABLE_HOST"] = "127.0.0.1"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a user data folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("WYRDTABLE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def known_luck(monkeypatch):
    """A campaign that a test begins through the window or a command has the same dice each run."""
    made = count()
    tokens = SimpleNamespace(token_hex=lambda _: f"luck {next(made)}")
    monkeypatch.setattr(session, "secrets", tokens)
    random.seed(0)


@pytest.fixture
def game():
    return Game()


@pytest.fixture
def laptop(qtbot, tmp_path):
    from tests.window import Laptop

    laptop = Laptop(qtbot, tmp_path)
    yield laptop
    laptop.shut()


@pytest.fixture
def club(tmp_path):
    from tests.club import Club

    opened = []

    def start(build, secret="test"):
        opened.append(Club(tmp_path / f"club {len(opened)}.wyrd", build, secret))
        return opened[-1]

    yield start
    for each in opened:
        each.close()
