"""The sentences of one command, run together where that makes the log shorter."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from rules.core.combat.events import Said
from rules.core.log import LogLine, Rolled
from rules.core.words import listed
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle.state import Combatant
from rules.systems.ffd20.terms import Until

# A deed can be shared among several subjects only if it starts with one of these.
_PLURALS = {"is": "are", "has": "have", "lies": "lie", "may": "may", "will": "will"}
_PLURALS |= {f"{each}s": each for each in ("gain", "get", "heal", "join", "leave", "take")}


@dataclass(slots=True)
class Line:
    """With no `subjects`, its one deed is a whole sentence. `user` is who `until` may wait for."""

    subjects: tuple[Combatant, ...]
    deeds: tuple[str, ...]
    public: bool
    tone: str = ""
    rolls: tuple[Rolled, ...] = ()
    aside: str = ""
    until: Until | None = None
    user: Combatant | None = None

    def of(self, subjects: tuple[Combatant, ...], deeds: tuple[str, ...], aside: str) -> "Line":
        """In the same manner."""
        return replace(self, subjects=subjects, deeds=deeds, aside=aside)

    @property
    def named_aside(self) -> str:
        alone = self.aside and len(self.subjects) == 1
        return f"{self.subjects[0].name}: {self.aside}" if alone else self.aside

    @property
    def ids(self) -> set[str]:
        return {each.id for each in self.subjects}

    @property
    def manner(self) -> tuple[object, ...]:
        """An aside is no part of it, or the way that lines are joined would give one away."""
        return self.tone, self.rolls, self.until, self.user and self.user.id

    @property
    def text(self) -> str:
        if not self.subjects:
            return self.deeds[0]
        several = len(self.subjects) > 1
        if not (several or self.until) and len(self.deeds) == 1:
            return f"{self.subjects[0].name} {self.deeds[0]}."
        deeds = tuple(map(_plural, self.deeds)) if several else self.deeds
        own = "their" if several else self.subjects[0].pronoun
        user = f"{self.user.name}'s" if self.user and self.ids != {self.user.id} else own
        names = listed([each.name for each in self.subjects]) if several else self.subjects[0].name
        return f"{names} {describe.clause(deeds, self.until, user, own)}."


def _plural(deed: str) -> str:
    verb, space, rest = deed.partition(" ")
    return _PLURALS[verb] + space + rest


def events(lines: list[Line]) -> tuple[Said, ...]:
    if len(lines) > 1 and len({each.tone for each in lines}) < len(lines):
        lines = _joined(_joined(lines, _same_deed), _same_subjects)
    return tuple(Said(LogLine(it.text, it.public, it.tone, it.rolls, it.aside)) for it in lines)


def _joined(lines: Iterable[Line], join: Callable[[Line, Line], Line | None]) -> list[Line]:
    """A secret line never parts two public ones, or their wording would give it away."""
    kept: list[Line] = []
    latest: dict[bool, int] = {}
    for line in lines:
        at = latest.get(line.public)
        alike = at is not None and kept[at].tone == line.tone and kept[at].manner == line.manner
        if at is not None and alike and (both := join(kept[at], line)):
            kept[at] = both
        else:
            latest[line.public] = len(kept)
            kept.append(line)
    return kept


def _same_deed(first: Line, second: Line) -> Line | None:
    shared = first.deeds == second.deeds and first.deeds[0].partition(" ")[0] in _PLURALS
    if shared and first.subjects and second.subjects and first.ids.isdisjoint(second.ids):
        aside = "; ".join(filter(None, (first.named_aside, second.named_aside)))
        return first.of((*first.subjects, *second.subjects), first.deeds, aside)
    return None


def _same_subjects(first: Line, second: Line) -> Line | None:
    if first.tone == "effect" and first.ids == second.ids:
        return first.of(first.subjects, (*first.deeds, *second.deeds), first.aside)
    return None
