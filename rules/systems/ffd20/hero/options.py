"""Content as the builder's options, and long lists of them on shelves."""

from collections.abc import Iterable, Sequence, Sized
from dataclasses import dataclass, replace
from typing import TypeVar

from rules.core.character.builder import Option, Question
from rules.core.content.entries import card_of, option_of
from rules.core.words import as_id, listed
from rules.systems.ffd20 import cards
from rules.systems.ffd20.hero import limits
from rules.systems.ffd20.hero.hero import Hero
from rules.systems.ffd20.library import Library

SUGGESTED = "Suggested"

Q = TypeVar("Q", bound=Question)


@dataclass(frozen=True, slots=True)
class Shelf:
    """A link that selects `look`."""

    look: str
    name: str
    open: bool
    group: str = ""


@dataclass(frozen=True, slots=True)
class ShelvedQuestion(Question):
    """A question with too many options for one page. It holds those of the open shelf."""

    shelves: tuple[Shelf, ...] = ()


def open_shelf(names: Sequence[str], look: str) -> tuple[str, tuple[Shelf, ...]]:
    """The name of the shelf that is looked at, or else of the first, and a link to each."""
    current = next((name for name in names if as_id(name) == look), names[0])
    return current, tuple(Shelf(as_id(name), name, name == current) for name in names)


def folded_away(question: Q, label: str, names: Iterable[str]) -> Q:
    """An answered question, folded away under its answer."""
    return replace(question, label=f"{label}: {listed(names)}", folded=True)


def chosen_of(slots: int, held: Sized) -> str:
    return f"{len(held)} of {slots} chosen"


def option(library: Library, noun: str, key: str) -> Option:
    match noun:
        case "race":
            card = cards.race(library, library.races[key])
        case "class":
            card = cards.job(library, library.jobs[key])
        case "skill":
            card = card_of(library.skills[key], library.skills[key].ability.label)
        case "feat":
            card = cards.feat(library, library.feats[key])
        case "power":
            card = cards.power(library.powers[key])
        case _:
            card = cards.item(library, library.items[key])
    return option_of(key, f"{noun}:{key}", card)


def one_of(
    hero: Hero, noun: str, keys: Iterable[str], picked: str, advised: Iterable[str]
) -> list[Option]:
    best = set(advised)
    return [
        replace(option(hero.library, noun, k), picked=k == picked, recommended=k in best)
        for k in keys
    ]


def some_of(hero: Hero, noun: str, keys: Iterable[str]) -> tuple[Option, ...]:
    kind = limits.LISTS[noun]
    held, legal = kind.held(hero), kind.legal(hero)
    advised = getattr(hero.build, kind.choice) if hero.build else ()
    return tuple(
        replace(
            option(hero.library, noun, key),
            code=f"drop-{noun}:{key}" if key in held else f"{noun}:{key}",
            picked=key in held,
            closed="" if key in held else kind.why_not_take(hero, key, legal),
            recommended=key in advised,
        )
        for key in keys
    )
