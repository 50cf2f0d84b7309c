"""`fftable sheet` against starting Python and setting Django up."""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from rules import systems
from tests.benchmark.figures import at_most
from tests.server import ROOT, fftable


def _time(*words, **env):
    started = perf_counter()
    subprocess.run([sys.executable, *words], cwd=ROOT, env=env, check=True, capture_output=True)
    return perf_counter() - started


def figures():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hero.json")
        env = {"DJANGO_SETTINGS_MODULE": "fftable.settings", "FFTABLE_DATA": folder}
        for game in systems.games():
            path.write_text(
                fftable("build", game.KEY, "--level", game.MAX_LEVEL, "--seed", 1).stdout
            )
            calls = ("-c", "import django; django.setup()"), ("-m", "fftable", "sheet", path)
            pairs = [[_time(*each, **env) for each in calls] for _ in range(7)]
            setup, sheet = (median(each) for each in zip(*pairs, strict=True))
            detail = f"{sheet * 1000:.0f} ms, set-up {setup * 1000:.0f}"
            yield at_most(f"{game.KEY}: fftable sheet", sheet / setup, 1.5, detail=detail)
