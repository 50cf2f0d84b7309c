"""The dice on each side of a roll and the damage of a hit, as labelled parts."""

from dataclasses import dataclass

from rules.core.stats import Part, Stat
from rules.systems.destiny.abilities import Ability
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.schema.effects import Imbue
from rules.systems.destiny.terms import Ailment, Element

FROM_BEHIND, BLIND_ATTACK, BLIND_DEFENSE = 2, -2, -1


def blade_magic(user: Combatant) -> Imbue | None:
    on = user.under("imbue")
    return on.effect if on and on.effect.do == "imbue" else None


def pool(user: Combatant, ability: Ability, behind: bool, focus: int = 0) -> Stat:
    """Against one target, whom it may be `behind`. `focus` is the dice bought."""
    assert ability.pool, "only an ability with a roll has a pool"
    parts, physical = user.boosts(ability.art.roll), ability.art.roll == "attack"
    if focus:
        parts.append(Part("Focus", focus))
    if behind:
        parts.append(Part("From behind", FROM_BEHIND))
    if behind and physical:
        parts += user.stat("behind").parts
    if physical and Ailment.BLIND in user.ailments:
        parts.append(Part("Blind", BLIND_ATTACK))
    return ability.pool.plus(*parts)


def defense(it: Combatant) -> Stat:
    stat = it.stat("defense")
    if Ailment.BLIND in it.ailments:
        stat = stat.plus(Part("Blind", BLIND_DEFENSE))
    if Ailment.SLEEP in it.ailments:
        stat = _in_halves(stat, "Asleep", 1)
    return stat


@dataclass(frozen=True, slots=True)
class Blow:
    """One roll against one target."""

    user: Combatant
    ability: Ability
    target: Combatant
    behind: bool

    @property
    def physical(self) -> bool:
        return self.ability.art.roll == "attack"

    @property
    def imbue(self) -> Imbue | None:
        armed = self.physical and (self.ability.art.weapon or self.ability.sort == "attack")
        return blade_magic(self.user) if armed else None

    @property
    def element(self) -> Element | None:
        imbue = self.imbue
        return (imbue and imbue.element) or self.ability.art.element

    def guard(self) -> Stat:
        return defense(self.target) if self.physical else self.target.stat("ward")

    def damage(self, row: int) -> Stat:
        """The row's figure, then bonuses, weakness, the element, and Armour or Resistance."""
        art, user, bonus = self.ability.art, self.user, self.ability.bonus
        if not bonus:
            return Stat(())
        parts = [Part(f"Row {row}", art.damage[row - 1]), *bonus.parts]
        parts += user.boosts("damage" if self.physical else "power")
        if (imbue := self.imbue) and imbue.amount:
            parts.append(Part("Blade magic", imbue.amount))
        if self.behind and self.physical:
            parts += user.stat("backstab").parts
        stat = self._scaled(Stat(tuple(parts)))
        soak = self.target.stat("armour" if self.physical else "resistance")
        if soak.value:
            stat = stat.plus(Part(soak.label, -soak.value, "", "pierced" if art.pierce else ""))
        short = 1 - stat.value
        return stat.plus(Part("A hit deals at least 1", short)) if short > 0 else stat

    def _scaled(self, stat: Stat) -> Stat:
        element, block = self.element, self.target.block
        if Ailment.WEAKNESS in self.user.ailments:
            stat = _in_halves(stat, "Weakened", 1)
        if element in block.weak:
            stat = _in_halves(stat, f"Weak to {element}", 3)
        if element in block.resists:
            stat = _in_halves(stat, f"Resists {element}", 1)
        return stat


def _in_halves(stat: Stat, label: str, halves: int) -> Stat:
    return stat.plus(Part(label, stat.value * halves // 2 - stat.value))
