"""The `fftable` command, with a forecast of a few battles and not of a thousand."""

import sys

import django

from fftable.cli import main
from tests.server import Server


def hurried_server(data, **env):
    return Server(data, command=(sys.executable, "-m", __name__), FFTABLE_DATA=str(data), **env)


if __name__ == "__main__":
    django.setup()
    from fftable.encounters import forecasts

    forecasts.RUNS = 5
    sys.exit(main())
