"""A simulation's tally, in words and bars for people."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate

from rules.core.combat.tension import BANDS
from rules.core.words import counted, listed
from rules.simulation.runs import Match, Sums, Tally

MOST_BARS = 16
HEIGHT = 80
_DEADLY = 0.3


@dataclass(frozen=True, slots=True)
class HeroOutcome:
    name: str
    down: str
    spent: str


@dataclass(frozen=True, slots=True)
class Bar:
    """The battles of some lengths. The wins stand on the losses; heights are out of `HEIGHT`."""

    label: str
    won: int
    lost: int
    top: int
    wins_height: int
    losses_top: int
    losses_height: int


@dataclass(frozen=True, slots=True)
class Forecast:
    runs: int
    verdict: str
    chance: str
    interval: str
    length: str
    unfinished: str
    harm: str
    heroes: tuple[HeroOutcome, ...]
    bars: tuple[Bar, ...]


def forecast(match: Match, tally: Tally) -> Forecast:
    stalled = f"{counted(tally.unfinished, 'battle')} went on too long to be played to the end."
    if match.deployment:
        stalled += " Check that the two sides can reach each other on the map."
    return Forecast(
        tally.runs,
        verdict(tally.win_rate, tally.fall_rate),
        percent(tally.win_rate),
        interval_of(tally),
        _length(tally.lengths, match.game.combat.STAGING.unit),
        stalled if tally.unfinished else "",
        f"A hero falls in {percent(tally.fall_rate)} of battles, and the party takes "
        f"damage worth {tally.damage_share:.0%} of its hit points.",
        tuple(_outcome(hero.called, who, tally) for who, hero in match.party.items()),
        _bars(tally),
    )


def verdict(won: float, falls: float) -> str:
    """What lies between two bands has the harder one's name."""
    if won < BANDS["hard"].won[0]:
        return "Deadly" if won < _DEADLY else "Dire"
    within = (key for key, band in BANDS.items() if won >= band.won[0] and falls <= band.falls[1])
    return next(within).title()


def percent(share: float) -> str:
    """Never rounded to a certainty or an impossibility that was not seen."""
    if 0 < share < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def interval_of(sums: Sums) -> str:
    return " to ".join(map(percent, sums.interval))


def _quantile(lengths: Counter[int], share: float) -> int:
    ordered = sorted(lengths)
    reached = zip(ordered, accumulate(lengths[each] for each in ordered), strict=True)
    return next(length for length, count in reached if count >= share * lengths.total())


def _length(lengths: Counter[int], unit: str) -> str:
    if not lengths:
        return ""
    short, usual, long = (_quantile(lengths, share) for share in (0.1, 0.5, 0.9))
    spread = f", and four in five take {short} to {long}" if short < long else ""
    return f"A battle takes about {counted(usual, unit)}{spread}."


def _outcome(name: str, who: str, tally: Tally) -> HeroOutcome:
    down = tally.down[who] / tally.runs
    means = ((what, total / tally.runs) for what, total in tally.spent[who].items())
    spent = [f"{mean:.{int(mean < 10)}f} {what}" for what, mean in means if mean >= 0.05]
    return HeroOutcome(name, percent(down), listed(spent) or "nothing")


def _bars(tally: Tally) -> tuple[Bar, ...]:
    """The longest one in a hundred share the last bar, or a stray one would squash the rest."""
    if not tally.lengths:
        return ()
    first, last = min(tally.lengths), _quantile(tally.lengths, 0.99)
    step = (last - first) // MOST_BARS + 1
    starts = range(first, last + 1, step)
    won, lost = Counter[int](), Counter[int]()
    for sums, counts in ((won, tally.wins), (lost, tally.losses)):
        for length, count in counts.items():
            sums[starts[(min(length, last) - first) // step]] += count
    tallest = max((won + lost).values())
    return tuple(_bar(str(each), won[each], lost[each], tallest) for each in starts)


def _bar(label: str, won: int, lost: int, tallest: int) -> Bar:
    wins, losses = (round(HEIGHT * each / tallest) for each in (won, lost))
    return Bar(label, won, lost, HEIGHT - losses - wins, wins, HEIGHT - losses, losses)
