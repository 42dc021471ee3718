import importlib.util
import sys
import venv
from pathlib import Path
from types import SimpleNamespace

import pytest

from app.cli import main
from app.engine.errors import WyrdtableError


@pytest.fixture
def launch():
    file = Path(__file__).parent.parent / "packaging" / "launch.py"
    spec = importlib.util.spec_from_file_location("launch", file)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def pretend(
    launch, python=(3, 13, 1), kind="linux", tag="", chip="x86_64", release="2.36", bits=64
):
    launch.sys = SimpleNamespace(
        version_info=python,
        platform=kind,
        maxsize=2 ** (bits - 1) - 1,
        implementation=sys.implementation,
        exit=sys.exit,
    )
    launch.sysconfig = SimpleNamespace(get_platform=lambda: tag, get_config_var=lambda _: None)
    launch.platform = SimpleNamespace(
        machine=lambda: chip,
        version=lambda: release,
        mac_ver=lambda: (release,),
        libc_ver=lambda: ("glibc" if release else "", release),
    )


@pytest.mark.parametrize(
    ("system", "needs"),
    [
        ({"python": (3, 10, 9)}, "3.11 to 3.15, and this is 3.10.9"),
        ({"python": (3, 16, 0)}, "3.11 to 3.15"),
        ({"python": (3, 14, 1)}, "3.14.1"),
        ({"bits": 32}, "64-bit"),
        ({"release": "2.31"}, "glibc 2.34"),
        ({"release": ""}, "glibc 2.34"),
        ({"chip": "aarch64"}, "glibc 2.39"),
        ({"kind": "darwin", "release": "13.6.1"}, "macOS 14"),
        ({"kind": "win32", "tag": "win-amd64", "release": "6.3.9600"}, "Windows 10"),
        ({"kind": "win32", "tag": "win-arm64"}, "x64 Python"),
        ({"kind": "freebsd14", "tag": "freebsd-14"}, "not on freebsd-14"),
    ],
)
def test_an_unsupported_system_gets_one_sentence(launch, system, needs):
    pretend(launch, **system)
    with pytest.raises(SystemExit, match=needs):
        launch.main([])


@pytest.mark.parametrize(
    "system",
    [
        {"python": (3, 11, 0)},
        {"python": (3, 14, 10)},
        {"python": (3, 15, 2), "kind": "darwin", "chip": "arm64", "release": "26.0"},
        {"kind": "win32", "tag": "win-amd64", "chip": "AMD64", "release": "10.0.26100"},
    ],
)
def test_a_supported_system_is_let_through(launch, system):
    pretend(launch, **system)
    assert launch.unsupported() == ""


def test_an_environment_that_has_lost_its_python_or_its_packages_is_made_again(launch, tmp_path):
    steps = []
    launch.run = lambda *command: steps.append(command[2])
    launch.PYTHON = tmp_path / launch.PYTHON.relative_to(launch.ENVIRONMENT)
    launch.ENVIRONMENT = tmp_path
    venv.create(tmp_path, symlinks=sys.platform != "win32")
    (tmp_path / "requirements.txt.installed").touch()
    pip = next(tmp_path.rglob("site-packages")) / "pip.py"
    pip.touch()
    launch.provide_environment()
    assert steps == []
    for lost in (pip, launch.PYTHON):
        lost.unlink()
        launch.provide_environment()
        assert steps.pop() == "venv"


def test_the_windowed_program_says_why_it_could_not_start(monkeypatch):
    def fail(_):
        raise WyrdtableError("No window.")

    shown = []
    user32 = SimpleNamespace(MessageBoxW=lambda _, text, *rest: shown.append(text))
    monkeypatch.setattr("app.cli._window", fail)
    monkeypatch.setattr("app.crash_log.sys", SimpleNamespace(platform="win32", stderr=None))
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(user32=user32), raising=False)
    assert main([]) == 1
    assert shown == ["No window."]
