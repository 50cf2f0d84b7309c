"""The game's fixed vocabulary."""

from enum import StrEnum


class Trait(StrEnum):
    COURAGE = "courage"
    PERSEVERANCE = "perseverance"
    PASSION = "passion"
    INSIGHT = "insight"
    INGENUITY = "ingenuity"
    PRESENCE = "presence"


class Kind(StrEnum):
    """A kind of node, which gives it its shape."""

    START = "start"
    CORE = "core"
    STATIC = "static"
    ACTIVE = "active"
    OVERDRIVE = "overdrive"
    ENGINE = "engine"
    SPELLS = "spells"


class Group(StrEnum):
    """A class of weapons."""

    SWORD = "sword"
    SPEAR = "spear"
    KATANA = "katana"
    KNIFE = "knife"
    FIST = "fist"
    STAFF = "staff"
    BOW = "bow"
    THROWN = "thrown"


class School(StrEnum):
    """A type of magic. Blade magic is put on a weapon, and blue magic is the monsters' own."""

    BLACK = "black"
    WHITE = "white"
    BLADE = "blade"
    BLUE = "blue"


class Guard(StrEnum):
    """A form of defence."""

    DEFENSE = "defense"
    WARD = "ward"
    ARMOUR = "armour"
    RESISTANCE = "resistance"


class Element(StrEnum):
    FIRE = "fire"
    ICE = "ice"
    LIGHTNING = "lightning"
    WATER = "water"
    WIND = "wind"
    EARTH = "earth"
    HOLY = "holy"
    SHADOW = "shadow"


class Ailment(StrEnum):
    POISON = "poison"
    BLIND = "blind"
    SILENCE = "silence"
    SLEEP = "sleep"
    SLOW = "slow"
    BIND = "bind"
    WEAKNESS = "weakness"

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]

    @property
    def suffered(self) -> str:
        """What its victim is, as in “the goblin is blinded”."""
        return _SUFFERED[self]


_SUFFERED = {
    Ailment.POISON: "poisoned",
    Ailment.BLIND: "blinded",
    Ailment.SILENCE: "silenced",
    Ailment.SLEEP: "put to sleep",
    Ailment.SLOW: "slowed",
    Ailment.BIND: "bound",
    Ailment.WEAKNESS: "weakened",
}
_MEANINGS = {
    Ailment.POISON: "An Event every 10 ticks deals damage equal to its potency, past any armour.",
    Ailment.BLIND: "Two dice fewer for Attack, and one fewer for Defense.",
    Ailment.SILENCE: "Cannot cast spells.",
    Ailment.SLEEP: "Can only stir (5 ticks), and has half its Defense dice. Any damage wakes it.",
    Ailment.SLOW: "Every Recovery is 2 ticks longer.",
    Ailment.BIND: "Cannot step, advance, turn round or flee.",
    Ailment.WEAKNESS: "Its attacks and spells deal half damage.",
}
