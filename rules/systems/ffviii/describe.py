"""Rules text, written from the data that the engine runs."""

from collections.abc import Iterator

from rules.core.stats import signed
from rules.core.words import counted, listed, sentence
from rules.systems.ffviii.moves import DAMAGE_ATTRIBUTE, RESISTING_ATTRIBUTE
from rules.systems.ffviii.numbers import label_of
from rules.systems.ffviii.schema import Amount, Art, Boost, Cure, Effect, Inflict, Share, Traits
from rules.systems.ffviii.terms import AILMENTS, OUT_OF_REACH

AIMS = {
    "foe": "One foe",
    "foes": "All foes",
    "ally": "One ally",
    "allies": "All allies",
    "fallen": "One fallen ally",
    "self": "Self",
}
_PHRASES = {
    "heal": "regains {} HP",
    "mend": "regains {} + the user's Magic in HP",
    "damage": "takes exactly {} damage",
    "shield": "is shielded from {} damage until its next turn is over",
    "siphon": "loses {} spells from its largest stock",
    "revive": "gets up with {}% of its HP",
    "gravity": "loses {}% of the HP that it has left (a boss, half as much)",
    "drain": "gives the user {}% of the damage as HP",
    "scan": "has its numbers and spells revealed",
    "perish": "is knocked out, hit or miss",
}


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def _phrase(effect: Effect) -> str:
    match effect:
        case Amount():
            return _PHRASES[effect.do].format(effect.amount)
        case Share():
            return _PHRASES[effect.do].format(effect.percent)
        case Inflict():
            return f"has {effect.status.capitalize()} for {counted(effect.turns, 'turn')}"
        case Boost():
            change = f"{signed(effect.amount)} {label_of(effect.stat)}"
            return f"has {change} for {counted(effect.turns, 'turn')}"
        case Cure() if effect.statuses == AILMENTS:
            return "is rid of every ailment"
        case Cure():
            return f"is rid of {listed(each.capitalize() for each in effect.statuses)}"
    return _PHRASES[effect.do]


def _attack(art: Art) -> str:
    words = [f"{art.strikes} attacks" if art.strikes > 1 else "an attack"]
    words += [f"at {signed(art.accuracy)}"] if art.accuracy else []
    words += ["from a distance"] if art.ranged else []
    words.append(f"against {'Defence' if art.roll == 'physical' else 'Magic defence'}")
    if art.power:
        kind = f"{art.element} damage" if art.element else "damage"
        words.append(f"for {art.power} + {DAMAGE_ATTRIBUTE[art.roll].capitalize()} + margin {kind}")
    if art.pierce:
        words.append(f"that ignores {RESISTING_ATTRIBUTE[art.roll].capitalize()}")
    return sentence(" ".join(words))


def art(it: Art) -> tuple[str, ...]:
    lines = [] if it.roll == "none" else [_attack(it)]
    target = "each target" if it.aim in ("foes", "allies") else "the target"
    subjects = {"target": "the user" if it.aim == "self" else target, "self": "the user"}
    for to, subject in subjects.items():
        if phrases := listed(_phrase(each) for each in it.effects if each.to == to):
            lead = "on a hit, " if it.roll != "none" and to == "target" else ""
            lines.append(sentence(f"{lead}{subject} {phrases}"))
    return tuple(lines)


def traits(it: Traits) -> Iterator[str]:
    if it.weak:
        yield f"Takes half as much again from {listed(it.weak)}."
    if it.resists:
        yield f"Takes half damage from {listed(it.resists)}."
    if it.immune:
        yield f"Immune to {listed(each.capitalize() for each in it.immune)}."
    if it.flying:
        yield f"Flies: +{OUT_OF_REACH} Defence at close quarters, and earth cannot harm it."
