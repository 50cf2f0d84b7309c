"""The tags and the lines of a power's card, and the traits of a stat block."""

from collections.abc import Iterator, Sequence

from rules.core.stats import signed
from rules.core.words import counted, sentence, times
from rules.systems.ffd20 import describe, phrases
from rules.systems.ffd20.schema import effects as fx
from rules.systems.ffd20.schema.entries import Body, Resistance, Traits
from rules.systems.ffd20.schema.powers import Attack, Damage, Technique
from rules.systems.ffd20.terms import Condition, Usage


def immunity(conditions: Sequence[Condition]) -> list[str]:
    return [f"Cannot be {describe.suffered(conditions)}."] if conditions else []


def resistance(each: Resistance) -> str:
    if each.absorb:
        return f"{each.element.capitalize()} damage heals it instead."
    kind = "Resistance" if each.amount > 0 else "Vulnerability"
    return f"{kind} {abs(each.amount)} to {each.element} damage."


def traits(owner: Traits) -> Iterator[str]:
    yield from map(resistance, owner.resist)
    yield from immunity(owner.immune)
    if isinstance(owner, Body):
        yield from _body(owner)
    yield from map(describe.rider, owner.riders)
    yield from map(describe.trigger, owner.triggers)


def _body(owner: Body) -> Iterator[str]:
    if owner.saves:
        yield f"Has {signed(owner.saves)} to saving throws."
    if owner.action_points:
        yield f"Has {counted(owner.action_points, 'action point')}."
    if owner.side > 1:
        yield f"Takes up {owner.side} × {owner.side} squares."
    if owner.flies:
        yield "Flies."
    yield from (describe.named(each.name, f"has {describe.zone(each)}") for each in owner.auras)


def innate_powers(owner: Traits) -> Iterator[str]:
    for each in owner.powers:
        yield f"{each.name} ({', '.join(tags(each)).lower()}). {' '.join(lines(each))}"


def tags(how: Technique) -> tuple[str, ...]:
    targets = [f"Up to {how.targets} targets"] if how.targets > 1 else []
    return _usage(how), _action(how), _reach(how), *targets


def _action(how: Technique) -> str:
    if how.on:
        return "Interrupt" if how.interrupts else "Reaction"
    return f"{how.action.capitalize()} action"


def occasion(on: str) -> str:
    return "when " + phrases.ON[on].format("an attack").replace("first bloodied", "bloodied")


def unmet(how: Technique) -> str:
    return sentence(f"only {phrases.WHEN[_needed(how)]}")


def _needed(how: Technique) -> str:
    return "self-bloodied" if how.requires == "bloodied" else how.requires


def _usage(how: Technique) -> str:
    if how.usage is Usage.CONSUMABLE:
        return "Consumable"
    if how.usage is Usage.RECHARGE:
        return "Recharge 6" if how.recharge == 6 else f"Recharge {how.recharge}–6"
    return f"{how.usage.capitalize()} ×{how.uses}" if how.uses > 1 else how.usage.capitalize()


def _reach(how: Technique) -> str:
    reach = how.reach.capitalize()
    if how.reach == "melee" and how.melee_range > 1:
        return f"{reach} {how.melee_range}"
    if not how.burst:
        return f"{reach} {how.range}" if how.range else reach
    burst = f"{reach} {'blast' if how.blast else 'burst'} {how.burst}"
    return f"{burst} within {how.range}" if how.range else burst


def _attack(attack: Attack) -> str:
    plus = signed(attack.bonus) if attack.bonus or not attack.ability else ""
    ours = " ".join(filter(None, (attack.ability and attack.ability.label, plus)))
    return f"{ours} vs {attack.vs.label}"


def _damage(damage: Damage, worked_out: str) -> str:
    weapon = f"{damage.weapon}[W]" if damage.weapon else ""
    ability = damage.ability and f"{damage.ability.label} modifier"
    size = worked_out or describe.amount(damage.amount, damage.plus, weapon, damage.dice, ability)
    words = f"{size} {describe.typed_damage(damage.element)}"
    return f"{words} that ignores resistance" if damage.pierce else words


def lines(how: Technique, damage: str = "") -> tuple[str, ...]:
    """Given the owner's own `damage`, the attack line is left to the owner's numbers."""
    labelled = {
        "Trigger": occasion(how.on) if how.on else "",
        "Requirement": "" if how.requires == "nothing" else describe.circumstance(_needed(how)),
        "Cost": f"{how.focus} focus" if how.focus else "",
        "Target": phrases.FRIENDS.get(how.side, "") if how.targets else "",
        "Attack": _attack(how.attack) if how.attack and not damage else "",
        "Strikes": times(how.strikes) if how.strikes > 1 else "",
        "Hit": describe.effects_text(how.hit, _damage(how.damage, damage) if how.damage else ""),
        "Miss": describe.effects_text(
            how.miss, "half damage" if how.damage and how.damage.half_on_miss else ""
        ),
        "Effect": describe.effects_text(how.effect),
        "Sustain": "a minor action each turn" if any(map(fx.sustained, how.effects)) else "",
        "Special": "can be used on a charge" if how.charge else "",
        "On a map": phrases.SPARING[not how.hits_allies] if how.spreads else "",
        "Stance": f"ends the user's other {how.stance}" if how.stance else "",
        "The table applies": how.table.rstrip("."),
    }
    written = (f"{heading}: {text}." for heading, text in labelled.items() if text)
    return *written, *(describe.rider(each, "this attack") for each in how.riders)
