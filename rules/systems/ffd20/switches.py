"""The rulings that a campaign may switch."""

from rules.core.actions import Choice
from rules.core.house import Switch, amount, several
from rules.core.levels import advancement, starting_level
from rules.systems.ffd20.advancement import MAX_LEVEL

SCORE_METHODS = several(
    "score-methods",
    "Ways to make ability scores",
    Choice("standard-array", "Standard array"),
    Choice("point-buy", "Point buy"),
    Choice("rolled", "Roll 4d6"),
    ruling="creation",
)
POINT_BUDGET = amount("point-budget", "Points for point buy", 22, (0, 60), ruling="point-buy")

SWITCHES: tuple[Switch, ...] = (
    SCORE_METHODS,
    POINT_BUDGET,
    starting_level(MAX_LEVEL, ruling="gil-by-level"),
    advancement("milestones", ruling="levels"),
)
