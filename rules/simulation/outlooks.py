"""What many runs of an adventure came to, and where the party runs dry or falls."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rules.adventures import events
from rules.adventures.run import Run, Turn
from rules.adventures.schema.parts import SETBACKS
from rules.core.actions import Refusal
from rules.core.combat.battle import Foes, Progress
from rules.core.combat.events import Damaged, Event, Fell
from rules.core.combat.tactics import Report
from rules.core.words import listed
from rules.dice import RandomDice
from rules.simulation.forecast import percent
from rules.simulation.journeys import Journey, travel
from rules.simulation.runs import Sums

# The party has run dry of something once it has no more than this share of what it set out with.
DRY = 0.25
# What happens in fewer of the runs that reach a step is not remarked on.
_NOTABLE = 0.1


@dataclass(slots=True)
class Stop:
    """Sums for one step, over the runs that `reached` it.

    `health` sums the share of its hit points that the party had on first arriving. `dry` counts,
    by the name of a reserve, the runs that began its battle nearly without.
    """

    reached: int = 0
    health: float = 0.0
    falls: int = 0
    setbacks: int = 0
    dry: Counter[str] = field(default_factory=Counter)


@dataclass(slots=True)
class JourneyTally(Sums):
    """`endings` counts the runs by their last step."""

    endings: Counter[str] = field(default_factory=Counter)
    down: Counter[str] = field(default_factory=Counter)
    spent: dict[str, Counter[str]] = field(default_factory=dict)
    stops: dict[str, Stop] = field(default_factory=dict)

    @property
    def unfinished(self) -> int:
        return self.runs - self.endings.total()


def _reserves(report: Report) -> Counter[str]:
    return sum((Counter(each.reserves) for each in report.heroes.values()), Counter())


def _fresh(journey: Journey) -> Counter[str]:
    """What the party sets out with. Only a battle counts it."""
    foes = [Foes(next(iter(journey.game.adventuring.monsters)))]
    opening = journey.game.combat.start(journey.party, foes, RandomDice(0))
    return Counter() if isinstance(opening, Refusal) else _reserves(opening.battle.report())


def _hit_points(run: Run) -> tuple[int, int]:
    gauges = [run.game.sheet(each).gauges[0] for each in run.party.heroes.values()]
    return sum(max(it.value, 0) for it in gauges), sum(it.most or 1 for it in gauges)


class _Watcher:
    """Follows one run."""

    def __init__(self, tally: JourneyTally, fresh: Counter[str], first: Turn) -> None:
        self.tally, self.fresh, self.run = tally, fresh, first.after
        self.most = _hit_points(self.run)[1]
        self.noted: set[tuple[str, str]] = set()
        self.battle: list[Progress] = []
        self.see(first)

    def _is_new(self, what: str, step: str) -> bool:
        """A step counts once in a run, however often it is played."""
        new = (what, step) not in self.noted
        self.noted.add((what, step))
        return new

    def see(self, step: Turn | Progress) -> None:
        self.tally.actions += 1
        self._harm(step.events)
        if isinstance(step, Progress):
            self.battle = [*self.battle[:1], step]
            return
        if self.battle:
            self._spending(self.battle[0].battle.report(), self.battle[-1].battle.report())
        before, self.run, self.battle = self.run, step.after, []
        for key in self.run.state.visits:
            if self._is_new("reached", key):
                left, most = _hit_points(self.run if key == self.run.state.step else before)
                self._stop(key).reached += 1
                self._stop(key).health += left / most

    def _stop(self, key: str) -> Stop:
        return self.tally.stops.setdefault(key, Stop())

    def _harm(self, happened: Sequence[Event]) -> None:
        key, heroes = self.run.state.step, self.run.party.heroes
        for each in happened:
            hero = isinstance(each, Damaged | Fell) and each.who.id in heroes
            if isinstance(each, events.Hurt) or (hero and isinstance(each, Damaged)):
                self.tally.damage += (each.amount or 0) / self.most
            elif isinstance(each, events.Fell) or hero:
                self._stop(key).falls += self._is_new("fall", key)
                self.tally.falls += self._is_new("fall", "")
            elif isinstance(each, events.StepEnded) and each.ending in SETBACKS:
                self._stop(key).setbacks += self._is_new("setback", key)

    def _spending(self, before: Report, after: Report) -> None:
        key, left = self.run.state.step, _reserves(before)
        if self._is_new("battle", key):
            self._stop(key).dry.update(k for k, had in self.fresh.items() if left[k] <= had * DRY)
        for who, standing in after.heroes.items():
            spent = Counter(before.heroes[who].reserves) - Counter(standing.reserves)
            self.tally.spent[who].update(spent)

    def close(self) -> None:
        tally, run = self.tally, self.run
        tally.runs += 1
        tally.won += run.state.result == "good"
        tally.endings.update([run.state.step] if run.over else [])
        for who, hero in run.party.heroes.items():
            tally.down[who] += bool(run.game.inventory.belongings(hero).fallen)


def simulate(journey: Journey, runs: int, seed: str) -> Iterator[JourneyTally]:
    """Yields the one tally after each run, so that the caller can show progress or stop."""
    tally, fresh = JourneyTally(spent={who: Counter() for who in journey.party}), _fresh(journey)
    for number in range(runs):
        steps = travel(journey, RandomDice(f"{seed}/{number}"))
        first = next(steps)
        assert isinstance(first, Turn)
        watcher = _Watcher(tally, fresh, first)
        for each in steps:
            watcher.see(each)
        watcher.close()
        yield tally


def remarks(journey: Journey, tally: JourneyTally) -> Iterator[tuple[str, str]]:
    """A step's id and a sentence, for each battle and wherever else things often go badly."""
    for step in journey.adventure.steps:
        if not (stop := tally.stops.get(step.id)):
            continue
        often = stop.reached * _NOTABLE
        parts = [f"arrives with {stop.health / stop.reached:.0%} of its hit points"]
        dry = [f"{k} ({percent(n / stop.reached)})" for k, n in stop.dry.items() if n >= often]
        parts += [f"is short of {listed(dry)}"] if dry else []
        parts += [f"sees a hero fall in {percent(stop.falls / stop.reached)}"] if stop.falls else []
        if stop.setbacks:
            verb = "does not win" if step.kind == "battle" else "comes off worse"
            parts.append(f"{verb} in {percent(stop.setbacks / stop.reached)}")
        if step.kind == "battle" or max(stop.falls, stop.setbacks) >= often:
            reached = f"Reached in {percent(stop.reached / tally.runs)} of runs"
            yield step.id, f"{reached}. The party {'; '.join(parts)}."
