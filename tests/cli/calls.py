"""Running the command line in this process."""

import json
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from fftable.cli import main

CHARACTERS = Path(__file__).parents[1] / "characters"


class Call(NamedTuple):
    status: int
    out: str
    err: str


def call(*words):
    with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err:
        status = main([str(word) for word in words])
    return Call(status, out.getvalue(), err.getvalue())


def answer(*words):
    status, out, err = call(*words, "--json")
    assert (status, err) == (0, "")
    return json.loads(out)


def complaint(*words):
    """The one message of a call that cannot be read."""
    status, out, err = call(*words)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    return err
