"""Using a power: its attacks, its damage and its effects, in order."""

from collections.abc import Sequence

from rules.core.checks import Outcome
from rules.systems.ffd20.battle import (
    damage,
    effects,
    lasting,
    melee,
    modifiers,
    narration,
    openings,
)
from rules.systems.ffd20.battle.circumstances import UNJUDGED, Scene, rider_key, ticks_on
from rules.systems.ffd20.battle.effects import Cause
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import Combatant, Lasting, Opening, changed
from rules.systems.ffd20.checks import judge_attack
from rules.systems.ffd20.moves import Edge, Move
from rules.systems.ffd20.schema.effects import Effect, Modify
from rules.systems.ffd20.terms import Condition, Element

_MARKED, _COVERED, _PHYSICAL = Condition.MARKED, Condition.COVERED, Element.PHYSICAL
_UNSEEN, _AIRBORNE = Condition.UNSEEN, Condition.AIRBORNE


class Use:
    """One use of a move whose cost is paid and whose targets are checked.

    `called` is what its form called each of those `aimed` at, in the name of the roll to hit.
    """

    def __init__(
        self,
        fight: Fight,
        move: Move,
        user: str,
        aimed: tuple[str, ...],
        ally: str,
        ticks: tuple[str, ...],
        called: Sequence[str],
    ) -> None:
        self.called, self.dice = called, damage.Ahead(fight.dice)
        self.fight, self.move, self.user = fight, move, user
        self.aimed, self.ally, self.ticks = aimed, ally, ticks
        self.done: list[Effect] = []
        self.healed: list[str] = []
        self.circumstances: dict[str, tuple[str, ...]] = {}

    def play(self, answering: Opening | None = None) -> None:
        fight, move, how = self.fight, self.move, self.move.how
        if fight.told:
            narration.use(fight, self.user, move, self.aimed, self.ticks)
        if answering:
            self._interrupt(answering)
        if move.stance:
            lasting.end_stance(fight, self.user, move.stance)
        targets = self._past_protectors() if move.hostile else self.aimed
        if self.ticks:
            pairs = zip(targets, self.aimed, strict=True)
            self.circumstances = {who: ticks_on(aimed, self.ticks) for who, aimed in pairs}
        closing = self._closing_effects(targets) if how.effect else ()
        if move.against:
            self._attack(targets)
        if move.demanding and how.focus:
            lasting.spend_focus(fight, self.user, how.focus)
        for effect, target in closing:
            if not (fight.all[self.user].down and effect.to == "self"):
                cause = Cause(move.name, self.user, target, self.ally, move.stance)
                self.healed += effects.apply_all(fight, (effect,), cause)
        for who in dict.fromkeys(self.healed) if self.healed else ():
            user = fight.all[self.user]
            effects.react(fight, user, "heal", Scene(fight, user, fight.all[who]))
        if fight.told and how.table:
            fight.announce(f"For the table to apply: {how.table}")

    def _interrupt(self, hit: Opening) -> None:
        victim = self.fight.all.get(hit.ally or self.user)
        if victim:
            for effect in self._scene(victim.id).due(self.move.how.effect):
                if effect.do == "blunt":
                    hit = effects.blunt(self.fight, victim.id, effect, hit)

    def _past_protectors(self) -> tuple[str, ...]:
        fight, targets = self.fight, self.aimed
        for who in self.aimed:
            if _COVERED in fight.all[who].conditions:
                guard = modifiers.protector(fight.all, fight.all[who], self.aimed)
                targets = tuple([guard if each == who else each for each in targets])
                if guard != who:
                    fight.say(guard, f"covers {fight.all[who].name}", "good")
        return targets

    def _scene(self, who: str) -> Scene:
        fight, ticks = self.fight, self.circumstances.get(who, ())
        return Scene(fight, fight.all[self.user], fight.all[who], self.move, self.aimed, ticks)

    def _closing_effects(self, targets: tuple[str, ...]) -> list[tuple[Effect, str]]:
        """Each with its target, judged before the attack. One aimed elsewhere comes once."""
        each_once = dict.fromkeys(targets) if len(targets) > 1 else targets or (self.user,)
        closing: list[tuple[Effect, str]] = []
        for effect in self.move.how.effect:
            when = effect.when
            for who in each_once if effect.do != "blunt" else ():
                if when in UNJUDGED or self._scene(who).holds(when):
                    closing.append((effect, who))
                    if effect.to != "target" and when != "target-down":
                        break
        return closing

    def _aims(self, targets: tuple[str, ...]) -> list[tuple[Scene, list[Edge]]]:
        """How things stand with each target as a strike is made, and the riders that apply."""
        move, user = self.move, self.fight.all[self.user]
        ridden = move.edges or user.block.edges or "rider" in user.kinds
        aims = []
        for who in targets:
            scene = self._scene(who)
            aims.append((scene, scene.edges() if ridden else []))
        return aims

    def _attack(self, targets: tuple[str, ...]) -> None:
        fight, move, who = self.fight, self.move, self.user
        user = fight.all[who]
        marker = user.source_of(_MARKED) if _MARKED in user.conditions else ""
        self._close_in(targets)
        aims = self._aims(targets)
        for throw in damage.throws(move, aims, self.called, self.dice):
            aims = aims or self._aims(targets)
            if fight.all[who].lasting:
                self._use_up(fight.all[who])
            for face, name in zip(throw.d20s, self.called, strict=True):
                scene, edges = aims.pop(0)
                over = fight.all[scene.target.id].vitals.dead or fight.all[who].down
                if not over and fight.allowance.allows(1 + len(edges)):
                    self.dice.count(throw.name, damage.to_hit(name))
                    self._resolve(scene, edges, face, throw)
        self.dice.close()
        if move.element and move.element not in (_PHYSICAL, user.last_element):
            fight.all[who] = changed(fight.all[who], last_element=move.element)
        defied = marker in fight.all and marker != who and marker not in self.aimed
        if defied and not fight.all[marker].hidden:
            self._answer(fight.all[marker], "defied")

    def _close_in(self, targets: tuple[str, ...]) -> None:
        if "charge" in self.ticks:
            melee.part(self.fight, self.user)
        if self.move.melee:
            melee.engage(self.fight, self.user, targets)
        elif self.move.shoots and self.user == self.fight.turn:
            openings.provoke(self.fight, self.user)

    def _use_up(self, user: Combatant) -> None:
        if "modifier" in user.kinds or _UNSEEN in user.conditions or _AIRBORNE in user.conditions:
            self.fight.drop_effects(user.id, self._is_used_up)

    def _is_used_up(self, each: Lasting) -> bool:
        effect = each.effect
        if type(effect) is Modify:
            return effect.once and (bool(self.move.damage) or effect.stat != "damage")
        return each.is_(_UNSEEN, _AIRBORNE)

    def _resolve(self, scene: Scene, edges: list[Edge], face: int, throw: damage.Throw) -> None:
        fight, move, before = self.fight, self.move, self.fight.all[scene.target.id]
        assert move.attack, "only a move with an attack is rolled"
        assert move.against, "an attack is against a defence"
        parts = (*move.attack.parts, *scene.on_attack(edges))
        total = face + modifiers.total_of(parts)
        outcome = judge_attack(face, total, modifiers.defense_value(scene.target, move.against))
        hit, scene.critical = outcome is not Outcome.FAILURE, outcome is Outcome.CRITICAL_SUCCESS
        listed = move.how.hit if hit else move.how.miss
        due = self._due(scene, listed, hit) if listed else ()
        dealt, blow = 0, None
        if move.element and (hit or self._grazes(before)):
            held = scene.edges() if scene.critical else edges
            riders = self._claim(held) if hit and held else []
            blow = damage.reckon(scene, throw, riders, self.dice, hit)
            dealt = blow.total
        if fight.told:
            narration.attack(fight, scene, outcome, face, total, parts, blow)
        if dealt:
            effects.wound(fight, before.id, dealt)
        elif blow:
            effects.heal(fight, before.id, modifiers.absorbed(blow.parts))
        if due:
            cause = Cause(move.name, self.user, before.id, self.ally, move.stance, dealt)
            self.healed += effects.apply_all(fight, due, cause)
        self._follow_up(scene, before, dealt, hit)

    def _grazes(self, target: Combatant) -> bool:
        dealing = self.move.how.damage
        return bool(dealing and dealing.half_on_miss and not target.block.minion)

    def _claim(self, edges: list[Edge]) -> list[Edge]:
        """A once-a-turn rider goes to the first hit."""
        user, free, claimed = self.fight.all[self.user], [], []
        for each in edges:
            if not each.rider.once_per_turn:
                free.append(each)
            elif (key := rider_key(each)) not in user.this_turn:
                free.append(each)
                claimed.append(key)
        if claimed:
            self.fight.put(changed(user, this_turn=(*user.this_turn, *claimed)))
        return free

    def _due(self, scene: Scene, listed: tuple[Effect, ...], hit: bool) -> list[Effect]:
        """What is not aimed at the target happens once, or for each foe if it rewards a kill."""
        due, done = [], []
        spared = scene.target.block.minion and not hit
        for each in scene.due(listed):
            if each.to == "target":
                if not (spared and each.do in ("damage", "ongoing")):
                    due.append(each)
            elif each not in self.done:
                due.append(each)
                if each.when != "target-down":
                    done.append(each)
        self.done += done
        return due

    def _follow_up(self, scene: Scene, before: Combatant, dealt: int, hit: bool) -> None:
        """`before` is the target as it was when struck, so its thorns prick whoever fells it."""
        fight, user = self.fight, scene.user
        scene.target = fight.all[before.id]
        felled = scene.target.down and not before.down
        if user.triggered_on:
            own = (
                "attack",
                "hit" if hit else "miss",
                scene.critical and "critical",
                felled and "kill",
            )
            for occasion in own:
                if occasion and occasion in user.triggered_on:
                    effects.react(fight, user, occasion, scene, self.move.how, dealt)
        if not hit:
            if "dodged" in before.heeded:
                self._answer(before, "dodged")
            return
        self._rouse(before, dealt, felled)
        for each in before.lasting if "thorns" in before.kinds and self.move.melee else ():
            alive = not fight.all[self.user].vitals.dead
            if each.effect.do == "thorns" and alive and fight.allowance.allows():
                effects.harm(fight, self.user, each.effect.amount, each.effect.element, each.name)

    def _rouse(self, victim: Combatant, dealt: int, felled: bool) -> None:
        """The victim of a hit answers it, and then its allies do."""
        if "struck" in victim.heeded:
            self._answer(victim, "struck", victim, dealt)
        everyone = tuple(self.fight.all.values())
        for on in ("ally-struck", "ally-falls") if felled else ("ally-struck",):
            for each in everyone:
                if (
                    on in each.heeded
                    and each.friendly == victim.friendly
                    and each.id != victim.id
                    and not each.hidden
                ):
                    self._answer(each, on, victim, dealt)

    def _answer(
        self, it: Combatant, on: str, victim: Combatant | None = None, dealt: int = 0
    ) -> None:
        """Its triggers answer the attack at once, and its reactions are offered."""
        fight = self.fight
        if on in it.triggered_on:
            scene = Scene(fight, fight.all[it.id], fight.all[self.user])
            effects.react(fight, it, on, scene, self.move.how)
        if on not in it.block.occasions:
            return
        opening = Opening(on, self.user)
        if victim:
            ally, absorbed = "" if victim is it else victim.id, min(victim.vitals.temp, dealt)
            opening = Opening(on, self.user, ally, self.move.name, dealt, absorbed)
            opening = opening.after(victim.vitals.hurt(dealt), fight.all[victim.id].vitals)
        openings.notice(fight, it, opening)
