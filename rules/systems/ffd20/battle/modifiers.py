"""How conditions and effects change a combatant's numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.shapes.stats import Part, Stat
from rules.systems.ffd20.battle.state import Combatant
from rules.systems.ffd20.terms import Condition, Defense, Element

C = Condition
_PLACES = {each: at for at, each in enumerate(Defense)}
_STONE_RESISTANCE = 10
ABSORBED = "Absorbed"


def effects_on(combatant: Combatant, *stats: str) -> list[Part]:
    return [
        Part(name, effect.amount, "" if effect.untyped else "power")
        for name, effect in combatant.modifiers(*stats)
    ]


def defense(combatant: Combatant, which: Defense) -> Stat:
    helpless = [Part("Unconscious", -5)] if combatant.unconscious else []
    base = combatant.block.defenses[_PLACES[which]]
    return base.plus(*effects_on(combatant, "defenses", which), *helpless)


def speed(combatant: Combatant) -> Stat:
    if not combatant.lasting and combatant.block.speed.value >= 0:
        return combatant.block.speed
    stat = combatant.block.speed.plus(*effects_on(combatant, "speed"))
    for condition, most in ((C.IMMOBILIZED, 0), (C.RESTRAINED, 0), (C.SLOWED, 2)):
        if combatant.has(condition) and stat.value > most:
            stat = stat.plus(Part(condition.capitalize(), most - stat.value))
    return replace(stat, parts=never_below_zero(stat.parts))


def never_below_zero(parts: Sequence[Part], rolled: int = 0) -> tuple[Part, ...]:
    total = rolled + Stat(tuple(parts)).value
    return (*parts, Part("Never below 0", -total)) if total < 0 else tuple(parts)


def why_not_move(combatant: Combatant) -> str:
    stuck = next((it for it in (C.IMMOBILIZED, C.RESTRAINED, C.PRONE) if combatant.has(it)), None)
    return f"{combatant.name} is {stuck}." if stuck else ""


def _resistance_amounts(target: Combatant, element: Element) -> list[int]:
    """Negative for a vulnerability."""
    amounts = [each.amount for each in target.block.resist if each.element is element]
    for effect in (each.effect for each in target.lasting):
        if effect.do == "resist" and effect.element in (None, element):
            amounts.append(effect.amount)
        elif effect.do == "vulnerable" and effect.element in (None, element):
            amounts.append(-effect.amount)
    return [*amounts, _STONE_RESISTANCE if target.has(C.PETRIFIED) else 0, 0]


def is_vulnerable(target: Combatant, element: Element) -> bool:
    return min(_resistance_amounts(target, element)) < 0


def resistances(target: Combatant, element: Element, damage: int, *, pierce: bool) -> list[Part]:
    """The highest resistance and the highest vulnerability that apply, unless it is absorbed."""
    if not pierce and any(it.absorb and it.element is element for it in target.block.resist):
        return [Part(ABSORBED, -damage)]
    amounts = _resistance_amounts(target, element)
    parts = (
        Part("Vulnerability", -min(amounts)),
        Part("Resistance", -max(amounts), struck="pierced" if pierce else ""),
    )
    return [part for part in parts if part.value]


def absorbed(parts: Sequence[Part]) -> int:
    return -sum(part.value for part in parts if part.label == ABSORBED)


def protector(everyone: Mapping[str, Combatant], target: Combatant, aimed: tuple[str, ...]) -> str:
    """Who takes an attack aimed at `target`: its protector if it is covered, or else itself."""
    if not target.has(C.COVERED):
        return target.id
    guard = everyone.get(target.source_of(C.COVERED))
    able = guard and not (guard.inert or guard.hidden or guard.has(C.AIRBORNE) or guard.id in aimed)
    return guard.id if guard and able and guard.friendly == target.friendly else target.id
