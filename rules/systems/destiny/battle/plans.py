"""What an action would do from where things stand: its reach, its dice and its Recovery."""

from dataclasses import dataclass

from rules.shapes.stats import Part, Stat
from rules.systems.destiny.battle import board
from rules.systems.destiny.battle.board import Square
from rules.systems.destiny.battle.state import Combatant, taken
from rules.systems.destiny.deeds import QUICKEST, Deed
from rules.systems.destiny.schema.effects import Imbue
from rules.systems.destiny.terms import Ailment, Element

FROM_BEHIND = Part("From behind", 2)
HASTE_ABOVE = 5


def recovery(it: Combatant, ticks: int, advance: int = 0) -> int:
    slow = 2 if Ailment.SLOW in it.ailments else 0
    return max(ticks + slow + sum(part.value for part in it.boosts("recovery")), QUICKEST) + advance


def delayed(tick: int, ticks: int, now: int) -> int:
    """Never back onto the present tick, or a token could go on acting with no time passing."""
    return max(tick + ticks, min(tick, now + 1))


def haste(it: Combatant) -> int:
    """A d6 at or under this makes a Recovery one tick shorter."""
    return min(max(it.stat("quickness").value - HASTE_ABOVE, 0), 6)


def approach(
    user: Combatant, deed: Deed, target: Combatant, present: list[Combatant]
) -> tuple[Square, int] | str:
    """The square to act from and the advance to it, or why the target cannot be reached."""
    art = deed.art
    found: tuple[Square, int] | None = user.square, 0
    if art.aim != "foe":
        return user.square, 0
    if not target.square.is_ahead(user.square, user.facing):
        return f"{target.name} is not in front of {user.name}."
    if art.reach == "melee":
        if target.under("aloft"):
            return f"{target.name} is aloft, out of melee reach."
        found = board.melee_from(user.square, user.facing, target.square, taken(present))
    if not found or (found[1] and Ailment.BIND in user.ailments):
        return f"{target.name} is out of reach."
    if art.needs == "behind" and not is_behind(found[0], target):
        return f"{deed.name} works only from behind."
    return found


def is_behind(square: Square, target: Combatant) -> bool:
    return square.is_ahead(target.square, -target.facing)


def caught(deed: Deed, target: Combatant, present: list[Combatant]) -> list[Combatant]:
    """The target, and then the others of its side that the spread takes in."""
    here, art = target.square, deed.art

    def within(it: Combatant) -> bool:
        shapes = {
            "row": it.square.row == here.row,
            "column": it.square.column == here.column,
            "around": it.square.touches(here) or it.square == here,
            "all": True,
        }
        aloft = art.aim == "foe" and art.reach == "melee" and it.under("aloft")
        return shapes.get(art.spread, False) and not aloft

    others = (it for it in present if it.hero == target.hero and it.id != target.id and within(it))
    return [target, *(others if art.aim in ("foe", "friend") else ())]


def defender(deed: Deed, target: Combatant, present: list[Combatant]) -> Combatant:
    """Whoever covers the target against this deed, or else the target."""
    cover = target.under("cover")
    if not cover or deed.art.roll != "attack" or deed.art.spread != "one":
        return target
    return next((it for it in present if it.id == cover.source and it.hero == target.hero), target)


@dataclass(frozen=True, slots=True)
class Blow:
    """One roll against one target. `behind` is judged by the target that was chosen."""

    user: Combatant
    deed: Deed
    target: Combatant
    behind: bool = False
    focus: int = 0

    @property
    def physical(self) -> bool:
        return self.deed.art.roll == "attack"

    @property
    def imbue(self) -> Imbue | None:
        armed = self.physical and (self.deed.art.weapon or self.deed.sort == "attack")
        on = self.user.under("imbue")
        return on.effect if armed and on and isinstance(on.effect, Imbue) else None

    @property
    def element(self) -> Element | None:
        return (self.imbue and self.imbue.element) or self.deed.art.element

    def pool(self) -> Stat:
        assert self.deed.pool, "only a deed with a roll is a blow"
        parts = self.user.boosts(self.deed.art.roll)
        if self.focus:
            parts.append(Part("Focus", self.focus))
        if self.behind:
            parts += (FROM_BEHIND, *(self.user.stat("behind").parts if self.physical else ()))
        if self.physical and Ailment.BLIND in self.user.ailments:
            parts.append(Part("Blind", -2))
        return self.deed.pool.plus(*parts)

    def guard(self) -> Stat:
        return defense(self.target) if self.physical else self.target.stat("ward")

    def damage(self, row: int) -> Stat:
        """The row's figure, then bonuses, weakness, the element, and Armour or Resistance."""
        deed, user, target = self.deed, self.user, self.target
        if not deed.bonus:
            return Stat(())
        parts = [Part(f"Row {row}", deed.art.damage[row - 1]), *deed.bonus.parts]
        parts += user.boosts("damage" if self.physical else "power")
        if self.imbue and self.imbue.amount:
            parts.append(Part("Blade magic", self.imbue.amount))
        if self.behind and self.physical:
            parts += user.stat("backstab").parts
        stat = Stat(tuple(parts), label="Damage")
        for label, applies, halves in (
            ("Weakened", Ailment.WEAKNESS in user.ailments, 1),
            (f"Weak to {self.element}", self.element in target.block.weak, 3),
            (f"Resists {self.element}", self.element in target.block.resists, 1),
        ):
            if applies:
                stat = stat.plus(Part(label, stat.value * halves // 2 - stat.value))
        soak = target.stat("armour" if self.physical else "resistance")
        if soak.value:
            stat = stat.plus(
                Part(soak.label, -soak.value, struck="pierced" if deed.art.pierce else "")
            )
        return (
            stat if stat.value >= 1 else stat.plus(Part("A hit deals at least 1", 1 - stat.value))
        )


def defense(it: Combatant) -> Stat:
    stat = it.stat("defense")
    if Ailment.BLIND in it.ailments:
        stat = stat.plus(Part("Blind", -1))
    if Ailment.SLEEP in it.ailments:
        stat = stat.plus(Part("Asleep", stat.value // 2 - stat.value))
    return stat
