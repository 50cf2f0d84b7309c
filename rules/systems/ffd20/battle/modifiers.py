"""How conditions and effects change a combatant's numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.core.stats import Part, Stat, stacked
from rules.systems.ffd20.battle.state import Combatant
from rules.systems.ffd20.terms import Condition, Defense, Element

_STONE_RESISTANCE = 10
_STUCK = (Condition.IMMOBILIZED, Condition.RESTRAINED, Condition.PRONE)
_TOP_SPEEDS = {Condition.IMMOBILIZED: 0, Condition.RESTRAINED: 0, Condition.SLOWED: 2}


def effects_on(it: Combatant, *stats: str) -> list[Part]:
    return [
        Part(each.name, each.effect.amount, "" if each.effect.untyped else "power")
        for each in it.effects
        if each.effect.do == "modifier" and each.effect.stat in stats
    ]


def defense(it: Combatant, which: Defense) -> Stat:
    helpless = [Part("Unconscious", -5)] if it.unconscious else []
    return it.block.defense(which).plus(*effects_on(it, "defenses", which), *helpless)


def speed(it: Combatant) -> Stat:
    stat = it.block.speed.plus(*effects_on(it, "speed"))
    for condition, most in _TOP_SPEEDS.items():
        if it.has(condition) and stat.value > most:
            stat = stat.plus(Part(condition.capitalize(), most - stat.value))
    return replace(stat, parts=never_below_zero(stat.parts))


def total_of(parts: Iterable[Part]) -> int:
    return sum(each.value for each in stacked(tuple(parts)) if not each.struck)


def never_below_zero(parts: Sequence[Part]) -> tuple[Part, ...]:
    total = total_of(parts)
    return (*parts, Part("Never below 0", -total)) if total < 0 else tuple(parts)


def why_not_move(it: Combatant) -> str:
    return next((f"{it.name} is {each}." for each in _STUCK if it.has(each)), "")


def extremes(target: Combatant, element: Element) -> tuple[int, int]:
    """Its highest vulnerability and its highest resistance to a type of damage."""
    amounts = [0, *(each.amount for each in target.block.resist if each.element is element)]
    for each in target.effects:
        effect = each.effect
        if effect.do in ("resist", "vulnerable") and effect.element in (None, element):
            amounts.append(effect.amount if effect.do == "resist" else -effect.amount)
    if target.has(Condition.PETRIFIED):
        amounts.append(_STONE_RESISTANCE)
    return -min(amounts), max(amounts)


def absorbs(target: Combatant, element: Element, *, pierce: bool) -> bool:
    """Whether such damage heals it instead."""
    return not pierce and any(it.absorb and it.element is element for it in target.block.resist)


def resistances(target: Combatant, element: Element, damage: int, *, pierce: bool) -> list[Part]:
    """The highest resistance and the highest vulnerability that apply, unless it is absorbed."""
    if absorbs(target, element, pierce=pierce):
        return [Part("Absorbed", -damage)]
    weak, strong = extremes(target, element)
    parts = [Part("Vulnerability", weak)] if weak else []
    if strong:
        parts.append(Part("Resistance", -strong, struck="pierced" if pierce else ""))
    return parts
