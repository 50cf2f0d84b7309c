"""Carries out one deed on its targets: the rolls, and what follows from them."""

from dataclasses import replace

from rules.dice import Face
from rules.shapes.events import Rolled
from rules.shapes.stats import Stat
from rules.shapes.words import listed
from rules.systems.wizardry import figures, rolls
from rules.systems.wizardry.battle import harm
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
        self.typed = list(plan.faces)
        self.real = False
        self.dealt = 0

    def perform(self, targets: list[Combatant]) -> None:
        fight, it, deed = self.fight, self.it, self.deed
        used = it.used | {deed.key: it.used.get(deed.key, 0) + 1} if deed.uses else it.used
        lasting = it.lasting
        if self.art.attacks:
            lasting = tuple(each for each in lasting if "fleeting" not in each.effect.flags)
        fight.put(replace(it, mp=it.mp - deed.cost, used=used, lasting=lasting))
        opening = f"{it.name} {'casts' if deed.kind == 'spell' else 'uses'} {deed.name}."
        if self.art.does == "strike":
            blows = listed([self._strike(each) for each in targets])
            opening = f"{it.name} ({deed.name}) {blows}."
        elif self.art.does == "damage":
            self._blast(targets)
        else:
            self._work(targets)
        if self.art.drains and self.dealt:
            harm.mend(fight, it.id, rolls.halved(self.dealt))
            fight.note(it.id, f"heals {rolls.halved(self.dealt)}")
        fight.tell(opening, self._tone())

    def _tone(self) -> str:
        if not self.art.hostile:
            return "good"
        if not self.art.attacks:
            return "effect"
        if not self.dealt:
            return "miss"
        return "act" if self.it.hero else "hit"

    def _roll(self, sides: int, count: int) -> list[int]:
        given = [each for each in self.typed if each[0] == sides][:count]
        for each in given:
            self.typed.remove(each)
        self.real = bool(given)
        rest = (self.fight.dice.roll(sides) for _ in range(count - len(given)))
        return [*(face for _, face in given), *rest]

    def _show(self, label: str, total: int, faces: list[Face], stat: Stat, note: str = "") -> None:
        note = f"{note} {REAL}".strip() if self.real else note
        rolled = Rolled(label, total, tuple(faces), stat.parts, self.it.secret, note=note)
        self.fight.rolls.append(rolled)

    def _strike(self, target: Combatant) -> str:
        aim, defense = figures.to_hit(self.it, self.deed), figures.value(target, "active_defense")
        bonus, faces = aim.value, self._roll(20, figures.count(self.it, self.deed))
        landed = [rolls.hits(face, bonus, defense) for face in faces]
        pairs = zip(faces, landed, strict=True)
        shown = [rolls.plus(20, face, bonus)._replace(kept=hit) for face, hit in pairs]
        hits = sum(landed)
        self._show(f"Hits on {target.name}", hits, shown, aim, rolls.attack_note(faces))
        if not hits:
            return f"misses {target.name}"
        total = self._wounds(target, hits)
        self._deal(target, total, hit=True)
        return f"hits {target.name}{_TIMES.get(hits, f' {hits} times')} for {total}"

    def _wounds(self, target: Combatant, hits: int) -> int:
        """A die for each hit, and then the target's Damage Resistance roll against each."""
        amount, die = figures.amount(self.it, self.deed), self.deed.die
        faces, bonus = self._roll(die, hits), amount.value
        guard = figures.stat(target, "resistance")
        tries = [self.fight.dice.roll(20) for _ in faces]
        halved = [rolls.resists(face, guard.value) for face in tries]
        total, shown = 0, []
        for face, half in zip(faces, halved, strict=True):
            whole, drawn = rolls.worth(face, bonus), rolls.plus(die, face, bonus)
            total += rolls.halved(whole) if half else whole
            words = f"{drawn.shown or face} ½"
            shown.append(drawn._replace(shown=words, tone="halved") if half else drawn)
        self._show(f"Damage {hits}({amount.text.partition('(')[2]}", total, shown, amount)
        label = f"Hits halved by Damage Resistance {guard.text}"
        resisted = tuple(Face(20, *each) for each in zip(tries, halved, strict=True))
        note = rolls.resist_note(tries)
        self.fight.rolls.append(Rolled(label, sum(halved), resisted, (), target.secret, note=note))
        return total

    def _dice(self) -> int:
        amount, die = figures.amount(self.it, self.deed), self.deed.die
        faces = self._roll(die, figures.count(self.it, self.deed))
        total = sum(rolls.worth(face, amount.value) for face in faces)
        self._show(amount.text, total, [rolls.plus(die, it, amount.value) for it in faces], amount)
        return total

    def _blast(self, targets: list[Combatant]) -> None:
        """One roll to hit and one for damage serve for all the targets."""
        aim, (face,) = figures.to_hit(self.it, self.deed), self._roll(20, 1)
        shown = [rolls.plus(20, face, aim.value)]
        self._show("To hit", face + aim.value, shown, aim, rolls.attack_note([face]))
        whole = self._dice()
        for target in targets:
            if self.art.only not in (None, target.block.family):
                self.fight.note(target.id, "is unharmed")
                continue
            hit = rolls.hits(face, aim.value, figures.value(target, "magic_defence"))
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
        if hit and self.fight[target.id].present:
            self._riders(target.id)

    def _work(self, targets: list[Combatant]) -> None:
        fight, amount = self.fight, self._dice() if self.deed.die else 0
        for target in targets:
            if self.art.does == "heal":
                harm.mend(fight, target.id, amount)
                fight.note(target.id, f"heals {amount}")
            elif self.art.does == "revive":
                harm.rise(fight, target.id, amount)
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
        value = figures.value(it, save)
        label = f"{it.name}'s {LABELS[save].lower()}, {value} or less"
        self.fight.rolls.append(Rolled(label, face, (Face(20, face),), secret=it.secret))
        return face <= value
