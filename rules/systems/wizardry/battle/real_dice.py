"""The real dice that come with a declaration, and wait for its round.

They are kept in a fixed layout: for each of those `struck` in turn, or just once, the d20s and
then the other dice. The die for damage in any place goes with the d20 in the same place.
"""

from dataclasses import dataclass, field, replace

from rules.dice import Dice, TableDice, Wanted
from rules.dice.table import BLANK
from rules.systems.wizardry.battle import aiming
from rules.systems.wizardry.battle.aiming import Everyone
from rules.systems.wizardry.battle.state import RUN, Combatant, Declaration
from rules.systems.wizardry.rolls import ability_dice

INITIATIVE, RUNNING = Wanted("Initiative", 10), Wanted("Running away", 20)


def _struck(everyone: Everyone, it: Combatant, declared: Declaration) -> list[Combatant]:
    """Those who may each be rolled for. Until a target is chosen, that is all in range."""
    ability = it.ability(declared.key)
    if not ability or ability.art.does != "strike" or ability.art.aim == "foe":
        return []
    near = aiming.reachable(everyone, it, ability)
    return aiming.among(near, everyone, ability, declared.target) or near


def _layout(it: Combatant, declared: Declaration, target: str) -> dict[bool, Wanted]:
    """The rolls for one target, by whether they are to hit."""
    if not (ability := it.ability(declared.key)):
        return {False: RUNNING}
    count = declared.count or ability.count
    to_hit, amount = ability_dice(ability.art.does, count, ability.rules.die, target)
    return {each is to_hit: each for each in (to_hit, amount) if each.dice}


def wanted(everyone: Everyone, it: Combatant, declared: Declaration) -> tuple[Wanted, ...]:
    if not it.ability(declared.key) and declared.key != RUN:
        return ()
    names = [each.name for each in _struck(everyone, it, declared)] or [""]
    return (*(each for name in names for each in _layout(it, declared, name).values()), INITIATIVE)


def with_faces(everyone: Everyone, it: Combatant, declared: Declaration, dice: Dice) -> Declaration:
    """Those left blank are not rolled until the round is played."""
    if not isinstance(dice, TableDice):
        return declared
    faces = [
        (each.sides, dice.named(each.name).take(each.sides))
        for each in wanted(everyone, it, declared)
        for _ in range(each.dice)
    ]
    if faces:
        declared = replace(declared, initiative=faces.pop()[1])
    if not any(face for _, face in faces):
        return declared
    struck = tuple(each.id for each in _struck(everyone, it, declared))
    count = ability.count if (ability := it.ability(declared.key)) else 0
    return replace(declared, faces=tuple(faces), struck=struck, count=count)


@dataclass
class TypedFaces:
    """Each roll's name and faces during the round, by its target and whether it is to hit."""

    rows: dict[tuple[str, bool], tuple[str, list[int]]] = field(default_factory=dict)

    def take(self, who: str, place: int, *, to_hit: bool = False) -> int:
        _, row = self.rows.get((who, to_hit)) or self.rows.get(("", to_hit)) or ("", [])
        face = row[place] if place < len(row) else BLANK
        if face:
            row[place] = BLANK
        return face

    @property
    def unused(self) -> tuple[tuple[str, tuple[int, ...]], ...]:
        return tuple(
            (name, tuple(filter(None, row))) for name, row in self.rows.values() if any(row)
        )


def typed_faces(everyone: Everyone, it: Combatant) -> TypedFaces:
    typed, declared = TypedFaces(), it.declared
    if not (declared and declared.faces):
        return typed
    faces = (face for _, face in declared.faces)
    seen = {each.id: each.name for each in everyone if not each.hidden}
    for who in declared.struck or [each.id for each in _struck(everyone, it, declared)] or [""]:
        name = seen.get(who, "one who has gone") if who else ""
        for to_hit, each in _layout(it, declared, name).items():
            typed.rows[who, to_hit] = each.name, [next(faces, BLANK) for _ in range(each.dice)]
    return typed
