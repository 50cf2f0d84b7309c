"""How conditions and effects change a combatant's numbers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from rules.core.stats import Part, Stat
from rules.systems.ffd20.battle.state import Combatant
from rules.systems.ffd20.schema.effects import Modify, Resist
from rules.systems.ffd20.terms import Condition, Defense, Element

C = Condition
_PLACES = {each: at for at, each in enumerate(Defense)}
_STONE_RESISTANCE = 10
_STUCK = (C.IMMOBILIZED, C.RESTRAINED, C.PRONE)
_PETRIFIED, _COVERED = C.PETRIFIED, C.COVERED
ABSORBED = "Absorbed"
_POWER = "power"
_HELPLESS = Part("Unconscious", -5)


@lru_cache(maxsize=1024)
def part(label: str, value: int, kind: str = "", struck: str = "") -> Part:
    """The same few come up again and again, and are quicker to look up than to make."""
    return Part(label, value, kind, struck)


def effects_on(combatant: Combatant, *stats: str) -> list[Part]:
    parts = []
    for each in () if combatant.kinds.isdisjoint(stats) else combatant.lasting:
        effect = each.effect
        if type(effect) is Modify and effect.stat in stats:
            parts.append(part(each.name, effect.amount, "" if effect.untyped else _POWER))
    return parts


def own_defense(combatant: Combatant, which: Defense) -> Stat:
    return combatant.block.defenses[_PLACES[which]]


def _on_defense(combatant: Combatant, which: Defense) -> list[Part]:
    parts = effects_on(combatant, "defenses", which)
    return [*parts, _HELPLESS] if combatant.unconscious else parts


def defense(combatant: Combatant, which: Defense) -> Stat:
    base = own_defense(combatant, which)
    if combatant.unconscious or "modifier" in combatant.kinds:
        return base.plus(*_on_defense(combatant, which))
    return base


def defense_value(combatant: Combatant, which: Defense) -> int:
    if combatant.unconscious or "defenses" in combatant.kinds or which in combatant.kinds:
        return total_of((*own_defense(combatant, which).parts, *_on_defense(combatant, which)))
    return combatant.block.defense_values[which]


def speed(combatant: Combatant) -> Stat:
    hindered = combatant.conditions or "speed" in combatant.kinds
    if not hindered and combatant.block.speed.value >= 0:
        return combatant.block.speed
    stat = combatant.block.speed.plus(*effects_on(combatant, "speed"))
    for condition, most in ((C.IMMOBILIZED, 0), (C.RESTRAINED, 0), (C.SLOWED, 2)):
        if combatant.has(condition) and stat.value > most:
            stat = stat.plus(Part(condition.capitalize(), most - stat.value))
    return replace(stat, parts=never_below_zero(stat.parts))


def total_of(parts: Iterable[Part]) -> int:
    """Of a stat's parts and those that a battle adds. Only the highest power bonus counts."""
    total = power = 0
    for each in parts:
        if each.struck:
            continue
        if each.type != _POWER or each.value < 0:
            total += each.value
        elif each.value > power:
            power = each.value
    return total + power


def never_below_zero(parts: Sequence[Part]) -> tuple[Part, ...]:
    total = total_of(parts)
    return (*parts, Part("Never below 0", -total)) if total < 0 else tuple(parts)


def why_not_move(combatant: Combatant) -> str:
    for each in _STUCK if combatant.conditions else ():
        if each in combatant.conditions:
            return f"{combatant.name} is {each}."
    return ""


def extremes(target: Combatant, element: Element) -> tuple[int, int]:
    """Its highest vulnerability and its highest resistance to a type of damage."""
    own = target.block.resisted.get(element, (0, 0))
    if not target.warded:
        return own
    weak, strong = own
    for each in target.lasting:
        effect = each.effect
        if type(effect) is Resist and effect.element in (None, element):
            more = effect.amount if effect.do == "vulnerable" else -effect.amount
            weak, strong = max(weak, more), max(strong, -more)
    return weak, max(strong, _STONE_RESISTANCE) if _PETRIFIED in target.conditions else strong


def resistances(target: Combatant, element: Element, damage: int, *, pierce: bool) -> list[Part]:
    """The highest resistance and the highest vulnerability that apply, unless it is absorbed."""
    if not (target.warded or element in target.block.resisted):
        return []
    if element in target.block.absorbed and not pierce:
        return [Part(ABSORBED, -damage)]
    weak, strong = extremes(target, element)
    parts = [part("Vulnerability", weak)] if weak else []
    if strong:
        parts.append(part("Resistance", -strong, "", "pierced" if pierce else ""))
    return parts


def absorbed(parts: Sequence[Part]) -> int:
    return -sum([each.value for each in parts if each.label == ABSORBED])


def protector(everyone: Mapping[str, Combatant], target: Combatant, aimed: tuple[str, ...]) -> str:
    """Who takes an attack aimed at `target`: its protector if it is covered, or else itself."""
    if _COVERED not in target.conditions:
        return target.id
    guard = everyone.get(target.source_of(C.COVERED))
    able = guard and not (guard.inert or guard.hidden or guard.has(C.AIRBORNE) or guard.id in aimed)
    return guard.id if guard and able and guard.friendly == target.friendly else target.id
