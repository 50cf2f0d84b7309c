"""The rulings that a campaign may switch."""

from rules.core.house import Switch, amount
from rules.core.levels import starting_level

MAX_LEVEL = 10

POINTS_A_LEVEL = amount("points-per-level", "Option points a level", 6, (1, 15), ruling="levels")
SWITCHES: tuple[Switch, ...] = (starting_level(MAX_LEVEL, ruling="levels"), POINTS_A_LEVEL)
