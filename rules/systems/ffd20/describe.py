"""Rules text written from the content's data, so that it cannot differ from what happens."""

from collections.abc import Iterator
from functools import lru_cache

from rules.shapes.stats import signed
from rules.shapes.words import counted, listed, sentence
from rules.systems.ffd20.schema import effects as fx
from rules.systems.ffd20.schema.entries import Resistance, Traits
from rules.systems.ffd20.schema.powers import Attack, Damage, Technique
from rules.systems.ffd20.terms import Ability, Condition, Element, Until, Usage

_WHO = {
    "target": "the target",
    "self": "the user",
    "ally": "one ally or the user",
    "allies": "each ally",
    "party": "the user's whole side",
}
_WHEN = {
    "always": "always",
    "advantage": "with combat advantage",
    "charging": "on a charge",
    "airborne": "when striking from the air",
    "first-round": "in the first round",
    "lone-target": "against a single target",
    "new-element": "with an element other than the last one used",
    "self-bloodied": "while bloodied",
    "target-bloodied": "against a bloodied target",
    "target-marked": "against a target that the user marked",
    "target-quarry": "against the user's quarry",
    "target-hindered": "against a slowed, immobilized, restrained or prone target",
    "target-suffering": "against a target taking ongoing damage",
}
_ON = {
    "attack": "on any {}attack",
    "hit": "on any {}hit",
    "critical": "on a critical {}hit",
    "miss": "on any {}miss",
    "struck": "when any {}attack hits the user",
    "dodged": "when any {}attack misses the user",
    "defied": "when a foe that the user marked attacks only others",
    "kill": "on felling a foe",
    "bloodied": "when first bloodied",
    "second-wind": "on taking a second wind",
    "action-point": "on spending an action point",
    "battle-start": "as the battle starts",
    "turn-start": "as the user's turn starts",
}
_PLAIN = {
    "save": "{} rolls a saving throw against each effect that one can end",
    "scan": "{} has its numbers revealed",
    "dispel": "{} loses its bonuses and wards",
    "fall": "{} drops to 0 hit points",
    "drain": "the user regains half the damage dealt",
}
_SHOVES = {"push": "is pushed", "pull": "is pulled", "slide": "is slid", "shift": "may shift"}
_STATS = {"defenses": "all defences", "ac": "AC", "saves": "saving throws"}
_STATS |= {each: each.capitalize() for each in ("fortitude", "reflex", "will")}


def amount(number: int, plus: Ability | None, *before: str | None) -> str:
    terms = (*before, str(number) if number else "", plus and f"{plus.label} bonus")
    return " + ".join(each for each in terms if each) or "0"


def bonus(number: int, plus: Ability | None) -> str:
    return f"+{amount(number, plus)}" if plus else signed(number)


def stat_name(stat: str) -> str:
    return _STATS.get(stat, stat)


def typed_damage(element: Element | None) -> str:
    return "damage" if element in (None, Element.PHYSICAL) else f"{element} damage"


def duration(until: Until, user: str = "the user's", bearer: str = "its") -> str:
    return {
        Until.TURN: "for this turn",
        Until.USER_START: f"until the start of {user} next turn",
        Until.USER_END: f"until the end of {user} next turn",
        Until.TARGET_START: f"until the start of {bearer} next turn",
        Until.TARGET_END: f"until the end of {bearer} next turn",
        Until.SAVE: "(save ends)",
        Until.ENCOUNTER: "for the battle",
    }[until]


def lingering(effect: fx.Lingering) -> str:
    """The effect as a label, such as `dazed` or `+2 to AC`."""
    if isinstance(effect, fx.Inflict):
        return effect.condition.value
    size = amount(effect.amount, effect.plus)
    match effect:
        case fx.Modify():
            stat = stat_name(effect.stat)
            once = " on the next attack" * effect.once
            stacks = f" (up to {effect.stacks} times)" * (effect.stacks > 1)
            return f"{bonus(effect.amount, effect.plus)} to {stat}{once}{stacks}"
        case fx.Ongoing():
            return f"ongoing {size} {typed_damage(effect.element)}"
        case fx.Regenerate():
            return f"regeneration {size}"
        case fx.Resist():
            return f"{effect.do} {size} to {effect.element or 'all damage'}"
        case fx.Thorns():
            return f"thorns of {size} {typed_damage(effect.element)}"


def lasting(effect: fx.Lingering, user: str = "the user's") -> str:
    if isinstance(effect, fx.Inflict) and effect.condition is Condition.PRONE:
        return "prone"
    return f"{lingering(effect)} {duration(effect.until, user)}"


def verb(effect: fx.Lingering) -> str:
    return "is" if isinstance(effect, fx.Inflict) else "gets"


def shove(effect: fx.Shove) -> str:
    return f"{_SHOVES[effect.do]} {counted(effect.squares, 'square')}"


def _effect(effect: fx.Effect) -> str:
    who = _WHO[effect.to]
    match effect:
        case fx.Plain():
            return _PLAIN[effect.do].format(who)
        case fx.Shove():
            return f"{who} {shove(effect)} (the table applies this)"
        case fx.Hasten():
            return f"{who} gains a {effect.action} action"
        case fx.Cleanse():
            ills = (*effect.conditions, *["taking ongoing damage"] * effect.ongoing)
            return f"{who} is no longer {listed(ills, 'or')}"
        case fx.Heal():
            surge = "its surge value" if effect.surge != "none" else ""
            spends = "spends a surge and " * (effect.surge == "spend")
            return f"{who} {spends}heals {amount(effect.amount, effect.plus, surge, effect.dice)}"
        case fx.Bolster():
            return f"{who} gains {amount(effect.amount, effect.plus)} temporary hit points"
        case fx.Harm():
            size = amount(effect.amount, effect.plus)
            return f"{who} takes {size} {typed_damage(effect.element)}"
        case fx.Pay():
            return f"{who} gives up {amount(effect.amount, effect.plus)} hit points"
        case fx.Steal():
            return f"the user steals {amount(effect.amount, effect.plus)} gil"
    return f"{who} {verb(effect)} {lasting(effect)}"


def _effects(effects: tuple[fx.Effect, ...]) -> str:
    return "; ".join(map(_effect, effects))


def rider(each: fx.Rider) -> str:
    extra = amount(each.damage, each.plus, each.dice)
    gains = [f"{signed(each.attack)} to attack"] * bool(each.attack)
    gains += [f"{'+' * (each.damage >= 0)}{extra} damage"] * (extra != "0")
    style = f" on {each.only} attacks" * (each.only != "any")
    once = ", once a turn" * each.once_per_turn
    return sentence(f"{_WHEN[each.when]}: {listed(gains) or 'no bonus'}{style}{once}")


def trigger(each: fx.Trigger) -> str:
    occasion = _ON[each.on].format(f"{each.only} " * (each.only != "any"))
    return sentence(f"{occasion}: {_effects(each.effects)}")


def resistance(each: Resistance) -> str:
    return f"{'Resist' if each.amount > 0 else 'Vulnerable'} {abs(each.amount)} to {each.element}."


def traits(owner: Traits) -> Iterator[str]:
    yield from map(resistance, owner.resist)
    yield from map(rider, owner.riders)
    yield from map(trigger, owner.triggers)


def knacks(owner: Traits) -> Iterator[str]:
    for each in owner.powers:
        yield f"{each.name} ({', '.join(tags(each)).lower()}). {' '.join(lines(each))}"


@lru_cache(maxsize=1024)
def tags(how: Technique) -> tuple[str, ...]:
    usage = how.usage.capitalize() + f" ×{how.uses}" * (how.uses > 1)
    if how.usage is Usage.RECHARGE:
        usage += f" {how.recharge}+"
    reach = how.reach.capitalize() + f" burst {how.burst}" * bool(how.burst)
    reach += f"{' within' * bool(how.burst)} {how.range}" * bool(how.range)
    targets = [f"Up to {how.targets} targets"] * (how.targets > 1)
    return usage, f"{how.action.capitalize()} action", reach, *targets


def _attack(attack: Attack) -> str:
    plus = signed(attack.bonus) if attack.bonus or not attack.ability else ""
    ours = " ".join(filter(None, (attack.ability and attack.ability.label, plus)))
    return f"{ours} vs {attack.vs.label}"


def _damage(damage: Damage) -> str:
    weapon = f"{damage.weapon}[W]" if damage.weapon else ""
    ability = damage.ability and damage.ability.label
    return amount(damage.amount, damage.plus, weapon, damage.dice, ability)


@lru_cache(maxsize=1024)
def lines(how: Technique, damage: str = "") -> tuple[str, ...]:
    """Given the owner's own `damage`, the attack line is left to the owner's numbers."""
    hit = [_effects(how.hit)]
    miss = [_effects(how.miss)]
    if how.damage:
        pierce = " that ignores resistance" * how.damage.pierce
        hit.insert(0, f"{damage or _damage(how.damage)} {typed_damage(how.damage.element)}{pierce}")
        miss.insert(0, "half damage" * how.damage.half_on_miss)
    labelled = {
        "Needs": {"bloodied": "the user to be bloodied", "advantage": "combat advantage"}.get(
            how.requires, ""
        ),
        "Attack": _attack(how.attack) if how.attack and not damage else "",
        "Strikes": f"{how.strikes} times" * (how.strikes > 1),
        "Hit": "; ".join(filter(None, hit)),
        "Miss": "; ".join(filter(None, miss)),
        "Effect": _effects(how.effect),
        "Special": "can be used on a charge" * how.charge,
        "Stance": f"ends the user's other {how.stance}" * bool(how.stance),
        "The table applies": how.table.rstrip("."),
    }
    written = (f"{label}: {text}." for label, text in labelled.items() if text)
    return *written, *map(rider, how.riders)
