"""An adventure's faults, in the words of its forms."""

import re
from typing import NamedTuple

from fftable.workshop.adventures.fields import form_of
from fftable.workshop.adventures.manuscript import Manuscript
from fftable.workshop.adventures.parts import path_of, step_part
from fftable.workshop.adventures.script import flag_words
from rules.adventures.faults import Fault
from rules.core.words import sentence

MOST_LISTED = 30


class Finding(NamedTuple):
    """`url` leads to the box that is at fault."""

    place: str
    message: str
    url: str


def findings(of: Manuscript) -> list[Finding]:
    return [_finding(of, each) for each in of.faults[:MOST_LISTED]]


def worded(of: Manuscript, fault: Fault) -> str:
    """With names in place of ids."""
    names = {it.id: it.name for it in (*of.adventure.cast, *of.adventure.thing.values())}
    return re.sub(
        "“([a-z0-9-]+)”", lambda it: f"“{names.get(it[1]) or flag_words(it[1])}”", fault.message
    )


def _finding(of: Manuscript, fault: Fault) -> Finding:
    message = sentence(worded(of, fault))
    if not fault.step:
        return Finding("The adventure", message, of.url("edit-adventure"))
    part = step_part(of, fault.step)
    trail = form_of(part.fields, part.typed).trail(path_of(fault))
    place = " › ".join((of.adventure.step[fault.step].title, *(it.field.label for it in trail)))
    anchor = f"#at-{trail[-1].name}" if trail else ""
    return Finding(place, message, of.url("edit-step", fault.step) + anchor)
