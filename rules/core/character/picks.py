"""Applying the builder's picks. A code is a verb and its arguments, as in `score:str:14`."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from rules.core.actions import Refusal
from rules.core.character.builder import Pick
from rules.core.character.heroes import BaseHero, with_choices
from rules.core.character.lenient import LenientModel
from rules.core.character.stored import Changed

NO_SUCH_PICK = "That is not one of the builder's choices."
NOT_OWNED = "That is not in the pack."

H = TypeVar("H", bound=BaseHero)
K = TypeVar("K")


def by_verb(
    verbs: Mapping[str, Callable[[H, str], LenientModel | Refusal]], hero: H, pick: Pick
) -> Changed | Refusal:
    """A verb takes the rest of the code, and gives the hero's choices after the pick."""
    verb, _, argument = pick.code.partition(":")
    result = verbs[verb](hero, argument) if verb in verbs else Refusal(NO_SUCH_PICK)
    return result if isinstance(result, Refusal) else Changed(with_choices(hero.character, result))


def cut_to(budget: int, points: Mapping[K, int], usual: Mapping[K, int] = {}) -> dict[K, int]:
    """A point at a time comes off the highest, or off what is furthest above its `usual`."""
    kept = dict(points)
    for _ in range(sum(kept.values()) - budget if kept else 0):
        kept[max(kept, key=lambda key: kept[key] - usual.get(key, 0))] -= 1
    return kept
