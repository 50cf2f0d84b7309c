"""Using an ability: its rolls, its table and its effects, in order."""

from dataclasses import dataclass, field, replace

from rules.core.checks import Outcome
from rules.core.log import Rolled
from rules.dice import Dice
from rules.systems.destiny import pools
from rules.systems.destiny.abilities import Ability
from rules.systems.destiny.battle import (
    blows,
    conditions,
    effects,
    events,
    real_dice,
    targeting,
)
from rules.systems.destiny.battle.blows import Blow
from rules.systems.destiny.battle.effects import Cause
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.schema.effects import Afflict
from rules.systems.destiny.terms import Ailment

IMBUED_ROW, IMBUED_POTENCY = 2, 3
GREAT_HIT, GREAT_DEFENCE = 3, 2


@dataclass(slots=True)
class AbilityUse:
    """One use of an ability whose costs are paid and whose target is checked.

    `theirs` rolls for the defenders. A player's typed faces never do, since the number of boxes
    would tell the size of a monster's pool. `done` is the places of the hit effects that have
    happened. `lasting` is as for a `Cause`.
    """

    fight: Fight
    user: str
    ability: Ability
    theirs: Dice
    focus: int = 0
    lasting: tuple[str, ...] = ()
    done: set[int] = field(default_factory=set)

    def on(self, aimed: str) -> None:
        fight, ability = self.fight, self.ability
        caught = targeting.caught(ability, fight[aimed], fight.all.values())
        user, whom = fight[self.user].who, tuple(each.who for each in caught)
        spell, rolled = ability.sort == "spell", bool(ability.pool)
        fight.record(events.UsedAbility(user, ability.name, whom, spell, rolled))
        targets = [self._diverted(each) for each in caught]
        if rolled:
            self._roll(targets, caught)
        for effect in ability.art.effect:
            for target in targets if effect.to == "target" else targets[:1]:
                effects.apply(fight, effect, self._cause(target))

    def _cause(self, target: str, dealt: int = 0) -> Cause:
        return Cause(self.ability.name, self.user, target, dealt, self.lasting)

    def _diverted(self, it: Combatant) -> str:
        fight, ability = self.fight, self.ability
        if ability.art.aim == "foe" and ability.sort == "spell" and (mirror := it.under("reflect")):
            fight.record(events.Reflected(it.who))
            conditions.end_effects(fight, it.id, mirror)
            return self.user
        guard = targeting.defender(ability, it, fight.all.values())
        if guard.id != it.id:
            fight.record(events.Covered(guard.who, it.who))
        return guard.id

    def _roll(self, targets: list[str], caught: list[Combatant]) -> None:
        """One throw serves for all, but its last dice count only against those hit from behind."""
        fight, ability, user = self.fight, self.ability, self.fight[self.user]
        backs = [
            targeting.is_behind(user.square, meant, fight[who])
            for who, meant in zip(targets, caught, strict=True)
        ]
        pool = {behind: blows.pool(user, ability, behind, self.focus) for behind in set(backs)}
        named = [fight.dice.named(name) for name in real_dice.strike_names(ability)]
        throws = [pools.throw(max(map(pools.count, pool.values())), each) for each in named]
        for strike, thrown in enumerate(throws):
            if fight[self.user].out or all(fight[who].out for who in targets):
                named[strike].uncounted()
            for who, behind in zip(targets, backs, strict=True):
                if not (fight[who].out or fight[self.user].out) and fight.allowance.allows():
                    own = thrown[: pools.count(pool[behind])]
                    ours = pools.shown(pool[behind], own, secret=user.secret)
                    self._resolve(Blow(fight[self.user], ability, fight[who], behind), strike, ours)

    def _resolve(self, blow: Blow, strike: int, ours: Rolled) -> None:
        target, guard = blow.target, blow.guard()
        dice = self.theirs.named(real_dice.defence_name(target, self.ability, strike))
        theirs = pools.shown(guard, pools.throw(pools.count(guard), dice), secret=target.secret)
        row = min(ours.total - theirs.total, pools.ROWS)
        barrier = target.under("barrier") if row > 0 else None
        facts = blow.user.who, target.who, self.ability.name, _outcome(0 if barrier else row)
        self.fight.record(events.Struck(*facts, (ours, theirs), blow.behind, bool(barrier)))
        if barrier:
            conditions.end_effects(self.fight, target.id, barrier)
        elif row > 0:
            self._hit(blow, row)
        else:
            self._missed(blow, -row)

    def _missed(self, blow: Blow, by: int) -> None:
        fight, target = self.fight, blow.target.id
        effects.react(fight, self.user, "miss", target)
        effects.react(fight, target, "dodged" if blow.physical else "warded", self.user)
        if blow.physical and self.ability.art.reach == "melee" and by >= GREAT_DEFENCE:
            effects.react(fight, target, "great-defence", self.user)

    def _hit(self, blow: Blow, row: int) -> None:
        fight, target, damage = self.fight, blow.target, blow.damage(row)
        if dealt := damage.value:
            roll = Rolled("Damage", dealt, (), damage.parts, blow.user.secret or target.secret)
            lost, element = min(dealt, target.hp), blow.element or ""
            effects.wound(fight, events.HitFor(target.who, lost, dealt, element, (roll,)))
        self._hit_effects(blow, row, dealt)
        self._follow_up(blow, row, dealt)
        effects.react(fight, target.id, "struck" if blow.physical else "spell-struck", self.user)

    def _hit_effects(self, blow: Blow, row: int, dealt: int) -> None:
        due = self.ability.art.hit
        if blow.imbue and (ailment := blow.imbue.ailment):
            due += (Afflict(do="ailment", ailment=ailment, potency=IMBUED_POTENCY, row=IMBUED_ROW),)
        for at, effect in enumerate(due):
            # What is not aimed at the target happens once, however many are hit.
            if effect.row <= row and (effect.to == "target" or at not in self.done):
                self.done.add(at)
                effects.apply(self.fight, effect, self._cause(blow.target.id, dealt))

    def _follow_up(self, blow: Blow, row: int, dealt: int) -> None:
        occasions = {
            "hit": True,
            "great-hit": row >= GREAT_HIT,
            "behind-hit": blow.behind,
            "weak-hit": blow.element in blow.target.block.weak,
            "defeat": self.fight[blow.target.id].out == "defeated",
        }
        for on, happened in occasions.items():
            if happened:
                effects.react(self.fight, self.user, on, blow.target.id, dealt)


def _outcome(row: int) -> Outcome:
    if row == pools.ROWS:
        return Outcome.CRITICAL_SUCCESS
    return Outcome.SUCCESS if row > 0 else Outcome.FAILURE


def strike_back(fight: Fight) -> None:
    """Each trigger fires once in an action, so an exchange of counters comes to an end."""
    dice, fight.dice = fight.dice, fight.dice.aside
    while fight.counters and fight.allowance.allows():
        who, target = fight.counters.pop(0)
        basic = replace(fight[who].block.abilities[0], name="a counterattack")
        able = fight[who].present and Ailment.SLEEP not in fight[who].ailments
        if able and who != target and basic.pool and fight[target].present:
            AbilityUse(fight, who, basic, fight.dice).on(target)
    fight.dice, fight.counters = dice, []
