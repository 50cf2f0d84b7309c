from functools import partial
from timeit import timeit

import d20

from rules.dice import RandomDice, roll
from tests.benchmark.figures import Figure

EXPRESSIONS = ("1d20+5", "3d8+5", "4d6kh3", "8d6")


def figures():
    """Both sides cache their parsing. Ours draws on the system's randomness, as it does in play."""
    dice = RandomDice()
    for text in EXPRESSIONS:
        calls = (partial(d20.roll, text), partial(roll, text, dice))
        rounds = [[timeit(call, number=2000) for call in calls] for _ in range(7)]
        theirs, ours = (min(each) for each in zip(*rounds, strict=True))
        ratio = theirs / ours
        yield Figure(f"roll {text}", f"{ratio:.1f}× d20's rate", "at least 2×", ratio >= 2)
