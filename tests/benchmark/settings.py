"""The real settings, with the floor's view added."""

from fftable.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmark.urls"
# One visitor does the work of many, from one address. Each post is still counted.
LIMITS = dict.fromkeys(LIMITS, 10**9)  # noqa: F405
