"""Using a deed: its rolls, its damage and its effects, in order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.dice import Dice
from rules.shapes.checks import Outcome, Result
from rules.shapes.events import Rolled
from rules.shapes.records import quick, replace
from rules.shapes.stats import Stat
from rules.systems.ffviii import rolls
from rules.systems.ffviii.battle import effects
from rules.systems.ffviii.battle.block import Cover
from rules.systems.ffviii.battle.blows import damage
from rules.systems.ffviii.battle.effects import Cause
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import Combatant, Lasting
from rules.systems.ffviii.deeds import Deed
from rules.systems.ffviii.schema import Effect
from rules.systems.ffviii.terms import Menu, Status

OFF_BALANCE = Lasting("Off balance", "defence", 1, -2)
_TONES = {
    Outcome.CRITICAL_SUCCESS: "critical",
    Outcome.FAILURE: "miss",
    Outcome.CRITICAL_FAILURE: "miss",
}
_UNROLLED = Stat(())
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
    text = f"{fight[who].name} {words}. {result.note}".rstrip()
    fight.announce(text, _TONES.get(result.outcome, won), *shown)


@quick
@dataclass(frozen=True, slots=True)
class Use:
    """A deed with its dice thrown. They all fall before any result is known, so that the number of
    typed faces accepted tells nothing of a defence, or of when a target would drop."""

    fight: Fight
    user: str
    deed: Deed
    throws: Sequence[rolls.Throw] = ()
    value: Stat = _UNROLLED

    @classmethod
    def thrown(cls, fight: Fight, user: str, deed: Deed, dice: Dice) -> "Use":
        if deed.art.roll == "none":
            return cls(fight, user, deed)
        reach = fight[user].stance.reach(deed)
        throws = [rolls.Throw(reach.aim, dice) for _ in range(deed.art.strikes)]
        return cls(fight, user, deed, throws, reach.value)

    def on(self, targets: Sequence[str]) -> None:
        fight, deed = self.fight, self.deed
        if deed.menu != Menu.ATTACK or not self.throws:
            single = len(targets) == 1 and targets[0] != self.user and not self.throws
            whom = f" on {fight[targets[0]].name}" if single else ""
            fight.say(self.user, f"{_VERBS.get(deed.menu, 'uses')} {deed.name}{whom}", "act")
        if not self.throws:
            for who in targets:
                self._effects(deed.on_target, who)
        results = [
            (who, self._strike(fight[who], throw))
            for throw in self.throws
            for who in targets
            if fight[who].present
        ]
        if deed.on_self:
            self._effects(deed.on_self, self.user, sum([dealt for _, (_, dealt) in results]))
        if results:
            self._aftermath(results)

    def _effects(self, chosen: tuple[Effect, ...], who: str, dealt: int = 0) -> None:
        for effect in chosen:
            effects.apply(self.fight, effect, who, Cause(self.deed.name, self.user, dealt))

    def _strike(self, target: Combatant, throw: rolls.Throw) -> tuple[Outcome, int]:
        """How it went, and its damage."""
        fight, name, cover = self.fight, self.deed.name, target.stance.cover(self.deed)
        if cover.clear:
            fight.say(target.id, f"flies clear of {name}", "miss")
            return Outcome.FAILURE, 0
        result = throw.against(cover.mark + 1, fight.base.harsh)
        shown = (
            rolls.shown(self.value, result, name, secret=fight[self.user].secret),
            Rolled(cover.defence.label, cover.mark, (), cover.defence.parts, target.secret),
        )
        if result.outcome.succeeded:
            return result.outcome, self._hit(target, cover, result, shown)
        report(fight, self.user, f"misses {target.name} with {name}", result, *shown)
        return result.outcome, 0

    def _hit(
        self, target: Combatant, cover: Cover, result: Result, shown: tuple[Rolled, ...]
    ) -> int:
        fight, deed, dealt = self.fight, self.deed, 0
        words = f"hits {target.name} with {deed.name}"
        if deed.art.power:
            user, element = fight[self.user], deed.art.element
            margin, critical = (
                max(result.total - cover.mark, 0),
                result.outcome == Outcome.CRITICAL_SUCCESS,
            )
            dealt, parts = damage(user.stance.reach(deed), cover, margin, critical=critical)
            shown += (Rolled("Damage", dealt, (), parts, user.secret or target.secret),)
            words += f" for {dealt} {element} damage" if element else f" for {dealt} damage"
        report(fight, self.user, words, result, *shown)
        effects.wound(fight, target.id, dealt)
        if deed.on_target:
            self._effects(deed.on_target, target.id, dealt)
        return dealt

    def _aftermath(self, results: list[tuple[str, tuple[Outcome, int]]]) -> None:
        fight, user = self.fight, self.fight[self.user]
        if user.hp and Outcome.CRITICAL_FAILURE in [outcome for _, (outcome, _) in results]:
            effects.attach(fight, self.user, OFF_BALANCE)
        # Only heroes are countered, so one counter never sets off another.
        if user.hero and self.deed.close:
            for who in {who: None for who, (outcome, _) in results if outcome.succeeded}:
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
            near = {"foe": [fight[attacker]], "ally": [it]}.get(deed.art.aim, fight.all.values())
            targets = [each.id for each in candidates(it, deed, near)]
            Use.thrown(fight, who, deed, fight.dice.aside).on(targets)
