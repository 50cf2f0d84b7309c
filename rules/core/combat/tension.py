"""How hard a battle is, by how often it is won and how often a hero falls."""

from typing import Literal, NamedTuple, TypeAlias

Difficulty: TypeAlias = Literal["easy", "standard", "hard"]

# A lost battle counts as so many in which someone falls.
_LOSS_WEIGHT = 3


class Band(NamedTuple):
    """The least and the most of each share of battles."""

    won: tuple[float, float]
    falls: tuple[float, float]

    def holds(self, won: float, falls: float) -> bool:
        return self.won[0] <= won <= self.won[1] and self.falls[0] <= falls <= self.falls[1]

    def excess(self, won: float, falls: float) -> float:
        """Above 0 for a battle that is harder than the middle of the band, and below for easier."""
        if self.won[1] < 1:
            return sum(self.won) / 2 - won
        return falls - sum(self.falls) / 2 + _LOSS_WEIGHT * max(sum(self.won) / 2 - won, 0)


BANDS: dict[Difficulty, Band] = {
    "easy": Band(won=(0.99, 1), falls=(0, 0.1499)),
    "standard": Band(won=(0.93, 1), falls=(0.15, 0.6)),
    "hard": Band(won=(0.6, 0.9), falls=(0, 1)),
}
