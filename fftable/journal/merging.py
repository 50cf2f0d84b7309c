"""Two people's changes to one text, put together line by line."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

THEIRS = "▼ Saved while you were writing ▼"
YOURS = "▼ Yours ▼"
END = "▲ Keep what you want, and delete these three marks ▲"

Lines = list[str]


@dataclass(frozen=True, slots=True)
class Merged:
    """Where both changed the same lines they `clash`, and `text` has both versions, marked."""

    text: str
    clash: bool


def merge(base: str, theirs: str, yours: str) -> Merged:
    lines: Lines = []
    clash = False
    for was, their, your in _stretches(
        *(it.split("\n") if it else [] for it in (base, theirs, yours))
    ):
        if their in (was, your):
            lines += your
        elif your[: len(was)] == was:
            lines += their + your[len(was) :]
        elif their[: len(was)] == was:
            lines += your + their[len(was) :]
        else:
            lines += [THEIRS, *their, YOURS, *your, END]
            clash = True
    return Merged("\n".join(lines), clash)


def _kept(base: Lines, changed: Lines) -> dict[int, int]:
    """Where each line of `base` that is still there has gone."""
    blocks = SequenceMatcher(None, base, changed).get_matching_blocks()
    return {old + step: new + step for old, new, size in blocks for step in range(size)}


def _stretches(base: Lines, theirs: Lines, yours: Lines) -> Iterator[tuple[Lines, Lines, Lines]]:
    """The three texts in step, cut at each line that both have kept."""
    their_place, your_place = _kept(base, theirs), _kept(base, yours)
    was = their = your = 0
    for at in sorted(their_place.keys() & your_place.keys()):
        yield base[was:at], theirs[their : their_place[at]], yours[your : your_place[at]]
        yield [base[at]], [base[at]], [base[at]]
        was, their, your = at + 1, their_place[at] + 1, your_place[at] + 1
    yield base[was:], theirs[their:], yours[your:]
