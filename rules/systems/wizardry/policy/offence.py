"""What an attack is worth: the share of the monsters' threat that it should take away."""

from dataclasses import dataclass
from math import fsum

from rules.systems.wizardry.battle import aiming
from rules.systems.wizardry.battle.state import Combatant, State
from rules.systems.wizardry.policy import estimates
from rules.systems.wizardry.policy.estimates import Blow, Option
from rules.systems.wizardry.profiles import Ability

# How much of its threat a monster keeps while it sleeps, or once enough is aimed at it.
_ASLEEP, _DOOMED = 0.3, 0.2


@dataclass(slots=True)
class Foe:
    """A monster as it should be after the attacks declared so far."""

    it: Combatant
    hp: float
    threat: float


class Opposition:
    """The monsters in sight, by id. `threat` is that of them all."""

    def __init__(self, state: State) -> None:
        self.state = state
        monsters = (it for it in state.combatants if it.present and not it.hero)
        self.foes = {it.id: Foe(it, it.hp, _threat(it)) for it in monsters}
        self.threat = fsum(each.threat for each in self.foes.values())
        for it in state.combatants:
            ability = it.ability(it.declared.key) if it.hero and it.declared else None
            if it.declared and ability and ability.art.hostile:
                self._expect(ability, it.declared.target)

    def _expect(self, ability: Ability, target: str) -> None:
        for foe in self.foes.values():
            if target in (foe.it.id, foe.it.kind, ""):
                damage = self._blow(ability, foe).damage
                if damage < foe.hp:
                    foe.hp -= damage
                else:
                    foe.threat *= _DOOMED

    def _blow(self, ability: Ability, foe: Foe) -> Blow:
        ailment = self.state.effects.get(ability.art.afflicts or "")
        return estimates.blow(ability, foe.it.profile, ailment)

    def best(self, user: Combatant, ability: Ability) -> Option:
        """The attack on its best target."""
        worths: dict[str, float] = {}
        for it in aiming.reachable(self.state.combatants, user, ability):
            foe = self.foes[it.id]
            target = aiming.as_target(ability, it) if ability.art.takes_target else ""
            worths[target] = worths.get(target, 0) + _worth(foe, self._blow(ability, foe))
        if not worths:
            return Option(0, ability)
        target = max(worths, key=worths.__getitem__)
        return Option(worths[target] / self.threat, ability, target)


def _threat(it: Combatant) -> float:
    return estimates.output(it.profile) * (_ASLEEP if "wakes" in it.profile.flags else 1)


def _worth(foe: Foe, blow: Blow) -> float:
    """Damage counts for more the less hp is left, which is what focuses the attacks."""
    gone = blow.damage / (foe.hp + blow.damage / 2)
    if gone >= 1:
        return foe.threat
    if foe.hp - blow.damage <= foe.it.most_hp / 2:
        gone += (1 - gone) * blow.slays
    return foe.threat * (gone + (1 - gone) * blow.weakens)
