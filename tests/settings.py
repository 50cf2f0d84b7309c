"""The project's settings, with a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["FFTABLE_DATA"] = tempfile.mkdtemp(prefix="fftable-test-")
atexit.register(shutil.rmtree, os.environ["FFTABLE_DATA"], ignore_errors=True)
# Never a database that someone plays on, whatever the shell has set.
for name in ("DATABASE_URL", "FFTABLE_HOSTS", "FFTABLE_DEBUG", "FFTABLE_URL", "FFTABLE_SECRET_KEY"):
    os.environ.pop(name, None)

from fftable.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
