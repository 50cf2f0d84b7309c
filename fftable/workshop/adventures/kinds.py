"""The kinds of step and their endings, as the editor names them."""

from typing import NamedTuple

from rules.adventures.schema import steps
from rules.adventures.schema.parts import Ending
from rules.core.game import Game


class StepKind(NamedTuple):
    model: type[steps.BaseStep]
    icon: str
    about: str


KINDS = {
    "scene": StepKind(steps.Scene, "chat", "Dialogue, and perhaps a choice to vote on"),
    "challenge": StepKind(steps.Challenge, "dice", "Skill rolls with something at stake"),
    "battle": StepKind(steps.Combat, "sword", "A fight"),
    "trap": StepKind(steps.Trap, "lightning", "Notice it, disarm it or suffer it"),
    "treasure": StepKind(steps.Treasure, "chest", "A chest to open"),
    "shop": StepKind(steps.Shop, "coin", "Buying and selling"),
    "rest": StepKind(steps.Lodging, "rest", "An inn, a camp or a temple"),
    "dungeon": StepKind(steps.Dungeon, "map", "A map whose squares start other steps"),
    "maze": StepKind(steps.Maze, "door", "Floors that are walked in the first person"),
}
ENDINGS: dict[Ending, str] = {
    "success": "If they succeed",
    "failure": "If they fail",
    "disarmed": "If it is disarmed",
    "sprung": "If it springs",
    "rested": "If they rest",
    "skipped": "If they press on",
    "disturbed": "If they are disturbed",
    "won": "If they win",
    "lost": "If they lose",
    "fled": "If they flee",
}


def kinds_in(game: Game) -> dict[str, StepKind]:
    """Those that can be added to one of its adventures."""
    return {name: it for name, it in KINDS.items() if name != "maze" or game.adventuring.delving}
