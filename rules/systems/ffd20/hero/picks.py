"""Applies the builder's picks. A code is a verb and its arguments, as in `score:str:14`."""

from collections.abc import Callable
from functools import partial

from rules.core.actions import Refusal
from rules.core.character.builder import Pick
from rules.core.character.picks import by_verb
from rules.core.character.purse import shopped
from rules.core.character.stored import Changed
from rules.core.character.stories import written
from rules.dice import Dice
from rules.systems.ffd20.advancement import ENHANCEMENT_PRICES
from rules.systems.ffd20.hero import limits, retraining, score_picks, shop
from rules.systems.ffd20.hero.choices import DETAILS, Choices
from rules.systems.ffd20.hero.hero import Hero, hero_of
from rules.systems.ffd20.terms import Alignment


def choose(hero: Hero, pick: Pick, dice: Dice) -> Changed | Refusal:
    verb = pick.code.partition(":")[0]
    if verb == "roll":
        return score_picks.roll(hero, pick.text, dice)
    if verb in DETAILS:
        return written(hero.character, hero.choices, pick.text, verb, verb.capitalize())
    if verb in _SHOP:
        return shopped(
            lambda it: hero_of(it, hero.library).account, hero.character, by_verb(_SHOP, hero, pick)
        )
    return by_verb(_VERBS, hero, pick)


def _race(hero: Hero, key: str) -> Choices | Refusal:
    if key and key not in hero.library.races:
        return Refusal(f"There is no race “{key}”.")
    return hero.choices.but(race=key)


def _job(hero: Hero, key: str) -> Choices | Refusal:
    if key and key not in hero.library.jobs:
        return Refusal(f"There is no class “{key}”.")
    return hero.choices.but(job=key)


def _build(hero: Hero, key: str) -> Choices | Refusal:
    if key and key not in (each.id for each in (hero.job.builds if hero.job else ())):
        return Refusal(limits.build(hero, key) or "That build is for another class.")
    return hero.choices.but(build=key)


def _alignment(hero: Hero, key: str) -> Choices | Refusal:
    if key and key not in tuple(Alignment):
        return Refusal(f"There is no alignment “{key}”.")
    return hero.choices.but(alignment=key)


def _bonus(hero: Hero, key: str) -> Choices | Refusal:
    if key and (reason := limits.racial_bonus(hero, key)):
        return Refusal(reason)
    return hero.choices.but(racial_bonus=key)


def _take(kind: limits.ListChoice, hero: Hero, key: str) -> Choices | Refusal:
    if reason := kind.why_not_take(hero, key, kind.legal(hero)):
        return Refusal(reason)
    return hero.choices.but(**{kind.choice: (*kind.held(hero), key)})


def _drop(kind: limits.ListChoice, hero: Hero, key: str) -> Choices:
    return hero.choices.without(kind.choice, key)


_VERBS: dict[str, Callable[[Hero, str], Choices | Refusal]] = {
    "race": _race,
    "class": _job,
    "build": _build,
    "alignment": _alignment,
    "bonus": _bonus,
    "method": score_picks.set_method,
    "restart-scores": score_picks.restart,
    "score": score_picks.set_score,
    "increase": partial(score_picks.increase, drop=False),
    "drop-increase": partial(score_picks.increase, drop=True),
    "clear-increases": score_picks.clear_increases,
    **{noun: partial(_take, kind) for noun, kind in limits.LISTS.items()},
    **{f"drop-{noun}": partial(_drop, kind) for noun, kind in limits.LISTS.items()},
    "retrain": retraining.retrain,
    "undo-retraining": retraining.undo,
    "stow": partial(shop.change, shop.stow),
    "use": partial(shop.change, shop.use),
}
_SHOP: dict[str, Callable[[Hero, str], Choices | Refusal]] = {
    "buy": shop.buy,
    "sell": partial(shop.change, shop.sell),
    "discard": partial(shop.change, shop.discard),
    **{f"enchant-{n}": partial(shop.change, partial(shop.enchant, n)) for n in ENHANCEMENT_PRICES},
}
