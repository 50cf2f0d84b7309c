"""The odds of a roll as bars, for a small chart."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from rules.core.stats import percent

MAX_BARS = 40
WIDTH, HEIGHT = 320, 80
# The chart is redrawn as people type, on the server that runs the table, so it gets little work.
MAX_STEPS = 150_000


@dataclass(frozen=True, slots=True)
class Bar:
    totals: str
    chance: str
    at_least: str
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Chart:
    lowest: int
    highest: int
    mean: str
    bars: tuple[Bar, ...]


def chart(expression: str) -> Chart:
    """Where there are too many totals for a bar each, neighbours share one."""
    from rules.dice.odds import odds

    found = odds(expression, MAX_STEPS)
    lowest, highest = min(found.chances), max(found.chances)
    step = -(-(highest - lowest + 1) // MAX_BARS)
    starts = range(lowest, highest + 1, step)
    sums = [Fraction()] * len(starts)
    for total, chance in found.chances.items():
        sums[(total - lowest) // step] += chance
    width = WIDTH / len(sums)
    bars = []
    for at, (start, chance) in enumerate(zip(starts, sums, strict=True)):
        end, height = min(start + step - 1, highest), round(HEIGHT * float(chance / max(sums)), 1)
        totals = f"{start} to {end}" if end > start else str(start)
        box = (
            round((at + 0.08) * width, 1),
            round(HEIGHT - height, 1),
            round(width * 0.84, 1),
            height,
        )
        bars.append(Bar(totals, percent(chance), percent(sum(sums[at:], Fraction())), *box))
    mean = f"{Decimal(found.mean.numerator) / found.mean.denominator:.2f}".rstrip("0").rstrip(".")
    return Chart(lowest, highest, mean, tuple(bars))
