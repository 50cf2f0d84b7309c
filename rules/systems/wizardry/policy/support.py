"""What help is worth: the share of the party's strength that it should save or add."""

from dataclasses import dataclass
from math import fsum, sqrt

from rules.systems.wizardry.battle import aiming
from rules.systems.wizardry.battle.state import Combatant, State
from rules.systems.wizardry.policy import estimates
from rules.systems.wizardry.policy.estimates import HORIZON, Option
from rules.systems.wizardry.profiles import Ability

# What a round of spells is worth to a caster who could not otherwise pay for it.
_REFILL = 0.12


def in_need(it: Combatant) -> bool:
    """Fallen, wounded, short of mp or ailing."""
    return it.wounded or it.mp * 4 < it.most_mp or any(each.effect.save for each in it.effects)


@dataclass(slots=True)
class Ally:
    """A hero as it should be after the help declared so far: its `hp`, and what is `granted`."""

    it: Combatant
    hp: float
    granted: tuple[str | None, ...] = ()


class Party:
    """The heroes who have not run away, by id."""

    def __init__(self, state: State) -> None:
        self.state = state
        heroes = [it for it in state.combatants if it.hero and it.out != "fled"]
        self.allies = {it.id: Ally(it, it.hp) for it in heroes}
        for it in heroes:
            ability = it.ability(it.declared.key) if it.declared else None
            if it.declared and ability and not ability.art.hostile:
                self._expect(it, ability, it.declared.target)

    def _expect(self, user: Combatant, ability: Ability, target: str) -> None:
        hp = estimates.mean(ability) if ability.art.does in ("heal", "revive") else 0
        for each in self._reachable(user, ability):
            if target in ("", each.it.id):
                each.hp += hp
                each.granted += (ability.art.grants,)

    def _reachable(self, user: Combatant, ability: Ability) -> list[Ally]:
        return [self.allies[it.id] for it in aiming.reachable(self.state.combatants, user, ability)]

    def best(self, user: Combatant, ability: Ability) -> Option:
        """The help on its best target. Healing or a cure for one goes only to one in need."""
        allies, size = self._reachable(user, ability), len(self.allies)
        if not ability.art.takes_target:
            return Option(fsum(self._worth(ability, each) for each in allies) / size, ability)
        options = (
            Option(self._worth(ability, each) / size, ability, each.it.id)
            for each in allies
            if ability.art.grants or in_need(each.it)
        )
        return max(options, key=lambda each: each.worth, default=Option(0, ability))

    def _worth(self, ability: Ability, ally: Ally) -> float:
        art, it, worth = ability.art, ally.it, 0.0
        if not art.works_on(it.block.family):
            return 0
        if art.does == "mana":
            dearest = max(each.cost for each in it.block.abilities)
            worth = _REFILL if it.mp < dearest <= it.mp + estimates.mean(ability) else 0.0
        elif art.does and not (it.out and ally.hp):
            worth = _healing(ally, estimates.mean(ability))
        if art.grants and art.grants not in ally.granted:
            rounds = min(art.rounds or HORIZON, HORIZON - 1)
            worth += estimates.gain(it.profile, self.state.effects[art.grants]) * rounds / HORIZON
        return worth + _relief(it, art.cures)


def _healing(ally: Ally, amount: float) -> float:
    """A hit point is worth more the fewer there are, and little to the unwounded."""
    most, hp = ally.it.most_hp, min(ally.hp, ally.it.most_hp)
    gain = sqrt(min(hp + amount, most) / most) - sqrt(hp / most)
    return gain if hp <= most / 2 else gain / 2


def _relief(it: Combatant, cures: tuple[str, ...]) -> float:
    worth = 0.0
    for each in it.effects:
        if each.effect.id in cures:
            rounds = HORIZON - 1 if each.rounds is None else min(each.rounds, HORIZON - 1)
            loss = estimates.sway(it.profile, each.effect) / HORIZON + each.effect.each_round / 200
            worth -= loss * rounds
    return worth
