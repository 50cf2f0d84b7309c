"""Using a deed: its rolls, its damage and its effects, in order."""

from dataclasses import replace

from rules.core.checks import Outcome, Result
from rules.core.log import Rolled
from rules.dice import Dice
from rules.systems.ffviii import rolls
from rules.systems.ffviii.battle import active_effects, effects, events, health
from rules.systems.ffviii.battle.commands import candidates
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import ActiveEffect, Combatant
from rules.systems.ffviii.deeds import Deed
from rules.systems.ffviii.numbers import total
from rules.systems.ffviii.terms import Status

OFF_BALANCE = ActiveEffect("Off balance", "defence", 1, -2)


class Use:
    """A deed with its dice thrown. They all fall before any result is known."""

    def __init__(self, fight: Fight, user: str, deed: Deed, dice: Dice) -> None:
        self.fight, self.user, self.deed = fight, fight[user], deed
        self.dealt, self.fumbled = 0, False
        self.struck: list[str] = []
        self.value = self.user.workings.action_value(deed)
        names = rolls.strike_names(deed.art.strikes) if deed.rolled else []
        self.throws = [rolls.Throw(self.value.value, dice.named(name)) for name in names]

    def on(self, targets: list[str]) -> None:
        fight, deed, user = self.fight, self.deed, self.user
        aimed = tuple(fight[who].who for who in targets)
        fight.record(
            events.TechniqueUsed(user.who, deed.name, aimed, menu=deed.menu, rolled=deed.rolled)
        )
        for throw in self.throws:
            self._strike_all(targets, throw)
        for who in () if deed.rolled else targets:
            self._affect(who, 0)
        for effect in deed.on_self:
            effects.apply(fight, effect, user.id, deed, user.id, self.dealt)
        if self.fumbled and fight[user.id].hp:
            active_effects.attach(fight, user.id, OFF_BALANCE)
        # Only heroes are countered, so one counter never sets off another.
        if deed.close and user.hero:
            for who in self.struck:
                _counter(fight, who, user.id)

    def _strike_all(self, targets: list[str], throw: rolls.Throw) -> None:
        for who in targets:
            if self.fight[who].present and self.fight.allowance.allows():
                self._strike(self.fight[who], throw)
        if throw.counted is None:
            throw.dice.uncounted()

    def _strike(self, target: Combatant, throw: rolls.Throw) -> None:
        fight, user, name = self.fight, self.user, self.deed.name
        if target.workings.flies_clear_of(self.deed):
            fight.record(events.FlewClear(target.who, name))
            return
        defence = target.workings.defence_against(self.deed)
        result = throw.against(defence.value + 1, fight.base.harsh)
        shown = (
            rolls.shown(self.value, result, name, secret=user.secret),
            Rolled(defence.label, defence.value, (), defence.parts, target.secret),
        )
        fight.record(
            events.Struck(user.who, target.who, name, result.outcome, shown, note=result.note)
        )
        if result.outcome.succeeded:
            self._hit(target, result, max(result.total - defence.value, 0))
        elif result.outcome == Outcome.CRITICAL_FAILURE:
            self.fumbled = True

    def _hit(self, target: Combatant, result: Result, margin: int) -> None:
        if target.id not in self.struck:
            self.struck.append(target.id)
        critical = result.outcome == Outcome.CRITICAL_SUCCESS
        felt = self._wound(target, margin, critical=critical) if self.deed.art.power else 0
        self.dealt += felt
        self._affect(target.id, felt)

    def _wound(self, target: Combatant, margin: int, *, critical: bool) -> int:
        """Returns the damage that got past the target's shields."""
        parts = self.user.workings.damage(self.deed, target.workings, margin, critical=critical)
        blow, element = total(parts), self.deed.art.element or ""
        shown = Rolled("Damage", blow, (), parts, self.user.secret or target.secret)
        health.harm(self.fight, target.id, blow, events.Wounded, element, (shown,))
        return health.past_shields(target, blow)

    def _affect(self, who: str, felt: int) -> None:
        for effect in self.deed.on_target:
            effects.apply(self.fight, effect, who, self.deed, self.user.id, felt)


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
