"""`fftable simulate`."""

import json
import secrets
import shutil
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from fftable.cli.printing import complain
from fftable.cli.reading import BREAKS_RULES, from_file, pack_from
from rules.core.actions import Refusal
from rules.core.character.stored import JsonObject
from rules.core.content.packs import NO_PACK
from rules.errors import Unreadable
from rules.files import characters, kinds
from rules.simulation import outlooks
from rules.simulation.forecast import Forecast, forecast, interval_of, percent
from rules.simulation.journeys import Journey
from rules.simulation.matches import read_match, system_of, warnings
from rules.simulation.outlooks import JourneyTally
from rules.simulation.runs import Match, Tally
from rules.simulation.runs import simulate as play

MAX_RUNS = 1_000_000

T = TypeVar("T")


def simulate(args: Namespace) -> int:
    if not 1 <= args.runs <= MAX_RUNS:
        raise Unreadable(f"--runs takes 1 to {MAX_RUNS:,}, not {args.runs:,}.")
    pack = pack_from(args.pack, _from(args.file, system_of)) if args.pack else NO_PACK
    match = _from(args.file, lambda raw: read_match(raw, pack))
    if isinstance(match, Refusal):
        complain(f"{args.file}: {match.reason}")
        return BREAKS_RULES
    for each in _from(args.file, lambda raw: list(warnings(raw))):
        complain(f"{args.file}: {each}")
    seed = secrets.token_hex(4) if args.seed is None else args.seed.strip()
    if isinstance(match, Journey):
        journeys = _last(outlooks.simulate(match, args.runs, seed), args.runs)
        document = _as_json(match, journeys, seed) | _steps_as_json(match, journeys)
        lines = _journeys_as_text(match, journeys)
    else:
        tally = _last(play(match, args.runs, seed), args.runs)
        document, lines = _as_json(match, tally, seed), _as_text(forecast(match, tally))
    print(json.dumps(document) if args.json else "\n".join((*lines, f"Seed {seed}.")))
    return 0


def _last(sums: Iterator[T], runs: int) -> T:
    # With `disable=None` the bar shows on a terminal and nowhere else.
    # Left to itself it would draw nothing on a terminal that gives no size.
    columns, rows = shutil.get_terminal_size()
    return deque(
        tqdm(sums, total=runs, leave=False, disable=None, ncols=columns - 1, nrows=rows), 1
    )[0]


def _from(path: Path, read: Callable[[JsonObject], T]) -> T:
    def reading(data: bytes) -> T:
        with kinds.expecting(kinds.SIMULATION, data):
            return read(characters.read_json(data))

    return from_file(path, characters.MAX_WITH_ENTRIES, reading)


def _as_json(match: Match | Journey, tally: Tally | JourneyTally, seed: str) -> JsonObject:
    return {
        "runs": tally.runs,
        "win_rate": tally.win_rate,
        "interval": list(tally.interval),
        "mean_actions": tally.actions / tally.runs,
        "unfinished": tally.unfinished,
        "fall_rate": tally.fall_rate,
        "damage_share": tally.damage_share,
        "seed": seed,
        "heroes": [
            {
                "name": hero.name,
                "down_rate": tally.down[who] / tally.runs,
                "mean_spent": {name: it / tally.runs for name, it in tally.spent[who].items()},
            }
            for who, hero in match.party.items()
        ],
    }


def _as_text(found: Forecast) -> Iterator[str]:
    yield f"The party wins {found.chance} of {found.runs:,} (95% interval {found.interval})."
    yield from filter(None, (found.length, found.harm, found.unfinished))
    for hero in found.heroes:
        yield f"  {hero.name}: down at the end of {hero.down}; spends {hero.spent}."


def _steps_as_json(journey: Journey, tally: JourneyTally) -> JsonObject:
    stops = ((it.id, tally.stops.get(it.id)) for it in journey.adventure.steps)
    return {
        "endings": {key: count / tally.runs for key, count in tally.endings.items()},
        "steps": [
            {
                "id": key,
                "reached": stop.reached / tally.runs,
                "health": stop.health / stop.reached,
                "fall_rate": stop.falls / stop.reached,
                "setback_rate": stop.setbacks / stop.reached,
                "dry": {name: count / stop.reached for name, count in stop.dry.items()},
            }
            for key, stop in stops
            if stop
        ],
    }


def _journeys_as_text(journey: Journey, tally: JourneyTally) -> Iterator[str]:
    runs, steps = tally.runs, journey.adventure.step
    chance = f"{percent(tally.win_rate)} of {runs:,}"
    interval = interval_of(tally)
    yield f"The party reaches a good ending in {chance} (95% interval {interval})."
    for key, count in tally.endings.most_common():
        yield f"  Ends at “{steps[key].title}” in {percent(count / runs)}."
    if tally.unfinished:
        yield f"  Goes round without reaching an end in {percent(tally.unfinished / runs)}."
    yield from (f"{steps[key].title}: {said}" for key, said in outlooks.remarks(journey, tally))
