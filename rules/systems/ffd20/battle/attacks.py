"""Using a power: its attacks, its damage and its effects, in order."""

from rules.dice import Face
from rules.shapes.checks import Outcome
from rules.shapes.events import Rolled
from rules.shapes.records import replace
from rules.shapes.stats import Stat, signed
from rules.shapes.words import listed
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle import damage, effects, lasting, melee, modifiers, openings
from rules.systems.ffd20.battle.circumstances import Scene, rider_key
from rules.systems.ffd20.battle.effects import Cause
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import Combatant, Lasting, Opening, changed
from rules.systems.ffd20.checks import judge_attack
from rules.systems.ffd20.moves import Edge, Move
from rules.systems.ffd20.schema.effects import Effect
from rules.systems.ffd20.terms import Condition, Element

_MARKED, _PHYSICAL, _CRITICAL = Condition.MARKED, Element.PHYSICAL, Outcome.CRITICAL_SUCCESS
_ENDED_BY_ATTACKING = (Condition.UNSEEN, Condition.AIRBORNE)
_D20 = {face: (Face(20, face),) for face in range(1, 21)}
_RESULTS = {
    Outcome.CRITICAL_SUCCESS: ("lands a critical hit on", "critical"),
    Outcome.SUCCESS: ("hits", "hit"),
    Outcome.FAILURE: ("misses", "miss"),
}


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
        self.done: list[Effect] = []
        self.healed: list[str] = []

    def play(self, answering: Opening | None = None) -> None:
        fight, how = self.fight, self.how
        if not self.lone_attack:
            self._announce()
        if answering:
            self._interrupt(answering)
        if how.stance:
            for who in fight.all:
                fight.drop_effects(
                    who, lambda it: (it.source, it.stance) == (self.user, how.stance)
                )
        targets = self._past_protectors() if how.side == "foe" else self.aimed
        closing = self._closing_effects(targets) if how.effect else []
        if how.attack:
            self._attack(targets)
        if how.focus:
            lasting.spend_focus(fight, self.user, how.focus)
        for effect, target in closing:
            if effect.to != "self" or not fight[self.user].down:
                self.healed += effects.apply_all(
                    fight, (effect,), replace(self.cause, target=target)
                )
        for who in dict.fromkeys(self.healed) if self.healed else ():
            effects.react(
                fight, fight[self.user], "heal", Scene(fight, fight[self.user], fight[who])
            )
        if how.table:
            fight.announce(f"For the table to apply: {how.table}")

    def _announce(self) -> None:
        words = f"{'charges with' if 'charge' in self.ticks else 'uses'} {self.move.name}"
        names = [self.fight[who].name for who in self.aimed if who != self.user]
        self.fight.say(self.user, f"{words} on {listed(names)}" if names else words, "act")

    def _interrupt(self, hit: Opening) -> None:
        victim = self.fight.all.get(hit.ally or self.user)
        if victim:
            for effect in self._scenes((victim.id,))[0].due(self.how.effect):
                if effect.do == "blunt":
                    effects.blunt(self.fight, victim.id, effect, hit)

    def _past_protectors(self) -> tuple[str, ...]:
        fight, aimed = self.fight, self.aimed
        targets = tuple([modifiers.protector(fight.all, fight.all[who], aimed) for who in aimed])
        for who, target in zip(aimed, targets, strict=True) if targets != aimed else ():
            if who != target:
                fight.say(target, f"covers {fight[who].name}", "good")
        return targets

    def _scenes(self, targets: tuple[str, ...]) -> list[Scene]:
        fight, user = self.fight, self.fight[self.user]
        return [
            Scene(fight, user, fight[who], self.move, self.aimed, self.ticks) for who in targets
        ]

    def _closing_effects(self, targets: tuple[str, ...]) -> list[tuple[Effect, str]]:
        """Each with its target, judged before the attack. One aimed elsewhere comes once."""
        scenes = self._scenes(tuple(dict.fromkeys(targets)) or (self.user,))
        closing: list[tuple[Effect, str]] = []
        for effect in self.how.effect:
            fitting = [each.target.id for each in scenes if each.due((effect,))]
            if effect.do != "blunt":
                each_target = effect.to == "target" or effect.when == "target-down"
                closing += [(effect, who) for who in (fitting if each_target else fitting[:1])]
        return closing

    def _attack(self, targets: tuple[str, ...]) -> None:
        fight, how = self.fight, self.how
        marker = fight[self.user].source_of(_MARKED)
        self._close_in(targets)
        scenes = self._scenes(targets)
        for strike, throw in enumerate(damage.throws(self.move, scenes, fight.dice)):
            scenes = self._scenes(targets) if strike else scenes
            if fight[self.user].lasting:
                fight.drop_effects(self.user, self._is_used_up)
            for scene, face in zip(scenes, throw.d20s, strict=True):
                if not (fight[scene.target.id].vitals.dead or fight[self.user].down):
                    self._resolve(scene, face, throw)
        if how.damage and how.damage.element not in (_PHYSICAL, fight[self.user].last_element):
            fight.put(changed(fight[self.user], last_element=how.damage.element))
        defied = marker in fight.all and marker not in (self.user, *self.aimed)
        if defied and not fight[marker].hidden:
            self._answer(fight[marker], Opening("defied", self.user))

    def _close_in(self, targets: tuple[str, ...]) -> None:
        if "charge" in self.ticks:
            melee.part(self.fight, self.user)
        if self.how.reach == "melee":
            melee.engage(self.fight, self.user, targets)
        elif self.how.shoots and self.user == self.fight.turn:
            openings.provoke(self.fight, self.user)

    def _is_used_up(self, each: Lasting) -> bool:
        if each.effect.do == "modifier" and each.effect.once:
            return bool(self.move.damage) or each.effect.stat != "damage"
        return each.is_(*_ENDED_BY_ATTACKING)

    def _resolve(self, scene: Scene, face: int, throw: damage.Throw) -> None:
        fight, before = self.fight, self.fight[scene.target.id]
        edges, defense = scene.edges(), scene.defense()
        attack, needed = scene.attack(edges), defense.value
        total = face + attack.value
        outcome = judge_attack(face, total, needed)
        hit, scene.critical = outcome.succeeded, outcome is _CRITICAL
        due = self._effects_after(scene, hit=hit)
        note = _effects_on_defense(scene, defense) if before.lasting or before.down else ""
        rolls = [
            Rolled(attack.label, total, _D20[face], attack.parts, scene.user.secret, note=note)
        ]
        verb, tone = _RESULTS[outcome]
        words, dealt = self._told(f"{verb} {before.name}"), 0
        if self._deals_damage(before, hit=hit):
            riders = self._claim(scene.edges() if scene.critical else edges) if hit else []
            rolls.append(damage.rolled(scene, throw, riders, fight.dice, hit=hit))
            link, dealt = "for" if hit else "but still deals", rolls[1].total
            words += f" {link} {dealt} {describe.typed_damage(scene.element)}"
        fight.say(self.user, words, tone, *rolls, aside=f"{defense.label} {needed}")
        if dealt:
            effects.wound(fight, before.id, dealt)
        else:
            effects.heal(fight, before.id, modifiers.absorbed(rolls[-1].parts))
        if due:
            cause = replace(self.cause, target=before.id, dealt=dealt)
            self.healed += effects.apply_all(fight, due, cause)
        self._follow_up(scene, before, dealt, hit=hit)

    def _told(self, result: str) -> str:
        if not self.lone_attack:
            return result
        words = f"{result} with {'bare hands' if self.move.id == 'unarmed' else self.move.name}"
        return f"charges and {words}" if "charge" in self.ticks else words

    def _deals_damage(self, target: Combatant, *, hit: bool) -> bool:
        dealing = self.how.damage
        return bool(dealing and (hit or (dealing.half_on_miss and not target.block.minion)))

    def _claim(self, edges: list[Edge]) -> list[Edge]:
        """A once-a-turn rider goes to the first hit."""
        if not edges:
            return edges
        user = self.fight[self.user]
        free = [
            it for it in edges if not it.rider.once_per_turn or rider_key(it) not in user.this_turn
        ]
        if claimed := [rider_key(each) for each in free if each.rider.once_per_turn]:
            self.fight.put(changed(user, this_turn=(*user.this_turn, *claimed)))
        return free

    def _effects_after(self, scene: Scene, *, hit: bool) -> list[Effect]:
        """What is not aimed at the target happens once, or for each foe if it rewards a kill."""
        listed_effects = self.how.hit if hit else self.how.miss
        if not listed_effects:
            return []
        due = [
            each
            for each in scene.due(listed_effects)
            if each.to == "target" or each not in self.done
        ]
        self.done += [it for it in due if it.to != "target" and it.when != "target-down"]
        if scene.target.block.minion and not hit:
            return [it for it in due if it.to != "target" or it.do not in ("damage", "ongoing")]
        return due

    def _follow_up(self, scene: Scene, before: Combatant, dealt: int, *, hit: bool) -> None:
        """`before` is the target as it was when struck, so its thorns prick whoever fells it."""
        fight, user = self.fight, scene.user
        scene.target = fight[before.id]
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
                    effects.react(fight, user, occasion, scene, self.how, dealt)
        if not hit:
            if before.heeds("dodged"):
                self._answer(before, Opening("dodged", self.user))
            return
        self._rouse(before, dealt, felled=felled)
        for each in (
            before.lasting if "thorns" in before.kinds and self.how.reach == "melee" else ()
        ):
            if each.effect.do == "thorns" and not fight[self.user].vitals.dead:
                effects.harm(fight, self.user, each.effect.amount, each.effect.element, each.name)

    def _rouse(self, victim: Combatant, dealt: int, *, felled: bool) -> None:
        """The victim of a hit answers it, and then its allies do."""
        blow = self.move.name, dealt, min(victim.vitals.temp, dealt)
        if victim.heeds("struck"):
            self._answer(victim, Opening("struck", self.user, "", *blow))
        side = [each for each in self.fight.all.values() if each.friendly == victim.friendly]
        for on in ("ally-struck", "ally-falls") if felled else ("ally-struck",):
            for each in side:
                if each.heeds(on) and each.id != victim.id and not each.hidden:
                    self._answer(each, Opening(on, self.user, victim.id, *blow))

    def _answer(self, it: Combatant, opening: Opening) -> None:
        """Its triggers answer the attack at once, and its reactions are offered."""
        fight = self.fight
        effects.react(fight, it, opening.on, Scene(fight, fight[it.id], fight[self.user]), self.how)
        openings.notice(fight, it, opening)


def _effects_on_defense(scene: Scene, defense: Stat) -> str:
    """Everyone can see a combatant's effects, even while the defence itself is secret."""
    own = modifiers.own_defense(scene.target, scene.against)
    if defense is own:
        return ""
    changes = [
        f"{signed(it.value)} from {it.label}"
        for it in defense.parts[len(own.parts) :]
        if not it.struck
    ]
    return f"{scene.target.name}'s {defense.label} had {listed(changes)}." if changes else ""
