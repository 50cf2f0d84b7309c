"""Exact odds of an expression, through icepool."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from icepool import Die

from rules.dice.notation import parse
from rules.dice.rolling import OPERATIONS
from rules.dice.tree import Chain, Node, Number, Operator, Pool, Repeat
from rules.errors import Unreadable

# A step is one pair of totals combined. Each stage is priced before it is run.
MAX_STEPS = 2_000_000
MAX_TOTALS = 20_000


@dataclass(frozen=True, slots=True)
class Odds:
    chances: dict[int, Fraction]
    mean: Fraction


def odds(text: str, max_steps: int = MAX_STEPS) -> Odds:
    """`odds("2d6").chances[7]` is 1/6."""
    die = _Calculator(max_steps).die(parse(text).root)
    ways = die.denominator()
    return Odds({total: Fraction(n, ways) for total, n in die.items()}, Fraction(die.mean()))


class _Calculator:
    def __init__(self, max_steps: int) -> None:
        self.max_steps = max_steps
        self.steps = 0

    def afford(self, steps: int, totals: int = 0) -> None:
        self.steps += steps
        if self.steps > self.max_steps or totals > MAX_TOTALS:
            raise Unreadable(
                f"Exact odds for this roll are past the limit of {self.max_steps:,} steps or "
                f"{MAX_TOTALS:,} different totals. Try fewer or smaller dice."
            )

    def die(self, node: Node) -> Die[int]:
        match node:
            case Number():
                return Die([node.value])
            case Pool():
                return self.pool(node)
            case Repeat():
                return self.repeated(node.times, self.die(node.body))
            case Chain():
                die = self.die(node.first)
                for operator, term in node.rest:
                    die = self.combined(die, operator, self.die(term))
                return die

    def pool(self, pool: Pool) -> Die[int]:
        # Not icepool.d, whose cache would keep every pool that anyone ever asked about.
        die: Die[int] = Die(list(range(1, pool.sides + 1)))
        if pool.keep == pool.count:
            return self.repeated(pool.count, die)
        self.afford(pool.sides**2 * pool.keep**2 * pool.count // 2 + pool.sides * pool.count * 20)
        kept: Die[int] = (die.lowest if pool.lowest else die.highest)(pool.count, pool.keep)
        return kept

    def repeated(self, times: int, die: Die[int]) -> Die[int]:
        """By doubling, so that a thousand dice are ten sums and not a thousand."""
        if times == 1:
            return die
        # The last sum alone takes this many steps, so a hopeless roll is refused before the first.
        if (fewest := (times // 2 * (len(die) - 1)) ** 2) > self.max_steps:
            self.afford(fewest)
        half = self.repeated(times // 2, die)
        both = self.combined(half, "+", half)
        return self.combined(both, "+", die) if times % 2 else both

    def combined(self, left: Die[int], operator: Operator, right: Die[int]) -> Die[int]:
        # Counts of ways that run to thousands of digits make each step slower.
        weight = 1 + left.denominator().bit_length() * right.denominator().bit_length() // 500_000
        self.afford(weight * len(left) * len(right) + 10 * (len(left) + len(right)))
        operation = OPERATIONS[operator]
        ways: Counter[int] = Counter()
        pairs = tuple(right.items())
        for ours, our_ways in left.items():
            for theirs, their_ways in pairs:
                ways[operation(ours, theirs)] += our_ways * their_ways
            self.afford(0, len(ways))
        return Die(ways)
