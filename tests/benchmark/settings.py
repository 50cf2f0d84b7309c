"""The real settings, with the floor's view added."""

from fftable.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmark.urls"
