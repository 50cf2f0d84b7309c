"""A view down a maze, as pieces laid from the far end to the near."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from string import ascii_lowercase
from typing import NamedTuple

from rules.art import masonry
from rules.art.masonry import ROWS, middle_of, scale_at

ASIDE = range(-2, 3)
# The lines between them, each named by the column on its right.
EDGES = range(-2, 4)
_FACES = ("", "wall", *masonry.ON_WALLS)
_THINGS = ("", *masonry.STANDING)
_ALPHABETS = (*[_FACES] * (len(ASIDE) + len(EDGES)), *[_THINGS] * len(ASIDE))
_NAME = re.compile(rf"maze-([a-z]+)-?((?:[a-z]{{{len(_ALPHABETS)}}}){{0,{ROWS}}})")
_VIGNETTE = (
    '<radialGradient id="v" r=".7"><stop offset=".35" stop-opacity=".1"/>'
    '<stop offset="1" stop-opacity=".7"/></radialGradient>'
    '<path d="M-800-420h1600v900H-800z" fill="url(#v)"/>'
)


class Row(NamedTuple):
    """The walls at its far end, those along it and what stands in it, from left to right."""

    fronts: tuple[str, ...]
    sides: tuple[str, ...]
    things: tuple[str, ...]


class Laid(NamedTuple):
    """A piece, which is moved `x` to the right and then by the `transform`."""

    transform: str
    piece: str
    x: int = 0


@dataclass(frozen=True, slots=True)
class Corridor:
    """Its `rows` begin with the party's own. In darkness there are none."""

    look: str
    rows: tuple[Row, ...]

    @property
    def name(self) -> str:
        """As a backdrop. It says all that is in the picture, and nothing else."""
        letters = (
            ascii_lowercase[alphabet.index(each)]
            for row in self.rows
            for alphabet, each in zip(_ALPHABETS, sum(row, ()), strict=True)
        )
        return f"maze-{self.look}-{''.join(letters)}".rstrip("-")

    @classmethod
    def read(cls, name: str) -> "Corridor | None":
        if not (found := _NAME.fullmatch(name)) or found[1] not in masonry.looks():
            return None
        try:
            parts = tuple(
                _ALPHABETS[at % len(_ALPHABETS)][ascii_lowercase.index(letter)]
                for at, letter in enumerate(found[2])
            )
        except IndexError:
            return None
        rows = (parts[at:][: len(_ALPHABETS)] for at in range(0, len(parts), len(_ALPHABETS)))
        wide = len(ASIDE)
        return cls(found[1], tuple(Row(it[:wide], it[wide:-wide], it[-wide:]) for it in rows))

    def layers(self) -> list[tuple[str, list[Laid]]]:
        """Neighbours that share a transform are together."""
        laid = [Laid("", "void")]
        for at in reversed(range(len(self.rows))):
            laid += self._far_end(at)
            laid += _within(at, self.rows[at], self._posts(at))
            laid += [Laid("", "gloom")] * (at == len(self.rows) - 1 < ROWS - 1)
        return [(how, list(them)) for how, them in groupby(laid, lambda it: it.transform)]

    def _far_end(self, at: int) -> Iterator[Laid]:
        row, how = self.rows[at], _scaled(at + 1)
        fronts = zip(ASIDE, row.fronts, strict=True)
        yield from (Laid(how, face, 1000 * aside) for aside, face in fronts if face)
        yield Laid(how, "beams")

    def _posts(self, at: int) -> list[int]:
        """The corners at the row's far end that any wall reaches."""
        row = self.rows[at]
        beyond = self.rows[at + 1].sides if self.rows[at + 1 :] else [""] * len(EDGES)
        touching = zip(EDGES, row.sides, beyond, ("", *row.fronts), (*row.fronts, ""), strict=True)
        return [edge for edge, *walls in touching if any(walls)]

    def drawn(self) -> str:
        """As one picture, with the pieces that it needs."""
        layers, pieces = self.layers(), masonry.pieces(self.look)
        walls = (name for name in pieces if name.startswith("wall"))
        needed = dict.fromkeys((*walls, *(each.piece for _, laid in layers for each in laid)))
        uses = "".join(
            f'<use href="#{it.piece}" x="{it.x}" transform="{how or "scale(1)"}"/>'
            for how, laid in layers
            for it in laid
        )
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-800 -420 1600 900" '
            f'preserveAspectRatio="xMidYMid slice"><defs>{"".join(map(pieces.__getitem__, needed))}'
            f"</defs>{uses}{_VIGNETTE}</svg>"
        )


def _scaled(ahead: float) -> str:
    return f"scale({scale_at(ahead) / 1000:.4f})".replace("(0.", "(.")


def _within(at: int, row: Row, posts: list[int]) -> Iterator[Laid]:
    """From the outside in, since what is nearer the middle hides what is further out."""
    things = dict(zip(ASIDE, row.things, strict=True))
    sides = dict(zip(EDGES, row.sides, strict=True))
    yield Laid("", f"row{at}")
    for aside, thing in things.items():
        if thing in masonry.ON_FLOORS:
            yield Laid(masonry.slant(aside), f"{thing}{at}")
    for out in (2, 1, 0):
        for edge in (-out, out + 1):
            if sides[edge]:
                yield Laid(f"scale({2 * edge - 1} 1)", f"{sides[edge]}{at}")
        corners = (edge for edge in (-out, out + 1) if edge in posts)
        yield from (Laid(_scaled(at + 1), "post", 1000 * edge - 500) for edge in corners)
        for aside in dict.fromkeys((-out, out)):
            if things[aside]:
                yield Laid(_scaled(middle_of(at)), things[aside], 1000 * aside)
