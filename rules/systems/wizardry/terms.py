"""The game's own words, and its small tables."""

from typing import Literal, NamedTuple, get_args

from rules.core.delving import Task

Attribute = Literal["str", "dex", "end", "int", "cun", "wil"]
School = Literal["arcane", "divine", "alchemy", "psionic"]
Size = Literal["tiny", "small", "medium", "large", "huge"]
Weight = Literal["minimal", "light", "medium", "heavy"]
Rank = Literal["front", "back"]
Element = Literal["fire", "cold", "shock", "acid", "poison", "holy", "mind"]
Family = Literal["folk", "beast", "ooze", "undead", "construct", "demon", "dragon"]
Save = Literal["physical_save", "mental_save"]
Flag = Literal["helpless", "wakes", "silenced", "confused", "draws", "fleeting", "lingers"]
Key = Literal[
    "hp",
    "mp",
    "active_defense",
    "magic_defence",
    "resistance",
    "physical_save",
    "mental_save",
    "attacks",
    "melee",
    "ranged",
    "damage",
    "reach",
    "spell_dice",
    "magic",
    "power",
    "initiative",
    "escape",
]
# What a hero can be better or worse at in the maze.
MazeKey = Literal[Task, "watch"]

ATTRIBUTES: dict[Attribute, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "end": "Endurance",
    "int": "Intelligence",
    "cun": "Cunning",
    "wil": "Willpower",
}
LABELS: dict[Key, str] = {
    "hp": "HP",
    "mp": "MP",
    "active_defense": "Active Defense",
    "magic_defence": "Magic defence",
    "resistance": "Damage Resistance",
    "physical_save": "Physical save",
    "mental_save": "Mental save",
    "attacks": "Attacks",
    "melee": "Melee skill",
    "ranged": "Ranged skill",
    "damage": "Weapon damage",
    "reach": "Extra range",
    "spell_dice": "Spell dice",
    "magic": "Magic skill",
    "power": "Spell damage",
    "initiative": "Initiative",
    "escape": "Running",
}
MAZE_LABELS: dict[MazeKey, str] = {
    "notice": "Noticing",
    "search": "Searching",
    "pick": "Picking locks",
    "force": "Forcing doors",
    "sneak": "Sneaking",
    "inspect": "Inspecting chests",
    "disarm": "Disarming",
    "identify": "Identifying",
    "orient": "Finding the way",
    "dodge": "Dodging",
    "watch": "Keeping watch",
}
RANKS: tuple[Rank, ...] = get_args(Rank)
WEIGHTS: tuple[Weight, ...] = get_args(Weight)
SIZE_DICE: dict[Size, int] = {"tiny": 4, "small": 6, "medium": 8, "large": 10, "huge": 12}
SCHOOL_INITIATIVE: dict[School, int] = {"arcane": 0, "divine": -8, "alchemy": -4, "psionic": 4}
ITEM_INITIATIVE = -4
# How often in a battle the art of an armour, a shield or a charm can be used.
WORN_USES = 1
# The rounds of a battle in which a hero is healed by what costs nothing and never runs out.
FRESH_ROUNDS = 5
# By a spell's circle, from the first.
SPELL_COSTS = (3, 6, 10, 15, 22)
RANGES = {1: "Melee", 2: "Short range", 3: "Long range"}
MAX_PARTY = 6
# What a trap that steals takes for each pip of its dice.
GOLD_A_PIP = 10


class WeaponType(NamedTuple):
    die: int
    initiative: int
    range: int = 1
    hands: int = 1
    attack: Attribute = "dex"
    damage: Attribute = "str"


WEAPON_TYPES = {
    "sword": WeaponType(8, 2),
    "blade": WeaponType(10, 4, hands=2),
    "flail": WeaponType(8, -2),
    "battle-axe": WeaponType(12, -4, hands=2, attack="str"),
    "spear": WeaponType(8, -2),
    "staff": WeaponType(6, 4, hands=2, damage="int"),
    "rod": WeaponType(6, 0),
    "daggers": WeaponType(6, 2, 2, attack="cun"),
    "bombs": WeaponType(10, -2, 2, hands=2, attack="cun", damage="int"),
    "bow": WeaponType(8, 0, 3, hands=2),
    "crossbow": WeaponType(10, -4, 3, hands=2, attack="cun", damage="int"),
    "wand": WeaponType(4, 2, 3, attack="int", damage="int"),
}


def apart(ours: Rank, theirs: Rank) -> int:
    """The front ranks are 1 apart, and each back rank is 1 further."""
    return 1 + (ours == "back") + (theirs == "back")


def modifier(score: int) -> int:
    return (score - 10) // 2


def by_divider(level: int, divider: int) -> int:
    """A level 20 mage with a divider of 5 rolls 5 dice."""
    return level // divider + 1


def depth_penalty(depth: int) -> int:
    """To rolls in the maze. It cancels what a hero of that level has gained."""
    return -(depth // 2)


def trap_dice(depth: int) -> int:
    return by_divider(depth, 2)
