"""The `fftable` command, with forecasts of a few battles, and room for a GM of many tables."""

import sys

import django

from fftable.cli import main
from tests.server import Server


def hurried_server(data, **env):
    return Server(data, command=(sys.executable, "-m", __name__), FFTABLE_DATA=str(data), **env)


if __name__ == "__main__":
    django.setup()
    from fftable.characters import creating
    from fftable.encounters import forecasts

    creating.MAX_HEROES = 2000
    forecasts.RUNS = 5
    sys.exit(main())
