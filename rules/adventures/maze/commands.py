"""The keys of a maze's actions, and the groups that they are shown in."""

from rules.core.actions import Field, Refusal
from rules.grid.floors import SIDE
from rules.grid.squares import Square, read_square, square_name

FORWARD, BACK, LEFT, RIGHT, AROUND = MOVES = ("forward", "back", "left", "right", "around")
WALK, EXPLORE, HOME = WALKS = ("walk", "explore", "home")
STAIRS, CITY, DESCEND, RESCUE = JOURNEYS = ("stairs", "city", "descend", "rescue")
SEARCH, PICK, FORCE, SNEAK, ORIENT, DODGE = CHORES = (
    "search", "pick", "force", "sneak", "orient", "dodge",
)  # fmt: skip
FIGHT, CAMP, DRINK, NOTE, LEAD = "fight", "camp", "drink", "note", "lead"
# Followed by a hero's id and the key of their means, with a colon between.
KNACK = "knack:"
PUT, REVEAL, OPEN, CALL, CALL_OFF, OVERRULE, WANDERING = OVERRIDES = (
    "maze-put", "maze-reveal", "maze-open", "maze-call", "maze-call-off", "maze-overrule",
    "maze-wandering",
)  # fmt: skip

KNACKS, PARTY, DIRECTING = "Knacks", "Party", "Directing"

SQUARE = Field("to", "Square", "text", most=20)


def square_in(text: str) -> Square | Refusal:
    if not (square := read_square(text)):
        return Refusal("Give the square as its column and row, such as 3,4.")
    if not all(0 <= each < SIDE for each in square):
        last = square_name((SIDE - 1, SIDE - 1))
        return Refusal(f"{square_name(square)} is off the map, which runs from 0,0 to {last}.")
    return square
