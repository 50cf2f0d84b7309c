"""Facts, told as a story: what happened in order, and then what the party has to show for it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from fftable.memory.models import Fact
from rules.core.phrases import ended, few, some, the
from rules.core.words import listed

Kind = Fact.Kind

# What the party did. Where there are several wordings, they take turns.
_DEEDS: dict[str, tuple[str, ...]] = {
    Kind.WON: ("defeated {}", "won a fight with {}", "got the better of {}"),
    Kind.LOST: ("lost a battle against {}",),
    Kind.QUIT: ("fought {}, and left the fight unfinished",),
    Kind.MET: ("met {}",),
    Kind.OPEN: ("took on {}",),
    Kind.DONE: ("completed {}",),
    Kind.FAILED: ("failed {}",),
    Kind.GAINED: ("obtained {}", "came by {}"),
    Kind.GIVEN: ("parted with {}",),
}
_BATTLES = (Kind.WON, Kind.LOST, Kind.QUIT)
_QUESTS = (Kind.OPEN, Kind.DONE, Kind.FAILED)
_TOTALS = (Kind.ITEM, Kind.COIN, Kind.LEVEL)
_SUBJECTS = ("They", "Then they", "They", "Later they")


def draft(facts: Sequence[Fact], coin: str) -> str:
    story = " ".join(_story(_standing(facts)))
    gains = " ".join((*_loot(facts, coin, told=bool(story)), *_levels(facts)))
    return "\n\n".join(filter(None, (story, gains)))


def _standing(facts: Sequence[Fact]) -> list[Fact]:
    """Of the facts about one quest only the last is told, and a scene is told once.

    A meeting or a find is left to any scene that names it.
    """
    last = {each.words: each for each in facts if each.kind in _QUESTS}
    first = {each.words: each for each in reversed(facts) if each.kind == Kind.SCENE}
    once = dict.fromkeys(_QUESTS, last) | {Kind.SCENE: first}
    scenes = " ".join(first)
    told = (each for each in facts if each.kind not in _TOTALS and not _is_named(each, scenes))
    return [it for it in told if it.kind not in once or once[Kind(it.kind)][it.words] is it]


def _is_named(fact: Fact, scenes: str) -> bool:
    name = rf"(?<!\w){re.escape(fact.words)}(?!\w)"
    return fact.kind in (Kind.MET, Kind.GAINED) and bool(re.search(name, scenes))


def _runs(facts: Sequence[Fact]) -> Iterator[tuple[str, list[str]]]:
    """Neighbours of one kind share a sentence, unless each is a story of its own."""
    for kind, run in groupby(facts, lambda each: each.kind):
        words = [each.words for each in run]
        alone = kind in (Kind.SCENE, *_BATTLES)
        yield from ((kind, [each]) for each in words) if alone else [(kind, words)]


def _story(facts: Sequence[Fact]) -> Iterator[str]:
    used, deeds_running = Counter[str](), 0
    for kind, words in _runs(facts):
        if kind in _DEEDS:
            deed = _DEEDS[kind][used[kind] % len(_DEEDS[kind])].format(_object(kind, words))
            subject = _SUBJECTS[deeds_running % len(_SUBJECTS)] if deeds_running else "The party"
            yield ended(f"{subject} {deed}")
            used[kind] += 1
            deeds_running += 1
            continue
        deeds_running = 0
        if kind == Kind.SCENE:
            yield ended(words[0])
        elif kind == Kind.DEAD:
            yield f"{listed(words)} died."
        else:
            yield f"{listed(words)} {'were' if words[1:] else 'was'} struck down."


def _object(kind: str, words: list[str]) -> str:
    if kind in _QUESTS:
        return f"the quest{'s' if words[1:] else ''} {listed(f'“{each}”' for each in words)}"
    return few([the(it) for it in words] if kind in (Kind.GAINED, Kind.GIVEN) else words)


def _loot(facts: Sequence[Fact], coin: str, *, told: bool) -> Iterator[str]:
    items = Counter[str]()
    for each in facts:
        items[each.words] += each.number if each.kind == Kind.ITEM else 0
    money = sum(each.number for each in facts if each.kind == Kind.COIN)
    things = [f"{money:,} {coin}"] * (money > 0) + [some(*each) for each in (+items).items()]
    if things:
        yield f"{'Along the way the' if told else 'The'} party picked up {few(things)}."


def _levels(facts: Sequence[Fact]) -> Iterator[str]:
    risen = sorted((it for it in facts if it.kind == Kind.LEVEL), key=lambda it: it.number)
    reached = {each.words: each.number for each in risen}
    for level in sorted(set(reached.values())):
        yield f"{listed(name for name in reached if reached[name] == level)} reached level {level}."
