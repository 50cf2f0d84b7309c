"""What a table plays, one at a time: a battle is one kind."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field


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
        used = (self.state.count(key) * len(text.encode()) for key, text in self.blocks.items())
        return len(self.state.encode()) + sum(used)
