"""How a battle can be set up, and what the simulator's policy leaves out."""

from collections.abc import Sequence

from rules.core.actions import Choice
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.core.combat.tactics import Staging

AMBUSH, AMBUSHED = "monsters-surprised", "party-surprised"

STAGING = Staging(
    "round",
    (
        "Nobody runs. A hero changes rank only to come forward when nothing is in reach.",
        "Heroes do not draw attacks, dispel, read minds or parry to stay alive.",
        "Monsters follow their patterns and pick targets at random, as they do without orders.",
        "Heroes know the monsters' numbers and weaknesses, and plan one round at a time.",
        "Hidden monsters fight from the start.",
        "Heroes keep nothing back for a later battle.",
    ),
    (
        Choice("", "Its usual rank"),
        Choice("front", "Front rank", "Monsters of one kind stand together."),
        Choice("back", "Back rank", "It comes forward if nobody is in front."),
    ),
    (
        Choice("", "No surprise"),
        Choice(AMBUSH, "The monsters are surprised", "They do nothing in the first round."),
        Choice(AMBUSHED, "The party is surprised", "It does nothing in the first round."),
    ),
)


def weigh(party: Sequence[Character], foes: Sequence[Foes]) -> str:
    """The rulebook has no guidance on a fair fight."""
    return ""
