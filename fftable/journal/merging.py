"""Two people's changes to one text, put together line by line."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

THEIRS = "▼ Saved while you were writing ▼"
YOURS = "▼ Yours ▼"
END = "▲ Keep what you want, and delete these three marks ▲"

Lines = list[str]


@dataclass(frozen=True, slots=True)
class Merged:
    """Where both changed the same lines they `clash`, and `text` has both versions, marked."""

    text: str
    clash: bool


class _Edit(NamedTuple):
    """One person's `lines` in place of `base[start:end]`."""

    start: int
    end: int
    yours: bool
    lines: Lines


def merge(base: str, theirs: str, yours: str) -> Merged:
    was, their, your = (it.split("\n") if it else [] for it in (base, theirs, yours))
    edits = sorted([*_edits(was, their, yours=False), *_edits(was, your, yours=True)])
    lines: Lines = []
    done, clash = 0, False
    for start, end, group in _overlapping(edits):
        lines += was[done:start]
        their, your = (_edited(was, start, end, group, yours=it) for it in (False, True))
        both = _together(was[start:end], their, your)
        lines += [THEIRS, *their, YOURS, *your, END] if both is None else both
        done, clash = end, clash or both is None
    return Merged("\n".join(lines + was[done:]), clash)


def _edits(base: Lines, changed: Lines, *, yours: bool) -> Iterator[_Edit]:
    old = new = 0
    for kept in LCSseq.editops(base, changed).as_matching_blocks():
        if (old, new) != (kept.a, kept.b):
            yield _Edit(old, kept.a, yours, changed[new : kept.b])
        old, new = kept.a + kept.size, kept.b + kept.size


def _overlapping(edits: list[_Edit]) -> Iterator[tuple[int, int, list[_Edit]]]:
    """Edits belong together if they share a line, or add lines at one place. Touching is not."""
    group: list[_Edit] = []
    start = end = 0
    for edit in edits:
        if group and edit.start >= end and (edit.start, edit.end) != (start, end):
            yield start, end, group
            group = []
        start, end = start if group else edit.start, max(end, edit.end)
        group.append(edit)
    if group:
        yield start, end, group


def _edited(base: Lines, start: int, end: int, edits: list[_Edit], *, yours: bool) -> Lines:
    lines: Lines = []
    for edit in edits:
        if edit.yours == yours:
            lines += base[start : edit.start] + edit.lines
            start = edit.end
    return lines + base[start:end]


def _together(was: Lines, their: Lines, your: Lines) -> Lines | None:
    """None if they clash."""
    if their in (was, your):
        return your
    if your == was:
        return their
    if not was:
        return their + your
    if len(was) == len(their) == len(your) > 1:
        each = [_together([a], [b], [c]) for a, b, c in zip(was, their, your, strict=True)]
        return None if None in each else [lines[0] for lines in each if lines]
    return None
