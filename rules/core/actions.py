"""What can be done, as forms that any page can draw, and the commands that they send."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from rules.core.stats import Stat
from rules.core.words import as_number, counted
from rules.dice import Wanted


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why the rules do not allow something. Nothing has changed."""

    reason: str


@dataclass(frozen=True, slots=True)
class Viewer:
    """The GM, or a player with the ids of the heroes that they play."""

    gm: bool = False
    heroes: frozenset[str] = frozenset()


GM = Viewer(gm=True)

# The group of the actions that move play on, such as ending a turn. They are always in sight.
ONWARD = "Onward"
# The group of those that need no turn, such as plain damage. They are shown on request.
ANY_TIME = "Any time"
# The commands of a battle's menu that several games have.
ATTACK_MENU, MAGIC_MENU, ITEM_MENU, MOVE_MENU, MORE_MENU = "Attack", "Magic", "Item", "Move", "More"


@dataclass(frozen=True, slots=True)
class Choice:
    """`odds` is each possible result with its chance, for a roll that has more than two.

    Neighbours with the same `heading` are shown together under it. A choice of target `aims` at
    the combatants with these ids, and `chance` is the one figure to show over them on the stage.
    """

    value: str
    label: str
    note: str = ""
    closed: str = ""
    ticked: bool = False
    odds: tuple[tuple[str, str], ...] = ()
    heading: str = ""
    aims: tuple[str, ...] = ()
    chance: str = ""


@dataclass(frozen=True, slots=True)
class Field:
    """`least` and `most` bound the ticks of a choice, a number's value or a text's length.

    `pick` shows its choices, `more` shows them on request, and `menu` is a drop-down list.
    `too_many` and `unknown` are the game's own words for passing `most` and for a stray value.
    """

    name: str
    label: str
    kind: Literal["pick", "more", "menu", "number", "text"]
    choices: tuple[Choice, ...] = ()
    least: int = 1
    most: int = 1
    value: str = ""
    too_many: str = ""
    unknown: str = ""

    @property
    def takes_one(self) -> bool:
        """Exactly one choice is ticked, though it may be a first one that stands for none."""
        return self.most == 1 and bool(self.least or (self.choices and not self.choices[0].value))

    def objection(self, values: tuple[str, ...]) -> str:
        if self.kind == "number":
            number = as_number(values[0]) if len(values) == 1 else None
            if number is None or not self.least <= number <= self.most:
                return f"{self.label} must be a whole number from {self.least:,} to {self.most:,}."
            return ""
        if self.kind == "text":
            if not self.least <= len("".join(values)) <= self.most:
                return f"{self.label} takes {self.least} to {self.most} characters."
            return ""
        return self._bad_choice(values) or self._bad_count(values)

    def _bad_choice(self, values: tuple[str, ...]) -> str:
        offered = {choice.value: choice for choice in self.choices}
        for value in values:
            if value not in offered:
                return self.unknown or f"{self.label}: that is not one of the choices."
            if offered[value].closed:
                return offered[value].closed
        if len(set(values)) < len(values):
            return f"{self.label}: the same one is given twice."
        return ""

    def _bad_count(self, values: tuple[str, ...]) -> str:
        if len(values) < self.least:
            return f"{self.label}: choose {'one' if self.least == 1 else self.least}."
        if len(values) > self.most and self.too_many:
            return self.too_many
        if len(values) > self.most:
            return f"{self.label}: at most {counted(self.most, 'choice')}, not {len(values)}."
        return ""


AMOUNT = Field("amount", "Amount", "number", least=1, most=9999)


def menu(name: str, label: str, choices: dict[str, str]) -> Field:
    return Field(name, label, "menu", tuple(Choice(*each) for each in choices.items()))


@dataclass(frozen=True, slots=True)
class Action:
    """Something that a combatant, a character or the GM can do now, or why not.

    `dice` is the rolls for which real dice can be typed, by the names under which they are made.
    `timeless` marks an action that does not depend on the state seen, so it is never stale.
    `forecast` is True when what is ticked changes the odds shown, so the page asks again.
    `menu` is the command under which a battle lists it, if that is not its `group`.
    `marks` names the place on the game's own board or track to point out while it is open,
    and `caught` has the id of everyone there, with the one figure to show over them.
    """

    key: str
    name: str
    group: str = ""
    tags: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    stats: tuple[Stat, ...] = ()
    fields: tuple[Field, ...] = ()
    button: str = ""
    dice: tuple[Wanted, ...] = ()
    closed: str = ""
    tone: str = ""
    timeless: bool = False
    forecast: bool = False
    marks: str = ""
    menu: str = ""
    caught: tuple[tuple[str, str], ...] = ()

    def refusal(self, command: Command) -> Refusal | None:
        objections = (field.objection(command.many(field.name)) for field in self.fields)
        reason = self.closed or next(filter(None, objections), "")
        return Refusal(reason) if reason else None


@dataclass(frozen=True, slots=True)
class Command:
    """An action's filled-in form. `who` is the combatant concerned, if any."""

    action: str
    who: str = ""
    values: tuple[tuple[str, str], ...] = ()
    by: Viewer = GM

    def many(self, name: str) -> tuple[str, ...]:
        return tuple(value for key, value in self.values if key == name and value)

    def one(self, name: str) -> str:
        return next(iter(self.many(name)), "")

    def number(self, name: str) -> int:
        return as_number(self.one(name)) or 0
