"""The tables that go by level and role. All are house rulings but the 100 gil."""

from typing import NamedTuple

from rules.systems.ffd20.terms import Role, Usage

MAX_LEVEL = 10
XP: tuple[int, ...] = (0, 1000, 2250, 3750, 5500, 7500, 10000, 13000, 16500, 20500)
FEAT_LEVELS = (1, 2, 4, 6, 8, 10)
INCREASE_LEVELS = (4, 8)
# Enough for gear and a +1 weapon and armour from level 2, and for both at +2 from level 6.
STARTING_GIL = dict(enumerate((100, 900, 1300, 1700, 2600, 4200, 5600, 6600, 8400, 13000), 1))
ENHANCEMENT_PRICES = {0: 0, 1: 360, 2: 1800, 3: 9000}
# The level from which a hero in play can make each enhancement.
MAKING_LEVELS = {1: 2, 2: 6, 3: 10}
# How far above the hero's level a suggested item may be. Only its price limits a purchase.
ITEM_REACH = 2

_MONSTER_XP = (100, 125, 150, 175, 200, 250, 300, 350, 400, 500, 600, 700, 800)
_RANK_QUARTERS = {"minion": 1, "standard": 4, "elite": 8, "solo": 20}


class Slot(NamedTuple):
    """Room for powers. Above level 1, the level alone says which powers fit."""

    level: int
    kind: str
    room: int = 1

    @property
    def noun(self) -> str:
        return f"{self.kind} power" if self.level == 1 else f"level {self.level} {self.kind} power"

    def takes(self, level: int, usage: Usage) -> bool:
        return level == self.level and (level > 1 or usage == self.kind)


POWER_SLOTS = (
    Slot(1, "at-will", 2),
    Slot(1, "encounter"),
    Slot(1, "daily"),
    Slot(2, "utility"),
    Slot(3, "encounter"),
    Slot(5, "daily"),
    Slot(6, "utility"),
    Slot(7, "encounter"),
    Slot(9, "daily"),
    Slot(10, "utility"),
)


def slot_for(level: int, usage: Usage) -> Slot | None:
    return next((each for each in POWER_SLOTS if each.takes(level, usage)), None)


class RoleHealth(NamedTuple):
    hp: int
    per_level: int
    surges: int


HEALTH_BY_ROLE = {
    Role.DEFENDER: RoleHealth(15, 6, 9),
    Role.LEADER: RoleHealth(12, 5, 7),
    Role.STRIKER: RoleHealth(12, 5, 6),
    Role.CONTROLLER: RoleHealth(10, 4, 6),
}


def monster_xp(level: int, rank: str) -> int:
    return _MONSTER_XP[level - 1] * _RANK_QUARTERS[rank] // 4
