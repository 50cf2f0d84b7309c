"""Reads dice notation such as `4d6kh3`, `3(d8+2)` or `1d20+6 dodge the dragon`."""

import re
from collections.abc import Callable
from functools import lru_cache

from rules.dice.tree import Chain, Expression, Node, Number, Operator, Pool, Repeat, count_dice
from rules.errors import Unreadable

MAX_LENGTH = 500
MAX_DICE = 1000
MAX_SIDES = 1000
MAX_DEPTH = 20

# One character for one, so that a position in the plain text is a position in what was typed.
_PLAIN = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **str.maketrans("−–—‐‑×÷\ufeff\u200b", "-----*/  "),
}
_POOL = re.compile(r"\s*([0-9]*)\s*d\s*([0-9]+|%)(?:\s*k([hl])(?![a-z])(?:\s*([0-9]+))?)?", re.I)
_NO_SIDES = re.compile(r"\s*[0-9]*d(?![a-z])", re.I)
_NUMBER = re.compile(r"\s*([0-9]+)")
_REPEAT = re.compile(r"\s*([0-9]+)\s*(?=\(\s*(?:[-+(0-9]|d\s*[0-9%]))", re.I)
_SYMBOL = re.compile(r"\s*([-+*/()])")
# A label that starts like more notation is far more likely a slip, such as a missing plus.
_NOT_A_LABEL = re.compile(
    r"""
    [0-9]*d[0-9%] | [0-9]+(?![0-9a-z])  # another die or number
    | [.,x]\s*[0-9] | \) | \([0-9]      # a decimal, a product or a stray bracket
    | (?:k|d[hl]|r)[0-9] | !            # other rollers' keeping, re-rolling and exploding
    | [<>=^%]+\s*[0-9]                  # operators that we do not have
    """,
    re.I | re.X,
)


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """Read an expression. Words after it become its label."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"A roll can be {MAX_LENGTH} characters long, and this has {len(text):,}.")
    reader = _Reader(text.translate(_PLAIN))
    if not reader.text.strip():
        raise Unreadable("There is nothing to roll. Try something like 1d20+5.")
    root = reader.sum()
    reader.check_label()
    if (dice := count_dice(root)) > MAX_DICE:
        raise Unreadable(f"A roll can have {MAX_DICE:,} dice, and this has {dice:,}.")
    return Expression(reader.text[: reader.at].strip(), text[reader.at :].strip(), root)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.depth = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def take_symbol(self, symbol: str) -> bool:
        found = _SYMBOL.match(self.text, self.at)
        if not found or found[1] != symbol:
            return False
        self.at = found.end()
        return True

    def chain(self, operators: tuple[Operator, ...], operand: Callable[[], Node]) -> Node:
        first = operand()
        rest: list[tuple[Operator, Node]] = []
        while operator := next((each for each in operators if self.take_symbol(each)), None):
            rest.append((operator, operand()))
        return Chain(first, tuple(rest)) if rest else first

    def sum(self) -> Node:
        return self.chain(("+", "-"), self.product)

    def product(self) -> Node:
        return self.chain(("*", "/"), self.signed)

    def signed(self) -> Node:
        negative = False
        while (minus := self.take_symbol("-")) or self.take_symbol("+"):
            negative ^= minus
        atom = self.atom()
        return Chain(Number(0), (("-", atom),)) if negative else atom

    def atom(self) -> Node:
        if found := self.take(_POOL):
            return _pool(*found.groups())
        if self.take(_NO_SIDES):
            raise Unreadable("A die needs its number of sides after the d, as in d20.")
        if found := self.take(_REPEAT):
            return _repeat(int(found[1]), self.atom())
        if found := self.take(_NUMBER):
            return Number(int(found[1]))
        if self.take_symbol("("):
            return self.bracketed()
        raise Unreadable(f"Expected a number or a die, such as 2d6, {self.where()}.")

    def bracketed(self) -> Node:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Unreadable(f"Brackets can be nested {MAX_DEPTH} deep, and these go deeper.")
        inner = self.sum()
        if not self.take_symbol(")"):
            raise Unreadable(f"Expected a closing bracket {self.where()}.")
        self.depth -= 1
        return inner

    def check_label(self) -> None:
        rest = self.text[self.at :]
        if rest.strip() and (not rest[0].isspace() or _NOT_A_LABEL.match(rest.strip())):
            raise Unreadable(f"Expected +, -, * or /, or a space and a label, {self.where()}.")

    def where(self) -> str:
        rest = self.text[self.at :].strip()
        return f"at “{rest[:20]}”" if rest else "at the end of the roll"


def _pool(count_text: str, sides_text: str, end: str | None, keep_text: str | None) -> Pool:
    count = int(count_text or 1)
    sides = 100 if sides_text == "%" else int(sides_text)
    keep = int(keep_text or 1) if end else count
    if not 1 <= count <= MAX_DICE:
        raise Unreadable(f"A roll can have 1 to {MAX_DICE:,} dice, not {count:,}.")
    if not 1 <= sides <= MAX_SIDES:
        raise Unreadable(f"A die can have 1 to {MAX_SIDES:,} sides, not {sides:,}.")
    if not 1 <= keep <= count:
        raise Unreadable(f"You cannot keep {keep:,} of {count:,} dice.")
    return Pool(count, sides, keep, lowest=end in ("l", "L"), percentile=sides_text == "%")


def _repeat(times: int, body: Node) -> Node:
    if times < 1:
        raise Unreadable("The number before a bracket must be at least 1.")
    # With no dice inside, the dice limit would not bound the repeats; a product is the same.
    return Repeat(times, body) if count_dice(body) else Chain(Number(times), (("*", body),))
