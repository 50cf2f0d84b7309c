"""The rulings that a campaign may switch."""

from rules.shapes.house import Switch
from rules.shapes.levels import advancement, starting_level
from rules.systems.ffd20.advancement import MAX_LEVEL

SWITCHES: tuple[Switch, ...] = (
    starting_level(MAX_LEVEL, ruling="gil-by-level"),
    advancement("milestones", ruling="levels"),
)
