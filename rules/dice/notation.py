"""Reads dice notation such as `4d6kh3`, `3(d8+2)` or `1d8 slashing + 1d6 fire`."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from rules.dice import labels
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
_COMMAND = re.compile(r"\s*/r(?:oll)?(?![a-z])", re.I)
_POOL = re.compile(
    r"""
    \s* (?P<count>[0-9]*) \s*d\s* (?P<sides>[0-9]+|%)
    (?: (?P<choice>\s*k[hl]|d[hl]|k(?=[0-9])) (?![a-z]) (?:\s*(?P<number>[0-9]+))? )?
    """,
    re.I | re.X,
)
_LEAD = re.compile(labels.LEAD, re.I)
_NO_SIDES = re.compile(r"\s*[0-9]*d(?![a-z])", re.I)
_NUMBER = re.compile(r"\s*([0-9]+)")
_REPEAT = re.compile(r"\s*([0-9]+)\s*(?=\(\s*(?:[-+(0-9]|d\s*[0-9%]))", re.I)
_SYMBOL = re.compile(r"\s*([-+*/()])")


def is_command(text: str) -> bool:
    """Whether a chat message asks for a roll, with `/r` or `/roll`."""
    return bool(_COMMAND.match(text.translate(_PLAIN)))


# Reading an expression takes four times as long as rolling it.
@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """Read an expression. The words among and after its terms become its label."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"A roll can be {MAX_LENGTH} characters long, and this has {len(text):,}.")
    reader = _Reader(text)
    root = reader.whole()
    if reader.edges:
        return parse(reader.with_second_d20())
    if (dice := count_dice(root)) > MAX_DICE:
        raise Unreadable(f"A roll can have {MAX_DICE:,} dice, and this has {dice:,}.")
    return Expression(reader.without_words(), reader.label(), root)


class _Reader:
    """`words`, `edges` and `d20s` note where in the text those things are."""

    def __init__(self, typed: str) -> None:
        self.typed, self.text = typed, typed.translate(_PLAIN)
        self.at = self.start = command.end() if (command := _COMMAND.match(self.text)) else 0
        self.depth = 0
        self.words: list[tuple[int, int]] = []
        self.edges: list[tuple[int, int, bool]] = []
        self.d20s: list[tuple[int, int, Pool]] = []

    def whole(self) -> Node:
        if not self.text[self.at :].strip():
            raise Unreadable("There is nothing to roll. Try something like 1d20+5.")
        return self.sum()

    def label(self) -> str:
        return ", ".join(filter(None, (labels.bare(self.typed[a:b]) for a, b in self.words)))

    def without_words(self) -> str:
        starts = [self.start, *(end for _, end in self.words)]
        ends = [*(start for start, _ in self.words), len(self.text)]
        pieces = (self.text[a:b] for a, b in zip(starts, ends, strict=True))
        return " ".join(" ".join(pieces).split())

    def with_second_d20(self) -> str:
        """`1d20+5 adv` as `2d20kh1+5`."""
        wishes = {high for _, _, high in self.edges}
        if len(wishes) > 1:
            raise Unreadable("A roll takes adv or dis, and this has both.")
        if [pool.count for _, _, pool in self.d20s] != [1]:
            raise Unreadable("Only a roll with one d20 takes adv or dis, as in 1d20+5 adv.")
        changes = [(a, b, " ") for a, b, _ in self.edges]
        changes.append((*self.d20s[0][:2], "2d20kh1" if wishes.pop() else "2d20kl1"))
        text = self.typed
        for start, end, new in sorted(changes, reverse=True):
            text = text[:start] + new + text[end:]
        return text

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
        if lead := self.take(_LEAD):
            self.note(*lead.span())
        while (minus := self.take_symbol("-")) or self.take_symbol("+"):
            negative ^= minus
        start, atom = self.at, self.atom()
        self.take_words()
        if isinstance(atom, Pool):
            sign = "−" if self.text[:start].rstrip().endswith("-") else ""
            atom = replace(atom, name=sign + " ".join(self.typed[start : self.at].split())[:40])
        return Chain(Number(0), (("-", atom),)) if negative else atom

    def atom(self) -> Node:
        if found := self.take(_POOL):
            return self.pool(found)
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

    def pool(self, found: re.Match[str]) -> Pool:
        pool = _pool(found)
        if pool.sides == 20:
            self.d20s.append((found.start("count"), found.end(), pool))
        return pool

    def take_words(self) -> None:
        """Up to the next term, if there is one."""
        start = self.at
        found = self.take(labels.WORDS_IN_BRACKETS if self.depth else labels.WORDS)
        if not found or not found[0].strip():
            return
        if _SYMBOL.match(found[0]) and found[0].strip()[0] not in "()":
            # An operator with no term after it, which the caller will say.
            self.at = start
            return
        labels.check_start(found[0])
        labels.check_end(found[0], self.text[self.at :])
        self.note(start, self.at)

    def note(self, start: int, end: int) -> None:
        words = self.text[start:end]
        labels.check(words.strip())
        self.words.append((start, end))
        self.edges += [(start + a, start + b, high) for a, b, high in labels.edges(words)]

    def where(self) -> str:
        rest = self.text[self.at :].strip()
        return f"at “{rest[:20]}”" if rest else "at the end of the roll"


def _pool(found: re.Match[str]) -> Pool:
    count, percentile = int(found["count"] or 1), found["sides"] == "%"
    sides = 100 if percentile else int(found["sides"])
    choice, number = (found["choice"] or "").strip().lower(), int(found["number"] or 1)
    dropping = choice.startswith("d")
    keep = count - number if dropping else number if choice else count
    if not 1 <= count <= MAX_DICE:
        raise Unreadable(f"A roll can have 1 to {MAX_DICE:,} dice, not {count:,}.")
    if not 1 <= sides <= MAX_SIDES:
        raise Unreadable(f"A die can have 1 to {MAX_SIDES:,} sides, not {sides:,}.")
    if not 1 <= keep <= count:
        verb = "drop" if dropping else "keep"
        raise Unreadable(f"You cannot {verb} {number:,} of {count:,} dice.")
    return Pool(count, sides, keep, lowest=choice in ("kl", "dh"), percentile=percentile)


def _repeat(times: int, body: Node) -> Node:
    if times < 1:
        raise Unreadable("The number before a bracket must be at least 1.")
    # With no dice inside, the dice limit would not bound the repeats; a product is the same.
    return Repeat(times, body) if count_dice(body) else Chain(Number(times), (("*", body),))
