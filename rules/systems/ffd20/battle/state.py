"""The state of a battle: one immutable document, stored as JSON after every command.

Defaults are left out of the JSON, so changing one, here or in the schema, changes stored battles.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from rules.shapes.actions import Viewer
from rules.shapes.records import quick
from rules.shapes.referee import write_state
from rules.shapes.stats import Stat
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle.repertoire import Repertoire, repertoire
from rules.systems.ffd20.moves import Edge, Move, Reaction
from rules.systems.ffd20.schema.effects import Lingering, Modify
from rules.systems.ffd20.schema.entries import Resistance
from rules.systems.ffd20.terms import Condition, Cost, Defense, Element, Until
from rules.systems.ffd20.vitals import Vitals

__all__ = ["FULL_TURN", "INERT", "Block", "Combatant", "Lasting", "Opening", "State", "changed"]

FULL_TURN = (Cost.STANDARD, Cost.MOVE, Cost.MINOR)
_NO_BONUS = Stat(())
INERT = frozenset((Condition.STUNNED, Condition.PETRIFIED, Condition.SURPRISED))
_UNCONSCIOUS = frozenset((Condition.UNCONSCIOUS, Condition.ASLEEP))
_WAITS_FOR_USER = frozenset((Until.USER_START, Until.USER_END, Until.SUSTAINED))
_SAVE = Until.SAVE
_NONE: frozenset[str] = frozenset()
_DERIVED_FROM = frozenset(("lasting", "block", "master"))


@dataclass(frozen=True)
class Block:
    """A combatant's numbers, frozen as it joins. `defenses` are in the order of `Defense`."""

    title: str
    defenses: tuple[Stat, ...]
    initiative: Stat
    speed: Stat
    moves: tuple[Move, ...]
    saves: Stat = _NO_BONUS
    death_saves: Stat = _NO_BONUS
    edges: tuple[Edge, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    resist: tuple[Resistance, ...] = ()
    minion: bool = False
    xp: int = 0
    immune: tuple[Condition, ...] = ()

    @cached_property
    def json(self) -> str:
        return write_state(self)

    @cached_property
    def defensive_notes(self) -> tuple[str, ...]:
        return *map(describe.resistance, self.resist), *describe.immunity(self.immune)

    @cached_property
    def trait_notes(self) -> tuple[str, ...]:
        riders = (describe.rider(each.rider) for each in self.edges)
        return *riders, *(describe.trigger(each.trigger) for each in self.reactions)

    @cached_property
    def reaction_moves(self) -> tuple[Move, ...]:
        return tuple(each for each in self.moves if each.how.on)

    @cached_property
    def recharging(self) -> tuple[Move, ...]:
        return tuple(each for each in self.moves if each.how.recharge)

    @cached_property
    def occasions(self) -> frozenset[str]:
        """What its reaction powers answer."""
        return frozenset(each.how.on for each in self.moves if each.how.on)

    @cached_property
    def triggered_on(self) -> frozenset[str]:
        return frozenset(each.trigger.on for each in self.reactions)

    @cached_property
    def resisted(self) -> dict[Element, tuple[int, int]]:
        """The highest vulnerability and the highest resistance of each type that it has."""
        found: dict[Element, tuple[int, int]] = {}
        for each in self.resist:
            weak, strong = found.get(each.element, (0, 0))
            found[each.element] = max(weak, -each.amount), max(strong, each.amount)
        return found

    @cached_property
    def absorbed(self) -> frozenset[Element]:
        return frozenset(each.element for each in self.resist if each.absorb)

    @cached_property
    def moves_by_id(self) -> dict[str, Move]:
        return {each.id: each for each in reversed(self.moves)}

    @cached_property
    def basic_attacks(self) -> tuple[Move, ...]:
        """Those at hand, the surest first."""
        ready = (each for each in self.moves if each.basic and not each.closed)
        return tuple(sorted(ready, key=lambda each: -each.attack.value if each.attack else 0))

    @cached_property
    def defense_values(self) -> dict[Defense, int]:
        return {which: stat.value for which, stat in zip(Defense, self.defenses, strict=True)}

    @cached_property
    def repertoire(self) -> Repertoire:
        return repertoire(self.moves, self.edges)

    @cached_property
    def melee_attack(self) -> Move | None:
        return next((each for each in self.basic_attacks if each.how.reach == "melee"), None)


@quick
@dataclass(frozen=True, slots=True)
class Lasting:
    """An effect on a combatant. `name` is the power that caused it, and `source` its user.

    One that waits for someone's *next* turn becomes `due` as that turn starts.
    """

    name: str
    effect: Annotated[Lingering, Field(discriminator="do")]
    source: str
    stance: str = ""
    due: bool = False

    @property
    def waits_for_user(self) -> bool:
        return self.effect.until in _WAITS_FOR_USER

    def anchor(self, bearer: str) -> str:
        """The combatant whose turn it waits for."""
        return self.source if self.waits_for_user else bearer

    def is_(self, *conditions: Condition) -> bool:
        return self.effect.do == "condition" and self.effect.condition in conditions


@quick
@dataclass(frozen=True, slots=True)
class Opening:
    """A chance to act out of turn. `on` is a reaction's occasion, `strike` or `readied`.

    `power` is the id of the power readied, or the name of the one that hit. Of the damage `dealt`
    by that hit, temporary hit points took `absorbed`. A `fading` one lapses as this turn ends.
    """

    on: str
    foe: str = ""
    ally: str = ""
    power: str = ""
    dealt: int = 0
    absorbed: int = 0
    fading: bool = False


@lru_cache(maxsize=4096)
def _with(words: frozenset[str], word: str) -> frozenset[str]:
    """The same few sets come up again and again, and are quicker to look up than to make."""
    return words | {word}


class _Derived:
    """What follows from a combatant's fields, and is read too often to be worked out each time.

    It is `afflicted` by anything that a save ends. `kinds` is the `do` of each of its lasting
    effects, and `triggered_on` the occasions of its own triggers and of those lent to it.
    """

    friendly: bool
    down: bool
    afflicted: bool
    conditions: frozenset[Condition]
    kinds: frozenset[str]
    triggered_on: frozenset[str]
    unconscious: bool
    inert: bool


@dataclass(frozen=True)
class Combatant(_Derived):
    """`master` is the hero whose player controls it, and is empty for a monster.

    A monster that players have never seen is `unnumbered`: it takes its id and number when it
    appears, so that neither betrays the ones still hidden. `known` reveals its numbers.

    `budget` is the actions left; `acted` counts those taken, less any gained, for being dazed;
    `promised` waits for its next turn. `cutting_in` lets it act outside its turn. `this_turn` and
    `this_battle` name the things that work only once in each. `went` is the last round in which
    its turn came, so that a changed order neither repeats a turn nor skips one.

    `engaged` is those whom it last attacked in melee. `reacted` lasts from a reaction to its next
    turn. `delayed` lasts from delaying a turn to its end, and `tie` is then taken from whoever it
    follows, to keep the two together in the order.
    """

    id: str
    name: str
    block: Block
    vitals: Vitals
    master: str = ""
    kind: str = ""
    initiative: int | None = None
    hidden: bool = False
    unnumbered: bool = False
    known: bool = False
    lasting: tuple[Lasting, ...] = ()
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

    def __post_init__(self) -> None:
        conditions = kinds = _NONE
        triggered_on, afflicted = self.block.triggered_on, False
        for each in self.lasting:
            effect = each.effect
            kinds = _with(kinds, effect.do)
            afflicted = afflicted or effect.until is _SAVE
            if effect.do == "condition":
                conditions = _with(conditions, effect.condition)
            elif effect.do == "trigger":
                triggered_on = _with(triggered_on, effect.trigger.on)
        derived, down = self.__dict__, self.vitals.down
        derived["friendly"], derived["down"] = self.master != "", down
        derived["conditions"], derived["kinds"] = conditions, kinds
        derived["triggered_on"], derived["afflicted"] = triggered_on, afflicted
        derived["unconscious"] = unconscious = down or not _UNCONSCIOUS.isdisjoint(conditions)
        derived["inert"] = unconscious or not INERT.isdisjoint(conditions)

    @property
    def focus(self) -> int:
        if "focus" not in self.kinds:
            return 0
        return sum(each.effect.amount for each in self.lasting if each.effect.do == "focus")

    @property
    def tie_breaker(self) -> tuple[int, bool]:
        """A tie goes to the higher initiative bonus, then to the party."""
        return self.tie or (-self.block.initiative.value, not self.friendly)

    @property
    def hero(self) -> bool:
        return self.master == self.id

    @property
    def pronoun(self) -> str:
        return "their" if self.hero else "its"

    @property
    def secret(self) -> bool:
        """Whether its numbers are the GM's alone."""
        return not (self.friendly or self.known)

    def has(self, *conditions: Condition) -> bool:
        return not self.conditions.isdisjoint(conditions)

    def heeds(self, occasion: str) -> bool:
        """Whether it has a trigger or a reaction for it."""
        return occasion in self.triggered_on or occasion in self.block.occasions

    def source_of(self, condition: Condition) -> str:
        for each in self.lasting if condition in self.conditions else ():
            if each.is_(condition):
                return each.source
        return ""

    def modifiers(self, *stats: str) -> list[tuple[str, Modify]]:
        return [
            (each.name, each.effect)
            for each in self.lasting
            if each.effect.do == "modifier" and each.effect.stat in stats
        ]

    def is_immune(self, condition: Condition) -> bool:
        if "immune" not in self.kinds:
            return condition in self.block.immune
        lent = (each.effect.conditions for each in self.lasting if each.effect.do == "immune")
        return any(condition in each for each in (self.block.immune, *lent))

    def answers_to(self, viewer: Viewer) -> bool:
        return viewer.gm or (self.friendly and self.master in viewer.heroes)

    def seen_by(self, viewer: Viewer) -> bool:
        return viewer.gm or not self.hidden


if TYPE_CHECKING:
    # So that the type checker still holds each change to its field.
    from dataclasses import replace as changed
else:
    _new, _fill = object.__new__, vars(_Derived)["__dict__"].__set__

    def changed(it, /, **changes):
        """A quick `dataclasses.replace` for a combatant, which derives only what may differ."""
        copy = _new(Combatant)
        _fill(copy, it.__dict__ | changes)
        if not _DERIVED_FROM.isdisjoint(changes) or (
            "vitals" in changes and copy.vitals.down != it.down
        ):
            copy.__post_init__()
        return copy


@dataclass(frozen=True)
class State:
    """Round 0 is the call for initiative. `numbered` has a kind once for each that has appeared.

    With `surprise`, round 1 is a surprise round.
    """

    version: Literal[1]
    order: tuple[Combatant, ...] = ()
    round: int = 0
    turn: str = ""
    ending: str = ""
    numbered: tuple[str, ...] = ()
    hidden_count: int = 0
    surprise: bool = False

    @cached_property
    def all(self) -> dict[str, Combatant]:
        return {each.id: each for each in self.order}

    def find(self, who: str) -> Combatant | None:
        return self.all.get(who)

    def acting(self, combatant: Combatant) -> bool:
        its_time = combatant.id == self.turn or combatant.cutting_in
        return its_time and not self.ending and not combatant.vitals.dead
