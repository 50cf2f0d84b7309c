"""Carries out one deed on its targets: the rolls, and what follows from them."""

from rules.dice import Face
from rules.shapes.events import Rolled
from rules.shapes.records import replace
from rules.shapes.stats import Stat
from rules.shapes.words import listed
from rules.systems.wizardry import rolls
from rules.systems.wizardry.battle import harm, roster
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import Combatant, Plan
from rules.systems.wizardry.figures import Deed, Lasting
from rules.systems.wizardry.terms import LABELS, Save

REAL = "With real dice."
_TIMES = {1: "", 2: " twice"}


class Doing:
    """`it` is the user as it stood when the deed began, and `typed` its real dice not yet used."""

    def __init__(self, fight: Fight, it: Combatant, deed: Deed, plan: Plan) -> None:
        self.fight, self.it, self.deed, self.art = fight, it, deed, deed.art
        self.knack = it.profile.knacks[deed.key]
        self.typed = list(plan.faces)
        self.real = False
        self.dealt = 0

    def perform(self, targets: list[Combatant]) -> None:
        fight, it, deed = self.fight, self.it, self.deed
        if deed.cost or deed.uses or it.lasting:
            self._pay()
        opening = f"{it.name} {'casts' if deed.kind == 'spell' else 'uses'} {deed.name}."
        if self.art.only:
            targets = self._of_the_family(targets)
        if self.art.does == "damage":
            self._blast(targets)
        elif self.art.does != "strike":
            self._work(targets)
        elif targets:
            opening = f"{it.name} ({deed.name}) {listed([self._strike(x) for x in targets])}."
        if self.art.drains and self.dealt:
            harm.mend(fight, it.id, rolls.halved(self.dealt))
            fight.note(it.id, f"heals {rolls.halved(self.dealt)}")
        fight.tell(opening, self._tone())

    def _pay(self) -> None:
        it, deed = self.it, self.deed
        used = it.used | {deed.key: it.used.get(deed.key, 0) + 1} if deed.uses else it.used
        lasting = it.lasting
        if self.knack.attacks and "fleeting" in self.knack.user.flags:
            lasting = tuple(each for each in lasting if "fleeting" not in each.effect.flags)
        self.fight.put(replace(it, mp=it.mp - deed.cost, used=used, lasting=lasting))

    def _of_the_family(self, targets: list[Combatant]) -> list[Combatant]:
        for each in targets:
            if each.block.family != self.art.only:
                self.fight.note(each.id, "is unharmed" if self.knack.hostile else "is unaffected")
        return [each for each in targets if each.block.family == self.art.only]

    def _tone(self) -> str:
        if not self.knack.hostile:
            return "good"
        if not self.knack.attacks:
            return "effect"
        if not self.dealt:
            return "miss"
        return "act" if self.it.hero else "hit"

    def _roll(self, sides: int, count: int) -> list[int]:
        roll = self.fight.dice.roll
        if not self.typed:
            self.real = False
            return [roll(sides) for _ in range(count)]
        given = [each for each in self.typed if each[0] == sides][:count]
        for each in given:
            self.typed.remove(each)
        self.real = bool(given)
        rest = (roll(sides) for _ in range(count - len(given)))
        return [*(face for _, face in given), *rest]

    def _show(self, label: str, total: int, faces: list[Face], stat: Stat, note: str = "") -> None:
        note = f"{note} {REAL}".strip() if self.real else note
        rolled = Rolled(label, total, tuple(faces), stat.parts, self.it.secret, False, note)
        self.fight.rolls.append(rolled)

    def _strike(self, target: Combatant) -> str:
        knack, defense = self.knack, target.profile.values["active_defense"]
        skill, faces = knack.skill, self._roll(20, knack.count)
        shown = [rolls.plus(20, face, skill, rolls.hits(face, skill, defense)) for face in faces]
        hits = sum([each.kept for each in shown])
        self._show(f"Hits on {target.name}", hits, shown, knack.to_hit, rolls.attack_note(faces))
        if not hits:
            return f"misses {target.name}"
        total = self._wounds(target, hits)
        self._deal(target, total, hit=True)
        return f"hits {target.name}{_TIMES.get(hits, f' {hits} times')} for {total}"

    def _wounds(self, target: Combatant, hits: int) -> int:
        """A die for each hit, and then the target's Damage Resistance roll against each."""
        knack, die, guard = self.knack, self.deed.die, target.profile
        force, total, halves, shown, tries = knack.force, 0, 0, [], []
        for face in self._roll(die, hits):
            test = self.fight.dice.roll(20)
            whole, half = rolls.worth(face, force), rolls.resists(test, guard.values["resistance"])
            total, halves = total + (rolls.halved(whole) if half else whole), halves + half
            shown.append(rolls.resisted(die, face, force) if half else rolls.plus(die, face, force))
            tries.append(rolls.plus(20, test, 0, half))
        self._show(f"Damage {hits}({knack.formula.partition('(')[2]}", total, shown, knack.amount)
        label = f"Hits halved by Damage Resistance {guard.resistance}"
        note = rolls.resist_note([each.value for each in tries])
        self.fight.rolls.append(Rolled(label, halves, tuple(tries), (), target.secret, False, note))
        return total

    def _dice(self) -> int:
        knack, die, force = self.knack, self.deed.die, self.knack.force
        faces = self._roll(die, knack.count)
        total = sum([rolls.worth(face, force) for face in faces])
        self._show(knack.formula, total, [rolls.plus(die, it, force) for it in faces], knack.amount)
        return total

    def _blast(self, targets: list[Combatant]) -> None:
        """One roll to hit and one for damage serve for all the targets."""
        skill, (face,) = self.knack.skill, self._roll(20, 1)
        shown = [rolls.plus(20, face, skill)]
        self._show("To hit", face + skill, shown, self.knack.to_hit, rolls.attack_note([face]))
        whole = self._dice()
        for target in targets:
            hit = rolls.hits(face, skill, target.profile.values["magic_defence"])
            amount = whole if hit else rolls.halved(whole)
            if self.art.element in target.block.weak:
                amount *= 2
            if self.art.element in target.block.resists:
                amount = rolls.halved(amount)
            self.fight.note(target.id, f"takes {amount}" if hit else f"is grazed for {amount}")
            self._deal(target, amount, hit=hit)

    def _deal(self, target: Combatant, amount: int, *, hit: bool) -> None:
        self.dealt += amount
        harm.hurt(self.fight, target.id, amount)
        if hit and amount < target.hp:
            self._riders(target.id)

    def _work(self, targets: list[Combatant]) -> None:
        fight, amount = self.fight, self._dice() if self.deed.die else 0
        for target in targets:
            if self.art.does == "heal":
                harm.mend(fight, target.id, amount)
                fight.note(target.id, f"heals {amount}")
            elif self.art.does == "revive":
                harm.rise(fight, target.id, amount)
                roster.rejoin(fight, target.id)
            elif self.art.does == "mana":
                mp = min(fight[target.id].mp + amount, target.most_mp)
                fight.put(replace(fight[target.id], mp=mp))
                fight.note(target.id, f"regains {amount} mp")
            self._riders(target.id)
            if target.id not in fight.notes:
                fight.note(target.id, "is unaffected")

    def _riders(self, who: str) -> None:
        fight, art = self.fight, self.art
        if art.cures or art.dispels:
            harm.lift(fight, who, lambda it: it.id in art.cures or (art.dispels and not it.save))
        if art.reveals:
            fight.put(replace(fight[who], known=True))
            fight.note(who, "is laid bare")
        if art.grants:
            self._attach(who, art.grants)
        if art.afflicts:
            save = fight.base.effects[art.afflicts].save or "mental_save"
            if art.afflicts in fight[who].block.immune or self._saves(who, save):
                fight.note(who, "shrugs off the rest" if art.attacks else "shrugs it off")
            else:
                self._attach(who, art.afflicts)
        if art.slays and fight[who].wounded:
            if fight[who].block.boss or self._saves(who, "physical_save"):
                fight.note(who, "clings to life")
            else:
                fight.note(who, "is struck down")
                harm.fall(fight, who)

    def _attach(self, who: str, key: str) -> None:
        new = Lasting(self.fight.base.effects[key], self.deed.name, self.art.rounds or None)
        harm.attach(self.fight, who, new)

    def _saves(self, who: str, save: Save) -> bool:
        it, face = self.fight[who], self.fight.dice.roll(20)
        value = it.profile.values[save]
        label = f"{it.name}'s {LABELS[save].lower()}, {value} or less"
        self.fight.rolls.append(Rolled(label, face, (Face(20, face),), secret=it.secret))
        return face <= value
