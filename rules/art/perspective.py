"""Redrawing a flat drawing with every point moved, which SVG's own transforms cannot do.

A drawing may hold groups, paths without arcs, ellipses and `<use>`, moved by `x` and `y` or by
`translate` and `scale`. A curve is moved by its control points, which is near enough.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias
from xml.etree.ElementTree import Element

Point: TypeAlias = tuple[float, float]
Lens: TypeAlias = Callable[[float, float], Point]

_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)")
_COMMAND = re.compile(r"([A-Za-z])([^A-Za-z]*)")
_TAKES = {"M": 2, "L": 2, "H": 1, "V": 1, "Q": 4, "T": 2, "C": 6}
_PLACING = ("id", "href", "x", "y", "transform", "d", "cx", "cy", "rx", "ry")
# How far a quarter circle's control points are from its ends.
_ROUND = 0.5523


def _numbers(text: str) -> list[float]:
    return [float(each) for each in _NUMBER.findall(text)]


def _commands(path: str) -> Iterator[tuple[str, list[float]]]:
    for letter, rest in _COMMAND.findall(path):
        if letter in "Zz":
            yield "Z", []
            continue
        numbers, takes = _numbers(rest), _TAKES[letter.upper()]
        for at in range(0, len(numbers), takes):
            yield {"M": "L", "m": "l"}.get(letter, letter) if at else letter, numbers[at:][:takes]


def _strokes(path: str) -> Iterator[tuple[str, list[Point]]]:
    """The path as absolute moves, lines and curves."""
    x = y = 0.0
    start = control = (x, y)
    for letter, numbers in _commands(path):
        kind, (left, top) = letter.upper(), (x, y) if letter.islower() else (0, 0)
        points = [(left + a, top + b) for a, b in zip(numbers[::2], numbers[1::2], strict=False)]
        if kind in "HV":
            kind, points = "L", [(left + numbers[0], y) if kind == "H" else (x, top + numbers[0])]
        elif kind == "T":
            kind, points = "Q", [(2 * x - control[0], 2 * y - control[1]), *points]
        x, y = points[-1] if points else start
        start, control = (x, y) if kind == "M" else start, points[0] if kind == "Q" else (x, y)
        yield kind, points


def _ellipse(element: Element) -> str:
    x, y, a, b = (float(element.get(name, 0)) for name in ("cx", "cy", "rx", "ry"))
    c, d = a * _ROUND, b * _ROUND
    curves = (
        (0, -d, a - c, -b, a, -b), (c, 0, a, b - d, a, b),
        (0, d, c - a, b, -a, b), (-c, 0, -a, d - b, -a, -b),
    )  # fmt: skip
    return f"M{x - a} {y}c{' '.join(f'{it:f}' for each in curves for it in each)}z"


def _placed(element: Element, lens: Lens) -> Lens:
    moves = dict(re.findall(r"(\w+)\((.*?)\)", element.get("transform", "")))
    left, top = _numbers(moves.get("translate", f"{element.get('x', 0)} {element.get('y', 0)}"))
    wide, high = _numbers(moves.get("scale", "1 1"))
    return lambda x, y: lens(left + x * wide, top + y * high)


def path_through(lens: Lens, path: str) -> str:
    """In whole numbers."""
    return "".join(
        kind + " ".join(str(round(it)) for point in points for it in lens(*point))
        for kind, points in _strokes(path)
    ).replace(" -", "-")


def redrawn(element: Element, known: Mapping[str, Element], lens: Lens, pen: float) -> str:
    """`known` is what a `<use>` may name, and lines come out `pen` times as wide."""
    lens, tag = _placed(element, lens), element.tag.rpartition("}")[2]
    kept = {name: value for name, value in element.items() if name not in _PLACING}
    if "stroke-width" in kept:
        kept["stroke-width"] = f"{float(kept['stroke-width']) * pen:.1f}"
    paint = "".join(f' {name}="{value}"' for name, value in kept.items())
    if tag in ("path", "ellipse"):
        return f'<path d="{path_through(lens, element.get("d") or _ellipse(element))}"{paint}/>'
    inner = [known[element.attrib["href"][1:]]] if tag == "use" else list(element)
    drawn = "".join(redrawn(each, known, lens, pen) for each in inner)
    return f"<g{paint}>{drawn}</g>" if paint else drawn
