"""What a table plays, one at a time: a pure state that commands turn into the next."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, Self, TypeVar

from rules.core.actions import Action, Command, Refusal, Viewer
from rules.core.log import LogLine
from rules.dice import Dice

# A stored state refers to a block as {"$block": digest}.
BLOCK = "$block"

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The stored form of a state, as JSON text.

    What stays the same from step to step is in `blocks`, by the digest that `state` gives for it.
    """

    state: str
    blocks: Mapping[str, str] = field(default_factory=dict)

    @property
    def size(self) -> int:
        """In bytes, with each block counted as often as it is used."""
        texts = (self.state, *(self.blocks[each] for each in digests_in(self.state)))
        return sum(len(each.encode()) for each in texts)


def digests_in(state: str) -> list[str]:
    """Of the blocks that a stored state refers to, each as often as it does."""
    found: list[str | None] = []
    json.loads(state, object_hook=lambda part: found.append(part.get(BLOCK)))
    return [each for each in found if each]


class Outcome(Protocol[T_co]):
    """What a command led to: the next state, the facts, and the log's words for them."""

    @property
    def after(self) -> T_co: ...
    @property
    def events(self) -> Sequence[object]: ...
    @property
    def lines(self) -> tuple[LogLine, ...]: ...


class Activity(Protocol[T_co]):
    """One immutable state, over the type of its views."""

    def view(self, viewer: Viewer) -> T_co:
        """Only what the viewer may know. Its `repr` is the same whenever that is."""

    def actions(self, who: str, viewer: Viewer, draft: Command | None = None) -> tuple[Action, ...]:
        """What `viewer` can have `who` do; with no `who`, what they can do to the whole of it.

        The odds shown follow what is ticked in `draft`.
        """

    def apply(self, command: Command, dice: Dice) -> Outcome[Self] | Refusal: ...

    def stored(self) -> Snapshot: ...
