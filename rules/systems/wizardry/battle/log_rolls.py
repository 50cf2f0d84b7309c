"""The rolls of a round as the log shows them. Nothing here decides anything."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.core.log import Rolled
from rules.core.stats import Stat
from rules.dice import Face
from rules.systems.wizardry import rolls
from rules.systems.wizardry.battle.state import Combatant
from rules.systems.wizardry.profiles import Ability
from rules.systems.wizardry.terms import LABELS, Save

REAL = "With real dice."


class Throw(NamedTuple):
    """`real` is whether any of the faces was typed in."""

    faces: list[int]
    real: bool


@dataclass(frozen=True, slots=True)
class Wound:
    """One hit's die, and the Damage Resistance roll against it."""

    face: int
    resistance_face: int
    halved: bool


def _own(
    it: Combatant, label: str, total: int, faces: list[Face], stat: Stat, *notes: str
) -> Rolled:
    note = " ".join(filter(None, notes))
    return Rolled(label, total, tuple(faces), stat.parts, it.secret, note=note)


def _real(real: bool) -> str:
    return REAL if real else ""


def initiative(it: Combatant, stat: Stat, face: int, *, real: bool) -> Rolled:
    return _own(it, "Initiative", face + stat.value, [Face(10, face)], stat, _real(real))


def running(it: Combatant, face: int) -> Rolled:
    stat = it.profile.stats["escape"]
    return _own(it, f"{it.name} runs", face + stat.value, [rolls.plus(20, face, stat.value)], stat)


def save(it: Combatant, key: Save, face: int) -> Rolled:
    label = f"{it.name}'s {LABELS[key].lower()}, {it.profile.values[key]} or less"
    return Rolled(label, face, (Face(20, face),), secret=it.secret)


def attacks(
    it: Combatant, ability: Ability, target: Combatant, d20s: Throw, hits: list[bool]
) -> Rolled:
    stat, notes = ability.to_hit, (rolls.attack_note(d20s.faces), _real(d20s.real))
    faces = [
        rolls.plus(20, face, stat.value, hit) for face, hit in zip(d20s.faces, hits, strict=True)
    ]
    return _own(it, f"Hits on {target.name}", sum(hits), faces, stat, *notes)


def damage(
    it: Combatant, ability: Ability, wounds: list[Wound], total: int, *, real: bool
) -> Rolled:
    die, stat = ability.rules.die, ability.amount
    faces = [
        (rolls.resisted if each.halved else rolls.plus)(die, each.face, stat.value)
        for each in wounds
    ]
    return _own(it, f"Damage {ability.formula(len(wounds))}", total, faces, stat, _real(real))


def resistance(target: Combatant, wounds: list[Wound]) -> Rolled:
    return Rolled(
        f"Hits halved by Damage Resistance {target.profile.stats['resistance'].text}",
        sum(each.halved for each in wounds),
        tuple(Face(20, each.resistance_face, each.halved) for each in wounds),
        secret=target.secret,
        note=rolls.resist_note([each.resistance_face for each in wounds]),
    )


def to_hit(it: Combatant, ability: Ability, d20: Throw) -> Rolled:
    stat, (face,) = ability.to_hit, d20.faces
    notes = rolls.attack_note(d20.faces), _real(d20.real)
    return _own(it, "To hit", face + stat.value, [rolls.plus(20, face, stat.value)], stat, *notes)


def amount(it: Combatant, ability: Ability, dice: Throw, total: int) -> Rolled:
    stat = ability.amount
    faces = [rolls.plus(ability.rules.die, face, stat.value) for face in dice.faces]
    return _own(it, stat.text, total, faces, stat, _real(dice.real))
