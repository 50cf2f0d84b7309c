"""Measures each figure against a yardstick taken in the same run. Exits 1 if a target is missed."""

import argparse
import sys
import tempfile
from functools import partial

from tests.benchmark import (
    adventures,
    battles,
    builder,
    command_line,
    dice,
    load,
    long_play,
    maps,
    mazes,
    pictures,
    simulation,
    stalls,
)
from tests.benchmark.figures import at_most
from tests.benchmark.servers import benchmarked, kilobytes


def served(*parts):
    with tempfile.TemporaryDirectory() as data, benchmarked(data) as (server, gm):
        for part in parts:
            yield from part.figures(server, gm)
        yield at_most("idle memory after that", kilobytes(server) / 1000, 200, " MB")


PARTS = {
    "dice": dice.figures,
    "sheet": command_line.figures,
    "simulator": simulation.figures,
    "pages": partial(served, builder, battles),
    "maps": partial(served, maps),
    "adventures": partial(served, adventures),
    "maze": partial(served, mazes),
    "long-play": partial(served, long_play),
    "load": load.figures,
    "stalls": stalls.figures,
    "pictures": pictures.figures,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    chosen = parser.parse_args().parts or PARTS
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    missed = False
    for name, measured, target, met in (each for part in chosen for each in PARTS[part]()):
        print(f"{name:<38}{measured:<36}{target:<18}{'' if met else 'MISSED'}", flush=True)
        missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
