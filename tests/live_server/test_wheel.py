"""The app as it is when installed, away from the checkout."""

import site
import subprocess
import sys

from hatchling.builders.wheel import WheelBuilder

from tests.server import ROOT, Server
from tests.visitor import owner, sample_table


def test_the_wheel_serves_a_battle_outside_the_checkout(tmp_path):
    wheel = next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"]))
    venv = tmp_path / "venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin/python", "install", "--quiet"]
    subprocess.run([*pip, "--no-deps", "--no-index", wheel], check=True, cwd=tmp_path)
    # The dependencies are borrowed, after the wheel's own files and without the checkout's link.
    packages = next(venv.glob("lib/*/site-packages"))
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))

    with Server(tmp_path / "data", command=[venv / "bin/fftable"], cwd=tmp_path) as server:
        gm = owner(server)
        assert "Goblin 2" in gm.get(sample_table(gm)).text
        for path in ("/static/css/base.css", "/static/js/page.js", "/rules/ffd20/powers/"):
            assert gm.get(path).status == 200

        reset = [venv / "bin/fftable", "password", "Mira", "--data", server.data]
        subprocess.run(reset, input=b"a new feather\n", env=server.env, cwd=tmp_path, check=True)
        assert gm.get("/account/").location.startswith("/sign-in/")
        assert gm.post("/sign-in/", username="mira", password="a new feather").location == "/"
