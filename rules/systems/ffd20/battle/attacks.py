"""Using a power: its attacks, its damage and its effects, in order."""

from dataclasses import replace

from rules.dice import Face, Roll, roll
from rules.shapes.checks import Outcome
from rules.shapes.events import Rolled
from rules.shapes.stats import Part, Stat
from rules.shapes.words import listed
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle import effects, modifiers
from rules.systems.ffd20.battle.effects import Cause
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.modifiers import Shot, rider_key
from rules.systems.ffd20.checks import judge_attack
from rules.systems.ffd20.moves import Edge, Move
from rules.systems.ffd20.schema.effects import Effect, Modify, Thorns
from rules.systems.ffd20.terms import Condition, Element


class Use:
    """One use of a move whose cost is paid and whose targets are checked."""

    def __init__(self, fight: Fight, move: Move, cause: Cause, ticks: tuple[str, ...]) -> None:
        self.fight, self.move, self.cause, self.ticks = fight, move, cause, ticks
        self.user = cause.user
        self.done: set[int] = set()

    def on(self, aimed: tuple[str, ...]) -> None:
        fight, how = self.fight, self.move.how
        verb = "charges with" if "charge" in self.ticks else "uses"
        names = [fight[who].name for who in aimed if who != self.user]
        fight.say(
            self.user, f"{verb} {self.move.name}" + f" on {listed(names)}" * bool(names), "act"
        )
        if how.stance:
            self._drop_stance()
        targets = self._past_protectors(aimed) if how.side == "foe" else aimed
        if how.attack:
            self._attack(targets)
        for effect in how.effect:
            for target in targets if effect.to == "target" else ("",):
                effects.apply_all(fight, (effect,), replace(self.cause, target=target))
        if how.table:
            fight.announce(f"For the table to apply: {how.table}")

    def _drop_stance(self) -> None:
        ours = (self.user, self.move.how.stance)
        for who in self.fight.all:
            self.fight.end_effects(who, lambda it: (it.source, it.stance) == ours, quietly=True)

    def _past_protectors(self, aimed: tuple[str, ...]) -> tuple[str, ...]:
        fight = self.fight
        targets = tuple(modifiers.protector(fight.all, fight[who], aimed) for who in aimed)
        for who, target in zip(aimed, targets, strict=True):
            if who != target:
                fight.say(target, f"covers {fight[who].name}", "good")
        return targets

    def _shots(self, targets: tuple[str, ...]) -> list[Shot]:
        fight = self.fight
        user = fight[self.user]
        return [
            Shot(user, self.move, fight[who], targets, self.ticks, fight.round) for who in targets
        ]

    def _attack(self, targets: tuple[str, ...]) -> None:
        fight, how = self.fight, self.move.how
        marker = fight[self.user].source_of(Condition.MARKED)
        for _ in range(how.strikes):
            self._strike(self._shots(targets))
        if how.damage and how.damage.element is not Element.PHYSICAL:
            fight.put(replace(fight[self.user], last_element=how.damage.element))
        if marker in fight.all and marker not in targets and not fight[marker].hidden:
            effects.react(fight, marker, "defied", self.user)

    def _strike(self, shots: list[Shot]) -> None:
        """Every die is rolled before any result is known, as when thrown together at a table.

        So the number of faces that a player may type says nothing about a defence.
        """
        fight, damage = self.fight, self.move.damage
        faces = [fight.dice.roll(20) for _ in shots]
        base = roll(damage.dice or "0", fight.dice) if damage else None
        riders = dict.fromkeys(edge for shot in shots for edge in shot.edges() if damage)
        extra = {edge: roll(edge.rider.dice or "0", fight.dice) for edge in riders}
        self._use_up()
        for shot, face in zip(shots, faces, strict=True):
            if not (fight[shot.target.id].vitals.dead or fight[self.user].vitals.down):
                self._resolve(shot, face, base, extra)

    def _use_up(self) -> None:
        damaging = bool(self.move.damage)
        self.fight.end_effects(
            self.user,
            lambda it: (
                it.is_(Condition.UNSEEN, Condition.AIRBORNE)
                or (
                    isinstance(it.effect, Modify)
                    and it.effect.once
                    and (damaging or it.effect.stat != "damage")
                )
            ),
            quietly=True,
        )

    def _resolve(self, shot: Shot, face: int, base: Roll | None, extra: dict[Edge, Roll]) -> None:
        fight, how, target = self.fight, self.move.how, shot.target
        attack, defense = shot.attack(), shot.defense()
        outcome = judge_attack(face, face + attack.value, defense.value)
        rolls = [
            Rolled(
                attack.label, face + attack.value, (Face(20, face),), attack.parts, shot.user.secret
            )
        ]
        grazes = how.damage and how.damage.half_on_miss and not target.block.minion
        words, dealt = f"{_VERBS[outcome]} {target.name}", 0
        if how.damage and base and (outcome.succeeded or grazes):
            rolls.append(self._damage(shot, outcome, base, extra))
            dealt = rolls[-1].total
            link = "for" if outcome.succeeded else "but still deals"
            words += f" {link} {dealt} {describe.typed_damage(how.damage.element)}"
        tone = {Outcome.CRITICAL_SUCCESS: "critical", Outcome.SUCCESS: "hit"}.get(outcome, "miss")
        fight.say(self.user, words, tone, *rolls, aside=f"{defense.label} {defense.value}")
        effects.wound(fight, target.id, dealt)
        self._follow_up(target.id, outcome, dealt, was_down=target.vitals.down)

    def _damage(self, shot: Shot, outcome: Outcome, base: Roll, extra: dict[Edge, Roll]) -> Rolled:
        stat, damage = self.move.damage, self.move.how.damage
        assert stat, "only a move with damage deals it"
        assert damage, "only a move with damage deals it"
        riders = self._claim(shot.edges()) if outcome.succeeded else []
        faces = (*base.faces, *(face for edge in riders for face in extra[edge].faces))
        bonuses = (
            Part(_rider_label(it), it.rider.damage)
            for it in riders
            if it.rider.damage or it.rider.dice
        )
        parts = list(stat.plus(*modifiers.effects_on(shot.user, "damage"), *bonuses).parts)

        def total() -> int:
            return sum(face.value for face in faces) + Stat(tuple(parts)).value

        if outcome is Outcome.CRITICAL_SUCCESS:
            parts.append(
                Part("Critical: dice at their most", sum(f.sides - f.value for f in faces))
            )
        halved = {
            "Half on a miss": not outcome.succeeded,
            "Weakened": shot.user.has(Condition.WEAKENED),
        }
        for label in filter(halved.get, halved):
            parts.append(Part(label, total() // 2 - total()))
        if total() > 0:
            parts += modifiers.resistances(shot.target, damage.element, pierce=damage.pierce)
        if total() < 0:
            parts.append(Part("Never below 0", -total()))
        return Rolled(stat.label, total(), faces, tuple(parts), shot.user.secret)

    def _claim(self, edges: list[Edge]) -> list[Edge]:
        """A once-a-turn rider goes to the first hit."""
        user = self.fight[self.user]
        free = [
            it for it in edges if not it.rider.once_per_turn or rider_key(it) not in user.this_turn
        ]
        claimed = (rider_key(each) for each in free if each.rider.once_per_turn)
        self.fight.put(replace(user, this_turn=(*user.this_turn, *claimed)))
        return free

    def _follow_up(self, target: str, outcome: Outcome, dealt: int, *, was_down: bool) -> None:
        fight, how, hit = self.fight, self.move.how, outcome.succeeded
        after = (each for each in (how.hit if hit else how.miss) if self._is_due(each))
        spared = fight[target].block.minion and not hit
        after = (
            each
            for each in after
            if not (spared and each.do in ("damage", "ongoing") and each.to == "target")
        )
        effects.apply_all(fight, after, replace(self.cause, target=target, dealt=dealt))
        occasions = {
            "attack": True,
            "hit": hit,
            "miss": not hit,
            "critical": outcome is Outcome.CRITICAL_SUCCESS,
            "kill": fight[target].vitals.down and not was_down,
        }
        for occasion in filter(occasions.get, occasions):
            effects.react(fight, self.user, occasion, target, how, dealt)
        effects.react(fight, target, "struck" if hit else "dodged", self.user, how)
        for each in fight[target].lasting if hit and how.reach == "melee" else ():
            if isinstance(each.effect, Thorns):
                effects.harm(fight, self.user, each.effect.amount, each.effect.element, each.name)

    def _is_due(self, effect: Effect) -> bool:
        """What is not aimed at the target happens once, however many are hit."""
        fresh = effect.to == "target" or id(effect) not in self.done
        self.done.add(id(effect))
        return fresh


_VERBS = {
    Outcome.CRITICAL_SUCCESS: "lands a critical hit on",
    Outcome.SUCCESS: "hits",
    Outcome.FAILURE: "misses",
}


def _rider_label(edge: Edge) -> str:
    return f"{edge.name} ({edge.rider.dice} among the dice)" if edge.rider.dice else edge.name
