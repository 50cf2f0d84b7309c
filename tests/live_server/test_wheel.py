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
        shutil.copytree(ROOT / name, repository / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, repository)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        subprocess.run([*git, *words], cwd=repository, check=True, capture_output=True)
    return f"git+{repository.as_uri()}"


def install(source, venv):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin/python", "install", "--no-compile"]
    pins = ["--constraint", ROOT / "scripts/constraints.txt"]
    subprocess.run([*pip, *pins, source], check=True, cwd=venv, capture_output=True)
    return venv / "bin/fftable"


def fight(gm, table):
    """Four heroes against a goblin, with every turn left to the policy. Returns the last page."""
    act(gm, table, action="end", ending="over")
    gm.post(f"{table}battle/put-away/")
    start_with(gm, table, "goblin")
    act(gm, table, action="begin")
    page = gm.get(table)
    for _ in range(60):
        if "Declare victory" in page.text:
            break
        who = re.search(r'name="who" value="([^"]*)">Play this', page.text)[1]
        page = gm.post(f"{table}battle/play/", htmx=True, who=who, seen=page.value("seen"))
    return gm.post(f"{table}battle/act/", htmx=True, action="victory", seen=page.value("seen"))


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_runs_a_battle(tmp_path, source):
    command = install(source(tmp_path), tmp_path / "venv")
    with Server(tmp_path / "data", command=[command], cwd=tmp_path) as server:
        gm = owner(server)
        assert "Beaten:</b> Goblin" in fight(gm, sample_table(gm)).text
        rules = (f"/rules/{key}/encounters/" for key in systems.KEYS)
        for path in ("/static/css/base.css", "/static/js/page.js", *rules):
            assert gm.get(path).status == 200
        reset = [command, "password", "Mira", "--data", server.data]
        subprocess.run(reset, input=b"a new feather\n", cwd=tmp_path, env=server.env, check=True)
        assert gm.get("/account/").location.startswith("/sign-in/")
        assert gm.post("/sign-in/", username="mira", password="a new feather").location == "/"
    assert "Traceback" not in server.output
