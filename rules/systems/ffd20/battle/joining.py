"""Running the sentences of one command together, where that makes the log shorter."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from rules.core.combat.events import Who
from rules.core.combat.narrator import Sentence
from rules.core.log import LogLine
from rules.core.words import listed
from rules.systems.ffd20 import describe
from rules.systems.ffd20.terms import Until

# A phrase can be shared among several subjects only if it starts with one of these.
_PLURALS = {"is": "are", "has": "have", "lies": "lie", "may": "may", "will": "will"}
_PLURALS |= {f"{each}s": each for each in ("gain", "get", "heal", "join", "leave", "take")}


@dataclass(frozen=True, slots=True)
class EffectSentence(Sentence):
    """Its duration is worded last, once its subjects are known. `until` may wait for `user`."""

    until: Until | None = None
    user: Who | None = None


@dataclass(frozen=True, slots=True)
class _Line:
    """Sentences that are told as one, in the manner of the `first`."""

    first: Sentence
    subjects: tuple[Who, ...]
    phrases: tuple[str, ...]
    aside: str

    @property
    def named_aside(self) -> str:
        alone = self.aside and len(self.subjects) == 1
        return f"{self.subjects[0].name}: {self.aside}" if alone else self.aside

    @property
    def ids(self) -> set[str]:
        return {each.id for each in self.subjects}

    @property
    def duration(self) -> tuple[Until | None, Who | None]:
        it = self.first
        return (it.until, it.user) if isinstance(it, EffectSentence) else (None, None)

    @property
    def manner(self) -> tuple[object, ...]:
        """An aside is no part of it, or the way that lines are joined would give one away."""
        return self.first.tone, self.first.rolls, self.duration

    @property
    def text(self) -> str:
        if not self.subjects:
            return self.phrases[0]
        several, (until, user) = len(self.subjects) > 1, self.duration
        phrases = tuple(map(_plural, self.phrases)) if several else self.phrases
        own = "their" if several or self.subjects[0].hero else "its"
        users = f"{user.name}'s" if user and self.ids != {user.id} else own
        names = listed(each.name for each in self.subjects)
        return f"{names} {describe.clause(phrases, until, users, own)}."


def _plural(phrase: str) -> str:
    verb, space, rest = phrase.partition(" ")
    return _PLURALS[verb] + space + rest


def lines(sentences: Iterable[Sentence]) -> list[LogLine]:
    apart = (
        _Line(it, (it.subject,) if it.subject else (), (it.words,), it.aside) for it in sentences
    )
    return [
        LogLine(it.text, it.first.public, it.first.tone, it.first.rolls, it.aside)
        for it in _joined(_joined(apart, _same_phrase), _same_subjects)
    ]


def _joined(apart: Iterable[_Line], join: Callable[[_Line, _Line], _Line | None]) -> list[_Line]:
    """A secret line never separates two public ones, or their wording would give it away."""
    kept: list[_Line] = []
    latest: dict[bool, int] = {}
    for line in apart:
        at = latest.get(line.first.public)
        if at is not None and kept[at].manner == line.manner and (both := join(kept[at], line)):
            kept[at] = both
        else:
            latest[line.first.public] = len(kept)
            kept.append(line)
    return kept


def _same_phrase(first: _Line, second: _Line) -> _Line | None:
    shared = first.phrases == second.phrases and first.phrases[0].partition(" ")[0] in _PLURALS
    if shared and first.subjects and second.subjects and first.ids.isdisjoint(second.ids):
        aside = "; ".join(filter(None, (first.named_aside, second.named_aside)))
        return replace(first, subjects=first.subjects + second.subjects, aside=aside)
    return None


def _same_subjects(first: _Line, second: _Line) -> _Line | None:
    if isinstance(first.first, EffectSentence) and first.ids == second.ids:
        return replace(first, phrases=first.phrases + second.phrases)
    return None
