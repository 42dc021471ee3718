import os
from datetime import datetime, timedelta
from pathlib import Path

from app.engine.exchange.rescue import restore
from app.engine.session import Session
from app.engine.store.backups import Backup, back_up, backups_of, surplus
from tests.engine.treasury import earn, new_campaign, purse


def test_a_backup_of_an_open_campaign_restores_as_a_new_file(tmp_path):
    path = new_campaign(tmp_path / "c.wyrd")
    with Session.open(path) as session:
        session.do(earn, 5)
        back_up(path)
        session.do(earn, 7)
    (backup,) = backups_of(path)
    restore(backup, tmp_path / "restored.wyrd")
    with Session.open(tmp_path / "restored.wyrd") as restored, Session.open(path) as original:
        assert (purse(restored.state), purse(original.state)) == (5, 12)


def test_a_backup_is_made_only_if_the_game_differs_whatever_the_files_time(tmp_path):
    path = new_campaign(tmp_path / "c.wyrd")
    back_up(path)
    back_up(path)
    assert len(backups_of(path)) == 1
    with Session.open(path) as session:
        session.do(earn, 5)
    os.utime(path, (0, 0))
    back_up(path)
    assert len(backups_of(path)) == 2
    backups_of(path)[0].path.write_bytes(b"ruined")
    back_up(path)
    assert len(backups_of(path)) == 3


def test_an_accented_name_finds_its_backups_however_it_is_composed(tmp_path):
    back_up(new_campaign(tmp_path / "Zo\u00eb.wyrd"))
    (tmp_path / "Zo\u00eb.wyrd").unlink()
    assert len(backups_of(tmp_path / "Zoe\u0308.wyrd")) == 1


def test_old_backups_thin_to_one_a_day_and_then_one_a_month():
    now = datetime(2026, 12, 31, 23)
    hourly = [Backup(now - timedelta(hours=n), Path(str(n))) for n in range(24 * 400)]
    dropped = set(surplus(hourly))
    kept = [backup.made for backup in hourly if backup not in dropped]
    assert [made.hour for made in kept[:8]] == [23, 22, 21, 20, 19, 18, 17, 16]
    assert [made.day for made in kept[8:15]] == [30, 29, 28, 27, 26, 25, 24]
    assert [made.month for made in kept[15:]] == [11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1]
