import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from app.cli import main
from app.engine import WyrdtableError, status
from app.engine.events import Happened
from app.engine.samples.catalogue import SAMPLES
from app.engine.session import Session
from app.engine.state import Record

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    path = tmp_path_factory.mktemp("cli") / "war.wyrd"
    assert main(["sample", "turf-war", str(path)]) == 0
    return path


def command(*words, code="from app.cli import main; raise SystemExit(main())"):
    """In a process of its own, with no display."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    line = [sys.executable, "-c", code, *map(str, words)]
    return subprocess.run(line, cwd=ROOT, env=environment, capture_output=True, text=True)


def test_status_gives_the_logged_campaign_at_its_second_turn(sample, capsys):
    capsys.readouterr()
    assert main(["status", str(sample), "--json"]) == 0
    status = json.loads(capsys.readouterr().out)
    assert (status["turn"], status["phase"]) == (2, "fights")
    assert {b["name"]: (b["base"], b["vp"], b["pins_owned"]) for b in status["warbands"]} == {
        "Undead": ("8", 3, 18),
        "Shadow Warriors": ("6", 3, 18),
        "Skaven": ("2", 2, 17),
        "Reiklanders": ("4", 5, 18),
    }
    assert [(f["place"], set(f["warbands"]), f["defender"]) for f in status["fights"]] == [
        ("11", {"Undead", "Shadow Warriors"}, None),
        ("14", {"Skaven", "Reiklanders"}, "Reiklanders"),
    ]


def test_in_the_fog_the_organiser_sees_every_base_and_a_warband_its_own(tmp_path):
    path = tmp_path / "fog.wyrd"
    assert main(["sample", "fog", str(path)]) == 0
    truth = {band["name"]: band for band in status(path, secrets=True)["warbands"]}
    assert all(band["base"] and band["gold"] is not None for band in truth.values())
    known = {band["name"]: band for band in status(path, " gallows  RAVENS")["warbands"]}
    assert known.pop("Gallows Ravens") == truth["Gallows Ravens"]
    assert {band["gold"] for band in known.values()} == {None}
    public = status(path)
    assert {(b["base"], b["holds"], b["gold"]) for b in public["warbands"]} == {(None,) * 3}
    assert public["briefing"] is None


def test_an_export_is_public_unless_secrets_are_asked_for_and_never_holds_the_seed(qapp, tmp_path):
    class Password(Record, frozen=True, kw_only=True, tag="test-cli-password"):
        lasting = True

    def plot(play):
        play.put(Password(id="three short words"))
        play.roll("D6", "Luck")
        play.report(Happened(text="A whispered plot.", audience=()))

    path = tmp_path / "c.wyrd"
    Session.create(path, SAMPLES["turf-war"], secret="the seed itself")
    with Session.open(path) as session:
        session.do(plot)
    for ending in ("json", "html"):
        for flags in ([], ["--as", "Skaven"], ["--secrets"]):
            out = tmp_path / f"out.{ending}"
            assert main(["export", str(path), str(out), *flags]) == 0
            text = out.read_text(encoding="utf-8")
            assert ("whispered" in text) == (flags == ["--secrets"])
            assert not any(word in text for word in ("the seed itself", "short words", "~dice"))
            assert ('"records"' in text) == (flags == ["--secrets"] and ending == "json")


def test_one_warbands_view_and_every_secret_cannot_both_be_asked_for(sample):
    with pytest.raises(SystemExit, match="2"):
        main(["status", str(sample), "--as", "Skaven", "--secrets"])
    with pytest.raises(WyrdtableError, match="not for both"):
        status(sample, "Skaven", secrets=True)


def test_only_a_warbands_own_status_has_its_briefing(sample, capsys):
    assert status(sample)["briefing"] is None
    heading, lines = next(iter(status(sample, "Skaven")["briefing"].items()))
    assert main(["status", str(sample), "--as", "Skaven"]) == 0
    assert f"{heading}\n  {lines[0]}\n" in capsys.readouterr().out


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_to_a_full_disk_is_one_plain_message():
    code = "import os; os.dup2(os.open('/dev/full', os.O_WRONLY), 1); import app.__main__ as m; "
    done = command("lists", code=f"{code}raise SystemExit(m.main())")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "The output could not be written" in done.stderr


def test_a_program_without_a_console_still_does_its_work(sample, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["check", str(sample)]) == 0


def test_status_and_check_load_no_qt(sample):
    code = "import sys; from app.cli import main; sys.exit(main() or 'PySide6' in sys.modules)"
    assert command("check", sample, code=code).returncode == 0
    assert "Reiklanders (defending)" in command("status", sample, code=code).stdout


def test_export_needs_no_display(sample, tmp_path):
    done = command("export", sample, tmp_path / "map.png")
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_the_window_without_a_display_is_one_plain_message():
    done = command()
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "no display" in done.stderr


def test_lists_prints_every_warband(capsys):
    assert main(["lists", "--json"]) == 0
    lists = {each["id"]: each for each in json.loads(capsys.readouterr().out)}
    captain = lists["reikland"]["warriors"][0]
    assert len(lists) == 71
    assert (captain["cost"], captain["starting_xp"], captain["profile"]["Ld"]) == (60, 20, 8)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("sample turf-war {sample}", "never overwrites"),
        ("sample nonsense {folder}/new.wyrd", "no sample “nonsense”"),
        ("sample battle {folder}/missing/new.wyrd", "does not exist"),
        ("status {folder}/absent.wyrd", "no campaign at"),
        ("status {folder}", "is a folder"),
        ("status {sample} --as Nobody", "No warband is called “Nobody”"),
        ("export {sample} {folder}/out.doc", ".html, .png or .json"),
        ("export {sample} {folder}/campaign.json", "never overwrites"),
        ("roster {sample}", "war.wyrd"),
        ("roster {folder}/ravens.csv --pdf {sample}", "left alone"),
        ("roster {folder}/ravens.csv --cards {folder}/new.wyrd", "named as a campaign"),
        ("export {sample} {folder}/missing/out.json", "missing does not exist"),
        ("check {folder}/" + "n" * 300, "nnn"),
    ],
)
def test_a_failure_is_one_plain_line_and_changes_no_campaign(
    qapp, sample, tmp_path, capsys, words, message
):
    before = sample.read_bytes()
    (tmp_path / "campaign.json").write_bytes(before)
    (tmp_path / "ravens.csv").write_text("name,type\nUlrika,Captain\n")
    assert main([word.format(sample=sample, folder=tmp_path) for word in words.split()]) == 1
    error = capsys.readouterr().err
    assert message in error
    assert "Something went wrong" not in error
    assert error.count("\n") == 1
    assert sample.read_bytes() == (tmp_path / "campaign.json").read_bytes() == before
