"""The real dice that come with a declaration, and wait for its round.

A plan keeps them in a fixed layout: for each of its `struck` in turn, or just once, the d20s and
then the other dice. The die for damage in any place goes with the d20 in the same place.
"""

from dataclasses import replace

from rules.dice import Dice, TableDice, Wanted
from rules.dice.table import BLANK, spare_faces
from rules.systems.wizardry.battle import aiming
from rules.systems.wizardry.battle.state import RUN, Combatant, Plan
from rules.systems.wizardry.profiles import Knack
from rules.systems.wizardry.rolls import TO_HIT, deed_dice

INITIATIVE, RUNNING = Wanted("Initiative", 10), Wanted("Running away", 20)


def _sweeps(knack: Knack) -> bool:
    return knack.does == "strike" and knack.aim != "foe"


def _struck(everyone: aiming.Everyone, it: Combatant, plan: Plan) -> list[Combatant]:
    """Those who may each be rolled for. Until a target is chosen, that is all in range."""
    knack = it.knack(plan.key)
    if not (knack and _sweeps(knack)):
        return []
    near = aiming.reachable(everyone, it, knack)
    return aiming.among(near, everyone, knack, plan.target) or near


def _layout(it: Combatant, plan: Plan, names: list[str]) -> list[Wanted]:
    if not (knack := it.knack(plan.key)):
        return [RUNNING]
    count = plan.count or knack.count
    rolls = (deed_dice(knack.does, count, knack.die, name) for name in names or [""])
    return [each for pair in rolls for each in pair if each.dice]


def wanted(everyone: aiming.Everyone, it: Combatant, plan: Plan) -> tuple[Wanted, ...]:
    if not it.knack(plan.key) and plan.key != RUN:
        return ()
    names = [each.name for each in _struck(everyone, it, plan)]
    return (*_layout(it, plan, names), INITIATIVE)


def with_faces(everyone: aiming.Everyone, it: Combatant, plan: Plan, dice: Dice) -> Plan:
    """Those left blank are not rolled until the round is played."""
    if not isinstance(dice, TableDice):
        return plan
    faces = [
        (each.sides, dice.named(each.name).take(each.sides))
        for each in wanted(everyone, it, plan)
        for _ in range(each.dice)
    ]
    if faces:
        plan = replace(plan, initiative=faces.pop()[1])
    if not any(face for _, face in faces):
        return plan
    struck = tuple(each.id for each in _struck(everyone, it, plan))
    count = knack.count if (knack := it.knack(plan.key)) else 0
    return replace(plan, faces=tuple(faces), struck=struck, count=count)


class Held:
    """A plan's faces during its turn: by whom they are for, a row to hit and a row of amounts."""

    def __init__(self, everyone: aiming.Everyone, it: Combatant, plan: Plan) -> None:
        self.rows: dict[tuple[str, bool], tuple[str, list[int]]] = {}
        faces = (face for _, face in plan.faces)
        seen = {each.id: each.name for each in everyone if not each.hidden}
        for who in plan.struck or [each.id for each in _struck(everyone, it, plan)] or [""]:
            name = seen.get(who, "one who has gone") if who else ""
            for each in _layout(it, plan, [name]):
                row = [next(faces, BLANK) for _ in range(each.dice)]
                self.rows[who, each.name.startswith(TO_HIT)] = each.name, row

    def take(self, who: str, place: int, *, to_hit: bool = False) -> int:
        _, row = self.rows.get((who, to_hit)) or self.rows.get(("", to_hit)) or ("", [])
        face = row[place] if place < len(row) else BLANK
        if face:
            row[place] = BLANK
        return face

    @property
    def unneeded(self) -> str:
        return spare_faces((name, list(filter(None, row))) for name, row in self.rows.values())
