"""The state of a battle: one immutable document, stored as JSON after every command."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from pydantic import Field

from rules.core.actions import Viewer
from rules.core.combat.battle import Beaten
from rules.core.combat.storage import StoredOnce
from rules.core.combat.working_state import Fighter
from rules.grid.squares import Space, Square
from rules.systems.ffd20.battle.block import Block
from rules.systems.ffd20.battle.mapped.board import Board
from rules.systems.ffd20.battle.mapped.field import Mapped
from rules.systems.ffd20.battle.positions import Mapless, Positions
from rules.systems.ffd20.schema.effects import Lingering, Trigger
from rules.systems.ffd20.terms import Condition, Cost, Element, Until
from rules.systems.ffd20.vitals import Vitals

ROUNDS_IN_A_MINUTE = 10
FULL_TURN = (Cost.STANDARD, Cost.MOVE, Cost.MINOR)
_UNCONSCIOUS = frozenset((Condition.UNCONSCIOUS, Condition.ASLEEP))
INERT = _UNCONSCIOUS | {Condition.STUNNED, Condition.PETRIFIED, Condition.SURPRISED}
_WAIT_FOR_USER = (Until.USER_START, Until.USER_END, Until.SUSTAINED)
_WAIT_FOR_BEARER = (Until.TARGET_START, Until.TARGET_END)


@dataclass(frozen=True, slots=True)
class ActiveEffect:
    """An effect on a combatant. `name` is the power that caused it, and `source` its user.

    One that waits for someone's *next* turn becomes `due` as that turn starts. A zone or a wall is
    an effect on its maker, and lies on `squares`.
    """

    name: str
    effect: Annotated[Lingering, Field(discriminator="do")]
    source: str
    stance: str = ""
    due: bool = False
    squares: tuple[Square, ...] = ()

    @property
    def label(self) -> str:
        """A condition goes by its own name, and anything else by that of its power."""
        return self.effect.condition if self.effect.do == "condition" else self.name

    @property
    def waits_for_user(self) -> bool:
        return self.effect.until in _WAIT_FOR_USER

    def waits_for(self, who: str, bearer: str) -> bool:
        return (who == self.source and self.waits_for_user) or (
            who == bearer and self.effect.until in _WAIT_FOR_BEARER
        )

    def is_(self, *conditions: Condition) -> bool:
        return self.effect.do == "condition" and self.effect.condition in conditions


@dataclass(frozen=True, slots=True)
class Opening:
    """A chance to act out of turn. `on` is a reaction's occasion, `strike` or `readied`.

    `power` is the id of the power readied, or the name of the one that hit. `dealt` is the damage
    of that hit that can still be taken back, of which temporary hit points took `absorbed`.
    A `fading` one lapses as this turn ends.

    On a map, `at` is where the foe stood as it provoked this. `on` may also be a way of moving,
    which lets the holder move `foe`, who may be itself, so many `squares` from `at` if given.
    """

    on: str
    foe: str = ""
    ally: str = ""
    power: str = ""
    dealt: int = 0
    absorbed: int = 0
    fading: bool = False
    at: Square | None = None
    squares: int = 0

    def less(self, hp: int, temp: int) -> Opening:
        """Once that many hit points and temporary ones have come back."""
        real, absorbed = max(self.dealt - self.absorbed - hp, 0), max(self.absorbed - temp, 0)
        return replace(self, dealt=real + absorbed, absorbed=absorbed)

    def after(self, was: Vitals, now: Vitals) -> Opening:
        """Healing from below 0 makes good that much, and new temporary hit points do not add."""
        return self.less(-was.hp if was.hp < 0 < now.hp else 0, max(now.temp - was.temp, 0))


@dataclass(frozen=True)
class Combatant(Fighter):
    """`master` is the hero whose player controls it, and is empty for a monster.

    `budget` is the actions left; `acted` counts those taken, less any gained, for being dazed;
    `promised` waits for its next turn. `cutting_in` lets it act outside its turn. `this_turn` and
    `this_battle` name the things that work only once in each. `went` is the last round in which
    its turn came, so that a changed order neither repeats a turn nor skips one.

    `engaged` is those whom it last attacked in melee. `reacted` lasts from a reaction to its next
    turn. `delayed` lasts from delaying a turn to its end, and `tie` is then taken from whoever it
    follows, to keep the two together in the order.

    Without a map it may be `behind`, in its side's back row.
    On a map it is `at` its top left square. One that is `unspotted` is hidden only until seen.
    """

    block: StoredOnce[Block]
    vitals: Vitals
    master: str = ""
    initiative: int | None = None
    effects: tuple[ActiveEffect, ...] = ()
    budget: tuple[Cost, ...] = ()
    acted: int = 0
    promised: tuple[Cost, ...] = ()
    cutting_in: bool = False
    this_turn: tuple[str, ...] = ()
    this_battle: tuple[str, ...] = ()
    last_element: Element | None = None
    went: int = 0
    engaged: tuple[str, ...] = ()
    openings: tuple[Opening, ...] = ()
    reacted: bool = False
    delayed: bool = False
    tie: tuple[int, bool] | None = None
    at: Square | None = None
    unspotted: bool = False
    behind: bool = False

    @cached_property
    def space(self) -> Space:
        assert self.at, "only a combatant on a map has a space"
        return Space(*self.at, self.block.size)

    @property
    def airborne(self) -> bool:
        return self.has(Condition.AIRBORNE)

    @property
    def flying(self) -> bool:
        return self.block.flies or self.airborne

    @property
    def friendly(self) -> bool:
        return bool(self.master)

    @property
    def down(self) -> bool:
        return self.vitals.down

    @property
    def bloodied(self) -> bool:
        return self.vitals.bloodied

    @cached_property
    def conditions(self) -> dict[Condition, str]:
        """Each with its source, or the earliest if it has several."""
        held = reversed(self.effects)
        return {it.effect.condition: it.source for it in held if it.effect.do == "condition"}

    @property
    def unconscious(self) -> bool:
        return self.down or self.has_any(_UNCONSCIOUS)

    @property
    def inert(self) -> bool:
        """Whether it can take no actions."""
        return self.down or self.has_any(INERT)

    @property
    def saves_against(self) -> list[ActiveEffect]:
        return [each for each in self.effects if each.effect.until is Until.SAVE]

    @property
    def focus(self) -> int:
        return sum(each.effect.amount for each in self.effects if each.effect.do == "focus")

    @property
    def tie_breaker(self) -> tuple[int, bool]:
        """A tie goes to the higher initiative bonus, then to the party."""
        return self.tie or (-self.block.initiative.value, not self.friendly)

    @property
    def spoils(self) -> tuple[Beaten, ...]:
        if self.friendly or not self.vitals.dead:
            return ()
        return (Beaten(self.name, self.kind, self.block.xp, hidden=self.hidden),)

    @property
    def spent_names(self) -> dict[str, str]:
        return {key: self.block.names[key] for key in self.vitals.spent if key in self.block.names}

    def triggers(self, on: str) -> Iterator[tuple[str, Trigger, ActiveEffect | None]]:
        """Each with its name, and with the effect that lends it if it is not its own."""
        for own in self.block.reactions:
            if own.trigger.on == on:
                yield own.name, own.trigger, None
        for lent in self.effects:
            if lent.effect.do == "trigger" and lent.effect.trigger.on == on:
                yield lent.name, lent.effect.trigger, lent

    def has(self, condition: Condition) -> bool:
        return condition in self.conditions

    def has_any(self, conditions: frozenset[Condition]) -> bool:
        return not conditions.isdisjoint(self.conditions)

    def source_of(self, condition: Condition) -> str:
        return self.conditions.get(condition, "")

    def is_immune(self, condition: Condition) -> bool:
        return condition in self.block.immune or any(
            each.effect.do == "immune" and condition in each.effect.conditions
            for each in self.effects
        )

    def answers_to(self, viewer: Viewer) -> bool:
        return viewer.gm or (self.friendly and self.master in viewer.heroes)


@dataclass(frozen=True)
class State:
    """Round 0 is the call for initiative. With `surprise`, round 1 is a surprise round."""

    order: tuple[Combatant, ...] = ()
    round: int = 0
    turn: str = ""
    ending: str = ""
    counted: tuple[str, ...] = ()
    surprise: bool = False
    removed: tuple[Beaten, ...] = ()
    board: Board | None = None

    @cached_property
    def all(self) -> dict[str, Combatant]:
        return {each.id: each for each in self.order}

    @property
    def positions(self) -> Positions:
        return self.field if self.board else Mapless(self.order)

    @cached_property
    def field(self) -> Mapped:
        assert self.board, "only a battle on a map has a field"
        return Mapped(self.board, self.order)

    @property
    def exploring(self) -> bool:
        return bool(self.board and self.board.exploring and not self.ending)

    @property
    def minutes(self) -> int:
        return (self.board.minutes if self.board else 0) - (-self.round // ROUNDS_IN_A_MINUTE)

    def find(self, who: str) -> Combatant | None:
        return self.all.get(who)

    def acting(self, combatant: Combatant) -> bool:
        its_time = combatant.id == self.turn or combatant.cutting_in
        return its_time and not self.ending and not combatant.vitals.dead
