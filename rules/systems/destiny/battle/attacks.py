"""Using a deed: its rolls, its table and its effects, in order."""

from dataclasses import dataclass

from rules.core import amounts
from rules.core.log import Rolled
from rules.core.words import listed
from rules.dice import Dice
from rules.systems.destiny import pools
from rules.systems.destiny.battle import blows, effects, plans, real_dice, workings
from rules.systems.destiny.battle.blows import Blow
from rules.systems.destiny.battle.effects import Cause
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.deeds import Deed
from rules.systems.destiny.schema.effects import Afflict
from rules.systems.destiny.terms import Ailment

IMBUED_ROW, IMBUED_POTENCY = 2, 3
GREAT_HIT, GREAT_DEFENCE = 3, 2
_VENOMS = {
    each: Afflict(do="ailment", ailment=each, potency=IMBUED_POTENCY, row=IMBUED_ROW)
    for each in Ailment
}


@dataclass(slots=True)
class Use:
    """One use of a deed whose costs are paid and whose target is checked.

    `theirs` rolls for the defenders. A player's typed faces never do, since the number of boxes
    would tell the size of a monster's pool. `done` is the places of the hit effects that have
    happened.
    """

    fight: Fight
    user: str
    deed: Deed
    theirs: Dice
    focus: int = 0
    done: tuple[int, ...] = ()

    def on(self, aimed: str) -> None:
        fight, deed = self.fight, self.deed
        caught = plans.caught(deed, fight.all[aimed], fight.all.values())
        if fight.told and (not deed.pool or len(caught) > 1):
            self._declare(caught)
        targets = [self._diverted(each) if each.lasting else each.id for each in caught]
        if deed.pool:
            self._roll(targets, caught)
        for effect in deed.art.effect:
            for target in targets if effect.to == "target" else targets[:1]:
                effects.apply(fight, effect, Cause(deed.name, self.user, target))

    def _declare(self, caught: list[Combatant]) -> None:
        names = listed([each.name for each in caught if each.id != self.user])
        words = f"{'casts' if self.deed.sort == 'spell' else 'uses'} {self.deed.name}"
        self.fight.say(self.user, f"{words} on {names}" if names else words, "act")

    def _diverted(self, it: Combatant) -> str:
        fight, art, who = self.fight, self.deed.art, it.id
        if art.aim == "foe" and self.deed.sort == "spell" and (mirror := it.under("reflect")):
            effects.use_up(fight, who, mirror)
            fight.say(who, "turns the spell back", "good")
            return self.user
        guard = plans.defender(self.deed, it, fight.all.values())
        if guard.id != who:
            fight.say(guard.id, f"covers {it.name}", "good")
        return guard.id

    def _roll(self, targets: list[str], caught: list[Combatant]) -> None:
        """One throw serves for all, but its last dice count only against those struck from behind.

        One who takes the blow for another is struck from behind only if both would be.
        """
        fight, deed = self.fight, self.deed
        user = fight.all[self.user]
        backs = [
            plans.is_behind(user.square, meant) and plans.is_behind(user.square, fight.all[who])
            for who, meant in zip(targets, caught, strict=True)
        ]
        sizes = {behind: blows.pool(user, deed, behind, self.focus) for behind in set(backs)}
        dice = max(sizes.values())
        named = [fight.dice.named(name) for name in real_dice.strike_names(deed)]
        throws = [pools.throw(dice, each) for each in named]
        for strike, thrown in enumerate(throws):
            if fight.all[self.user].out or all(fight.all[who].out for who in targets):
                named[strike].uncounted()
            for who, behind in zip(targets, backs, strict=True):
                striker, target = fight.all[self.user], fight.all[who]
                if not (target.out or striker.out) and fight.allowance.allows():
                    own = thrown[: sizes[behind]]
                    pool = workings.pool(user, deed, behind, self.focus) if fight.told else None
                    rolls = (pools.shown(pool, own, secret=user.secret),) if pool else ()
                    blow = Blow(striker, deed, target, behind)
                    self._resolve(blow, strike, pools.successes(own), rolls)

    def _resolve(self, blow: Blow, strike: int, successes: int, rolls: tuple[Rolled, ...]) -> None:
        """`rolls` is for the log, and is empty if nobody will read it."""
        fight, target = self.fight, blow.target
        theirs = self.theirs.named(real_dice.defence_name(target, self.deed, strike))
        thrown = pools.throw(blow.guard(), theirs)
        margin = successes - pools.successes(thrown)
        if fight.told:
            rolls += (pools.shown(workings.guard(blow), thrown, secret=target.secret),)
        if margin <= 0:
            fight.say(self.user, f"misses {target.name} with {self.deed.name}", "miss", *rolls)
            self._missed(blow, margin)
        elif target.lasting and (barrier := target.under("barrier")):
            effects.use_up(fight, target.id, barrier)
            words = f"breaks {target.name}'s barrier with {self.deed.name}"
            fight.say(self.user, words, "miss", *rolls)
        else:
            self._hit(blow, margin if margin < pools.ROWS else pools.ROWS, rolls)

    def _missed(self, blow: Blow, margin: int) -> None:
        fight, target = self.fight, blow.target.id
        effects.react(fight, self.user, "miss", target)
        effects.react(fight, target, "dodged" if blow.physical else "warded", self.user)
        if blow.physical and self.deed.art.reach == "melee" and -margin >= GREAT_DEFENCE:
            effects.react(fight, target, "great-defence", self.user)

    def _hit(self, blow: Blow, row: int, rolls: tuple[Rolled, ...]) -> None:
        fight, target, dealt = self.fight, blow.target, blow.damage(row)
        if fight.told:
            self._tell_of_hit(blow, row, dealt, rolls)
        effects.wound(fight, target.id, dealt)
        if blow.imbue or self.deed.art.hit:
            self._hit_effects(blow, row, dealt)
        if blow.user.block.reactions:
            self._follow_up(blow, row, dealt)
        if target.block.reactions:
            effects.react(
                fight, target.id, "struck" if blow.physical else "spell-struck", self.user
            )

    def _tell_of_hit(self, blow: Blow, row: int, dealt: int, rolls: tuple[Rolled, ...]) -> None:
        target = blow.target
        lost, aside = amounts.loss(dealt, target.hp, secret=target.secret)
        words = f"hits {target.name}{' from behind' if blow.behind else ''} with {self.deed.name}"
        if dealt:
            parts = workings.damage(blow, row).parts
            rolls += (Rolled("Damage", dealt, (), parts, blow.user.secret or target.secret),)
            words += f" for {lost}{f' {blow.element}' if blow.element else ''} damage"
        tone = "critical" if row == pools.ROWS else "hit"
        self.fight.say(self.user, words, tone, *rolls, aside=aside)

    def _hit_effects(self, blow: Blow, row: int, dealt: int) -> None:
        due = self.deed.art.hit
        if blow.imbue and blow.imbue.ailment:
            due += (_VENOMS[blow.imbue.ailment],)
        for at, effect in enumerate(due):
            # What is not aimed at the target happens once, however many are hit.
            if effect.row <= row and (effect.to == "target" or at not in self.done):
                self.done += (at,)
                cause = Cause(self.deed.name, self.user, blow.target.id, dealt)
                effects.apply(self.fight, effect, cause)

    def _follow_up(self, blow: Blow, row: int, dealt: int) -> None:
        fight, target, awaited = self.fight, blow.target, blow.user.block.reactions_on
        defeated = "defeat" in awaited and fight.all[target.id].out == "defeated"
        if "hit" in awaited:
            effects.react(fight, self.user, "hit", target.id, dealt)
        if "great-hit" in awaited and row >= GREAT_HIT:
            effects.react(fight, self.user, "great-hit", target.id, dealt)
        if blow.behind:
            effects.react(fight, self.user, "behind-hit", target.id, dealt)
        if blow.element in target.block.weak:
            effects.react(fight, self.user, "weak-hit", target.id, dealt)
        if defeated:
            effects.react(fight, self.user, "defeat", target.id, dealt)


def strike_back(fight: Fight) -> None:
    """Each trigger fires once in an action, so an exchange of counters comes to an end."""
    dice, fight.dice = fight.dice, fight.dice.aside
    while fight.counters and fight.allowance.allows():
        (who, target), fight.counters = fight.counters[0], fight.counters[1:]
        basic = fight.all[who].block.counterattack
        able = fight.all[who].present and Ailment.SLEEP not in fight.all[who].ailments
        if able and who != target and basic.pool and fight.all[target].present:
            Use(fight, who, basic, fight.dice).on(target)
    fight.dice, fight.counters = dice, ()
