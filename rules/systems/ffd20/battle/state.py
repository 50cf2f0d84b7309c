"""The state of a battle: one immutable document, stored as JSON after every command."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Never

from pydantic import Field

from rules.core.actions import Viewer
from rules.core.combat.battle import Beaten
from rules.core.combat.storage import StoredOnce
from rules.systems.ffd20.battle.block import Block
from rules.systems.ffd20.schema.effects import Inflict, Lingering, Modify, Prime, Resist
from rules.systems.ffd20.terms import Condition, Cost, Element, Until
from rules.systems.ffd20.vitals import Vitals

__all__ = [
    "FULL_TURN",
    "INERT",
    "WAIT_FOR_USER",
    "Combatant",
    "Lasting",
    "Opening",
    "State",
    "changed",
    "state_of",
]

FULL_TURN = (Cost.STANDARD, Cost.MOVE, Cost.MINOR)
INERT = frozenset((Condition.STUNNED, Condition.PETRIFIED, Condition.SURPRISED))
_UNCONSCIOUS = frozenset((Condition.UNCONSCIOUS, Condition.ASLEEP))
WAIT_FOR_USER = frozenset((Until.USER_START, Until.USER_END, Until.SUSTAINED))
_SAVE, _PETRIFIED = Until.SAVE, Condition.PETRIFIED
_NONE: frozenset[Never] = frozenset()
_DERIVED_FROM = frozenset(("lasting", "vitals", "block", "master"))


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
        return self.effect.until in WAIT_FOR_USER

    def is_(self, *conditions: Condition) -> bool:
        effect = self.effect
        return type(effect) is Inflict and effect.condition in conditions


@dataclass(frozen=True, slots=True)
class Opening:
    """A chance to act out of turn. `on` is a reaction's occasion, `strike` or `readied`.

    `power` is the id of the power readied, or the name of the one that hit. `dealt` is the damage
    of that hit that can still be taken back, of which temporary hit points took `absorbed`.
    A `fading` one lapses as this turn ends.
    """

    on: str
    foe: str = ""
    ally: str = ""
    power: str = ""
    dealt: int = 0
    absorbed: int = 0
    fading: bool = False

    def less(self, hp: int, temp: int) -> Opening:
        """Once that many hit points and temporary ones have come back."""
        real, absorbed = max(self.dealt - self.absorbed - hp, 0), max(self.absorbed - temp, 0)
        return replace(self, dealt=real + absorbed, absorbed=absorbed)

    def after(self, was: Vitals, now: Vitals) -> Opening:
        """Healing from below 0 makes good that much, and new temporary hit points do not add."""
        return self.less(-was.hp if was.hp < 0 < now.hp else 0, max(now.temp - was.temp, 0))


class _Derived:
    """What follows from a combatant's fields, and is read too often to be worked out each time.

    `kinds` has the `do` and the `until` of each of its lasting effects, and the stat of each
    modifier. It is `afflicted` by anything that a save ends, and `warded` by anything that changes
    the damage that it takes. `triggered_on` is the occasions of its own triggers and of those lent
    to it, and `heeded` is those and the occasions of its reactions.
    """

    friendly: bool
    down: bool
    bloodied: bool
    afflicted: bool
    warded: bool
    conditions: Set[Condition]
    kinds: Set[str]
    triggered_on: Set[str]
    heeded: Set[str]
    unconscious: bool
    inert: bool


_new, _fill = object.__new__, vars(_Derived)["__dict__"].__set__


def _derive_from_lasting(fields: dict[str, object], it: Combatant) -> None:
    block, down = it.block, it.down
    triggered_on, heeded, warded = block.triggered_on, block.heeded, False
    conditions: set[Condition] = set()
    kinds: set[str] = set()
    for each in it.lasting:
        effect = each.effect
        kinds.add(effect.until)
        if type(effect) is Inflict:
            kinds.add("condition")
            conditions.add(effect.condition)
            continue
        kinds.add(effect.do)
        if type(effect) is Modify:
            kinds.add(effect.stat)
        elif type(effect) is Resist:
            warded = True
        elif type(effect) is Prime:
            triggered_on, heeded = triggered_on | {effect.trigger.on}, heeded | {effect.trigger.on}
    fields["conditions"], fields["kinds"] = conditions or _NONE, kinds or _NONE
    fields["triggered_on"], fields["heeded"] = triggered_on, heeded
    fields["afflicted"], fields["warded"] = _SAVE in kinds, warded or _PETRIFIED in conditions
    fields["unconscious"] = fields["inert"] = down
    if conditions and not down:
        fields["unconscious"] = unconscious = not _UNCONSCIOUS.isdisjoint(conditions)
        fields["inert"] = unconscious or not INERT.isdisjoint(conditions)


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
    block: StoredOnce[Block]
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
        fields, vitals = self.__dict__, self.vitals
        fields["friendly"] = self.master != ""
        fields["down"], fields["bloodied"] = vitals.down, vitals.bloodied
        _derive_from_lasting(fields, self)

    def with_lasting(self, lasting: tuple[Lasting, ...], *, alike: bool = False) -> Combatant:
        """They are `alike` if they differ from its present ones only in which are due."""
        copy, fields = _new(Combatant), self.__dict__.copy()
        fields["lasting"] = lasting
        _fill(copy, fields)
        if not alike:
            _derive_from_lasting(fields, copy)
        return copy

    def with_vitals(self, vitals: Vitals) -> Combatant:
        copy, fields = _new(Combatant), self.__dict__.copy()
        fields["vitals"] = vitals
        _fill(copy, fields)
        hp = vitals.most_hp - vitals.wounds
        if self.down or vitals.dead or hp <= 0 or self.bloodied != (hp <= vitals.most_hp // 2):
            copy.__post_init__()
        return copy

    @property
    def focus(self) -> int:
        total = 0
        for each in self.lasting if "focus" in self.kinds else ():
            if each.effect.do == "focus":
                total += each.effect.amount
        return total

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

    @property
    def spoils(self) -> tuple[Beaten, ...]:
        if self.friendly or not self.vitals.dead:
            return ()
        return (Beaten(self.name, self.kind, self.block.xp, hidden=self.hidden),)

    def has(self, *conditions: Condition) -> bool:
        return not self.conditions.isdisjoint(conditions)

    def source_of(self, condition: Condition) -> str:
        for each in self.lasting if condition in self.conditions else ():
            effect = each.effect
            if type(effect) is Inflict and effect.condition == condition:
                return each.source
        return ""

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

    def changed(it, /, **changes):
        """A quick `dataclasses.replace` for a combatant, which derives again only if it must."""
        copy = _new(Combatant)
        _fill(copy, it.__dict__ | changes)
        if not _DERIVED_FROM.isdisjoint(changes):
            copy.__post_init__()
        return copy


class _Indexed:
    all: dict[str, Combatant]


@dataclass(frozen=True)
class State(_Indexed):
    """Round 0 is the call for initiative. `numbered` has a kind once for each that has appeared.

    With `surprise`, round 1 is a surprise round.
    """

    order: tuple[Combatant, ...] = ()
    round: int = 0
    turn: str = ""
    ending: str = ""
    numbered: tuple[str, ...] = ()
    hidden_count: int = 0
    surprise: bool = False
    # The monsters that the GM removed once they were beaten.
    removed: tuple[Beaten, ...] = ()

    def __post_init__(self) -> None:
        vars(self)["all"] = {each.id: each for each in self.order}

    def find(self, who: str) -> Combatant | None:
        return self.all.get(who)

    def acting(self, combatant: Combatant) -> bool:
        its_time = combatant.id == self.turn or combatant.cutting_in
        return its_time and not self.ending and not combatant.vitals.dead


_fill_state = vars(_Indexed)["__dict__"].__set__


def state_of(fields: dict[str, object]) -> State:
    """From all its fields and its index, several times quicker than a frozen `__init__`."""
    state = _new(State)
    _fill_state(state, fields)
    return state
