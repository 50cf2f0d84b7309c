"""The command as a process of its own."""

import os
import subprocess
import sys

import pytest

from tests.cli.calls import CHARACTERS, complaint

EVERY_COMMAND = """
import sys
from fftable.cli import main
for words in ("roll d6 --odds", "check ffd20 1 --vs 9", "build ffd20", "content ffd20"):
    assert main(words.split()) == 0
for words in ("check destiny 5 --vs 3", "build destiny", "content destiny"):
    assert main(words.split()) == 0
assert main(["sheet", "kiera.json"]) == 0
assert "django" not in sys.modules
"""


def python(*words, **environment):
    environment = os.environ | {"PYTHONPATH": str(CHARACTERS.parents[1])} | environment
    return subprocess.run(
        [sys.executable, *words], capture_output=True, cwd=CHARACTERS, env=environment, timeout=60
    )


def test_no_command_but_serve_imports_django():
    done = python("-c", EVERY_COMMAND)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_bad_roll_exits_2_with_one_line():
    done = python("-m", "fftable", "roll", "1d0")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, b"", 1)


def test_output_is_utf_8_whatever_the_terminal():
    done = python("-m", "fftable", "roll", "d1 ティファ", PYTHONIOENCODING="ascii")
    assert done.stdout.decode().strip() == "ティファ: d1 [1] = 1"


@pytest.mark.parametrize(
    ("words", "cause"), [("", "COMMAND"), ("dance", "dance"), ("roll d6 --loud", "--loud")]
)
def test_an_unknown_command_or_flag_exits_2(words, cause):
    assert cause in complaint(*words.split())
