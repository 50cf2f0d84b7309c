"""How conditions and effects change a combatant's numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.shapes.stats import Part, Stat
from rules.systems.ffd20.battle.state import Combatant
from rules.systems.ffd20.terms import Condition, Defense, Element

C = Condition
_PLACES = {each: at for at, each in enumerate(Defense)}
_STONE_RESISTANCE = 10
_STUCK = (C.IMMOBILIZED, C.RESTRAINED, C.PRONE)
_PETRIFIED, _COVERED = C.PETRIFIED, C.COVERED
ABSORBED = "Absorbed"


def effects_on(combatant: Combatant, *stats: str) -> list[Part]:
    if "modifier" not in combatant.kinds:
        return []
    return [
        Part(name, effect.amount, "" if effect.untyped else "power")
        for name, effect in combatant.modifiers(*stats)
    ]


def own_defense(combatant: Combatant, which: Defense) -> Stat:
    return combatant.block.defenses[_PLACES[which]]


def defense(combatant: Combatant, which: Defense) -> Stat:
    base = own_defense(combatant, which)
    if not (combatant.unconscious or "modifier" in combatant.kinds):
        return base
    helpless = [Part("Unconscious", -5)] if combatant.unconscious else []
    return base.plus(*effects_on(combatant, "defenses", which), *helpless)


def speed(combatant: Combatant) -> Stat:
    if not combatant.lasting and combatant.block.speed.value >= 0:
        return combatant.block.speed
    stat = combatant.block.speed.plus(*effects_on(combatant, "speed"))
    for condition, most in ((C.IMMOBILIZED, 0), (C.RESTRAINED, 0), (C.SLOWED, 2)):
        if combatant.has(condition) and stat.value > most:
            stat = stat.plus(Part(condition.capitalize(), most - stat.value))
    return replace(stat, parts=never_below_zero(stat.parts))


def total_of(parts: Sequence[Part]) -> int:
    total = 0
    for each in parts:
        if not each.struck:
            total += each.value
    return total


def never_below_zero(parts: Sequence[Part], rolled: int = 0) -> tuple[Part, ...]:
    total = rolled + total_of(parts)
    return (*parts, Part("Never below 0", -total)) if total < 0 else tuple(parts)


def why_not_move(combatant: Combatant) -> str:
    for each in _STUCK if combatant.conditions else ():
        if each in combatant.conditions:
            return f"{combatant.name} is {each}."
    return ""


def feels(target: Combatant, element: Element) -> bool:
    """Whether it may take more or less than usual from damage of this type."""
    if element in target.block.resisted or _PETRIFIED in target.conditions:
        return True
    return "resist" in target.kinds or "vulnerable" in target.kinds


def _extremes(target: Combatant, element: Element) -> tuple[int, int]:
    """Its highest vulnerability and its highest resistance to a type of damage."""
    weak, strong = target.block.resisted.get(element, (0, 0))
    for each in target.lasting:
        effect = each.effect
        if effect.do == "resist" and effect.element in (None, element):
            weak, strong = max(weak, -effect.amount), max(strong, effect.amount)
        elif effect.do == "vulnerable" and effect.element in (None, element):
            weak, strong = max(weak, effect.amount), max(strong, -effect.amount)
    return weak, max(strong, _STONE_RESISTANCE) if _PETRIFIED in target.conditions else strong


def is_vulnerable(target: Combatant, element: Element) -> bool:
    return feels(target, element) and _extremes(target, element)[0] > 0


def resistances(target: Combatant, element: Element, damage: int, *, pierce: bool) -> list[Part]:
    """The highest resistance and the highest vulnerability that apply, unless it is absorbed."""
    if not feels(target, element):
        return []
    if element in target.block.absorbed and not pierce:
        return [Part(ABSORBED, -damage)]
    weak, strong = _extremes(target, element)
    parts = [Part("Vulnerability", weak)] if weak else []
    return (
        [*parts, Part("Resistance", -strong, "", "pierced" if pierce else "")] if strong else parts
    )


def absorbed(parts: Sequence[Part]) -> int:
    return -sum([part.value for part in parts if part.label == ABSORBED])


def protector(everyone: Mapping[str, Combatant], target: Combatant, aimed: tuple[str, ...]) -> str:
    """Who takes an attack aimed at `target`: its protector if it is covered, or else itself."""
    if _COVERED not in target.conditions:
        return target.id
    guard = everyone.get(target.source_of(C.COVERED))
    able = guard and not (guard.inert or guard.hidden or guard.has(C.AIRBORNE) or guard.id in aimed)
    return guard.id if guard and able and guard.friendly == target.friendly else target.id
