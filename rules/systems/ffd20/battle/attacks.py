"""Using a power: its attacks, its damage and its effects, in order."""

from dataclasses import dataclass, replace

from rules.dice import Face, Roll, roll
from rules.shapes.checks import Outcome
from rules.shapes.events import Rolled
from rules.shapes.stats import Part, Stat
from rules.shapes.words import listed
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle import effects, modifiers
from rules.systems.ffd20.battle.effects import Cause
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.modifiers import Shot, never_below_zero, rider_key
from rules.systems.ffd20.battle.state import Combatant, Lasting
from rules.systems.ffd20.checks import judge_attack
from rules.systems.ffd20.moves import Edge, Move
from rules.systems.ffd20.schema.effects import Effect, Modify, Thorns
from rules.systems.ffd20.schema.powers import Damage
from rules.systems.ffd20.terms import Condition, Element

_RESULTS = {
    Outcome.CRITICAL_SUCCESS: ("lands a critical hit on", "critical"),
    Outcome.SUCCESS: ("hits", "hit"),
    Outcome.FAILURE: ("misses", "miss"),
}


@dataclass(frozen=True, slots=True)
class Throw:
    """The dice of one strike: a d20 for each target, the damage, and each rider's own dice."""

    d20s: list[int]
    damage: Roll
    extra: dict[Edge, Roll]


class Use:
    """One use of a move whose cost is paid and whose targets are checked."""

    def __init__(
        self, fight: Fight, move: Move, cause: Cause, aimed: tuple[str, ...], ticks: tuple[str, ...]
    ) -> None:
        self.fight, self.move, self.cause = fight, move, cause
        self.aimed, self.ticks = aimed, ticks
        self.user, self.how = cause.user, move.how
        # A lone attack is told in one sentence, with the power's name in it.
        self.lone_attack = bool(move.attack) and len(aimed) == move.how.strikes == 1
        self.done: set[Effect] = set()

    def play(self) -> None:
        fight, how = self.fight, self.how
        if not self.lone_attack:
            self._announce()
        if how.stance:
            for who in fight.all:
                fight.drop_effects(
                    who, lambda it: (it.source, it.stance) == (self.user, how.stance)
                )
        targets = self._past_protectors() if how.side == "foe" else self.aimed
        if how.attack:
            self._attack(targets)
        for effect in how.effect:
            if effect.to == "target":
                for target in dict.fromkeys(targets):
                    effects.apply_all(fight, (effect,), replace(self.cause, target=target))
            elif effect.to != "self" or not fight[self.user].vitals.down:
                effects.apply_all(fight, (effect,), self.cause)
        if how.table:
            fight.announce(f"For the table to apply: {how.table}")

    def _announce(self) -> None:
        words = f"{'charges with' if 'charge' in self.ticks else 'uses'} {self.move.name}"
        names = [self.fight[who].name for who in self.aimed if who != self.user]
        self.fight.say(self.user, f"{words} on {listed(names)}" if names else words, "act")

    def _past_protectors(self) -> tuple[str, ...]:
        fight, aimed = self.fight, self.aimed
        targets = tuple(modifiers.protector(fight.all, fight[who], aimed) for who in aimed)
        for who, target in zip(aimed, targets, strict=True):
            if who != target:
                fight.say(target, f"covers {fight[who].name}", "good")
        return targets

    def _shots(self, targets: tuple[str, ...]) -> list[Shot]:
        fight = self.fight
        return [
            Shot(fight[self.user], self.move, fight[who], self.aimed, self.ticks, fight.round)
            for who in targets
        ]

    def _attack(self, targets: tuple[str, ...]) -> None:
        fight, how = self.fight, self.how
        marker = fight[self.user].source_of(Condition.MARKED)
        for throw in self._throws(self._shots(targets)):
            shots = self._shots(targets)
            fight.drop_effects(self.user, self._is_used_up)
            for shot, face in zip(shots, throw.d20s, strict=True):
                if not (fight[shot.target.id].vitals.dead or fight[self.user].vitals.down):
                    self._resolve(shot, face, throw)
        if how.damage and how.damage.element is not Element.PHYSICAL:
            fight.put(replace(fight[self.user], last_element=how.damage.element))
        defied = marker in fight.all and marker not in (self.user, *self.aimed)
        if defied and not fight[marker].hidden:
            effects.react(fight, marker, "defied", self.user, how)

    def _throws(self, shots: list[Shot]) -> list[Throw]:
        """Every die of every strike is rolled before any result is known: the d20s, then the
        damage, then the riders. So the faces that a player may type say nothing about a defence.
        """
        dice, damage, strikes = self.fight.dice, self.move.damage, range(self.how.strikes)
        d20s = [[dice.roll(20) for _ in shots] for _ in strikes]
        throws = [Throw(each, roll((damage and damage.dice) or "0", dice), {}) for each in d20s]
        for edge in dict.fromkeys(edge for shot in shots for edge in shot.edges() if damage):
            text = edge.rider.dice or "0"
            shared = roll(text, dice) if edge.rider.once_per_turn else None
            for throw in throws:
                throw.extra[edge] = shared or roll(text, dice)
        return throws

    def _is_used_up(self, each: Lasting) -> bool:
        if isinstance(each.effect, Modify) and each.effect.once:
            return bool(self.move.damage) or each.effect.stat != "damage"
        return each.is_(Condition.UNSEEN, Condition.AIRBORNE)

    def _resolve(self, shot: Shot, face: int, throw: Throw) -> None:
        fight, damage, before = self.fight, self.how.damage, self.fight[shot.target.id]
        attack, defense = shot.attack(), shot.defense()
        total = face + attack.value
        outcome = judge_attack(face, total, defense.value)
        rolls = [Rolled(attack.label, total, (Face(20, face),), attack.parts, shot.user.secret)]
        verb, tone = _RESULTS[outcome]
        words, dealt = self._told(f"{verb} {before.name}"), 0
        if damage and (outcome.succeeded or (damage.half_on_miss and not before.block.minion)):
            rolls.append(self._damage(shot, damage, outcome, throw))
            dealt = rolls[-1].total
            link = "for" if outcome.succeeded else "but still deals"
            words += f" {link} {dealt} {describe.typed_damage(damage.element)}"
        fight.say(self.user, words, tone, *rolls, aside=f"{defense.label} {defense.value}")
        effects.wound(fight, before.id, dealt)
        cause = replace(self.cause, target=before.id, dealt=dealt)
        effects.apply_all(fight, self._effects_after(outcome, before), cause)
        self._set_off_triggers(before, outcome, dealt)

    def _told(self, result: str) -> str:
        if not self.lone_attack:
            return result
        words = f"{result} with {'bare hands' if self.move.id == 'unarmed' else self.move.name}"
        return f"charges and {words}" if "charge" in self.ticks else words

    def _damage(self, shot: Shot, damage: Damage, outcome: Outcome, throw: Throw) -> Rolled:
        assert self.move.damage, "only a move with damage deals it"
        riders = self._claim(shot.edges()) if outcome.succeeded else []
        faces = throw.damage.faces
        for edge in riders:
            # A rider that an earlier strike brought into play was not among the typed faces.
            extra = throw.extra.get(edge) or roll(edge.rider.dice or "0", self.fight.dice.aside)
            faces += extra.faces
        bonuses = (*modifiers.effects_on(shot.user, "damage"), *_rider_parts(riders))
        stat = self.move.damage.plus(*bonuses)
        parts = _adjusted(stat, faces, outcome, shot, damage)
        total = sum(face.value for face in faces) + Stat(parts).value
        return Rolled(stat.label, total, faces, parts, shot.user.secret)

    def _claim(self, edges: list[Edge]) -> list[Edge]:
        """A once-a-turn rider goes to the first hit."""
        user = self.fight[self.user]
        free = [
            it for it in edges if not it.rider.once_per_turn or rider_key(it) not in user.this_turn
        ]
        claimed = (rider_key(each) for each in free if each.rider.once_per_turn)
        self.fight.put(replace(user, this_turn=(*user.this_turn, *claimed)))
        return free

    def _effects_after(self, outcome: Outcome, target: Combatant) -> list[Effect]:
        """What is not aimed at the target happens once, however many are hit."""
        listed_effects = self.how.hit if outcome.succeeded else self.how.miss
        due = [each for each in listed_effects if each not in self.done]
        self.done.update(each for each in due if each.to != "target")
        if target.block.minion and not outcome.succeeded:
            return [it for it in due if it.to != "target" or it.do not in ("damage", "ongoing")]
        return due

    def _set_off_triggers(self, before: Combatant, outcome: Outcome, dealt: int) -> None:
        """`before` is the target as it was when struck, so its thorns prick whoever fells it."""
        fight, how, target, hit = self.fight, self.how, before.id, outcome.succeeded
        occasions = ["attack", "hit" if hit else "miss"]
        if outcome is Outcome.CRITICAL_SUCCESS:
            occasions.append("critical")
        if fight[target].vitals.down and not before.vitals.down:
            occasions.append("kill")
        for occasion in occasions:
            effects.react(fight, self.user, occasion, target, how, dealt)
        effects.react(fight, target, "struck" if hit else "dodged", self.user, how)
        if hit and how.reach == "melee":
            for each in before.lasting:
                thorns = each.effect
                if isinstance(thorns, Thorns) and not fight[self.user].vitals.dead:
                    effects.harm(fight, self.user, thorns.amount, thorns.element, each.name)


def _rider_parts(riders: list[Edge]) -> list[Part]:
    return [
        Part(f"{it.name} ({it.rider.dice} among the dice)" if it.rider.dice else it.name, amount)
        for it in riders
        if (amount := it.rider.damage) or it.rider.dice
    ]


def _adjusted(
    stat: Stat, faces: tuple[Face, ...], outcome: Outcome, shot: Shot, damage: Damage
) -> tuple[Part, ...]:
    """The parts of a damage roll, with a critical hit, halving and resistance in that order."""
    rolled = sum(face.value for face in faces)
    parts, total = list(stat.parts), rolled + stat.value
    if outcome is Outcome.CRITICAL_SUCCESS and faces:
        parts.append(Part("Critical: dice at their most", sum(f.sides for f in faces) - rolled))
        total += parts[-1].value
    for label, halved in (
        ("Half on a miss", not outcome.succeeded),
        ("Weakened", shot.user.has(Condition.WEAKENED)),
    ):
        if halved and total > 0:
            parts.append(Part(label, total // 2 - total))
            total //= 2
    if total > 0:
        parts += modifiers.resistances(shot.target, damage.element, pierce=damage.pierce)
    return never_below_zero(parts, rolled)
