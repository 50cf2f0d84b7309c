"""The rolls of a round as the log shows them. Nothing here decides anything."""

from rules.core.log import Rolled
from rules.core.stats import Stat
from rules.core.words import listed
from rules.dice import Face
from rules.systems.wizardry import rolls
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import Combatant, Plan
from rules.systems.wizardry.profiles import Knack
from rules.systems.wizardry.terms import LABELS, Save

REAL = "With real dice."
_TIMES = {1: "", 2: " twice"}


def initiative(it: Combatant, plan: Plan, face: int, total: int) -> Rolled:
    knack, note = it.knack(plan.key), REAL if plan.initiative else ""
    parts = knack.initiative if knack else it.profile.stat("initiative").parts
    return Rolled("Initiative", total, (rolls.plus(10, face, 0),), parts, it.secret, False, note)


def running(it: Combatant, face: int) -> Rolled:
    stat = it.profile.stat("escape")
    faces = (rolls.plus(20, face, stat.value),)
    return Rolled(f"{it.name} runs", face + stat.value, faces, stat.parts, it.secret)


def saving(it: Combatant, save: Save, face: int) -> Rolled:
    label = f"{it.name}'s {LABELS[save].lower()}, {it.profile.values[save]} or less"
    return Rolled(label, face, (rolls.plus(20, face, 0),), (), it.secret)


class Account:
    """One deed's line of the log. `real` is whether its user's last roll had real dice in it."""

    def __init__(self, fight: Fight, it: Combatant, knack: Knack) -> None:
        self.fight, self.it, self.knack = fight, it, knack
        self.real = False
        self.strikes: list[str] = []

    def _show(self, label: str, total: int, faces: list[Face], stat: Stat, note: str = "") -> None:
        note = f"{note} {REAL}".strip() if self.real else note
        rolled = Rolled(label, total, tuple(faces), stat.parts, self.it.secret, False, note)
        self.fight.rolls.append(rolled)

    def attacks(self, target: Combatant, faces: list[int], hits: list[bool]) -> None:
        knack, label = self.knack, f"Hits on {target.name}"
        shown = [
            rolls.plus(20, face, knack.skill, hit) for face, hit in zip(faces, hits, strict=True)
        ]
        self._show(label, sum(hits), shown, knack.to_hit, rolls.attack_note(faces))
        if not any(hits):
            self.strikes.append(f"misses {target.name}")

    def wounds(self, target: Combatant, dice: list[tuple[int, int, bool]], total: int) -> None:
        """Each die is its face, the Damage Resistance roll against it, and whether that held."""
        knack, die, force = self.knack, self.knack.die, self.knack.force
        shown = [(rolls.resisted if half else rolls.plus)(die, it, force) for it, _, half in dice]
        label = f"Damage {len(dice)}({knack.formula.partition('(')[2]}"
        self._show(label, total, shown, knack.amount)
        tries = tuple([rolls.plus(20, test, 0, half) for _, test, half in dice])
        label = f"Hits halved by Damage Resistance {target.profile.stat('resistance').text}"
        halves, note = sum([it.kept for it in tries]), rolls.resist_note([it.value for it in tries])
        self.fight.rolls.append(Rolled(label, halves, tries, (), target.secret, False, note))

    def struck(self, target: Combatant, hits: int, amount: int) -> None:
        self.strikes.append(f"hits {target.name}{_TIMES.get(hits, f' {hits} times')} for {amount}")

    def to_hit(self, face: int) -> None:
        knack = self.knack
        shown = [rolls.plus(20, face, knack.skill)]
        self._show("To hit", face + knack.skill, shown, knack.to_hit, rolls.attack_note([face]))

    def dice(self, faces: list[int], total: int) -> None:
        knack = self.knack
        shown = [rolls.plus(knack.die, face, knack.force) for face in faces]
        self._show(knack.formula, total, shown, knack.amount)

    def close(self, dealt: int) -> None:
        it, deed = self.it, self.knack.deed
        if self.strikes:
            opening = f"{it.name} ({deed.name}) {listed(self.strikes)}."
        else:
            opening = f"{it.name} {'casts' if deed.kind == 'spell' else 'uses'} {deed.name}."
        self.fight.tell(opening, self._tone(dealt))

    def _tone(self, dealt: int) -> str:
        if not self.knack.hostile:
            return "good"
        if not self.knack.attacks:
            return "effect"
        if not dealt:
            return "miss"
        return "act" if self.it.hero else "hit"
