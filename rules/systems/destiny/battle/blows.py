"""The dice on each side of a roll, and the damage of a hit. `workings` spells them out."""

from rules.systems.destiny import pools
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.deeds import Deed
from rules.systems.destiny.schema.effects import Imbue
from rules.systems.destiny.terms import Ailment

FROM_BEHIND, BLIND_ATTACK, BLIND_DEFENSE = 2, -2, -1


def blade_magic(user: Combatant) -> Imbue | None:
    on = user.under("imbue")
    return on.effect if on and on.effect.do == "imbue" else None


def pool(user: Combatant, deed: Deed, behind: bool, focus: int = 0) -> int:
    """Against one target, whom it may be `behind`. `focus` is the dice bought."""
    dice, roll = deed.dice + focus, deed.art.roll
    if user.lasting:
        dice += user.total(roll)
    if behind:
        dice += FROM_BEHIND + (user.total("behind") if roll == "attack" else 0)
    if user.ailments and roll == "attack" and Ailment.BLIND in user.ailments:
        dice += BLIND_ATTACK
    return pools.size(dice)


def defense(it: Combatant) -> int:
    dice = it.total("defense")
    if it.ailments:
        if Ailment.BLIND in it.ailments:
            dice += BLIND_DEFENSE
        if Ailment.SLEEP in it.ailments:
            dice //= 2
    return dice


class Blow:
    """One roll against one target."""

    __slots__ = ("behind", "deed", "element", "imbue", "physical", "target", "user")

    def __init__(self, user: Combatant, deed: Deed, target: Combatant, behind: bool) -> None:
        art = deed.art
        self.user, self.deed, self.target = user, deed, target
        self.behind, self.physical = behind, art.roll == "attack"
        armed = user.lasting and self.physical and (art.weapon or deed.sort == "attack")
        self.imbue = blade_magic(user) if armed else None
        self.element = (self.imbue and self.imbue.element) or art.element

    def guard(self) -> int:
        return pools.size(defense(self.target) if self.physical else self.target.total("ward"))

    def damage(self, row: int) -> int:
        """The row's figure, then bonuses, weakness, the element, and Armour or Resistance."""
        user, table = self.user, self.deed.table
        if not table:
            return 0
        amount = table[row - 1]
        if user.lasting:
            amount += user.total("damage" if self.physical else "power")
        if self.imbue:
            amount += self.imbue.amount
        if self.behind and self.physical:
            amount += user.total("backstab")
        if user.ailments or self.element:
            for _, halves in self.scalings():
                amount = amount * halves // 2
        if not self.deed.art.pierce:
            amount -= self.target.total("armour" if self.physical else "resistance")
        return amount if amount > 1 else 1

    def scalings(self) -> list[tuple[str, int]]:
        """Each reason, with the number of halves of the damage that it leaves."""
        found = []
        if self.user.ailments and Ailment.WEAKNESS in self.user.ailments:
            found.append(("Weakened", 1))
        if self.element in self.target.block.weak:
            found.append((f"Weak to {self.element}", 3))
        if self.element in self.target.block.resists:
            found.append((f"Resists {self.element}", 1))
        return found
