"""Carries out one deed on its targets: the rolls, and what follows from them."""

from collections.abc import Iterable
from dataclasses import replace

from rules.systems.wizardry import rolls
from rules.systems.wizardry.battle import harm, roster, telling
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.real_dice import Held
from rules.systems.wizardry.battle.state import Combatant
from rules.systems.wizardry.figures import Lasting
from rules.systems.wizardry.profiles import Knack
from rules.systems.wizardry.terms import Save


class Doing:
    """`it` is the user as it stood when the deed began, and `held` its real dice, if it has any.

    There is an `account` only if the fight is told.
    """

    __slots__ = ("account", "dealt", "fight", "held", "it", "knack")

    def __init__(self, fight: Fight, it: Combatant, knack: Knack, held: Held | None = None) -> None:
        self.fight, self.it, self.knack = fight, it, knack
        self.held = held
        self.account = telling.Account(fight, it, knack) if fight.told else None
        self.dealt = 0

    def perform(self, targets: list[Combatant]) -> None:
        knack = self.knack
        self.fight.allowance.count(len(targets) * (knack.count if knack.does == "strike" else 1))
        if knack.cost or knack.uses:
            self._pay()
        if knack.attacks and "fleeting" in knack.user.flags:
            self._spend_the_fleeting()
        if knack.only:
            targets = self._of_the_family(targets)
        if knack.does == "strike":
            for target in targets:
                self._strike(target)
        elif knack.does == "damage":
            self._blast(targets)
        else:
            self._work(targets)
        if knack.drains and self.dealt:
            harm.heal(self.fight, self.it.id, rolls.halved(self.dealt))
        if self.account:
            self.account.close(self.dealt)

    def _pay(self) -> None:
        it, knack = self.it, self.knack
        used = it.used | {knack.key: it.used.get(knack.key, 0) + 1} if knack.uses else it.used
        self.fight.put(replace(it, mp=it.mp - knack.cost, used=used))

    def _spend_the_fleeting(self) -> None:
        it = self.fight[self.it.id]
        kept = [each for each in it.lasting if "fleeting" not in each.effect.flags]
        harm.bear(self.fight, it, tuple(kept))

    def _of_the_family(self, targets: list[Combatant]) -> list[Combatant]:
        for each in targets:
            if each.block.family != self.knack.only:
                self.fight.note(each.id, "is unharmed" if self.knack.hostile else "is unaffected")
        return [each for each in targets if each.block.family == self.knack.only]

    def _roll(
        self, sides: int, places: Iterable[int], who: str = "", *, to_hit: bool = False
    ) -> list[int]:
        """The user's own dice: for each place the real one, or else one of the app's."""
        held, dice = self.held, self.fight.dice
        real = [held.take(who, at, to_hit=to_hit) if held else 0 for at in places]
        if self.account:
            self.account.real = any(real)
        return [face or dice.roll(sides) for face in real]

    def _strike(self, target: Combatant) -> None:
        knack, guard = self.knack, target.profile.values
        faces, outcomes = self._roll(20, range(knack.count), target.id, to_hit=True), []
        for face in faces:
            outcomes.append(rolls.hits(face, knack.skill, guard["active_defense"]))
        if self.account:
            self.account.attacks(target, faces, outcomes)
        if hits := [at for at, hit in enumerate(outcomes) if hit]:
            amount = self._deal(target, self._wounds(target, hits, guard["resistance"]), hit=True)
            if self.account:
                self.account.struck(target, len(hits), amount)

    def _wounds(self, target: Combatant, hits: list[int], resistance: int) -> int:
        """A die for each hit, and then the target's Damage Resistance roll against each."""
        force, total, dice = self.knack.force, 0, []
        for face in self._roll(self.knack.die, hits, target.id):
            test = self.fight.dice.roll(20)
            whole, half = rolls.worth(face, force), rolls.resists(test, resistance)
            total += rolls.halved(whole) if half else whole
            dice.append((face, test, half))
        if self.account:
            self.account.wounds(target, dice, total)
        return total

    def _dice(self) -> int:
        knack, total = self.knack, 0
        faces = self._roll(knack.die, range(knack.count))
        for face in faces:
            total += rolls.worth(face, knack.force)
        if self.account:
            self.account.dice(faces, total)
        return total

    def _blast(self, targets: list[Combatant]) -> None:
        """One roll to hit and one for damage serve for all the targets."""
        (face,) = self._roll(20, (0,), to_hit=True)
        if self.account:
            self.account.to_hit(face)
        whole = self._dice()
        for target in targets:
            hit = rolls.hits(face, self.knack.skill, target.profile.values["magic_defence"])
            self._deal(target, whole if hit else rolls.halved(whole), hit=hit)

    def _deal(self, target: Combatant, amount: int, *, hit: bool) -> int:
        """Returns the figure for the log, after any weakness or resistance."""
        knack = self.knack
        if knack.element:
            amount *= 2 if knack.element in target.block.weak else 1
            amount = rolls.halved(amount) if knack.element in target.block.resists else amount
        lost = harm.felt(self.fight, target.id, amount)
        if self.account and knack.does == "damage":
            self.fight.note(target.id, f"takes {lost}" if hit else f"is grazed for {lost}")
        self.dealt += amount
        harm.hurt(self.fight, target.id, amount)
        if knack.has_riders and hit and amount < target.hp:
            self._riders(target.id)
        return lost

    def _work(self, targets: list[Combatant]) -> None:
        fight, knack = self.fight, self.knack
        amount = self._dice() if knack.die else 0
        for target in targets:
            if knack.does == "heal":
                harm.heal(fight, target.id, amount)
            elif knack.does == "revive":
                harm.rise(fight, target.id, amount)
                roster.rejoin(fight, target.id)
            elif knack.does == "mana":
                harm.refresh(fight, target.id, amount)
            if knack.has_riders:
                self._riders(target.id)
            if self.account and target.id not in fight.notes:
                fight.note(target.id, "is unaffected")

    def _riders(self, who: str) -> None:
        fight, art = self.fight, self.knack.art
        immune = fight.all[who].block.immune
        if art.cures or art.dispels:
            harm.lift(fight, who, lambda it: it.id in art.cures or (art.dispels and not it.save))
        if art.reveals:
            fight.put(replace(fight[who], known=True))
            fight.note(who, "is laid bare")
        if art.grants and art.grants not in immune:
            self._attach(who, art.grants)
        if ailment := art.afflicts:
            save = fight.base.effects[ailment].save or "mental_save"
            if ailment in immune or self._saves(who, save):
                fight.note(who, "shrugs off the rest" if self.knack.attacks else "shrugs it off")
            else:
                self._attach(who, ailment)
        if art.slays and fight[who].wounded:
            if fight[who].block.boss or self._saves(who, "physical_save"):
                fight.note(who, "clings to life")
            else:
                fight.note(who, "is struck down")
                harm.fall(fight, who)

    def _attach(self, who: str, key: str) -> None:
        source, rounds = self.knack.deed.name, self.knack.art.rounds or None
        harm.attach(self.fight, who, Lasting(self.fight.base.effects[key], source, rounds))

    def _saves(self, who: str, save: Save) -> bool:
        it, face = self.fight.all[who], self.fight.dice.roll(20)
        if self.account:
            self.fight.rolls.append(telling.saving(it, save, face))
        return face <= it.profile.values[save]
