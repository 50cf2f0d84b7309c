from functools import partial
from timeit import timeit

import d20

from rules.dice import RandomDice, roll

EXPRESSIONS = ("1d20+5", "3d8+5", "4d6kh3", "8d6")


def ratios():
    """Both sides cache their parsing. Ours draws on the system's randomness, as it does in play."""
    dice = RandomDice()
    for text in EXPRESSIONS:
        calls = (partial(d20.roll, text), partial(roll, text, dice))
        rounds = [[timeit(call, number=2000) for call in calls] for _ in range(7)]
        theirs, ours = (min(each) for each in zip(*rounds, strict=True))
        yield text, theirs / ours
