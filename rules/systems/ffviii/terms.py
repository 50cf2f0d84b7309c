"""The game's fixed words and figures."""

from enum import StrEnum

MAX_STOCK = 12
ISSUED = 8
BLINDNESS = 5
OUT_OF_REACH = 3
# In one battle: how often a Limit Break that restores hit points can be used.
HEALING_LIMITS = 2


class Attribute(StrEnum):
    STRENGTH = "strength"
    VITALITY = "vitality"
    MAGIC = "magic"
    SPIRIT = "spirit"
    SPEED = "speed"
    LUCK = "luck"


class Element(StrEnum):
    FIRE = "fire"
    ICE = "ice"
    THUNDER = "thunder"
    EARTH = "earth"
    WATER = "water"


class Status(StrEnum):
    POISON = "poison"
    SLEEP = "sleep"
    BLIND = "blind"
    SILENCE = "silence"
    SLOW = "slow"
    HASTE = "haste"
    PROTECT = "protect"
    SHELL = "shell"
    REGEN = "regen"
    AURA = "aura"

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


class Menu(StrEnum):
    """The commands of a turn, in the order shown."""

    ATTACK = "Attack"
    ABILITY = "Ability"
    MAGIC = "Magic"
    DRAW = "Draw"
    GF = "GF"
    ITEM = "Item"
    OTHER = "Other"
    LIMIT = "Limit"


class Surprise(StrEnum):
    FIRST_STRIKE = "first-strike"
    BACK_ATTACK = "back-attack"

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()

    @property
    def catches_heroes(self) -> bool:
        return self == Surprise.BACK_ATTACK

    @property
    def meaning(self) -> str:
        caught = "heroes" if self.catches_heroes else "monsters in sight"
        return f"The {caught} have no turn in round 1."


AILMENTS = (Status.POISON, Status.SLEEP, Status.BLIND, Status.SILENCE, Status.SLOW)

_MEANINGS = {
    Status.POISON: "Loses a tenth of its hit points, up to 12, at the end of each turn.",
    Status.SLEEP: "Loses its turns and adds no skill to Defence. Any damage but Poison wakes it.",
    Status.BLIND: f"Takes −{BLINDNESS} on physical attacks.",
    Status.SILENCE: "Cannot cast, draw or summon.",
    Status.SLOW: "Loses its turn in every even round.",
    Status.HASTE: "Takes two commands in each turn.",
    Status.PROTECT: "Takes half damage from physical attacks.",
    Status.SHELL: "Takes half damage from magical attacks.",
    Status.REGEN: "Regains a tenth of its hit points, up to 12, at the end of each turn.",
    Status.AURA: "Its Limit Break is open at any hit points.",
}


def draw_difficulty(tier: int) -> int:
    return 6 + 3 * tier


def draws_in(*, boss: bool) -> int:
    """How many draws a monster gives before it runs dry."""
    return 6 if boss else 3


def limit_opens_at(most_hp: int) -> int:
    return most_hp // 4
