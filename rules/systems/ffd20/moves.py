"""Powers and traits with their owner's numbers worked in, ready to show or to freeze."""

from dataclasses import dataclass

from rules.shapes.stats import Stat
from rules.systems.ffd20.schema.effects import Rider, Trigger
from rules.systems.ffd20.schema.powers import Technique
from rules.systems.ffd20.terms import Usage


@dataclass(frozen=True, slots=True)
class Edge:
    name: str
    rider: Rider


@dataclass(frozen=True, slots=True)
class Reaction:
    name: str
    trigger: Trigger


@dataclass(frozen=True, slots=True)
class Move:
    """A basic attack or a power. `closed` says why its owner cannot use it at all."""

    id: str
    name: str
    how: Technique
    attack: Stat | None = None
    damage: Stat | None = None
    edges: tuple[Edge, ...] = ()
    text: str = ""
    origin: str = ""
    basic: bool = False
    closed: str = ""

    def uses_left(self, spent: tuple[str, ...]) -> int | None:
        if self.how.usage is Usage.AT_WILL:
            return None
        return max(self.how.uses - spent.count(self.id), 0)


def technique_of(power: Technique, **changes: object) -> Technique:
    """Only the rules of a power, without the id, name and text of its entry."""
    fields = {name: getattr(power, name) for name in Technique.model_fields}
    return Technique.model_construct(None, **fields | changes)
