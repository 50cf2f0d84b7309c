"""Using a deed: its rolls, its table and its effects, in order."""

from dataclasses import dataclass, field

from rules.dice import Dice
from rules.shapes.events import Rolled
from rules.shapes.records import replace
from rules.shapes.words import listed
from rules.systems.destiny import pools
from rules.systems.destiny.battle import effects, plans
from rules.systems.destiny.battle.effects import Cause
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.plans import Blow
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.deeds import Deed
from rules.systems.destiny.schema.effects import Afflict, Effect
from rules.systems.destiny.terms import Ailment

IMBUED_ROW, IMBUED_POTENCY = 2, 3
GREAT_HIT, GREAT_DEFENCE = 3, 2


@dataclass(slots=True)
class Use:
    """One use of a deed whose costs are paid and whose target is checked.

    `theirs` rolls for the defenders. A player's typed faces never do, since how many were accepted
    would tell the size of a monster's pool. `done` is the places of the hit effects that have
    happened.
    """

    fight: Fight
    user: str
    deed: Deed
    theirs: Dice
    focus: int = 0
    done: set[int] = field(default_factory=set)

    def on(self, aimed: str) -> None:
        fight, art = self.fight, self.deed.art
        caught = plans.caught(self.deed, fight[aimed], fight.all.values())
        if not self.deed.pool or len(caught) > 1:
            names = listed([each.name for each in caught if each.id != self.user])
            words = f"{'casts' if self.deed.sort == 'spell' else 'uses'} {self.deed.name}"
            fight.say(self.user, f"{words} on {names}" if names else words, "act")
        targets = [self._diverted(each) if each.lasting else each.id for each in caught]
        if self.deed.pool:
            self._roll(targets, behind=plans.is_behind(fight[self.user].square, fight[aimed]))
        for effect in art.effect:
            for target in targets if effect.to == "target" else targets[:1]:
                effects.apply_all(fight, (effect,), Cause(self.deed.name, self.user, target))

    def _diverted(self, it: Combatant) -> str:
        fight, art, who = self.fight, self.deed.art, it.id
        if art.aim == "foe" and self.deed.sort == "spell" and (mirror := it.under("reflect")):
            effects.use_up(fight, who, mirror)
            fight.say(who, "turns the spell back", "good")
            return self.user
        guard = plans.defender(self.deed, it, fight.all.values())
        if guard.id != who:
            fight.say(guard.id, f"covers {it.name}", "good")
        return guard.id

    def _roll(self, targets: list[str], *, behind: bool) -> None:
        fight = self.fight
        user = fight[self.user]
        pool = Blow(user, self.deed, fight[targets[0]], behind, self.focus).pool()
        throws = [pools.rolled(pool, fight.dice, secret=user.secret)]
        for _ in range(1, self.deed.art.strikes):
            throws.append(pools.rolled(pool, fight.dice, secret=user.secret))
        for throw in throws:
            for who in targets:
                striker, target = fight[self.user], fight[who]
                if target.present and striker.present:
                    at_back = behind and plans.is_behind(user.square, target)
                    self._resolve(Blow(striker, self.deed, target, at_back), throw)

    def _resolve(self, blow: Blow, throw: Rolled) -> None:
        fight, target = self.fight, blow.target
        guard = pools.rolled(blow.guard(), self.theirs, secret=target.secret)
        margin = throw.total - guard.total
        if margin <= 0:
            fight.say(
                self.user, f"misses {target.name} with {self.deed.name}", "miss", throw, guard
            )
            self._missed(blow, margin)
        elif barrier := target.under("barrier"):
            effects.use_up(fight, target.id, barrier)
            words = f"breaks {target.name}'s barrier with {self.deed.name}"
            fight.say(self.user, words, "miss", throw, guard)
        else:
            self._hit(blow, min(margin, pools.ROWS), throw, guard)

    def _missed(self, blow: Blow, margin: int) -> None:
        fight, target = self.fight, blow.target.id
        effects.react(fight, self.user, "miss", target)
        effects.react(fight, target, "dodged" if blow.physical else "warded", self.user)
        if blow.physical and self.deed.art.reach == "melee" and -margin >= GREAT_DEFENCE:
            effects.react(fight, target, "great-defence", self.user)

    def _hit(self, blow: Blow, row: int, *rolls: Rolled) -> None:
        fight, target, damage = self.fight, blow.target, blow.damage(row)
        dealt = damage.value
        words = f"hits {target.name}{' from behind' if blow.behind else ''} with {self.deed.name}"
        if damage.parts:
            rolls += (Rolled("Damage", dealt, (), damage.parts, blow.user.secret or target.secret),)
            words += f" for {dealt}{f' {blow.element}' if blow.element else ''} damage"
        fight.say(self.user, words, "critical" if row == pools.ROWS else "hit", *rolls)
        effects.wound(fight, target.id, dealt)
        for at, effect in enumerate(self._hit_effects(blow)):
            # What is not aimed at the target happens once, however many are hit.
            if effect.row <= row and (effect.to == "target" or at not in self.done):
                self.done.add(at)
                cause = Cause(self.deed.name, self.user, target.id, dealt)
                effects.apply_all(fight, (effect,), cause)
        if blow.user.block.reactions:
            self._follow_up(blow, row, dealt)
        effects.react(fight, target.id, "struck" if blow.physical else "spell-struck", self.user)

    def _follow_up(self, blow: Blow, row: int, dealt: int) -> None:
        fight, target = self.fight, blow.target
        listening = blow.user.block.reactions_on
        for occasion, arose in (
            ("hit", True),
            ("great-hit", row >= GREAT_HIT),
            ("behind-hit", blow.behind),
            ("weak-hit", blow.element in target.block.weak),
            ("defeat", fight[target.id].out == "defeated"),
        ):
            if arose and occasion in listening:
                effects.react(fight, self.user, occasion, target.id, dealt)

    def _hit_effects(self, blow: Blow) -> tuple[Effect, ...]:
        ailment = blow.imbue and blow.imbue.ailment
        if not ailment:
            return self.deed.art.hit
        venom = Afflict(do="ailment", ailment=ailment, potency=IMBUED_POTENCY, row=IMBUED_ROW)
        return *self.deed.art.hit, venom


def strike_back(fight: Fight) -> None:
    """Each trigger fires once in an action, so an exchange of counters comes to an end."""
    if not fight.counters:
        return
    dice, fight.dice = fight.dice, fight.dice.aside
    while fight.counters:
        who, target = fight.counters.pop(0)
        basic = fight[who].block.deeds[0]
        able = fight[who].present and Ailment.SLEEP not in fight[who].ailments
        if able and who != target and basic.pool and fight[target].present:
            Use(fight, who, replace(basic, name="a counterattack"), fight.dice).on(target)
    fight.dice = dice
