from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import pytest
from django.db import connection

from fftable.storage import backup, rotation
from rules.errors import Unreadable
from tests.fftable.factories import AccountFactory

NOON = datetime(2027, 3, 20, 12, tzinfo=UTC)


def made(day, hour=12):
    return Path(f"auto-2027-03-{day:02}-{hour:02}0000.backup")


def test_fourteen_days_are_kept():
    assert rotation.outdated([made(day) for day in range(1, 17)]) == {made(1), made(2)}


def test_many_restarts_in_one_day_push_out_no_earlier_day():
    today = [made(20, hour) for hour in range(20)]
    assert rotation.outdated([made(6), made(13), *today]) == set(today[1:-3])


@pytest.fixture
def folder(settings, tmp_path, transactional_db):
    settings.DATA_DIR, settings.HOST_ZONE = tmp_path, UTC
    AccountFactory()
    for name in (*map(made, range(1, 15)), "mine.backup"):
        (backup.folder() / name).touch()
    return backup.folder()


def test_a_new_backup_takes_the_place_of_the_oldest_and_the_next_is_due_in_a_day(folder):
    assert rotation.back_up(NOON) == NOON + timedelta(days=1)
    expected = {*map(made, range(2, 15)), made(20), Path("mine.backup")}
    assert {Path(each.name) for each in folder.iterdir()} == expected
    assert backup.inspect(folder / made(20)).kind == "fftable backup"


def test_a_backup_is_named_by_the_hosts_own_clock(folder, settings):
    settings.HOST_ZONE = timezone(timedelta(hours=-8))
    rotation.back_up(NOON.replace(hour=3))
    assert (folder / made(19, hour=19)).exists()


def test_one_that_fails_deletes_nothing_and_is_tried_again_in_an_hour(folder, monkeypatch):
    def fail(path):
        raise Unreadable("No space left on device.")

    monkeypatch.setattr(backup, "write", fail)
    assert rotation.back_up(NOON) == NOON + timedelta(hours=1)
    assert len(list(folder.iterdir())) == 15


def test_a_commit_waits_for_the_disk():
    questions = {
        "sqlite": ("PRAGMA synchronous", 2),
        "postgresql": ("SHOW synchronous_commit", "on"),
    }
    question, full = questions[connection.vendor]
    with connection.cursor() as cursor:
        cursor.execute(question)
        assert cursor.fetchone() == (full,)
