"""The project's settings, with a throwaway data folder.

With FFTABLE_TEST_DATABASE=postgresql, Django's tests run on a throwaway cluster and not on SQLite.
"""

import atexit
import os
import shutil
import tempfile
from contextlib import ExitStack

from tests.postgres import cluster

os.environ["FFTABLE_DATA"] = tempfile.mkdtemp(prefix="fftable-test-")
atexit.register(shutil.rmtree, os.environ["FFTABLE_DATA"], ignore_errors=True)
# Never a database that someone plays on, whatever the shell has set.
for name in ("DATABASE_URL", "FFTABLE_HOSTS", "FFTABLE_DEBUG", "FFTABLE_URL", "FFTABLE_SECRET_KEY"):
    os.environ.pop(name, None)

if os.environ.get("FFTABLE_TEST_DATABASE") == "postgresql":
    _stack = ExitStack()
    os.environ["DATABASE_URL"] = _stack.enter_context(cluster()).url()
    atexit.register(_stack.close)

from fftable.settings import *  # noqa: E402, F403

# The servers that the tests start are given databases of their own.
os.environ.pop("DATABASE_URL", None)
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
