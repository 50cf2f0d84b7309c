"""`fftable sheet` on a level 10 file, against starting Python and setting Django up."""

import os
import resource
import subprocess
import sys
from pathlib import Path
from statistics import median

from tests.server import ROOT

ROUNDS = 9


def _run(data, *arguments):
    """The command's output, and its user CPU time."""
    env = os.environ | {"FFTABLE_DATA": data, "DJANGO_SETTINGS_MODULE": "fftable.settings"}
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    output = subprocess.check_output([sys.executable, *arguments], cwd=ROOT, env=env)
    return output, resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def sheet_ratio(data):
    file = Path(data) / "hero.json"
    build = ("build", "ffd20", "--level", "10", "--seed", "1")
    file.write_bytes(_run(data, "-m", "fftable", *build)[0])
    commands = (("-m", "fftable", "sheet", file), ("-c", "import django; django.setup()"))
    rounds = [[_run(data, *each)[1] for each in commands] for _ in range(ROUNDS)]
    sheet, django = map(median, zip(*rounds, strict=True))
    return sheet / django
