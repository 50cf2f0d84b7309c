"""Using a move: its rolls, its damage and its effects, in order."""

from dataclasses import replace

from rules.core.checks import Outcome, Result
from rules.core.log import Rolled
from rules.dice import Dice
from rules.systems.ffviii import rolls
from rules.systems.ffviii.battle import active_effects, effects, events, health
from rules.systems.ffviii.battle.commands import candidates
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import ActiveEffect, Combatant
from rules.systems.ffviii.moves import Move
from rules.systems.ffviii.numbers import total
from rules.systems.ffviii.terms import Status

OFF_BALANCE = ActiveEffect("Off balance", "defence", 1, -2)


class Use:
    """A move with its dice thrown. They all fall before any result is known."""

    def __init__(self, fight: Fight, user: str, move: Move, dice: Dice) -> None:
        self.fight, self.user, self.move = fight, fight[user], move
        self.dealt, self.fumbled = 0, False
        self.struck: list[str] = []
        self.value = self.user.stats.action_value(move)
        names = rolls.strike_names(move.art.strikes) if move.rolled else []
        self.throws = [rolls.Throw(self.value.value, dice.named(name)) for name in names]

    def on(self, targets: list[str]) -> None:
        fight, move, user = self.fight, self.move, self.user
        aimed = tuple(fight[who].who for who in targets)
        fight.record(
            events.MoveUsed(
                user.who, move.name, aimed, menu=move.menu, rolled=move.rolled, move_id=move.id
            )
        )
        for throw in self.throws:
            self._strike_all(targets, throw)
        for who in () if move.rolled else targets:
            self._affect(who, 0)
        for effect in move.on_self:
            effects.apply(fight, effect, user.id, move, user.id, self.dealt)
        if self.fumbled and fight[user.id].hp:
            active_effects.attach(fight, user.id, OFF_BALANCE)
        # Only heroes are countered, so one counter never sets off another.
        if move.close and user.hero:
            for who in self.struck:
                _counter(fight, who, user.id)

    def _strike_all(self, targets: list[str], throw: rolls.Throw) -> None:
        for who in targets:
            if self.fight[who].present and self.fight.allowance.allows():
                self._strike(self.fight[who], throw)
        if throw.counted is None:
            throw.dice.uncounted()

    def _strike(self, target: Combatant, throw: rolls.Throw) -> None:
        fight, user, name = self.fight, self.user, self.move.name
        if target.stats.flies_clear_of(self.move):
            fight.record(events.FlewClear(target.who, name))
            return
        defence = target.stats.defence_against(self.move)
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
        felt = self._wound(target, margin, critical=critical) if self.move.art.power else 0
        self.dealt += felt
        self._affect(target.id, felt)

    def _wound(self, target: Combatant, margin: int, *, critical: bool) -> int:
        """Returns the damage that got past the target's shields."""
        parts = self.user.stats.damage(self.move, target.stats, margin, critical=critical)
        blow, element = total(parts), self.move.art.element or ""
        shown = Rolled("Damage", blow, (), parts, self.user.secret or target.secret)
        health.harm(self.fight, target.id, blow, events.Wounded, element, (shown,))
        return health.past_shields(target, blow)

    def _affect(self, who: str, felt: int) -> None:
        for effect in self.move.on_target:
            effects.apply(self.fight, effect, who, self.move, self.user.id, felt)


def spend(fight: Fight, it: Combatant, move: Move) -> None:
    if move.uses is not None:
        fight.put(replace(it, used=it.used | {move.key: it.used.get(move.key, 0) + 1}))


def _counter(fight: Fight, who: str, attacker: str) -> None:
    for move in fight.all[who].block.counters:
        it = fight[who]
        able = it.present and not it.under(Status.SLEEP) and it.left(move) != 0
        if able and fight[attacker].present and fight.allowance.allows():
            spend(fight, it, move)
            near = {"foe": [fight[attacker]], "ally": [it]}.get(move.art.aim, fight.all.values())
            targets = [each.id for each in candidates(it, move, near)]
            Use(fight, who, move, fight.dice.aside).on(targets)
