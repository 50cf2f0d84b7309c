"""Rules text, written from the data that the engine runs."""

from collections.abc import Iterable, Iterator
from itertools import groupby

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
    "mend": "regains HP equal to {} + the user's Magic",
    "damage": "takes exactly {} damage",
    "shield": "is shielded from {} damage until its next turn is over",
    "siphon": "loses {} spells from its largest stock",
    "revive": "gets up with {}% of its HP",
    "gravity": "loses {}% of the HP that it has left (half as much if it is a boss)",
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
            verb = "suffers" if effect.status in AILMENTS else "gains"
            return f"{verb} {effect.status.capitalize()} for {counted(effect.turns, 'turn')}"
        case Boost():
            change = f"{signed(effect.amount)} {label_of(effect.stat)}"
            return f"has {change} for {counted(effect.turns, 'turn')}"
        case Cure() if effect.statuses == AILMENTS:
            return "is cured of every ailment"
        case Cure():
            return f"is cured of {listed(each.capitalize() for each in effect.statuses)}"
    return _PHRASES[effect.do]


def _phrases(effects: Iterable[Effect]) -> str:
    """Neighbours share a verb, as in “suffers Poison for 3 turns and Blind for 2 turns”."""
    parted = (_phrase(each).partition(" ") for each in effects)
    alike = groupby(parted, lambda each: each[0])
    return listed(f"{verb} {listed(rest for _, _, rest in same)}" for verb, same in alike)


def _attack(art: Art) -> str:
    words = [f"makes {art.strikes} attacks" if art.strikes > 1 else "makes an attack"]
    words += [f"at {signed(art.accuracy)}"] if art.accuracy else []
    words += ["from a distance"] if art.ranged else []
    words.append(f"against {'Defence' if art.roll == 'physical' else 'Magic defence'}")
    if art.power:
        kind = f"{art.element} damage" if art.element else "damage"
        attribute = DAMAGE_ATTRIBUTE[art.roll].capitalize()
        words.append(f"for {kind} of {art.power} + {attribute} + the margin")
    pierce = f", ignoring {RESISTING_ATTRIBUTE[art.roll].capitalize()}" if art.pierce else ""
    return sentence(" ".join(words) + pierce)


def art(it: Art) -> tuple[str, ...]:
    lines = [] if it.roll == "none" else [_attack(it)]
    target = "each target" if it.aim in ("foes", "allies") else "the target"
    subjects = {"target": "the user" if it.aim == "self" else target, "self": "the user"}
    for to, subject in subjects.items():
        if phrases := _phrases(each for each in it.effects if each.to == to):
            lead = "on a hit, " if it.roll != "none" and to == "target" else ""
            lines.append(sentence(f"{lead}{subject} {phrases}"))
    return tuple(lines)


def traits(it: Traits) -> Iterator[str]:
    if it.weak:
        yield f"Takes 50% more damage from {listed(it.weak)}."
    if it.resists:
        yield f"Takes half damage from {listed(it.resists)}."
    if it.immune:
        yield f"Immune to {listed(each.capitalize() for each in it.immune)}."
    if it.flying:
        yield f"Flies, so it is safe from earth and has +{OUT_OF_REACH} Defence at close quarters."
