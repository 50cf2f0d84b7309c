"""The two sides as the one whose turn it is sizes them up."""

from functools import cached_property
from math import fsum

from rules.systems.ffviii.battle.state import Combatant, State
from rules.systems.ffviii.policy.forecast import Threat, threat
from rules.systems.ffviii.terms import AILMENTS, Status

# A sleeper is left to sleep, unless it is this many times as tempting as the rest.
SLEEPER = 4
# The share of its hit points at which a friend is worth healing.
HURT = 0.55


class Situation:
    """`focus` is the foe whose fall would spare the most damage for the least work.

    `patient` is the friend with the smallest share of its hit points left. `wanted` says, for
    each purpose, whether a move that has it is worth a thought.
    """

    def __init__(self, state: State, it: Combatant) -> None:
        self.state, self.it = state, it
        side = [each for each in state.combatants if each.hero == it.hero]
        self.friends = [each for each in side if each.present]
        self.fallen = [each for each in side if each.fallen]
        self.ailing = [
            each for each in self.friends if any(held.what in AILMENTS for held in each.effects)
        ]
        self.foes = [each for each in state.combatants if each.present and each.hero != it.hero]
        hurt = [each for each in self.friends if each.hp < each.most_hp]
        self.patient = min(hurt, key=_health, default=it)
        self.focus = max(self.foes, key=self._urgency)
        self.wanted = {
            "attack": True,
            "support": True,
            "revive": bool(self.fallen),
            "cure": bool(self.ailing),
            "heal": _health(self.patient) <= HURT,
        }

    def _urgency(self, foe: Combatant) -> float:
        urgency = self.threat(foe).damage / foe.hp
        return urgency / SLEEPER if foe.under(Status.SLEEP) else urgency

    def threat(self, who: Combatant) -> Threat:
        """Everyone is measured against the same opponent, so that a whole side agrees."""
        opponents = self.foes if who.hero == self.it.hero else self.friends
        return threat(who.block, who.hero, opponents[0].block)

    @cached_property
    def pace(self) -> float:
        """The damage that its own side does in a round."""
        return fsum(self.threat(each).damage for each in self.friends)

    def pressure(self, roll: str) -> float:
        """The damage that its foes do in a round by that sort of roll."""
        return fsum(each.damage for each in map(self.threat, self.foes) if each.roll == roll)


def _health(it: Combatant) -> float:
    return it.hp / it.most_hp
