"""`fftable backup` and `restore`, between both databases."""

import gzip
import json
import re
import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from fftable.storage.backup import inspect
from rules.errors import Unreadable
from tests.fftable.pictures import samples
from tests.live_server.goblin import damage, hit_points, logged_hits, table_with_goblin
from tests.server import Server, fftable
from tests.visitor import Visitor, guest

HP = 9999


def rows(path):
    return gzip.decompress(path.read_bytes()).splitlines()


@pytest.fixture(scope="module")
def played(on_sqlite, tmp_path_factory):
    """A SQLite table, backed up in the middle of a stream of hits."""
    server, saved = on_sqlite.revived(), tmp_path_factory.mktemp("played") / "saved"
    gm = server.gm.another_window()
    table = table_with_goblin(gm, HP)
    ada = guest(gm, table, "ティファ")
    damage(gm, table, 1)
    key = gm.upload(f"{table}pictures/journal/", samples.photo(), "upload").text
    gm.post(f"{table}journal/new/", title="The inn", text=f"![]({key})", readers="all")
    with ThreadPoolExecutor(1) as pool:
        saving = pool.submit(fftable, "backup", saved, "--data", server.data)
        while not saving.done():
            assert damage(gm, table, 1) == 200
    assert saving.result().returncode == 0
    return saved, table, gm, ada


@pytest.fixture(scope="module")
def restored(played, tmp_path_factory):
    """A data folder that holds the backup."""
    data = tmp_path_factory.mktemp("restored")
    assert fftable("restore", played[0], "--data", data).returncode == 0
    return data


def test_a_backup_is_private(played):
    assert stat.S_IMODE(played[0].stat().st_mode) == 0o600


def test_everything_moves_to_postgresql_and_back(played, postgres, tmp_path):
    saved, table, gm, ada = played
    there = {"DATABASE_URL": postgres.new_database()}
    pg, lite = ("--data", tmp_path / "pg"), ("--data", tmp_path / "lite")
    assert fftable("restore", saved, *pg, **there).returncode == 0
    assert fftable("backup", tmp_path / "from-pg", *pg, **there).returncode == 0
    assert fftable("restore", tmp_path / "from-pg", *lite).returncode == 0
    assert fftable("backup", tmp_path / "again", *lite).returncode == 0
    assert [*map(json.loads, rows(tmp_path / "again"))] == [*map(json.loads, rows(saved))]

    with Server(tmp_path / "pg", **there) as server:
        gm, ada = (Visitor(server.port, each.cookies) for each in (gm, ada))
        assert "ティファ" in ada.get(table).text
        [address] = re.findall(r'src="(/pictures/[^"]*)', gm.get(f"{table}pictures/").text)
        assert samples.opened(ada.get(address).content).size == (192, 256)
        assert damage(gm, table, 1) == 200
        # The log and the battle were saved at the same moment.
        assert hit_points(gm, table) == HP - len(logged_hits(gm, table)) < HP - 1


def stays_signed_in(played, data, **env):
    _, table, _, ada = played
    with Server(data, **env) as server:
        return Visitor(server.port, ada.cookies).get(table).status == 200


def test_postgresql_keeps_everyone_signed_in_from_any_data_folder(played, postgres, tmp_path):
    first, second = ({"DATABASE_URL": postgres.new_database()} for _ in range(2))
    assert fftable("restore", played[0], "--data", tmp_path / "a", **first).returncode == 0
    assert fftable("backup", tmp_path / "saved", "--data", tmp_path / "b", **first).returncode == 0
    restored = fftable("restore", tmp_path / "saved", "--data", tmp_path / "c", **second)
    assert restored.returncode == 0
    assert stays_signed_in(played, tmp_path / "d", **second)


def test_a_backup_with_an_invented_key_leaves_the_real_one_in_place(played, tmp_path):
    """Release 0.1 could make one, and its databases did not hold their key."""
    real = inspect(played[0]).secret_key
    header, *lines, end = map(json.loads, rows(played[0]))
    lines.remove([1, real])
    lines = [header | {"secret_key": "made-up"}, *lines, {"rows": end["rows"] - 1}]
    (tmp_path / "saved").write_bytes(gzip.compress("\n".join(map(json.dumps, lines)).encode()))
    (tmp_path / "secret-key").write_text(real)
    assert fftable("restore", tmp_path / "saved", "--data", tmp_path).returncode == 0
    assert (tmp_path / "secret-key").read_text() == real


def test_a_database_that_does_not_know_its_key_is_not_saved_with_another(restored, tmp_path):
    data = shutil.copytree(restored, tmp_path / "data")
    (data / "secret-key").unlink()
    with closing(sqlite3.connect(data / "fftable.sqlite3")) as database, database:
        database.execute("DELETE FROM storage_signingkey")
    done = fftable("backup", tmp_path / "saved", "--data", data)
    assert (done.returncode, "FFTABLE_DATA" in done.stderr) == (2, True)
    assert not (tmp_path / "saved").exists()


def test_a_server_backs_itself_up_as_it_starts(played, restored, tmp_path):
    data = shutil.copytree(restored, tmp_path / "data")
    with Server(data):
        pass
    (made,) = (data / "backups").glob("auto-*")
    assert stat.S_IMODE(made.stat().st_mode) == 0o600
    assert fftable("restore", made, "--data", tmp_path / "new").returncode == 0
    assert stays_signed_in(played, tmp_path / "new")


def test_restore_overwrites_only_when_told_to_and_keeps_what_was_there(played, restored):
    saved, data = played[0], ("--data", restored)
    refused = fftable("restore", saved, *data)
    assert (refused.returncode, "--overwrite" in refused.stderr) == (2, True)
    assert fftable("restore", saved, *data, "--overwrite").returncode == 0
    (kept,) = (restored / "backups").iterdir()
    assert rows(kept) == rows(saved)


def without_users(data):
    lines = gzip.decompress(data).splitlines()
    at = next(at for at, line in enumerate(lines) if b'"accounts.user"' in line)
    lines[at + 1] = lines[at + 1].replace(b"[1,", b"[77,", 1)
    return gzip.compress(b"\n".join(lines))


def edited(old, new):
    return lambda data: gzip.compress(gzip.decompress(data).replace(old, new, 1))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"{}", "not an fftable backup"),
        (edited(b'"format": 1', b'"format": 99'), "later format"),
        (edited(b'["encounters", "0001', b'["encounters", "0999'), "later fftable"),
    ],
)
def test_a_file_that_cannot_be_restored_is_known_beforehand(played, tmp_path, spoil, cause):
    (tmp_path / "bad").write_bytes(spoil(played[0].read_bytes()))
    with pytest.raises(Unreadable, match=cause):
        inspect(tmp_path / "bad")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(lambda data: data[: len(data) // 2], "cut off"), (without_users, "nothing was changed")],
)
def test_a_bad_backup_is_refused_and_changes_nothing(played, restored, tmp_path, spoil, cause):
    data, bad = shutil.copytree(restored, tmp_path / "data"), tmp_path / "bad"
    bad.write_bytes(spoil(played[0].read_bytes()))
    before = dump(data)
    done = fftable("restore", bad, "--data", data, "--overwrite")
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert cause in done.stderr
    assert dump(data) == before


def dump(data):
    with closing(sqlite3.connect(data / "fftable.sqlite3")) as database:
        return list(database.iterdump())


def test_backup_refuses_an_empty_store_and_a_file_that_exists(played, restored, tmp_path):
    assert "Nothing is stored" in fftable("backup", tmp_path / "new", "--data", tmp_path).stderr
    assert "exists already" in fftable("backup", played[0], "--data", restored).stderr


def test_sqlite_is_copied_before_a_migration(tmp_path):
    first = fftable("migrate", "encounters", "0001", script="manage.py", FFTABLE_DATA=str(tmp_path))
    assert first.returncode == 0
    before = dump(tmp_path)
    with Server(tmp_path) as server:
        assert "A copy of it as it was" in server.output
    (copy,) = (tmp_path / "backups").iterdir()
    assert dump(tmp_path) != before
    copy.rename(copy.with_name("fftable.sqlite3"))
    assert dump(copy.parent) == before
