"""What a run reads and changes but does not own: the heroes, their stash and the clock."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.art import Figure
from rules.core.character.stored import Character
from rules.core.clock import Clock


@dataclass(frozen=True, slots=True)
class Speaker:
    name: str
    figure: Figure | None = None
    text: str = ""
    offstage: bool = False


@dataclass(frozen=True, slots=True)
class Party:
    """`heroes` are by id. `coin` and `stash` are the stash's money, and its wares by key.

    `players` says whose each hero is, where one person plays several. `allies` have no player and
    no vote. `cast` is whoever else the GM can speak as, by keys of the caller's own.
    """

    heroes: Mapping[str, Character]
    coin: int = 0
    stash: Mapping[str, int] = field(default_factory=dict)
    clock: Clock = field(default_factory=Clock)
    players: Mapping[str, str] = field(default_factory=dict)
    allies: frozenset[str] = frozenset()
    cast: Mapping[str, Speaker] = field(default_factory=dict)

    @property
    def members(self) -> list[str]:
        """Those who vote, and who share in what is gained and paid."""
        return [each for each in self.heroes if each not in self.allies] or list(self.heroes)

    @property
    def level(self) -> int:
        levels = [self.heroes[each].level for each in self.members] or [1]
        return round(sum(levels) / len(levels))

    def player_of(self, hero: str) -> str:
        return self.players.get(hero, hero)

    def name(self, hero: str) -> str:
        return self.heroes[hero].called
