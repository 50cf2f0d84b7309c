"""The app as it is when installed in a clean environment, away from the checkout."""

import re
import shutil
import subprocess
import sys

import pytest
from hatchling.builders.wheel import WheelBuilder

from rules import systems
from tests.server import ROOT, Server
from tests.visitor import act, owner, sample_table, start_with

SHIPPED = ("fftable", "rules", "templates", "static")


def wheel(folder):
    return next(WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"]))


def git_url(folder):
    """Of a repository that holds the files as they are now, committed or not."""
    repository = folder / "repository"
    for name in SHIPPED:
        shutil.copytree(ROOT / name, repository / name, ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, repository)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        subprocess.run([*git, *words], cwd=repository, check=True, capture_output=True)
    return f"git+{repository.as_uri()}"


def pip(venv, *words):
    command = [sys.executable, "-m", "pip", "--python", venv / "bin/python", *words]
    done = subprocess.run(command, cwd=venv, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    """It begins empty, and only ever holds what fftable itself asks for."""
    folder = tmp_path_factory.mktemp("venv")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    return folder


@pytest.fixture(params=[wheel, git_url])
def command(request, venv, tmp_path):
    """Nothing is left of one copy when the next is installed, but its dependencies stay."""
    if (venv / "bin/fftable").exists():
        pip(venv, "uninstall", "--yes", "fftable")
    assert [path for name in SHIPPED for path in venv.glob(f"lib/*/site-packages/{name}*")] == []
    pins = ROOT / "scripts/constraints.txt"
    pip(venv, "install", "--no-compile", "--constraint", pins, request.param(tmp_path))
    return venv / "bin/fftable"


def fight(gm, table):
    """Four heroes against a goblin, with every turn left to the policy. Returns the last page."""
    act(gm, table, action="end", ending="over")
    gm.post(f"{table}battle/finish/")
    start_with(gm, table, "goblin")
    act(gm, table, action="begin")
    page = gm.get(table)
    for _ in range(60):
        if "Declare victory" in page.text:
            break
        who = re.search(r'by-app" name="who" value="([^"]*)"', page.text)[1]
        page = gm.post(f"{table}battle/play/", htmx=True, who=who, seen=page.value("seen"))
    return gm.post(f"{table}battle/act/", htmx=True, action="victory", seen=page.value("seen"))


def walk_into_the_maze(gm):
    """Wizardry's first adventure, from its first line to a step in its maze."""
    table = gm.post("/tables/run/", system="wizardry").location

    def send(**fields):
        seen = gm.get(table).value("seen")
        assert gm.post(f"{table}adventure/act/", htmx=True, seen=seen, **fields).status == 200

    send(action="next")
    send(action="jump", step="maze")
    while 'value="forward"' not in gm.get(table).text:
        send(action="next")
    send(action="forward")
    return gm.get(table).text


def test_an_installed_copy_runs_a_battle_and_an_adventure(tmp_path, command):
    with Server(tmp_path / "data", command=[command], cwd=tmp_path) as server:
        gm = owner(server)
        assert re.search(r"Beaten:</b>\s*Goblin", fight(gm, sample_table(gm)).text)
        art = set(re.findall(r'"(/(?:art|static)/[^"#]*\.svg)', walk_into_the_maze(gm)))
        assert any("brick" in each for each in art)
        rules = (f"/rules/{key}/items/" for key in systems.KEYS)
        for path in ("/static/css/base.css", "/static/js/page.js", *rules, *art):
            assert gm.get(path).status == 200
        reset = [command, "password", "Mira", "--data", server.data]
        subprocess.run(reset, input=b"a new feather\n", cwd=tmp_path, env=server.env, check=True)
        assert gm.get("/account/").location.startswith("/sign-in/")
        assert gm.post("/sign-in/", username="mira", password="a new feather").location == "/"
    assert "Traceback" not in server.output
