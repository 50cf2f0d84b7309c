"""The two sides as the one whose turn it is sizes them up."""

from math import fsum

from rules.systems.ffviii.battle.stance import Stance
from rules.systems.ffviii.battle.state import Combatant, State
from rules.systems.ffviii.policy.prospects import Menace, menace
from rules.systems.ffviii.terms import AILMENTS

# A sleeper is left to sleep, unless it is this many times as tempting as the rest.
LET_LIE = 4
# The share of its hit points at which a friend is worth healing.
HURT = 0.55
_AILMENTS = frozenset(AILMENTS)


class Scene:
    """`focus` is the foe whose fall would spare the most damage for the least work.

    `patient` is the friend with the smallest share of its hit points left. `wanted` is the
    purposes of the deeds that are worth a thought.
    """

    def __init__(self, state: State, it: Combatant) -> None:
        self.state, self.it, self.stance = state, it, it.stance
        self.friends: list[Combatant] = []
        self.foes: list[Combatant] = []
        self.fallen: list[Combatant] = []
        for each in state.combatants:
            if each.hidden or each.fled:
                continue
            if each.hero == it.hero:
                (self.friends if each.hp else self.fallen).append(each)
            elif each.hp:
                self.foes.append(each)
        self.stances: dict[str, Stance] = {}
        self._menaces: dict[str, Menace] = {}
        self._pace = 0.0
        self.wanted = {"attack", "support", "revive"} if self.fallen else {"attack", "support"}
        self._size_up_friends()
        self._size_up_foes()

    def _size_up_friends(self) -> None:
        self.patient, lowest = self.it, 1.0
        self.ailing: list[Combatant] = []
        for friend in self.friends:
            if (health := friend.hp / friend.block.most_hp) < lowest:
                self.patient, lowest = friend, health
            for each in friend.lasting:
                if each.what in _AILMENTS:
                    self.ailing.append(friend)
                    self.wanted.add("cure")
                    break
        if lowest <= HURT:
            self.wanted.add("heal")

    def _size_up_foes(self) -> None:
        yardstick, best = self.friends[0].block.bare, 0.0
        for foe in self.foes:
            found = self._menaces[foe.id] = menace(foe.block.bare, foe.hero, yardstick)
            urgency = found.damage / foe.hp
            if urgency > best and foe.lasting and foe.under("sleep"):
                urgency /= LET_LIE
            if urgency > best:
                self.focus, best = foe, urgency

    def menace(self, who: Combatant) -> Menace:
        """Everyone is measured against the same opponent, so that a whole side agrees."""
        found = self._menaces.get(who.id)
        if found is None:
            yardstick = self.foes[0].block.bare
            found = self._menaces[who.id] = menace(who.block.bare, who.hero, yardstick)
        return found

    @property
    def pace(self) -> float:
        """The damage that its own side does in a round."""
        self._pace = self._pace or fsum([self.menace(each).damage for each in self.friends])
        return self._pace

    def pressure(self, roll: str) -> float:
        """The damage that its foes do in a round by that sort of roll."""
        damage = 0.0
        for foe in self.foes:
            if (found := self._menaces[foe.id]).roll == roll:
                damage += found.damage
        return damage
