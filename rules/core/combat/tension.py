"""How hard a battle is, by how often it is won and how often a hero falls."""

from typing import Literal, NamedTuple, TypeAlias

Difficulty: TypeAlias = Literal["easy", "standard", "hard"]


class Band(NamedTuple):
    """The least and the most of each share of battles."""

    won: tuple[float, float]
    falls: tuple[float, float]

    def holds(self, won: float, falls: float) -> bool:
        return self.won[0] <= won <= self.won[1] and self.falls[0] <= falls <= self.falls[1]


BANDS: dict[Difficulty, Band] = {
    "easy": Band(won=(0.99, 1), falls=(0, 0.1499)),
    "standard": Band(won=(0.93, 1), falls=(0.15, 0.6)),
    "hard": Band(won=(0.6, 0.9), falls=(0, 1)),
}
