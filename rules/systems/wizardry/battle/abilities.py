"""Carries out one ability on its targets: the rolls, and what follows from them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.core.character.heroes import one_more
from rules.core.checks import Outcome
from rules.core.combat.events import Attacked, Damaged, NumbersShown
from rules.core.log import Rolled
from rules.systems.wizardry import rolls
from rules.systems.wizardry.battle import changes, events, log_rolls, roster
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.log_rolls import Throw, Wound
from rules.systems.wizardry.battle.real_dice import TypedFaces
from rules.systems.wizardry.battle.state import Combatant
from rules.systems.wizardry.profiles import Ability
from rules.systems.wizardry.stat_blocks import ActiveEffect
from rules.systems.wizardry.terms import Save


@dataclass
class AbilityUse:
    """`it` is the user as it stood when it began, and `dealt` the damage so far."""

    fight: Fight
    it: Combatant
    ability: Ability
    typed: TypedFaces
    dealt: int = 0

    def perform(self, targets: list[Combatant]) -> None:
        art = self.ability.art
        attacks = self.ability.count if art.does == "strike" else 1
        self.fight.allowance.count(len(targets) * attacks)
        self._pay()
        if art.does == "strike":
            for target in self._begin(targets):
                self._strike(target)
        elif art.does == "damage":
            self._blast(targets)
        else:
            amount = (self._roll_amount(),) if art.die else ()
            for target in self._begin(targets, *amount):
                self._affect(target, sum(each.total for each in amount))
        if art.drains and self.dealt and not self._spent:
            changes.heal(self.fight, self.it.id, rolls.halved(self.dealt))

    @property
    def _spent(self) -> bool:
        rules = self.ability.rules
        return not (rules.cost or rules.uses) and changes.winded(self.fight, self.it)

    def _pay(self) -> None:
        it, rules = self.it, self.ability.rules
        used = one_more(it.used, rules.key) if rules.uses else it.used
        self.fight.put(replace(it, mp=it.mp - rules.cost, used=used))
        if rules.art.attacks:
            changes.end_effects(self.fight, it.id, lambda each: "fleeting" in each.flags, "use")

    def _begin(self, targets: list[Combatant], *shared: Rolled) -> list[Combatant]:
        """Returns those of the targets whom it can affect."""
        art, rules = self.ability.art, self.ability.rules
        self.fight.record(
            events.AbilityUsed(
                self.it.who,
                rules.name,
                tuple(each.who for each in targets),
                rolls=shared,
                spell=rules.kind == "spell",
                purpose="attack" if art.attacks else "hinder" if art.hostile else "help",
            )
        )
        for each in targets:
            if not art.works_on(each.block.family):
                self.fight.record(events.Spared(each.who, "harm" if art.hostile else "anything"))
        return [each for each in targets if art.works_on(each.block.family)]

    def _roll(
        self, sides: int, places: Iterable[int], who: str = "", *, to_hit: bool = False
    ) -> Throw:
        """The user's own dice: for each place the real one, or else one of the app's."""
        real = [self.typed.take(who, at, to_hit=to_hit) for at in places]
        return Throw([face or self.fight.dice.roll(sides) for face in real], any(real))

    def _roll_amount(self) -> Rolled:
        ability = self.ability
        dice = self._roll(ability.rules.die, range(ability.count))
        total = sum(rolls.worth(face, ability.amount.value) for face in dice.faces)
        return log_rolls.amount(self.it, ability, dice, total)

    def _attacked(
        self, event: type[Attacked], target: Combatant, hit: bool, *shown: Rolled
    ) -> None:
        outcome = Outcome.SUCCESS if hit else Outcome.FAILURE
        self.fight.record(event(self.it.who, target.who, self.ability.name, outcome, shown))

    def _strike(self, target: Combatant) -> None:
        ability, defense = self.ability, target.profile.values["active_defense"]
        d20s = self._roll(20, range(ability.count), target.id, to_hit=True)
        hits = [rolls.hits(face, ability.to_hit.value, defense) for face in d20s.faces]
        shown = log_rolls.attacks(self.it, ability, target, d20s, hits)
        self._attacked(events.Swung, target, hits[0], shown)
        for hit in hits[1:]:
            self._attacked(events.Swung, target, hit)
        if any(hits):
            self._wound(target, [at for at, hit in enumerate(hits) if hit])

    def _wound(self, target: Combatant, hits: list[int]) -> None:
        """A die for each hit, and then the target's Damage Resistance roll against each."""
        ability, dice = self.ability, self._roll(self.ability.rules.die, hits, target.id)
        wounds, total = [], 0
        for face in dice.faces:
            test, whole = self.fight.dice.roll(20), rolls.worth(face, ability.amount.value)
            halved = rolls.resists(test, target.profile.values["resistance"])
            wounds.append(Wound(face, test, halved))
            total += rolls.halved(whole) if halved else whole
        shown = (
            log_rolls.damage(self.it, ability, wounds, total, real=dice.real),
            log_rolls.resistance(target, wounds),
        )
        blow, element = self._after_element(target, total), ability.art.element or ""
        self._deal(events.Struck(target.who, None, blow, element, shown, len(hits)), hit=True)

    def _blast(self, targets: list[Combatant]) -> None:
        """One roll to hit and one for damage serve for all the targets."""
        ability, element = self.ability, self.ability.art.element or ""
        d20, damage = self._roll(20, (0,), to_hit=True), self._roll_amount()
        for target in self._begin(targets, log_rolls.to_hit(self.it, ability, d20), damage):
            defence = target.profile.values["magic_defence"]
            hit = rolls.hits(d20.faces[0], ability.to_hit.value, defence)
            blow = self._after_element(target, damage.total if hit else rolls.halved(damage.total))
            self._attacked(Attacked, target, hit)
            self._deal(events.Blasted(target.who, None, blow, element, missed=not hit), hit=hit)

    def _after_element(self, target: Combatant, amount: int) -> int:
        element = self.ability.art.element
        amount *= 2 if element in target.block.weak else 1
        return rolls.halved(amount) if element in target.block.resists else amount

    def _deal(self, damage: Damaged, *, hit: bool) -> None:
        self.dealt += damage.blow or 0
        changes.hurt(self.fight, damage)
        if hit and not self.fight[damage.who.id].out:
            self._side_effects(damage.who.id)

    def _affect(self, target: Combatant, amount: int) -> None:
        fight, recorded = self.fight, len(self.fight.events)
        match "" if self._spent else self.ability.art.does:
            case "heal":
                changes.heal(fight, target.id, amount)
            case "revive":
                changes.heal(fight, target.id, amount, events.Revived)
                roster.bring_back(fight, target.id)
            case "mana":
                changes.restore_mp(fight, target.id, amount)
        self._side_effects(target.id)
        if len(fight.events) == recorded:
            fight.record(events.Spared(target.who, "anything"))

    def _side_effects(self, who: str) -> None:
        fight, art = self.fight, self.ability.art
        changes.end_effects(
            fight, who, lambda it: it.id in art.cures or (art.dispels and not it.save)
        )
        if art.reveals:
            fight.put(replace(fight[who], known=True))
            fight.record(NumbersShown(fight[who].who, shown=True))
        if art.grants and art.grants not in fight[who].block.immune:
            self._add_effect(who, art.grants)
        if art.afflicts:
            self._afflict(fight[who], art.afflicts)
        if art.slays and fight[who].wounded:
            self._slay(fight[who])

    def _afflict(self, target: Combatant, key: str) -> None:
        save = self.fight.base.effects[key].save or "mental_save"
        if key in target.block.immune or self._saves(target, save):
            with_hit = self.ability.art.attacks
            self.fight.record(
                events.Spared(target.who, "ailment of a hit" if with_hit else "ailment")
            )
        else:
            self._add_effect(target.id, key)

    def _slay(self, target: Combatant) -> None:
        if target.block.boss or self._saves(target, "physical_save"):
            self.fight.record(events.Spared(target.who, "death"))
        else:
            changes.hurt(self.fight, events.Slain(target.who, None, target.hp))

    def _add_effect(self, who: str, key: str) -> None:
        effect, rounds = self.fight.base.effects[key], self.ability.art.rounds or None
        changes.add_effect(self.fight, who, ActiveEffect(effect, self.ability.name, rounds))

    def _saves(self, target: Combatant, save: Save) -> bool:
        face = self.fight.dice.roll(20)
        self.fight.record(events.SaveRolled(target.who, (log_rolls.save(target, save, face),)))
        return face <= target.profile.values[save]
