"""Using a power: its attacks, its damage and its effects, in order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.core.checks import Outcome
from rules.core.log import Rolled
from rules.core.stats import Stat, stacked
from rules.dice import Face
from rules.systems.ffd20.battle import (
    active_effects,
    damage,
    effects,
    events,
    hit_points,
    modifiers,
    openings,
)
from rules.systems.ffd20.battle.aiming import situation_of
from rules.systems.ffd20.battle.circumstances import Situation, is_used_up, rider_key
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.mapped import standing
from rules.systems.ffd20.battle.mapped.areas import Placement
from rules.systems.ffd20.battle.positions import in_melee
from rules.systems.ffd20.battle.recipients import Cause
from rules.systems.ffd20.battle.state import ActiveEffect, Combatant, Opening
from rules.systems.ffd20.checks import judge_attack
from rules.systems.ffd20.moves import Edge, Move
from rules.systems.ffd20.schema.effects import Effect
from rules.systems.ffd20.terms import Condition, Element


@dataclass(frozen=True, slots=True)
class Aim:
    """Whom a move is used on, and what its form ticks.

    `called` is what the form called each of the `targets`, in the name of the roll to hit.
    """

    targets: tuple[str, ...]
    called: Sequence[str]
    ally: str
    ticks: tuple[str, ...]
    placement: Placement | None = None


class Use:
    """One use of a move whose cost is paid and whose targets are checked."""

    def __init__(self, fight: Fight, move: Move, user: str, aim: Aim) -> None:
        self.fight, self.move, self.user, self.aim = fight, move, user, aim
        self.dice = damage.AttackDice(fight.dice)
        self.charge = "charge" in aim.ticks
        self.single_attack = bool(move.attack) and len(aim.targets) == move.how.strikes == 1
        self.done: list[Effect] = []
        self.healed: list[str] = []
        # Those who are struck once protectors have stepped in, and the circumstances of each.
        self.targets: tuple[str, ...] = ()
        self.circumstances: dict[str, tuple[str, ...]] = {}

    def play(self, answering: Opening | None) -> None:
        fight, move, how = self.fight, self.move, self.move.how
        if self._steps_up() and not answering:
            fight.change_row(self.user)
        aimed = tuple(fight[each].who for each in self.aim.targets)
        user = fight[self.user].who
        fight.record(events.PowerUsed(user, move.name, aimed, self.charge, self.single_attack))
        if answering:
            self._interrupt(answering)
        if how.stance:
            active_effects.end_stance(fight, self.user, how.stance)
        self._find_targets()
        closing = self._closing_effects()
        if move.attack:
            self._attack()
        if how.focus:
            active_effects.spend_focus(fight, self.user, how.focus)
        for effect, target in closing:
            if not (effect.to == "self" and fight[self.user].down):
                self._apply((effect,), target)
        for who in dict.fromkeys(self.healed):
            healer = fight[self.user]
            effects.react(fight, healer, "heal", Situation(fight, healer, fight[who]))
        if how.table:
            fight.record(events.LeftToTable(how.table))

    def _steps_up(self) -> bool:
        """A melee attack from the back row, but for one on a foe who has come to it there."""
        user, targets = self.fight[self.user], (self.fight[each] for each in self.aim.targets)
        strikes = user.behind and self.move.melee and self.move.hostile
        return strikes and not all(in_melee(user, each) for each in targets)

    def _apply(self, due: Sequence[Effect], target: str, dealt: int = 0) -> None:
        how, aim = self.move.how, self.aim
        cause = Cause(
            self.move.name,
            self.user,
            target,
            aim.ally,
            how.stance,
            dealt,
            how.spread_to_sides,
            aim.placement,
        )
        self.healed += effects.apply_all(self.fight, due, cause)

    def _interrupt(self, hit: Opening) -> None:
        if victim := self.fight.all.get(hit.ally or self.user):
            for effect in self._situation(victim.id).due(self.move.how.effect):
                if effect.do == "blunt":
                    hit = hit_points.blunt(self.fight, victim.id, effect, hit)

    def _find_targets(self) -> None:
        fight, aim, user = self.fight, self.aim, self.fight[self.user]
        origin = aim.placement.origin if aim.placement and self.move.spreads else None
        for aimed in (fight[each] for each in aim.targets):
            found = situation_of(fight, user, self.move, aimed, aim.targets, aim.ticks, origin)
            struck = found.target
            if struck is not aimed:
                fight.record(events.Covered(struck.who, aimed.who))
            if struck is not aimed and fight.board:
                standing.step_in(fight, struck.id, aimed)
            self.targets += (struck.id,)
            self.circumstances[struck.id] = found.ticks

    def _situation(self, who: str) -> Situation:
        fight, ticks = self.fight, self.circumstances.get(who, ())
        return Situation(fight, fight[self.user], fight[who], self.move, self.aim.targets, ticks)

    def _closing_effects(self) -> list[tuple[Effect, str]]:
        """Each with its target, judged before the attack. One aimed elsewhere comes once."""
        closing: list[tuple[Effect, str]] = []
        for effect in (each for each in self.move.how.effect if each.do != "blunt"):
            aimed = effect.to == "target" or effect.when == "target-down"
            nobody = () if aimed and self.move.how.targets else (self.user,)
            targets = dict.fromkeys(self.targets or nobody)
            due = [(effect, who) for who in targets if self._situation(who).is_due(effect)]
            closing += due if aimed else due[:1]
        return closing

    def _aims(self) -> list[tuple[Situation, list[Edge]]]:
        """How things stand with each target as a strike is made, and the riders that apply."""
        return [(each, each.edges()) for each in map(self._situation, self.targets)]

    def _attack(self) -> None:
        fight, move, user = self.fight, self.move, self.fight[self.user]
        self._close_in()
        aims = self._aims()
        for at, strike in enumerate(damage.roll_strikes(move, aims, self.aim.called, self.dice)):
            self._strike(strike, self._aims() if at else aims)
        self.dice.close()
        if move.element not in (None, Element.PHYSICAL, user.last_element):
            fight.put(replace(fight[user.id], last_element=move.element))
        marker = fight.all.get(user.source_of(Condition.MARKED))
        if marker and not marker.hidden and marker.id not in (user.id, *self.aim.targets):
            self._answer(marker, "defied")

    def _close_in(self) -> None:
        if self.charge:
            self.fight.move_away(self.user)
        if self.move.melee:
            self.fight.close_in(self.user, self.targets)
        elif self.move.how.shoots and self.user == self.fight.turn:
            openings.provoke(self.fight, self.user)

    def _strike(self, strike: damage.Strike, aims: list[tuple[Situation, list[Edge]]]) -> None:
        fight = self.fight
        fight.drop_effects(self.user, self._is_used_up)
        for (situation, edges), face, name in zip(aims, strike.d20s, self.aim.called, strict=True):
            over = fight[situation.target.id].vitals.dead or fight[self.user].down
            if not over and fight.allowance.allows(1 + len(edges)):
                self.dice.count(strike.name, damage.to_hit(name))
                self._resolve(situation, edges, face, strike)

    def _is_used_up(self, each: ActiveEffect) -> bool:
        if each.effect.do == "modifier":
            return each.effect.once and (bool(self.move.damage) or each.effect.stat != "damage")
        return each.is_(Condition.UNSEEN, Condition.AIRBORNE)

    def _resolve(
        self, situation: Situation, edges: list[Edge], face: int, strike: damage.Strike
    ) -> None:
        move, before = self.move, self.fight[situation.target.id]
        assert move.attack, "only a move with an attack is rolled"
        assert move.against, "an attack is against a defence"
        parts = stacked((*move.attack.parts, *situation.on_attack(edges)))
        total = face + modifiers.total_of(parts)
        roll = Rolled(move.attack.label, total, (Face(20, face),), parts, situation.user.secret)
        defense = modifiers.defense(situation.target, move.against)
        outcome = judge_attack(face, total, defense.value)
        hit, situation.critical = outcome.succeeded, outcome is Outcome.CRITICAL_SUCCESS
        due, wound, healing = self._due(situation, hit), None, 0
        if move.damage and (hit or self._grazes(before)):
            riders = self._claim(situation.edges() if situation.critical else edges) if hit else []
            blow = damage.work_out(situation, strike, riders, self.dice, hit)
            rolled = blow.rolled(move.damage.label, secret=situation.user.secret)
            wound = effects.wound_from(before, rolled.total, move.element, (rolled,))
            healing = blow.healing
        self._record(situation, outcome, roll, defense, wound)
        if wound:
            effects.wound(self.fight, wound)
        hit_points.heal(self.fight, before.id, healing)
        dealt = (wound and wound.blow) or 0
        self._apply(due, before.id, dealt)
        self._follow_up(situation, before, dealt, hit)

    def _record(
        self,
        situation: Situation,
        outcome: Outcome,
        roll: Rolled,
        defense: Stat,
        wound: events.Wounded | None,
    ) -> None:
        move, target = self.move, situation.target
        assert move.against, "an attack is against a defence"
        added = defense.parts[len(target.block.defense(move.against).parts) :]
        event = events.AttackRolled(
            situation.user.who,
            target.who,
            move.name,
            outcome,
            (roll,),
            charge="charge" in situation.ticks,
            single_attack=self.single_attack,
            unarmed=move.id == "unarmed",
            against=defense.label,
            defense=defense,
            defense_changes=tuple(each for each in added if not each.struck),
            damage=wound,
        )
        self.fight.record(event)

    def _grazes(self, target: Combatant) -> bool:
        dealing = self.move.how.damage
        return bool(dealing and dealing.half_on_miss and not target.block.minion)

    def _claim(self, edges: list[Edge]) -> list[Edge]:
        """A once-a-turn rider goes to the first hit."""
        user = self.fight[self.user]
        free = [each for each in edges if not is_used_up(each, user)]
        if claimed := [rider_key(each) for each in free if each.rider.once_per_turn]:
            self.fight.put(replace(user, this_turn=(*user.this_turn, *claimed)))
        return free

    def _due(self, situation: Situation, hit: bool) -> list[Effect]:
        """What is not aimed at the target happens once, or for each foe if it rewards a kill."""
        spared = () if hit or not situation.target.block.minion else ("damage", "ongoing")
        due = [
            each
            for each in situation.due(self.move.how.hit if hit else self.move.how.miss)
            if (each.do not in spared if each.to == "target" else each not in self.done)
        ]
        self.done += [each for each in due if each.when != "target-down"]
        return due

    def _follow_up(self, situation: Situation, before: Combatant, dealt: int, hit: bool) -> None:
        """`before` is the target as it was when struck, so its thorns prick whoever fells it."""
        if self.fight.board and before.friendly == situation.user.friendly:
            return  # An ally caught in an area neither answers it nor rewards its user.
        situation.target = self.fight[before.id]
        felled = situation.target.down and not before.down
        occasions = ["attack", "hit" if hit else "miss"]
        occasions += ["critical"] * situation.critical + ["kill"] * felled
        for occasion in occasions:
            effects.react(self.fight, situation.user, occasion, situation, self.move.how, dealt)
        if not hit:
            self._answer(before, "dodged")
            return
        self._rouse(before, dealt, felled)
        if self.move.melee:
            self._thorns(before)

    def _thorns(self, victim: Combatant) -> None:
        fight = self.fight
        for each in victim.effects:
            alive = not fight[self.user].vitals.dead
            if each.effect.do == "thorns" and alive and fight.allowance.allows():
                effects.harm(fight, self.user, each.effect.amount, each.effect.element, each.name)

    def _rouse(self, victim: Combatant, dealt: int, felled: bool) -> None:
        """The victim of a hit answers it, and then its allies do."""
        self._answer(victim, "struck", victim, dealt)
        allies = [
            each
            for each in self.fight.all.values()
            if each.friendly == victim.friendly and each.id != victim.id and not each.hidden
        ]
        for on in ("ally-struck", "ally-falls") if felled else ("ally-struck",):
            for each in allies:
                self._answer(each, on, victim, dealt)

    def _answer(
        self, it: Combatant, on: str, victim: Combatant | None = None, dealt: int = 0
    ) -> None:
        """Its triggers answer the attack at once, and its reactions are offered."""
        fight = self.fight
        situation = Situation(fight, fight[it.id], fight[self.user])
        effects.react(fight, it, on, situation, self.move.how)
        if openings.answers(fight, it, on):
            opening = self._hit_on(victim, it, on, dealt) if victim else Opening(on, self.user)
            openings.give(fight, it.id, opening)

    def _hit_on(self, victim: Combatant, it: Combatant, on: str, dealt: int) -> Opening:
        ally, absorbed = "" if victim is it else victim.id, min(victim.vitals.temp, dealt)
        opening = Opening(on, self.user, ally, self.move.name, dealt, absorbed)
        return opening.after(victim.vitals.hurt(dealt), self.fight[victim.id].vitals)
