"""What the encounter builder is told: the set-ups, the policy's limits and the XP budget."""

from collections.abc import Sequence

from rules.core.actions import Choice
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.core.combat.tactics import Staging
from rules.systems.ffd20.advancement import MAX_LEVEL, monster_xp
from rules.systems.ffd20.library import Library

PARTY_SURPRISED, MONSTERS_SURPRISED = "party-surprised", "monsters-surprised"
FRONT, BACK = "front", "back"

STAGING = Staging(
    "round",
    (
        "Nothing counts that a power leaves to the table.",
        "On a map nobody runs, shuts a door or holds a doorway. Monsters know where the heroes "
        "are, and those in the fog wait until they are found.",
        "Without a map, range and cover do not count. A burst 1 catches two foes, a burst 2 "
        "three, and so on, and never a friend. A melee attacker flanks a foe who is in melee with "
        "an ally, and otherwise charges if it is free to.",
        "Each side knows the other's numbers and weaknesses, and plans one action at a time.",
        "Nobody delays, readies a power, flees or attacks the fallen.",
        "Heroes keep daily powers and action points back only while nobody is bloodied and the "
        "monsters look no stronger than usual.",
    ),
    places=(Choice("", "Its usual row"), Choice(FRONT, "Front row"), Choice(BACK, "Back row")),
    setups=(
        Choice("", "Nobody is surprised"),
        Choice(MONSTERS_SURPRISED, "The monsters are surprised", "The party has a surprise round."),
        Choice(PARTY_SURPRISED, "The party is surprised", "The monsters have a surprise round."),
    ),
)

# Each verdict holds up to this percentage of the budget.
_VERDICTS = {80: "an easy", 125: "a fair", 200: "a hard"}


def worth(library: Library, foes: Sequence[Foes]) -> int:
    pairs = ((each.count, library.monsters.get(each.monster)) for each in foes)
    return sum(count * monster_xp(it.level, it.rank) for count, it in pairs if it)


def weigh(library: Library, party: Sequence[Character], foes: Sequence[Foes]) -> str:
    """The budget is one standard monster of each hero's level."""
    if not party or not foes:
        return ""
    budget = sum(monster_xp(min(max(each.level, 1), MAX_LEVEL), "standard") for each in party)
    xp = worth(library, foes)
    fitting = (words for most, words in _VERDICTS.items() if xp * 100 <= budget * most)
    verdict = next(fitting, "a very hard")
    return f"{xp:,} XP against a budget of {budget:,} XP: by XP alone, {verdict} fight."
