"""The form for an attack, spell or item, with the odds that the viewer may know."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.core.actions import ATTACK_MENU, ITEM_MENU, MAGIC_MENU, Action, Choice, Field, Viewer
from rules.core.stats import percent
from rules.core.words import counted
from rules.dice import Wanted
from rules.systems.destiny import cards, describe, pools
from rules.systems.destiny.battle import blows, real_dice, targeting, timing
from rules.systems.destiny.battle.blows import Blow
from rules.systems.destiny.battle.legality import Attempt
from rules.systems.destiny.battle.state import Combatant

ABILITIES, ITEMS = "Attacks and spells", "Items"
# What a player's odds are shown against while a monster's own pool is the GM's secret.
USUAL_POOL = 3
_MENUS = {"attack": ATTACK_MENU, "spell": MAGIC_MENU, "item": ITEM_MENU, "overdrive": "Overdrive"}
_ROWS = range(1, pools.ROWS + 1)
_MARGINS = [f"by {row}{'+' if row == pools.ROWS else ''}" for row in _ROWS]


@dataclass(frozen=True)
class Aiming(Attempt):
    viewer: Viewer

    def action(self) -> Action:
        it, ability = self.user, self.ability
        group, tone = (
            ITEMS if ability.sort == "item" else ABILITIES,
            cards.TONES.get(ability.sort, ""),
        )
        form = replace(self.form(), group=group, tone=tone, menu=_MENUS.get(ability.sort, "Skill"))
        if form.closed:
            return form
        tick, haste = self._landing(), timing.haste(it)
        left = [f"{it.left(ability)} left"] if ability.owned else []
        sooner = [f"Quickness: {haste} in 6 to recover a tick sooner."] if haste else []
        recovery, place = f"Recovery {tick - self.state.now}", timing.place(self.state, it, tick)
        return replace(
            form,
            tags=(*left, recovery, *describe.tags(ability.art)[1:], place),
            lines=(*describe.lines(ability.art, ability.table), *sooner),
            stats=(ability.pool,) if ability.pool else (),
            fields=tuple(map(self._with_notes, form.fields)),
            button={"spell": "Cast", "attack": "Attack"}.get(ability.sort, "Use"),
            dice=(*self._strikes(), *real_dice.afterwards(it)),
            forecast=True,
            marks=str(tick),
        )

    def _caught(self, who: str) -> list[Combatant]:
        target = self.state.find(who)
        return targeting.caught(self.ability, target, self.state.combatants) if target else []

    def _blow(self, aimed: str, meant: Combatant) -> Blow:
        guard = targeting.defender(self.ability, meant, self.state.combatants)
        behind = targeting.is_behind(self.ways[aimed].square, meant, guard)
        return Blow(self.user, self.ability, guard, behind)

    def _landing(self) -> int:
        art, occasion = self.ability.art, timing.OCCASIONS.get(self.ability.sort, "")
        included = any(each.id == self.user.id for each in self._caught(self.aimed))
        own = [each for each in art.effect if included or each.to != "target"]
        advance = self.ways[self.aimed].advance if self.aimed else 0
        return timing.landing(self.state, self.user, art.recovery, advance, own, occasion)

    def _strikes(self) -> Iterator[Wanted]:
        """The pool for the target that is chosen, and for the GM the defenders' too."""
        if not self.ability.pool:
            return
        caught = [self._blow(self.aimed, each) for each in self._caught(self.aimed)]
        pool = blows.pool(self.user, self.ability, any(each.behind for each in caught), self.focus)
        for strike, name in enumerate(real_dice.strike_names(self.ability)):
            yield Wanted(name, 6, pools.count(pool))
            for blow in caught if self.viewer.gm else ():
                defence = real_dice.defence_name(blow.target, self.ability, strike)
                yield Wanted(defence, 6, pools.count(blow.guard()))

    def _with_notes(self, field: Field) -> Field:
        if field.name != "target":
            return field
        choices = (it if it.closed else self._described(it) for it in field.choices)
        return replace(field, choices=tuple(choices))

    def _described(self, choice: Choice) -> Choice:
        target, *others = self._caught(choice.value)
        advance, blow = self.ways[target.id].advance, self._blow(target.id, target)
        notes = [f"Advance {advance} (+{counted(advance, 'tick')})."] if advance else []
        if others:
            notes.append(f"Takes in {len(others)} more.")
        if blow.target.id != target.id:
            notes.append(f"{blow.target.name} covers.")
        odds: tuple[tuple[str, str], ...] = ()
        chance = ""
        if self.ability.pool:
            pools_note, odds, chance = self._odds(blow)
            notes.append(pools_note)
        elif self.viewer.gm or not target.secret:
            notes.append(f"{target.hp}/{target.most('hp')} HP")
        note, only = " ".join(notes), len(self.ways) == 1
        return replace(choice, note=note, ticked=only, odds=odds, aims=(target.id,), chance=chance)

    def _odds(self, blow: Blow) -> tuple[str, tuple[tuple[str, str], ...], str]:
        """The two pools, each result's chance, and that of any hit or else the attacker's pool.

        A row is named by its damage if known.
        """
        ours = pools.count(blows.pool(blow.user, blow.ability, blow.behind, self.focus))
        known = self.viewer.gm or not blow.target.secret
        theirs = pools.count(blow.guard()) if known else USUAL_POOL
        results = _MARGINS
        if known and blow.ability.bonus:
            results = [f"{blow.damage(row).value} hp" for row in _ROWS]
        dice = f"{describe.dice(ours)}{' from behind' if blow.behind else ''}"
        note = f"{dice} against {theirs}:" if known else f"{dice}. If it defends with {theirs}:"
        chances = pools.row_chances(ours, theirs)
        odds = tuple(zip(("miss", *results), map(percent, chances), strict=True))
        return note, odds, percent(1 - chances[0]) if known else f"{ours}d6"
