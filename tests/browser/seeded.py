"""The `fftable` command, with dice that start from the same seed for each thing that is done."""

import sys

from fftable.cli import main
from rules.dice import RandomDice
from tests.server import Server


def seeded_server(data):
    return Server(data, command=(sys.executable, "-m", __name__))


if __name__ == "__main__":
    RandomDice.__init__.__defaults__ = (1,)
    sys.exit(main())
