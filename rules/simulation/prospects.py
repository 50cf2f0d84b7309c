"""An adventure's forecast, worded for its page."""

from dataclasses import dataclass

from rules.simulation.forecast import interval_of, percent
from rules.simulation.journeys import Journey
from rules.simulation.outlooks import JourneyTally, remarks

MOST_REMARKS = 60


@dataclass(frozen=True, slots=True)
class Remark:
    """`health` is the share of its hit points that the party arrives with."""

    step: str
    words: str
    health: float
    fall_rate: float


@dataclass(frozen=True, slots=True)
class Prospects:
    """`endings` are the chances by last step, and `unfinished` that of reaching none, if any."""

    runs: int
    chance: str
    interval: str
    endings: dict[str, str]
    unfinished: str
    remarks: list[Remark]


def prospects(journey: Journey, tally: JourneyTally) -> Prospects:
    """Of more remarks than a page can use, those with the most falls are kept."""
    found = [
        Remark(key, words, stop.health / stop.reached, stop.falls / stop.reached)
        for key, words in remarks(journey, tally)
        for stop in (tally.stops[key],)
    ]
    worst = sorted(found, key=lambda it: -it.fall_rate)[:MOST_REMARKS]
    return Prospects(
        tally.runs,
        percent(tally.win_rate),
        interval_of(tally),
        {key: percent(count / tally.runs) for key, count in tally.endings.most_common()},
        percent(tally.unfinished / tally.runs) if tally.unfinished else "",
        [each for each in found if each in worst],
    )
