"""Measures each figure against a yardstick taken in the same run. Exits 1 if a target is missed."""

import subprocess
import sys
import tempfile
from statistics import median

from tests.benchmark import dice, pages, startup
from tests.server import Server
from tests.visitor import owner

MOST_MEGABYTES = 150


def megabytes(server):
    rss = subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])
    return int(rss) * 1024 / 1e6


def against_floor(name, pairs, most):
    floor, time = (median(each) for each in zip(*pairs, strict=True))
    figure = f"{time / floor:.1f}× ({time * 1000:.1f} ms, floor {floor * 1000:.1f} ms)"
    return name, figure, f"at most {most}×", time / floor <= most


def results():
    for expression, ratio in dice.ratios():
        yield f"roll {expression}", f"{ratio:.1f}× d20's rate", "at least 2×", ratio >= 2
    with tempfile.TemporaryDirectory() as data:
        ratio = startup.sheet_ratio(data)
    yield "sheet of a level 10 file", f"{ratio:.2f}× django.setup()", "at most 1.5×", ratio <= 1.5
    settings = {"DJANGO_SETTINGS_MODULE": "tests.benchmark.settings"}
    with tempfile.TemporaryDirectory() as data, Server(data, **settings) as server:
        gm = owner(server)
        changes = pages.builder_changes(gm)
        yield against_floor("builder change", [it for each in changes.values() for it in each], 4)
        for step, pairs in changes.items():
            yield against_floor(f"  in {step}", pairs, 4)
        yield against_floor("battle action to six watchers", pages.battle_actions(gm), 25)
        captures, sizes = pages.captures(gm)
        yield against_floor("capture, both charts redrawn", captures, 5)
        most = max(sizes) / 1000
        yield "largest chart partial", f"{most:.1f} kB", "under 60 kB", most < 60
        size = megabytes(server)
        yield "idle memory after all that", f"{size:.0f} MB", "under 150 MB", size < MOST_MEGABYTES


def main():
    missed = False
    for name, figure, target, met in results():
        print(f"{name:<32}{figure:<36}{target:<14}{'ok' if met else 'MISSED'}", flush=True)
        missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
