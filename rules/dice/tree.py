"""The nodes that a dice expression is made of."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

Operator: TypeAlias = Literal["+", "-", "*", "/"]


@dataclass(frozen=True, slots=True)
class Number:
    value: int


@dataclass(frozen=True, slots=True)
class Pool:
    """`count` like dice, of which the `keep` highest (or lowest) are added.

    `name` is how it was written, by which real dice are typed for it.
    """

    count: int
    sides: int
    keep: int
    lowest: bool = False
    percentile: bool = False
    name: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Repeat:
    """`3(d8+2)`: the body is rolled afresh each time, unlike `3*(d8+2)`."""

    times: int
    body: Node


@dataclass(frozen=True, slots=True)
class Chain:
    """Operators of one precedence, left to right. Flat, so that a long sum is not a deep tree."""

    first: Node
    rest: tuple[tuple[Operator, Node], ...]


Node: TypeAlias = Number | Pool | Repeat | Chain


@dataclass(frozen=True, slots=True)
class Expression:
    text: str
    label: str
    root: Node


def count_dice(node: Node) -> int:
    match node:
        case Number():
            return 0
        case Pool():
            return node.count * (2 if node.percentile else 1)
        case Repeat():
            return node.times * count_dice(node.body)
        case Chain():
            return count_dice(node.first) + sum(count_dice(term) for _, term in node.rest)
