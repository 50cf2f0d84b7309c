"""A release's backup, and the data folders that its own server left, on both databases.

Each archive in `data-0.1` is such a folder, with a table of each game in mid-battle, and with
`hit-points.json` as that server showed them. PostgreSQL's has its database as `dump.sql`.
"""

import html
import json
import re
import shutil
from pathlib import Path

import psycopg
import pytest

from rules import systems
from rules.adventures.shelf import adventures
from tests.released.test_released import RELEASES, recorded
from tests.server import Server, fftable
from tests.visitor import PASSWORD, Visitor, act

each_database = pytest.mark.parametrize("database", ["sqlite", "postgresql"])


@pytest.fixture
def env(request, database):
    if database == "sqlite":
        return {}
    return {"DATABASE_URL": request.getfixturevalue("postgres").new_database()}


def signed_in(server):
    """The owner, and their tables from the oldest."""
    gm = Visitor(server.port)
    gm.get("/sign-in/")
    gm.post("/sign-in/", username="mira", password=PASSWORD)
    return gm, re.findall(r'class="save[^"]*" href="(/table/\w+/)"', gm.get("/").text)[::-1]


def hit_points(gm, table):
    field = html.unescape(gm.get(table).text.partition('id="field"')[2])
    shown = re.findall(r'class="who">.*?<b>(.*?)</b>.*?<progress[^>]* value="(-?\d+)"', field, re.S)
    return {name: int(hp) for name, hp in shown}


def end_and_undo(gm, table):
    act(gm, table, action="end", ending="over")
    for _ in ("the ending", "a step of the release"):
        seen = gm.get(table).value("seen")
        assert gm.post(f"{table}battle/undo/", htmx=True, seen=seen).status == 200


@each_database
@pytest.mark.parametrize("release", RELEASES, ids=lambda each: each.name)
def test_a_backup_restores_with_every_battle_as_it_stood(release, env, tmp_path):
    restored = fftable("restore", release / "everything.backup", "--data", tmp_path, **env)
    assert restored.returncode == 0, restored.stderr
    with Server(tmp_path, **env) as server:
        gm, tables = signed_in(server)
        battles = recorded(release, "hit-points").values()
        for table in tables[len(battles) :]:
            assert gm.get(table).status == 200
        assert len(tables) == len(list(release.glob("**/*.fftable")))
        for table, rows in zip(tables, battles, strict=False):
            assert "Close the general store" in gm.get(table).text
            assert hit_points(gm, table) == rows
            end_and_undo(gm, table)


@each_database
def test_the_first_releases_data_folder_plays_on_into_an_adventure(database, env, tmp_path):
    shutil.unpack_archive(Path(__file__).parent / f"data-0.1/{database}.tar.xz", tmp_path)
    if env:
        with psycopg.connect(env["DATABASE_URL"]) as connection:
            connection.execute((tmp_path / "dump.sql").read_bytes())
    battles = json.loads((tmp_path / "hit-points.json").read_bytes())
    with Server(tmp_path, **env) as server:
        gm, tables = signed_in(server)
        for table, (system, rows) in zip(tables, battles.items(), strict=True):
            assert hit_points(gm, table) == rows
            assert "Kupo!" in gm.get(f"{table}log/").text
            end_and_undo(gm, table)
            act(gm, table, action="end", ending="over")
            gm.post(f"{table}battle/finish/")
            first = next(iter(adventures(systems.game(system)).values()))
            gm.post(f"{table}adventure/start/", adventure=first.id)
            assert first.steps[0].title in html.unescape(gm.get(table).text)
    assert "Traceback" not in server.output
