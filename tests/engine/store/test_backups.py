from datetime import datetime, timedelta
from pathlib import Path

from app.engine.session import Session
from app.engine.store.backups import Backup, back_up, backups_of, restore, surplus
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


def test_old_backups_thin_to_one_a_day_and_then_one_a_month():
    now = datetime(2026, 12, 31, 23)
    hourly = [Backup(now - timedelta(hours=n), Path(str(n))) for n in range(24 * 400)]
    dropped = set(surplus(hourly))
    kept = [backup.made for backup in hourly if backup not in dropped]
    assert [made.hour for made in kept[:8]] == [23, 22, 21, 20, 19, 18, 17, 16]
    assert [made.day for made in kept[8:15]] == [30, 29, 28, 27, 26, 25, 24]
    assert [made.month for made in kept[15:]] == [11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1]
