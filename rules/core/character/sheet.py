"""What a game derives from a character."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from rules.art import UNKNOWN, Figure
from rules.art.icons import icon_for
from rules.core.character.absent import is_waived, reworded
from rules.core.character.builder import Button
from rules.core.character.stored import Character
from rules.core.stats import Stat
from rules.errors import Unreadable

# The numbers above the tabs, the tab that is open at first, and the one for the rest.
ABOVE_TABS, FIRST_TAB, LAST_TAB = "", "Battle", "More"

_NO_ROLL = "That is not something on this sheet that can be rolled."


@dataclass(frozen=True, slots=True)
class Finding:
    """A problem or something left to do. `choice` is the key of `choices` that it concerns."""

    choice: str
    message: str
    fix: Button | None = None


@dataclass(frozen=True, slots=True)
class Gauge:
    """Something that goes up and down in play. With a `most` it is drawn as a bar."""

    key: str
    label: str
    value: int
    most: int | None = None
    note: str = ""

    @property
    def is_low(self) -> bool:
        return self.most is not None and self.value <= self.most // 2


@dataclass(frozen=True, slots=True)
class Card:
    """A power, feat, item or content entry. `roll` is the key of the stat that rolls it."""

    name: str
    tags: tuple[str, ...] = ()
    text: str = ""
    lines: tuple[str, ...] = ()
    stats: tuple[Stat, ...] = ()
    origin: str = ""
    tone: str = ""
    spent: bool = False
    roll: str = ""
    figure: Figure | None = None

    @property
    def icon(self) -> str:
        """For its name, or else its kind. Prose, such as a ruling, has no tags and gets none."""
        if self.figure or not self.tags:
            return ""
        return icon_for(" ".join((self.name, *self.tags))) or "star"


@dataclass(frozen=True, slots=True)
class Section:
    """`tiles` shows the stats as big numbers. `tab` is where the sheet's page puts it."""

    name: str
    stats: tuple[Stat, ...] = ()
    cards: tuple[Card, ...] = ()
    tiles: bool = False
    tab: str = LAST_TAB


@dataclass(frozen=True, slots=True)
class Glance:
    """What the rest of the party sees of a hero."""

    name: str
    title: str
    gauges: tuple[Gauge, ...]
    ready: bool
    figure: Figure = UNKNOWN


@dataclass(frozen=True)
class Sheet:
    """`flags` are legal but worth a GM's look. `lacks` says why a draft cannot fight yet."""

    name: str
    title: str
    sections: tuple[Section, ...]
    gauges: tuple[Gauge, ...] = ()
    problems: tuple[Finding, ...] = ()
    todo: tuple[Finding, ...] = ()
    flags: tuple[Finding, ...] = ()
    waived: tuple[Finding, ...] = ()
    lacks: str = ""
    figure: Figure = UNKNOWN

    @cached_property
    def stats(self) -> dict[str, Stat]:
        return {
            stat.key: stat
            for section in self.sections
            for stat in (*section.stats, *(s for card in section.cards for s in card.stats))
        }

    @property
    def key_numbers(self) -> tuple[Section, ...]:
        return tuple(each for each in self.sections if each.tab == ABOVE_TABS)

    @property
    def tabs(self) -> dict[str, tuple[Section, ...]]:
        """The first and last are always there, for the trackers and the owner's tools."""
        between = (it.tab for it in self.sections if it.tab not in (ABOVE_TABS, LAST_TAB))
        return {
            name: tuple(each for each in self.sections if each.tab == name)
            for name in (FIRST_TAB, *between, LAST_TAB)
        }

    @property
    def unready(self) -> str:
        """Why this character cannot be finished or join a battle, if anything."""
        return self.problems[0].message if self.problems else self.lacks

    @property
    def at_a_glance(self) -> Glance:
        return Glance(self.name, self.title, self.gauges, not self.unready, self.figure)

    def to_roll(self, key: str, absent: str = _NO_ROLL) -> Stat:
        stat = self.stats.get(key)
        if not (stat and stat.rollable):
            raise Unreadable(absent)
        return stat

    def as_shown(self, character: Character) -> Sheet:
        """With the waived problems set apart, and absent entries called by their names."""

        def named(findings: Iterable[Finding]) -> tuple[Finding, ...]:
            return tuple(replace(it, message=reworded(character, it.message)) for it in findings)

        waived = [each for each in self.problems if is_waived(character, each.message)]
        standing = (each for each in self.problems if each not in waived)
        return replace(
            self, problems=named(standing), waived=named(waived), flags=named(self.flags)
        )
