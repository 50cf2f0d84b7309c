"""The rulings that a campaign may switch."""

from rules.core.actions import Choice
from rules.core.house import Switch, amount, either
from rules.core.levels import advancement, starting_level

MAX_LEVEL = 20

HIT_POINTS = either(
    "hit-points",
    "Hit and magic points after level 1",
    Choice("average", "Average", "Half the die, plus 1."),
    Choice("rolled", "Rolled", "Each level's dice are rolled once, on record."),
    ruling="hit-points",
)
ATTRIBUTE_POINTS = amount(
    "attribute-points", "Attribute points", 12, (0, 30), ruling="attribute-points"
)
EMPTY_GROUP = either(
    "empty-group",
    "An action whose whole group has fallen",
    Choice("lost", "Is lost", "Nothing is spent on it."),
    Choice("turns", "Turns on another group", "The nearest one in range."),
    ruling="fallen-targets",
)
SWITCHES: tuple[Switch, ...] = (
    starting_level(MAX_LEVEL, ruling="new-heroes"),
    advancement("xp", ruling="awards"),
    HIT_POINTS,
    ATTRIBUTE_POINTS,
    EMPTY_GROUP,
)
