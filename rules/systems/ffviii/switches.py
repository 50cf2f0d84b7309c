"""The rulings that a campaign may switch."""

from rules.core.actions import Choice
from rules.core.house import House, Switch, amount, either
from rules.core.levels import starting_level

MAX_LEVEL = 10

NEGATIVE_TOTAL = either(
    "negative-total",
    "A failed roll is critical when",
    Choice("result", "The final result is zero or less", "About 2% of even rolls."),
    Choice("dice", "The dice alone add up to less than zero", "About 45% of even rolls."),
    ruling="negative-total",
)
ATTRIBUTE_POINTS = amount("attribute-points", "Attribute points", 36, (24, 54), ruling="attributes")
SKILL_POINTS = amount("skill-points", "Skill points", 30, (10, 60), ruling="skills")
SUMMONS = either(
    "summons",
    "A Guardian Force answers",
    Choice("rest", "Once between rests"),
    Choice("battle", "Once in every battle"),
    ruling="summoning",
)
SWITCHES: tuple[Switch, ...] = (
    starting_level(MAX_LEVEL, ruling="levels"),
    NEGATIVE_TOTAL,
    ATTRIBUTE_POINTS,
    SKILL_POINTS,
    SUMMONS,
)


def is_harsh(house: House) -> bool:
    """Whether a negative total is read as the dice alone."""
    return NEGATIVE_TOTAL.one(house) == "dice"
