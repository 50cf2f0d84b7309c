"""What a game tells the simulator about a battle, and the encounter builder about a line-up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.core.actions import Choice


@dataclass(frozen=True, slots=True)
class Standing:
    """What a hero has left to spend, by its name in a sentence.

    `points` are plain amounts, such as `mp`. `kit` has, for a kind such as `items`, the name and
    the count of each thing of that kind.
    """

    down: bool
    most_hp: int
    points: Mapping[str, int]
    kit: Mapping[str, Sequence[tuple[str, int]]]

    @property
    def reserves(self) -> dict[str, int]:
        """The points, and the total of each kind of kit."""
        totals = {kind: sum(count for _, count in things) for kind, things in self.kit.items()}
        return {**self.points, **totals}


@dataclass(frozen=True, slots=True)
class Report:
    """`length` is in the game's `Staging.unit`. `heroes` is by id."""

    won: bool
    length: int
    heroes: Mapping[str, Standing]


@dataclass(frozen=True, slots=True)
class Staging:
    """How a game's battles can be set up, and what to say about simulating them.

    `places` are the values of `Foes.place` and `setups` those of a battle's `setup`; the first of
    each is the usual one, and is empty. `leaves_out` is what the policy does not try, in sentences.
    """

    unit: str
    leaves_out: tuple[str, ...]
    places: tuple[Choice, ...] = ()
    setups: tuple[Choice, ...] = ()
