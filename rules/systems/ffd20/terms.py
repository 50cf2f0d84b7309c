"""The game's fixed vocabulary."""

from enum import StrEnum


class Ability(StrEnum):
    STR = "str"
    CON = "con"
    DEX = "dex"
    INT = "int"
    WIS = "wis"
    CHA = "cha"

    @property
    def label(self) -> str:
        return _ABILITY_NAMES[self]


_ABILITY_NAMES = {
    Ability.STR: "Strength",
    Ability.CON: "Constitution",
    Ability.DEX: "Dexterity",
    Ability.INT: "Intelligence",
    Ability.WIS: "Wisdom",
    Ability.CHA: "Charisma",
}


def modifier(score: int) -> int:
    return (score - 10) // 2


class Defense(StrEnum):
    AC = "ac"
    FORTITUDE = "fortitude"
    REFLEX = "reflex"
    WILL = "will"

    @property
    def label(self) -> str:
        return "AC" if self is Defense.AC else self.capitalize()


class Element(StrEnum):
    """A damage type."""

    PHYSICAL = "physical"
    FIRE = "fire"
    ICE = "ice"
    LIGHTNING = "lightning"
    WATER = "water"
    WIND = "wind"
    EARTH = "earth"
    HOLY = "holy"
    SHADOW = "shadow"
    POISON = "poison"
    SOUND = "sound"


class Usage(StrEnum):
    AT_WILL = "at-will"
    ENCOUNTER = "encounter"
    DAILY = "daily"
    RECHARGE = "recharge"
    CONSUMABLE = "consumable"


class Cost(StrEnum):
    """The kinds of action, cheapest first."""

    FREE = "free"
    MINOR = "minor"
    MOVE = "move"
    STANDARD = "standard"


class Until(StrEnum):
    """When an effect ends. The "target" is whoever bears the effect.

    A `sustained` one ends with the user's next turn, unless the user sustains it in that turn.
    """

    TURN = "turn"
    USER_START = "user-start"
    USER_END = "user-end"
    TARGET_START = "target-start"
    TARGET_END = "target-end"
    SAVE = "save"
    SUSTAINED = "sustained"
    ENCOUNTER = "encounter"


class Condition(StrEnum):
    BLINDED = "blinded"
    DAZED = "dazed"
    HELPLESS = "helpless"
    IMMOBILIZED = "immobilized"
    MARKED = "marked"
    PRONE = "prone"
    RESTRAINED = "restrained"
    SLOWED = "slowed"
    STUNNED = "stunned"
    UNCONSCIOUS = "unconscious"
    WEAKENED = "weakened"
    AIRBORNE = "airborne"
    ASLEEP = "asleep"
    BERSERK = "berserk"
    CONCEALED = "concealed"
    COVERED = "covered"
    CURSED = "cursed"
    EXPOSED = "exposed"
    INVISIBLE = "invisible"
    PETRIFIED = "petrified"
    QUARRY = "quarry"
    QUICKENED = "quickened"
    SILENCED = "silenced"
    SURPRISED = "surprised"
    UNSEEN = "unseen"

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


# Whatever duration is asked for, one lasts until its bearer stands up and the other for the round.
SELF_ENDING = (Condition.PRONE, Condition.SURPRISED)


_MEANINGS = {
    Condition.BLINDED: "Grants combat advantage and attacks at −5.",
    Condition.DAZED: "Grants combat advantage and takes only one action in a turn.",
    Condition.HELPLESS: "Grants combat advantage.",
    Condition.IMMOBILIZED: "Cannot move or charge.",
    Condition.MARKED: "Attacks that leave out the marker are at −2. A new mark replaces the old.",
    Condition.PRONE: "Grants combat advantage to melee attacks, attacks at −2, and must stand up "
    "with a move action before moving or charging.",
    Condition.RESTRAINED: "Grants combat advantage, attacks at −2 and cannot move or charge.",
    Condition.SLOWED: "Speed is at most 2.",
    Condition.STUNNED: "Grants combat advantage and takes no actions.",
    Condition.UNCONSCIOUS: "Grants combat advantage, takes no actions and has −5 to all defences.",
    Condition.WEAKENED: "Its attacks deal half damage.",
    Condition.AIRBORNE: "High above the field, where no foe can target it. Attacking lands it.",
    Condition.ASLEEP: "Unconscious, but any damage wakes it.",
    Condition.BERSERK: "Can use no power but a basic attack.",
    Condition.CONCEALED: "Has concealment, so attacks against it are at −2.",
    Condition.COVERED: "An attack aimed at it goes to its protector, unless the protector cannot "
    "act or is a target too.",
    Condition.CURSED: "Cannot regain hit points.",
    Condition.EXPOSED: "Grants combat advantage.",
    Condition.INVISIBLE: "Has combat advantage, and attacks against it are at −5.",
    Condition.PETRIFIED: "Grants combat advantage, takes no actions and has resistance 10 to all "
    "damage.",
    Condition.QUARRY: "Singled out by a hunter, who has one quarry at a time.",
    Condition.QUICKENED: "Its next at-will implement power takes only a minor action.",
    Condition.SILENCED: "Cannot use implement powers.",
    Condition.SURPRISED: "Grants combat advantage and takes no actions.",
    Condition.UNSEEN: "Has combat advantage for its next attack.",
}


class Alignment(StrEnum):
    GOOD = "good"
    LAWFUL_GOOD = "lawful-good"
    UNALIGNED = "unaligned"
    EVIL = "evil"
    CHAOTIC_EVIL = "chaotic-evil"

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()

    @property
    def side(self) -> str:
        """Lawful good counts as good, and chaotic evil as evil."""
        return self.rpartition("-")[2]


class Role(StrEnum):
    DEFENDER = "defender"
    LEADER = "leader"
    STRIKER = "striker"
    CONTROLLER = "controller"
