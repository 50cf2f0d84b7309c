"""The battle as one combatant sizes it up."""

from dataclasses import dataclass
from functools import cached_property
from math import fsum

from rules.systems.destiny.battle import legality
from rules.systems.destiny.battle.state import Combatant, State
from rules.systems.destiny.policy.profile import Move, profile_of
from rules.systems.destiny.policy.worth import Pressure

# Even a foe that deals no damage has to be beaten in the end.
LEAST_THREAT = 0.2


@dataclass(frozen=True, slots=True)
class ScoredMove:
    """A move on a target, and its worth for each tick."""

    score: float
    move: Move | None = None
    target: str = ""


def threat_of(foe: Combatant) -> float:
    return profile_of(foe.block).threat + LEAST_THREAT


class Situation:
    """`foes` are in the order in which to beat them: most threat for the fewest hp first.

    `danger` is the foes' threat together. `fallen` is the friends who could be revived.
    """

    def __init__(self, state: State, it: Combatant) -> None:
        self.state, self.it, self.profile = state, it, profile_of(it.block)
        self.friends = legality.targets(it, "friend", state.combatants)
        self.fallen = legality.targets(it, "fallen", state.combatants)
        foes = legality.targets(it, "foe", state.combatants)
        self.foes = sorted(foes, key=lambda foe: foe.hp / threat_of(foe))
        self.danger = fsum(map(threat_of, foes))

    @cached_property
    def ticks_left(self) -> float:
        """That the foes should take to beat."""
        ours = LEAST_THREAT + fsum(profile_of(each.block).threat for each in self.friends)
        return sum(foe.hp for foe in self.foes) / ours

    @cached_property
    def pressure(self) -> Pressure:
        """On each friend."""
        magic, heads = fsum(profile_of(foe.block).magic for foe in self.foes), len(self.friends)
        return Pressure((self.danger - magic) / heads, magic / heads)
