"""An adventure, as a content entry."""

from functools import cached_property
from pathlib import Path

from pydantic import Field

from rules.adventures.schema.parts import MAX_NAMED, MAX_STEPS, Backdrop, Person, Thing
from rules.adventures.schema.steps import AnyStep, Maze, Step, hoard_of
from rules.art.gallery import USUAL_BACKDROP
from rules.core import actions
from rules.core.content.entries import Entry
from rules.core.content.kinds import Kind
from rules.grid.flooding import flood


class Adventure(Entry):
    """For four heroes of `level`. The first step is the start. `text` gives nothing away."""

    level: int = Field(ge=1)
    backdrop: Backdrop = USUAL_BACKDROP
    cast: tuple[Person, ...] = Field(default=(), max_length=MAX_NAMED)
    key_items: tuple[Thing, ...] = Field(default=(), max_length=MAX_NAMED)
    quests: tuple[Thing, ...] = Field(default=(), max_length=MAX_NAMED)
    steps: tuple[Step, ...] = Field(min_length=1, max_length=MAX_STEPS)

    @cached_property
    def step(self) -> dict[str, AnyStep]:
        return {each.id: each for each in self.steps}

    @cached_property
    def person(self) -> dict[str, Person]:
        return {each.id: each for each in self.cast}

    @cached_property
    def thing(self) -> dict[str, Thing]:
        return {each.id: each for each in (*self.key_items, *self.quests)}

    @cached_property
    def contents(self) -> actions.Field:
        """The steps, as a menu."""
        return actions.menu("step", "Step", {it.id: f"{it.title} ({it.kind})" for it in self.steps})

    @cached_property
    def leads(self) -> dict[str, tuple[str, ...]]:
        """The steps to which each can lead."""
        return {it.id: tuple(dict.fromkeys(way.to for way in it.exits)) for it in self.steps}

    @cached_property
    def flags(self) -> tuple[str, ...]:
        """Those that any step sets."""
        gains = (it for step in self.steps for name, it in step.changes() if name.endswith("gives"))
        return tuple(sorted({flag for each in gains for flag in each.flags}))

    @cached_property
    def attainable(self) -> frozenset[str]:
        """The flags, key items and finished quests that some step brings about."""
        found = set(self.flags)
        for step in self.steps:
            found.update(hoard.key_items if (hoard := hoard_of(step)) else ())
            for gain in (step.gives, *(way.gives for way in step.exits)):
                found.update(gain.key_items, gain.done)
        for maze in self.mazes.values():
            found.update(each.id for each in self.key_items if each.id in maze.keys)
        return frozenset(found)

    @cached_property
    def mazes(self) -> dict[str, Maze]:
        return {each.id: each for each in self.steps if isinstance(each, Maze)}

    def above(self, maze: Maze) -> Maze | None:
        """The one to whose last floor its first floor's entrance leads, perhaps by a scene."""
        higher = (it for it in self.mazes.values() if it.depths[-1] == maze.depths[0] - 1)
        return self.mazes.get(maze.up or "") or next(higher, None)

    def city_of(self, maze: Maze) -> str | None:
        for _ in self.mazes:
            if maze.city or not (above := self.above(maze)):
                return maze.city or maze.up
            maze = above
        return None

    @cached_property
    def cities(self) -> frozenset[str]:
        """The steps in which a party has left its maze altogether."""
        mazes = self.mazes.values()
        outside = (*map(self.city_of, mazes), *(it.up for it in mazes if not self.above(it)))
        return frozenset(filter(None, outside))

    def leading_to(self, goals: set[str]) -> set[str]:
        """These steps, and all from which one of them can be reached."""
        return set(flood(goals, lambda it: self._sources.get(it, ())))

    def reached_from(self, start: str) -> set[str]:
        return set(flood([start], lambda it: self.leads.get(it, ())))

    @cached_property
    def _sources(self) -> dict[str, tuple[str, ...]]:
        found: dict[str, list[str]] = {}
        for key, later in self.leads.items():
            for each in later:
                found.setdefault(each, []).append(key)
        return {key: tuple(each) for key, each in found.items()}


KIND = Kind(
    Path(__file__).with_name("wording.toml"), "adventures", "adventure", Adventure, "adventure"
)
