"""The form for an attack, spell or item, with the odds that the viewer may know."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rules.core.actions import Action, Choice, Command, Field, Viewer
from rules.core.stats import percent
from rules.core.words import counted
from rules.dice import Wanted
from rules.systems.destiny import cards, describe, pools
from rules.systems.destiny.battle import blows, plans, real_dice, timing
from rules.systems.destiny.battle.blows import Blow
from rules.systems.destiny.battle.orders import USE, may_aim_at, why_not_pay, why_not_use
from rules.systems.destiny.battle.state import Combatant, State
from rules.systems.destiny.deeds import Deed, Mod

DEEDS, ITEMS = "Attacks and spells", "Items"
# What a player's odds are shown against while a monster's own pool is the GM's secret.
USUAL_POOL = 3
_ROWS = range(1, pools.ROWS + 1)
_MARGINS = [f"by {row}{'+' if row == pools.ROWS else ''}" for row in _ROWS]


@dataclass(frozen=True)
class Aiming:
    """A deed's form, worked out for the modification, Focus and target that `draft` has chosen."""

    state: State
    user: Combatant
    plain: Deed
    viewer: Viewer
    draft: Command | None

    def chosen(self, name: str) -> str:
        return self.draft.one(name) if self.draft else ""

    @property
    def mods(self) -> tuple[Mod, ...]:
        return self.user.block.mods if self.plain.sort == "attack" else ()

    @cached_property
    def deed(self) -> Deed:
        return self.user.block.modified.get((self.plain.id, self.chosen("mod")), self.plain)

    @property
    def focus(self) -> int:
        """The dice bought, out of what the deed's own cost leaves."""
        bought = self.draft.number("focus") if self.draft and self.plain.pool else 0
        return max(min(bought, self.user.focus - self.deed.art.focus), 0)

    def action(self) -> Action:
        it, deed = self.user, self.deed
        group = ITEMS if deed.sort == "item" else DEEDS
        key, tone = USE + deed.id, cards.TONES.get(deed.sort, "")
        if closed := why_not_use(it, self.plain) or self._nobody():
            return Action(key, self.plain.name, group, tone=tone, closed=closed)
        tick = self._landing()
        left = [f"{deed.owned - it.used.get(deed.id, 0)} left"] if deed.owned else []
        _, *costs = deed.tags
        return Action(
            key,
            self.plain.name,
            group,
            tone=tone,
            tags=(
                *left,
                f"Recovery {tick - self.state.now}",
                *costs,
                timing.place(self.state, it, tick),
            ),
            lines=(*deed.lines, *self._haste_line()),
            stats=(deed.pool,) if deed.pool else (),
            fields=tuple(self._fields()),
            button={"spell": "Cast", "attack": "Attack"}.get(deed.sort, "Use"),
            dice=(*self._strikes(), *real_dice.afterwards(it)),
            forecast=True,
            marks=str(tick),
        )

    @cached_property
    def _candidates(self) -> list[Combatant]:
        return [it for it in self.state.combatants if may_aim_at(self.user, self.plain, it)]

    def _reached(self, deed: Deed) -> dict[str, int]:
        """The advance that each target in reach would take."""
        everyone = self.state.combatants
        found = {it.id: plans.approach(self.user, deed, it, everyone) for it in self._candidates}
        return {who: way[1] for who, way in found.items() if not isinstance(way, str)}

    @cached_property
    def _advances(self) -> dict[str, int]:
        return self._reached(self.deed)

    @property
    def _aimed(self) -> str:
        """The target that was chosen, or else the only one in reach."""
        if self.chosen("target") in self._advances:
            return self.chosen("target")
        return next(iter(self._advances)) if len(self._advances) == 1 else ""

    def _nobody(self) -> str:
        """An attack stays open while a modification could give it the reach."""
        paid = (it for it in self.mods if not why_not_pay(self.user, it.how.mp, it.how.focus))
        ways = (self.user.block.modified[self.plain.id, mod.id] for mod in paid)
        if self._advances or any(map(self._reached, ways)):
            return ""
        if self.plain.art.aim == "foe":
            return "Nobody is in reach, facing this way."
        return "There is nobody to use it on."

    def _landing(self) -> int:
        deed, target = self.deed, self.state.find(self._aimed)
        caught = plans.caught(deed, target, self.state.combatants) if target else []
        included = any(each.id == self.user.id for each in caught)
        own = [each for each in deed.art.effect if included or each.to != "target"]
        advance, occasion = self._advances.get(self._aimed, 0), timing.OCCASIONS.get(deed.sort, "")
        return timing.landing(self.state, self.user, deed.art.recovery, advance, own, occasion)

    def _haste_line(self) -> list[str]:
        haste = plans.haste(self.user)
        return [f"Quickness: {haste} in 6 to recover a tick sooner."] if haste else []

    def _strikes(self) -> Iterator[Wanted]:
        """The pool for the target that is chosen, and for the GM the defenders' too."""
        deed, target = self.deed, self.state.find(self._aimed)
        if not deed.pool:
            return
        caught = self._blows(target) if target else []
        behind = any(each.behind for each in caught)
        dice = blows.pool(self.user, deed, behind, self.focus)
        for strike, name in enumerate(real_dice.strike_names(deed)):
            yield Wanted(name, 6, dice)
            for blow in caught if self.viewer.gm else ():
                yield Wanted(real_dice.defence_name(blow.target, deed, strike), 6, blow.guard())

    def _blows(self, target: Combatant) -> list[Blow]:
        deed, everyone = self.deed, self.state.combatants
        way = plans.approach(self.user, deed, target, everyone)
        square, found = self.user.square if isinstance(way, str) else way[0], []
        for meant in plans.caught(deed, target, everyone):
            guard = plans.defender(deed, meant, everyone)
            behind = plans.is_behind(square, meant) and plans.is_behind(square, guard)
            found.append(Blow(self.user, deed, guard, behind))
        return found

    def _fields(self) -> Iterator[Field]:
        if self.plain.art.aim != "self":
            yield Field("target", "Target", "pick", tuple(map(self._target, self._candidates)))
        if self.mods:
            mods = (Choice("", "None", ticked=True), *map(self._mod, self.mods))
            one = "An attack takes one modification."
            yield Field("mod", "Modification", "pick", mods, least=0, too_many=one)
        if self.plain.pool and self.user.focus > self.plain.art.focus:
            dice = map(self._bought, range(1, self.user.focus - self.plain.art.focus + 1))
            yield Field("focus", "Buy dice with Focus", "menu", (Choice("0", "None"), *dice), 0)

    def _mod(self, mod: Mod) -> Choice:
        closed = why_not_pay(self.user, mod.how.mp, mod.how.focus)
        return Choice(mod.id, mod.name, mod.summary, closed)

    def _bought(self, count: int) -> Choice:
        closed = why_not_pay(self.user, 0, self.deed.art.focus + count)
        return Choice(str(count), describe.dice(count), closed=closed)

    def _target(self, target: Combatant) -> Choice:
        deed, everyone = self.deed, self.state.combatants
        found = plans.approach(self.user, deed, target, everyone)
        if isinstance(found, str):
            return Choice(target.id, target.name, closed=found)
        square, advance = found
        notes = [f"Advance {advance} (+{counted(advance, 'tick')})."] if advance else []
        if more := len(plans.caught(deed, target, everyone)) - 1:
            notes.append(f"Takes in {more} more.")
        if (guard := plans.defender(deed, target, everyone)).id != target.id:
            notes.append(f"{guard.name} covers.")
        odds: tuple[tuple[str, str], ...] = ()
        if deed.pool:
            behind = plans.is_behind(square, target) and plans.is_behind(square, guard)
            blow = Blow(self.user, deed, guard, behind)
            pools_note, odds = self._odds(blow)
            notes.append(pools_note)
        elif self.viewer.gm or not target.secret:
            notes.append(f"{target.hp}/{target.most('hp')} HP")
        only = list(self._advances) == [target.id]
        return Choice(target.id, target.name, " ".join(notes), ticked=only, odds=odds)

    def _odds(self, blow: Blow) -> tuple[str, tuple[tuple[str, str], ...]]:
        """The two pools, and each result's chance. A row is named by its damage if known."""
        ours = blows.pool(blow.user, blow.deed, blow.behind, self.focus)
        known = self.viewer.gm or not blow.target.secret
        theirs = blow.guard() if known else USUAL_POOL
        results = _MARGINS
        if known and blow.deed.bonus:
            results = [f"{blow.damage(row)} hp" for row in _ROWS]
        dice = f"{describe.dice(ours)}{' from behind' if blow.behind else ''}"
        note = f"{dice} against {theirs}:" if known else f"{dice}. If it defends with {theirs}:"
        return note, tuple(zip(("miss", *results), _chances(ours, theirs), strict=True))


@lru_cache(maxsize=256)
def _chances(ours: int, theirs: int) -> tuple[str, ...]:
    return tuple(map(percent, pools.row_chances(ours, theirs)))
