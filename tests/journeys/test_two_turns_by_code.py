"""Two turns of Fog of War, with every order read out of a sealed briefing and sent as a code."""

import io
import os
import re
import shutil
import subprocess

import pytest

from app.cli import main
from app.engine.campaigns.fog_of_war.records import FogWarband, Order
from app.engine.events import Marked
from app.engine.service.passwords import password_of
from app.engine.session import Session
from app.engine.warbands.records import Warband
from tests.engine.campaigns.fog_of_war.city import Fog
from tests.engine.service.campaign.campaigns import RATS, laid_out, turf_war
from tests.journeys.test_three_turns_in_the_fog import play_to_the_next_turn
from tests.ui.fog_of_war.hands import open_on, pins_shown

pytestmark = pytest.mark.skipif(
    not (shutil.which("pdftotext") or os.environ.get("CI")), reason="needs poppler's pdftotext"
)
PLACES = ("Market Square", "Merchant's Quarters", "Common Neighborhood", "Cemetery", "Amphitheater")


def opened(pdf, password):
    command = ["pdftotext", "-layout", "-upw", password, str(pdf), "-"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode or not done.stderr
    return None if done.returncode else done.stdout


def code_for(text, words):
    return re.search(rf"{words}.*?\b([0-9A-Z]{{3}}-[0-9A-Z]{{3}})\b", text, re.S)[1]


def read_by_their_players(state, folder, turn):
    """Each opens with its own password alone, and all are of one size."""
    words = {band.name: password_of(state, band.id) for band in state.all(Warband)}
    files = {name: folder / f"Turn {turn} for {name}.pdf" for name in words}
    assert len({file.stat().st_size for file in files.values()}) == 1
    for name, file in files.items():
        assert b"/AESV3" in file.read_bytes()
        others = {"", password_of(state, "organiser"), *words.values()} - {words[name]}
        assert not any(opened(file, other) for other in others)
    return {name: opened(file, words[name]) for name, file in files.items()}


def two_in_the_fog():
    fog = Fog()
    fog.band("Ravens", "17", "29", points=2)
    fog.band("Rats", "3")
    return fog


def test_one_turn_in_the_window_and_one_from_the_command_line(laptop, capsys, monkeypatch):
    open_on(laptop, two_in_the_fog())
    path, seen = laptop.desk.service.session.path, []
    laptop.click("By chat")
    laptop.click("Write the briefings")
    laptop.qtbot.waitUntil(lambda: "Wrote 2 briefings" in laptop.words(), timeout=30_000)
    seen.append(laptop.words())
    laptop.click("Close")
    (folder,) = laptop.folder.glob("* briefings")
    told = read_by_their_players(laptop.state, folder, 2)
    assert "Market Square" in told["Ravens"] and "Market Square" not in told["Rats"]
    old = code_for(told["Ravens"], "Move to 18")
    laptop.click("By chat")
    laptop.click("Paste orders")
    laptop.type(f"[20:41] Ana: {old.lower()}\nBen: {code_for(told['Rats'], 'Move to 6')} thanks")
    assert "Ravens has ordered.\nRats has ordered." in laptop.words()
    seen.append(laptop.words())
    laptop.click("Give the orders")
    seen.append(laptop.words())
    assert laptop.next_step == "Carry out the orders" and not pins_shown(laptop)
    play_to_the_next_turn(laptop)
    assert [band.at for band in laptop.state.all(FogWarband)] in (["18", "6"], ["6", "18"])

    assert main(["brief", str(path), str(folder)]) == 0
    told = read_by_their_players(laptop.state, folder, 3)
    laptop.shut()

    def orders(text):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode("utf-16"))))
        return main(["orders", str(path), "-"])

    assert orders(old) == 1
    assert (
        orders(f"{code_for(told['Ravens'], 'Move to 17')}\r\n{code_for(told['Rats'], 'Stay')}") == 0
    )
    out, err = capsys.readouterr()
    assert out.endswith("Ravens has ordered.\nRats has ordered.\n") and "out of date" in err
    laptop.start(path)
    seen += [out, err, laptop.words()]
    assert not [place for place in PLACES if place in " ".join(seen)] and not pins_shown(laptop)
    assert not [e for e in laptop.desk.service.session.history() if isinstance(e.event, Marked)]
    play_to_the_next_turn(laptop)
    assert {band.id: band.at for band in laptop.state.all(FogWarband)} == {
        "Ravens": "17",
        "Rats": "6",
    }


def test_a_turf_war_briefing_has_its_mission_and_a_file_of_its_own_whatever_the_name(
    qapp, tmp_path
):
    def build(session):
        turf_war()(session)
        for band, name in zip(session.state.all(Warband), ("../a/b", "..?A*b"), strict=False):
            session.do(lambda play, band=band, name=name: play.put(band.but(name=name)))

    path, folder = tmp_path / "war.wyrd", tmp_path / "post"
    Session.create(path, build, secret="test")
    folder.touch()
    assert main(["brief", str(path), str(folder)]) == 1
    folder.unlink()
    assert main(["brief", str(path), str(folder)]) == 0
    with Session.open(path) as session:
        texts = [opened(pdf, password_of(session.state, RATS)) for pdf in folder.iterdir()]
    (text,) = filter(None, texts)
    assert len(texts) == 4 and "../a/b" in text
    assert all(words in text for words in ("YOUR MISSION", " gc and 0 shards", "Pin street 14"))


def test_plain_words_never_replace_a_sealed_order_from_the_command_line(tmp_path, capsys):
    path, chat = tmp_path / "fog.wyrd", tmp_path / "chat.txt"
    Session.create(path, laid_out(two_in_the_fog()))
    for text in ("Ravens: move 18", "Ravens: move 39\nRats: move 6"):
        chat.write_text(text)
        assert main(["orders", str(path), str(chat)]) == 0
    out, err = capsys.readouterr()
    assert out == "Ravens has ordered.\nRats has ordered.\n" and "Ravens has sealed" in err
    with Session.open(path) as session:
        assert session.state.get(Order, "Ravens").move == "18"
