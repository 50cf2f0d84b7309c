"""Using a deed: its rolls, its damage and its effects, in order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rules.dice import Dice
from rules.shapes.checks import Outcome, Result
from rules.shapes.events import Event, Rolled
from rules.shapes.stats import Stat
from rules.systems.ffviii import rolls
from rules.systems.ffviii.battle import effects
from rules.systems.ffviii.battle.blows import Blow, action_value
from rules.systems.ffviii.battle.effects import Cause
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import Combatant, Lasting
from rules.systems.ffviii.deeds import Deed
from rules.systems.ffviii.numbers import total
from rules.systems.ffviii.terms import Menu, Status

OFF_BALANCE = Lasting("Off balance", "defence", 1, -2)
_VERBS = {Menu.MAGIC: "casts", Menu.GF: "summons", Menu.LIMIT: "unleashes"}


def candidates(user: Combatant, deed: Deed, everyone: Iterable[Combatant]) -> list[Combatant]:
    aim = deed.art.aim
    if aim == "self":
        return [user]
    side = user.hero != deed.art.hostile
    return [
        it for it in everyone if it.hero == side and (it.fallen if aim == "fallen" else it.present)
    ]


def report(
    fight: Fight, who: str, words: str, result: Result, *shown: Rolled, won: str = "hit"
) -> None:
    """A roll's outcome, with the reason for a critical in the line itself."""
    tone = {Outcome.CRITICAL_SUCCESS: "critical", Outcome.SUCCESS: won}.get(result.outcome, "miss")
    text = f"{fight[who].name} {words}. {result.note}".rstrip()
    fight.events.append(Event(text, True, tone, shown))


@dataclass(frozen=True, slots=True)
class Use:
    """A deed with its dice thrown. They all fall before any result is known, so that the number of
    typed faces accepted tells nothing of a defence, or of when a target would drop."""

    fight: Fight
    user: str
    deed: Deed
    value: Stat
    throws: tuple[rolls.Throw, ...]

    @classmethod
    def thrown(cls, fight: Fight, user: str, deed: Deed, dice: Dice) -> "Use":
        value = action_value(fight[user], deed)
        count = 0 if deed.art.roll == "none" else deed.art.strikes
        return cls(
            fight, user, deed, value, tuple(rolls.Throw(value.value, dice) for _ in range(count))
        )

    def on(self, targets: Sequence[str]) -> None:
        fight, deed = self.fight, self.deed
        if deed.menu != Menu.ATTACK:
            single = len(targets) == 1 and targets[0] != self.user and not self.throws
            whom = f" on {fight[targets[0]].name}" if single else ""
            fight.say(self.user, f"{_VERBS.get(deed.menu, 'uses')} {deed.name}{whom}", "act")
        if not self.throws:
            for who in targets:
                self._effects("target", who)
        results = [
            (who, self._strike(who, throw))
            for throw in self.throws
            for who in targets
            if fight[who].present
        ]
        self._effects("self", self.user)
        self._aftermath(results)

    def _effects(self, to: str, who: str, dealt: int = 0) -> None:
        for effect in self.deed.art.effects:
            if effect.to == to:
                effects.apply(self.fight, effect, who, Cause(self.deed.name, self.user, dealt))

    def _strike(self, who: str, throw: rolls.Throw) -> Outcome:
        fight, name = self.fight, self.deed.name
        blow = Blow(fight[self.user], self.deed, fight[who])
        if blow.passes_under:
            fight.say(who, f"flies clear of {name}", "miss")
            return Outcome.FAILURE
        defence = blow.defence()
        result = throw.against(defence.value + 1, fight.base.harsh)
        shown = (
            rolls.shown(replace(self.value, label=name), result, secret=blow.user.secret),
            Rolled(defence.label, defence.value, (), defence.parts, blow.target.secret),
        )
        if result.outcome.succeeded:
            self._hit(blow, result, max(result.total - defence.value, 0), shown)
        else:
            report(fight, self.user, f"misses {blow.target.name} with {name}", result, *shown)
        return result.outcome

    def _hit(self, blow: Blow, result: Result, margin: int, shown: tuple[Rolled, ...]) -> None:
        art, target, dealt = self.deed.art, blow.target, 0
        words = f"hits {target.name} with {self.deed.name}"
        if art.power:
            parts = blow.damage(margin, critical=result.outcome == Outcome.CRITICAL_SUCCESS)
            dealt = total(parts)
            shown += (Rolled("Damage", dealt, (), parts, blow.user.secret or target.secret),)
            words += f" for {dealt} {f'{art.element} damage' if art.element else 'damage'}"
        report(self.fight, self.user, words, result, *shown)
        effects.wound(self.fight, target.id, dealt)
        self._effects("target", target.id, dealt)

    def _aftermath(self, results: list[tuple[str, Outcome]]) -> None:
        fight, art = self.fight, self.deed.art
        if fight[self.user].hp and any(it == Outcome.CRITICAL_FAILURE for _, it in results):
            effects.attach(fight, self.user, OFF_BALANCE)
        # Only heroes are countered, so one counter never sets off another.
        if fight[self.user].hero and art.roll == "physical" and not art.ranged:
            for who in dict.fromkeys(who for who, outcome in results if outcome.succeeded):
                _counter(fight, who, self.user)


def spend(fight: Fight, who: str, deed: Deed) -> None:
    it = fight[who]
    if deed.uses is not None:
        fight.put(replace(it, used=it.used | {deed.key: it.used.get(deed.key, 0) + 1}))


def _counter(fight: Fight, who: str, attacker: str) -> None:
    for deed in fight[who].block.counters:
        it = fight[who]
        able = it.present and not it.under(Status.SLEEP) and it.left(deed) != 0
        if able and fight[attacker].present:
            spend(fight, who, deed)
            everyone = [fight[attacker]] if deed.art.aim == "foe" else fight.all.values()
            targets = [each.id for each in candidates(it, deed, everyone)]
            Use.thrown(fight, who, deed, fight.dice.aside).on(targets)
