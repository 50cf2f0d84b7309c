"""Starting a battle on a map, in a game that has them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from rules.core.actions import Refusal
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes, Progress
from rules.dice import Dice
from rules.grid.maps import Map
from rules.grid.squares import Square


@dataclass(frozen=True, slots=True)
class Deployment:
    """`party_at` has the heroes' squares in order, and `Foes.at` the monsters'.

    Whoever has none is placed sensibly. A party that is `exploring` walks freely until a fight
    starts, and needs no foes.
    """

    map: Map
    party_at: tuple[Square, ...] = ()
    exploring: bool = False

    def __post_init__(self) -> None:
        self.map.require_ground()


@runtime_checkable
class MapCombat(Protocol):
    """A game's `Combat`, if its battles can have a map."""

    def start_on_map(
        self,
        party: Mapping[str, Character],
        foes: Sequence[Foes],
        dice: Dice,
        deployment: Deployment,
        setup: str = "",
    ) -> Progress | Refusal: ...
