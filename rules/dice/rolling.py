"""Rolls an expression and keeps every face."""

from collections.abc import Callable, Iterator
from operator import add, mul, sub
from typing import NamedTuple

from rules.dice.notation import parse
from rules.dice.sources import TENS, Dice
from rules.dice.table import Wanted, merged
from rules.dice.tree import Chain, Expression, Node, Number, Operator, Pool, Repeat
from rules.errors import Unreadable

_ONES = "Ones"


class Face(NamedTuple):
    """A game may have the log write it as `shown`, such as `5+2`, in the style of its `tone`.

    One that is `upfront`, in an event's first roll, is seen without opening the event.
    """

    sides: int
    value: int
    kept: bool = True
    shown: str = ""
    tone: str = ""
    upfront: bool = False


class Roll(NamedTuple):
    expression: Expression
    total: int
    faces: tuple[Face, ...]


def _divide(left: int, right: int) -> int:
    if right == 0:
        raise Unreadable("This roll divides by zero.")
    return left // right


OPERATIONS: dict[Operator, Callable[[int, int], int]] = {"+": add, "-": sub, "*": mul, "/": _divide}


def roll(text: str, dice: Dice) -> Roll:
    """`roll("4d6kh3", Faces(6, 1, 4, 4))` totals 14 and keeps the 1 as a dropped face."""
    expression = parse(text)
    faces: list[Face] = []
    total = _total(expression.root, dice, faces)
    return Roll(expression, total, tuple(faces))


def wanted_for(text: str) -> tuple[Wanted, ...]:
    """The rolls that `roll` names for this expression."""
    return merged(_wanted(parse(text).root, 1))


def _wanted(node: Node, times: int) -> Iterator[Wanted]:
    match node:
        case Pool(percentile=True):
            yield from (Wanted(die, 10, node.count * times, node.name) for die in (TENS, _ONES))
        case Pool():
            yield Wanted(node.name, node.sides, node.count * times)
        case Chain():
            for term in (node.first, *(term for _, term in node.rest)):
                yield from _wanted(term, times)
        case Repeat():
            yield from _wanted(node.body, times * node.times)


def _total(node: Node, dice: Dice, faces: list[Face]) -> int:
    match node:
        case Pool():
            return (_percentiles if node.percentile else _pool)(node, dice.named(node.name), faces)
        case Number():
            return node.value
        case Chain():
            total = _total(node.first, dice, faces)
            for operator, term in node.rest:
                total = OPERATIONS[operator](total, _total(term, dice, faces))
            return total
        case Repeat():
            return sum(_total(node.body, dice, faces) for _ in range(node.times))


def _dropped(pool: Pool, values: list[int]) -> set[int]:
    best_first = sorted(range(pool.count), key=lambda at: values[at], reverse=not pool.lowest)
    return set(best_first[pool.keep :])


def _pool(pool: Pool, dice: Dice, faces: list[Face]) -> int:
    values = [dice.roll(pool.sides) for _ in range(pool.count)]
    dropped = _dropped(pool, values)
    faces += [Face(pool.sides, value, at not in dropped) for at, value in enumerate(values)]
    return sum(values) - sum(values[at] for at in dropped)


def _percentiles(pool: Pool, dice: Dice, faces: list[Face]) -> int:
    """Two d10s each, tens first. A 10 reads as 0, and two of them as 100."""
    pairs = [(dice.named(TENS).roll(10), dice.named(_ONES).roll(10)) for _ in range(pool.count)]
    values = [(10 * (tens % 10) + ones % 10) or 100 for tens, ones in pairs]
    dropped = _dropped(pool, values)
    faces += [Face(10, face, at not in dropped) for at, pair in enumerate(pairs) for face in pair]
    return sum(values) - sum(values[at] for at in dropped)
