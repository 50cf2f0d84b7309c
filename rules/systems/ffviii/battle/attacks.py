"""Using a deed: its rolls, its damage and its effects, in order."""

from dataclasses import replace

from rules.dice import Dice
from rules.systems.ffviii.battle import effects, telling
from rules.systems.ffviii.battle.blows import Steps, damage
from rules.systems.ffviii.battle.commands import candidates
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.stance import Reach
from rules.systems.ffviii.battle.state import Combatant, Lasting
from rules.systems.ffviii.deeds import Deed
from rules.systems.ffviii.rolls import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    SUCCESSES,
    Throw,
    strike_names,
)
from rules.systems.ffviii.terms import Status

OFF_BALANCE = Lasting("Off balance", "defence", 1, -2)


class Use:
    """A deed with its dice thrown. They all fall before any result is known."""

    __slots__ = ("dealt", "deed", "fight", "fumbled", "reach", "struck", "throws", "user")

    def __init__(self, fight: Fight, user: str, deed: Deed, dice: Dice) -> None:
        self.fight, self.user, self.deed = fight, user, deed
        self.dealt, self.fumbled = 0, False
        self.struck: list[str] = []
        self.throws: list[Throw] = []
        self.reach = None if deed.art.roll == "none" else fight.all[user].stance.reach(deed)
        if self.reach:
            for name in strike_names(self.reach.strikes):
                self.throws.append(Throw(self.reach.aim, dice.named(name)))

    def on(self, targets: list[str]) -> None:
        fight, deed, user = self.fight, self.deed, self.user
        if fight.told:
            telling.use(fight, user, deed, targets)
        if self.reach:
            for throw in self.throws:
                for who in targets:
                    if (target := fight.all[who]).present and fight.allowance.allows():
                        self._strike(self.reach, target, throw)
                if throw.counted is None:
                    throw.dice.uncounted()
        else:
            for who in targets:
                for effect in deed.on_target:
                    effects.apply(fight, effect, who, deed, user, 0)
        for effect in deed.on_self:
            effects.apply(fight, effect, user, deed, user, self.dealt)
        if self.fumbled and fight[user].hp:
            effects.attach(fight, user, OFF_BALANCE)
        # Only heroes are countered, so one counter never sets off another.
        if deed.close and fight.all[user].hero:
            for who in self.struck:
                _counter(fight, who, user)

    def _strike(self, reach: Reach, target: Combatant, throw: Throw) -> None:
        fight, deed = self.fight, self.deed
        cover = target.stance.cover(deed)
        if cover.clear:
            fight.say(target.id, f"flies clear of {deed.name}", "miss")
            return
        goal, harsh = cover.mark + 1, fight.base.harsh
        total, outcome, _, _ = throw.read(goal, harsh)
        hit, dealt = outcome in SUCCESSES, 0
        steps: Steps = []
        if hit and reach.power:
            margin = total - cover.mark if total > cover.mark else 0
            dealt, steps = damage(reach, cover, margin, critical=outcome is CRITICAL_SUCCESS)
        if fight.told:
            result = throw.against(goal, harsh)
            telling.strike(fight, self.user, deed, target, result, dealt, steps)
        if hit:
            self._hit(target.id, dealt)
        elif outcome is CRITICAL_FAILURE:
            self.fumbled = True

    def _hit(self, who: str, dealt: int) -> None:
        felt = effects.past_shields(self.fight.all[who], dealt)
        self.dealt += felt
        if who not in self.struck:
            self.struck.append(who)
        effects.wound(self.fight, who, dealt)
        for effect in self.deed.on_target:
            effects.apply(self.fight, effect, who, self.deed, self.user, felt)


def spend(fight: Fight, it: Combatant, deed: Deed) -> None:
    if deed.uses is not None:
        fight.put(replace(it, used=it.used | {deed.key: it.used.get(deed.key, 0) + 1}))


def _counter(fight: Fight, who: str, attacker: str) -> None:
    for deed in fight.all[who].block.counters:
        it = fight[who]
        able = it.present and not it.under(Status.SLEEP) and it.left(deed) != 0
        if able and fight[attacker].present and fight.allowance.allows():
            spend(fight, it, deed)
            near = {"foe": [fight[attacker]], "ally": [it]}.get(deed.art.aim, fight.all.values())
            targets = [each.id for each in candidates(it, deed, near)]
            Use(fight, who, deed, fight.dice.aside).on(targets)
