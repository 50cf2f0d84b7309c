"""What an action would do from where things stand: its reach, its dice and its Recovery."""

from collections.abc import Iterable
from functools import cache

from rules.shapes.stats import Part, Stat
from rules.systems.destiny.battle import board
from rules.systems.destiny.battle.board import Square
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.deeds import QUICKEST, Deed
from rules.systems.destiny.schema.arts import Spread
from rules.systems.destiny.schema.effects import Imbue
from rules.systems.destiny.terms import Ailment

FROM_BEHIND = Part("From behind", 2)
HASTE_ABOVE = 5


def recovery(it: Combatant, ticks: int, advance: int = 0) -> int:
    if it.ailments and Ailment.SLOW in it.ailments:
        ticks += 2
    if it.lasting:
        ticks += it.boosted("recovery")
    return max(ticks, QUICKEST) + advance


def delayed(tick: int, ticks: int, now: int) -> int:
    """Never back onto the present tick, or a token could go on acting with no time passing."""
    return max(tick + ticks, min(tick, now + 1))


def haste(it: Combatant) -> int:
    """A d6 at or under this makes a Recovery one tick shorter."""
    quickness = it.block.totals.get("quickness", 0) + it.boosted("quickness")
    return min(quickness - HASTE_ABOVE, 6) if quickness > HASTE_ABOVE else 0


def approach(
    user: Combatant, deed: Deed, target: Combatant, everyone: Iterable[Combatant]
) -> tuple[Square, int] | str:
    """The square to act from and the advance to it, or why the target cannot be reached."""
    art, square, advance = deed.art, user.square, 0
    if art.aim != "foe":
        return square, advance
    if not target.square.is_ahead(square, user.facing):
        return f"{target.name} is not in front of {user.name}."
    if art.reach == "melee":
        if target.under("aloft"):
            return f"{target.name} is aloft, out of melee reach."
        path = board.charge(square, user.facing, target.square)
        if path is None or (path and not _can_advance(user, path, everyone)):
            return f"{target.name} is out of reach."
        if path:
            square, advance = path[-1], len(path)
    if art.needs == "behind" and not is_behind(square, target):
        return f"{deed.name} works only from behind."
    return square, advance


def _can_advance(user: Combatant, path: tuple[Square, ...], everyone: Iterable[Combatant]) -> bool:
    for each in everyone:
        if each.square in path and each.present:
            return False
    return Ailment.BIND not in user.ailments


def is_behind(square: Square, target: Combatant) -> bool:
    return square.is_ahead(target.square, -target.facing)


def caught(deed: Deed, target: Combatant, everyone: Iterable[Combatant]) -> list[Combatant]:
    """The target, and then the others of its side that the spread takes in."""
    art, found = deed.art, [target]
    if art.spread == "one" or art.aim not in ("foe", "friend"):
        return found
    squares = _spread(art.spread, target.square)
    grounded = art.aim == "foe" and art.reach == "melee"
    for it in everyone:
        others = it.hero == target.hero and it.id != target.id
        if others and it.square in squares and it.present and not (grounded and it.under("aloft")):
            found.append(it)
    return found


@cache
def _spread(spread: Spread, here: Square) -> frozenset[Square]:
    shapes = {
        "row": (it for it in board.AROUND if it.row == here.row),
        "column": (it for it in board.AROUND if it.column == here.column),
        "around": (here, *board.AROUND[here]),
        "all": board.AROUND,
    }
    return frozenset(shapes[spread])


def defender(deed: Deed, target: Combatant, everyone: Iterable[Combatant]) -> Combatant:
    """Whoever covers the target against this deed, or else the target."""
    cover = target.under("cover")
    if not cover or deed.art.roll != "attack" or deed.art.spread != "one":
        return target
    friends = (it for it in everyone if it.present and it.hero == target.hero)
    return next((it for it in friends if it.id == cover.source), target)


def blade_magic(user: Combatant) -> Imbue | None:
    on = user.under("imbue")
    return on.effect if on and on.effect.do == "imbue" else None


class Blow:
    """One roll against one target. `behind` is judged by the target that was chosen."""

    __slots__ = ("behind", "deed", "element", "focus", "imbue", "physical", "target", "user")

    def __init__(
        self, user: Combatant, deed: Deed, target: Combatant, behind: bool = False, focus: int = 0
    ) -> None:
        art = deed.art
        self.user, self.deed, self.target = user, deed, target
        self.behind, self.focus = behind, focus
        self.physical = art.roll == "attack"
        armed = self.physical and (art.weapon or deed.sort == "attack")
        self.imbue = blade_magic(user) if armed and user.lasting else None
        self.element = (self.imbue and self.imbue.element) or art.element

    def pool(self) -> Stat:
        assert self.deed.pool, "only a deed with a roll is a blow"
        user = self.user
        parts = user.boosts(self.deed.art.roll)
        if self.focus:
            parts.append(Part("Focus", self.focus))
        if self.behind:
            parts += (FROM_BEHIND, *(user.stat("behind").parts if self.physical else ()))
        if self.physical and user.ailments and Ailment.BLIND in user.ailments:
            parts.append(Part("Blind", -2))
        return self.deed.pool.plus(*parts)

    def guard(self) -> Stat:
        return defense(self.target) if self.physical else self.target.stat("ward")

    def damage(self, row: int) -> Stat:
        """The row's figure, then bonuses, weakness, the element, and Armour or Resistance."""
        deed, user = self.deed, self.user
        if not deed.bonus:
            return Stat(())
        parts = [Part(f"Row {row}", deed.art.damage[row - 1]), *deed.bonus.parts]
        parts += user.boosts("damage" if self.physical else "power")
        if self.imbue and self.imbue.amount:
            parts.append(Part("Blade magic", self.imbue.amount))
        if self.behind and self.physical:
            parts += user.stat("backstab").parts
        stat = Stat(tuple(parts), "", "Damage")
        if user.ailments or self.element:
            stat = self._scaled(stat)
        soak = self.target.stat("armour" if self.physical else "resistance")
        if amount := soak.value:
            stat = stat.plus(Part(soak.label, -amount, "", "pierced" if deed.art.pierce else ""))
        short = 1 - stat.value
        return stat.plus(Part("A hit deals at least 1", short)) if short > 0 else stat

    def _scaled(self, stat: Stat) -> Stat:
        if Ailment.WEAKNESS in self.user.ailments:
            stat = _in_halves(stat, "Weakened", 1)
        if self.element in self.target.block.weak:
            stat = _in_halves(stat, f"Weak to {self.element}", 3)
        if self.element in self.target.block.resists:
            stat = _in_halves(stat, f"Resists {self.element}", 1)
        return stat


def _in_halves(stat: Stat, label: str, halves: int) -> Stat:
    return stat.plus(Part(label, stat.value * halves // 2 - stat.value))


def defense(it: Combatant) -> Stat:
    stat = it.stat("defense")
    if Ailment.BLIND in it.ailments:
        stat = stat.plus(Part("Blind", -1))
    if Ailment.SLEEP in it.ailments:
        stat = _in_halves(stat, "Asleep", 1)
    return stat
