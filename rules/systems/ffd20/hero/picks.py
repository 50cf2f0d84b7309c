"""Applies the builder's picks. A code is a verb and its arguments, as in `score:str:14`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from rules.dice import Dice, Faces, read_faces
from rules.errors import Unreadable
from rules.shapes.actions import Refusal
from rules.shapes.builder import Pick
from rules.shapes.character import Character
from rules.shapes.events import Changed, Event
from rules.shapes.house import House
from rules.shapes.words import as_number, as_prose, counted, listed
from rules.systems.ffd20.advancement import ENHANCEMENT_PRICES
from rules.systems.ffd20.hero import limits, retraining, scores, shop
from rules.systems.ffd20.hero.choices import MAX_DETAIL, Abilities, Choices, with_choices
from rules.systems.ffd20.hero.hero import Hero, hero_of
from rules.systems.ffd20.library import library
from rules.systems.ffd20.terms import Ability, Alignment

DETAILS = ("personality", "appearance", "beliefs")

Verb: TypeAlias = Callable[[Hero, str], Choices | Refusal]


def choose(character: Character, pick: Pick, dice: Dice) -> Changed | Refusal:
    hero = hero_of(character)
    verb, _, argument = pick.code.partition(":")
    if verb == "roll":
        return _roll_scores(hero, pick.text, dice)
    if verb in DETAILS:
        result = _detail(hero, verb, as_prose(pick.text))
    elif verb in _VERBS:
        result = _VERBS[verb](hero, argument)
    else:
        result = Refusal("That is not one of the builder's choices.")
    return result if isinstance(result, Refusal) else Changed(with_choices(character, result))


def best_first(hero: Hero) -> tuple[Ability, ...]:
    return hero.build.abilities if hero.build else tuple(Ability)


def _detail(hero: Hero, name: str, text: str) -> Choices | Refusal:
    if len(text) > MAX_DETAIL:
        return Refusal(f"{name.capitalize()} takes {MAX_DETAIL:,} characters, not {len(text):,}.")
    return hero.choices.but(**{name: text})


def _race(hero: Hero, key: str) -> Choices | Refusal:
    if key and key not in library().races:
        return Refusal(f"There is no race “{key}”.")
    return hero.choices.but(race=key)


def _job(hero: Hero, key: str) -> Choices | Refusal:
    if key and key not in library().jobs:
        return Refusal(f"There is no class “{key}”.")
    return hero.choices.but(job=key)


def _build(hero: Hero, key: str) -> Choices | Refusal:
    if key and key not in (each.id for each in (hero.job.builds if hero.job else ())):
        return Refusal(limits.build(key) or "That build is for another class.")
    return hero.choices.but(build=key)


def _alignment(hero: Hero, key: str) -> Choices | Refusal:
    if key and key not in tuple(Alignment):
        return Refusal(f"There is no alignment “{key}”.")
    return hero.choices.but(alignment=key)


def _bonus(hero: Hero, key: str) -> Choices | Refusal:
    if key and (reason := limits.racial_bonus(hero, key)):
        return Refusal(reason)
    return hero.choices.but(racial_bonus=key)


def _method(hero: Hero, method: str) -> Choices | Refusal:
    if reason := scores.why_not_method(method, hero.house):
        return Refusal(reason)
    before = hero.choices.abilities
    after = before.but(method=method)
    # Scores carry over where they are legal, but never into rolls that were not made.
    unrolled = method == scores.ROLLED and before.method != method and not before.rolled
    if hero.scored and not unrolled and not scores.objection(after, hero.house):
        return hero.choices.but(abilities=after)
    return hero.choices.but(abilities=_fresh(hero, method, best_first(hero)))


def _fresh(hero: Hero, method: str, order: Sequence[Ability]) -> Abilities:
    """The method's first scores. Rolls on record stay, so that they cannot be shaken off."""
    after = hero.choices.abilities.but(method=method, scores={})
    if scores.objection(after, hero.house):
        after = after.but(rolled=())
    numbers = scores.POINT_BUY_START if method == scores.POINT_BUY else scores.pool(after)
    return after.but(scores=scores.assigned(numbers, order))


def _restart_scores(hero: Hero, _: str) -> Choices:
    """By the plainest method that the table allows, with the best scores where they were."""
    given = hero.choices.abilities.scores
    order = sorted(best_first(hero), key=lambda ability: -given.get(ability, 0))
    fresh = _fresh(hero, scores.plainest_method(hero.house), order)
    if fresh.method == scores.POINT_BUY:
        fresh = fresh.but(scores=scores.topped_up(fresh.scores, order, hero.house))
    return hero.choices.but(abilities=fresh)


def rescored(hero: Hero, ability: Ability, score: int) -> Abilities | Refusal:
    abilities, house = hero.choices.abilities, hero.house
    if abilities.method in scores.METHODS and (
        why := scores.why_not_method(abilities.method, house)
    ):
        return Refusal(why)
    if abilities.method == scores.POINT_BUY:
        return _bought(abilities, ability, score, house)
    if not scores.pool(abilities):
        return Refusal("Choose a method first, and roll if it is 4d6.")
    return _swapped(abilities, ability, score, house)


def _bought(
    abilities: Abilities, ability: Ability, score: int, house: House
) -> Abilities | Refusal:
    before = abilities.scores.get(ability, 10)
    after = _with_scores(abilities, abilities.scores | {ability.value: score})
    reason = scores.objection(after, house)
    if not reason:
        return after
    if score not in scores.COSTS:
        return Refusal(reason)
    left = scores.points_left(abilities.scores, house)
    cost = scores.COSTS[score] - scores.COSTS.get(before, 0)
    if cost > 0 and cost > left:
        price = counted(cost, "more point")
        return Refusal(f"{ability.label} {score} costs {price} and you have {max(left, 0)} left.")
    # Illegal scores are mended a step at a time, so a step toward 10 may leave them illegal.
    mending = 10 <= score < before or before < score <= 10
    return after if mending else Refusal(reason)


def _swapped(
    abilities: Abilities, ability: Ability, score: int, house: House
) -> Abilities | Refusal:
    """Taking a number that another ability holds gives that one ours."""
    given = dict(abilities.scores)
    before = given.pop(ability, None)
    holders = [name for name, value in given.items() if value == score]
    if holders and len(holders) == scores.pool(abilities).count(score):
        if before is None:
            del given[holders[-1]]
        else:
            given[holders[-1]] = before
    after = _with_scores(abilities, given | {ability.value: score})
    reason = scores.objection(after, house)
    return Refusal(reason) if reason else after


def _with_scores(abilities: Abilities, given: dict[str, int]) -> Abilities:
    """The six in their usual order, then any strays."""
    usual = {each.value: given[each] for each in Ability if each in given}
    return abilities.but(scores=usual | given)


def _score(hero: Hero, argument: str) -> Choices | Refusal:
    name, _, number = argument.partition(":")
    score = as_number(number)
    if name not in tuple(Ability) or score is None:
        return Refusal("A score needs an ability and a whole number.")
    after = rescored(hero, Ability(name), score)
    return after if isinstance(after, Refusal) else hero.choices.but(abilities=after)


def _roll_scores(hero: Hero, typed: str, dice: Dice) -> Changed | Refusal:
    if reason := scores.why_not_method(scores.ROLLED, hero.house):
        return Refusal(reason)
    try:
        # No d6 shows two digits, so "6541" can only be four faces.
        faces = read_faces(" ".join(typed))
        if faces and len(faces) != 24:
            raise Unreadable(f"Six rolls of 4d6 take 24 faces, and {len(faces)} were given.")
        rolls = scores.six_rolls(Faces(*faces) if faces else dice)
    except Unreadable as error:
        return Refusal(str(error))
    abilities = scores.with_rolls(hero.choices.abilities, rolls, best_first(hero))
    how = "typed in from real dice" if faces else "rolled by the app"
    event = Event(f"Ability scores {how}: {listed(map(str, abilities.rolled))}.", rolls=rolls)
    return Changed(with_choices(hero.character, hero.choices.but(abilities=abilities)), (event,))


def _increase(hero: Hero, argument: str, *, drop: bool) -> Choices | Refusal:
    number, _, key = argument.partition(":")
    level = as_number(number)
    if level is None or level not in hero.increase_levels:
        return Refusal(f"A level {hero.level} hero has no increase at level {number}.")
    held = hero.choices.increases.get(level, ())
    if not drop and (reason := limits.increase(key, held)):
        return Refusal(reason)
    picks = tuple(each for each in held if each != key) if drop else (*held, key)
    if not picks:
        return _clear_increases(hero, number)
    return hero.choices.but(increases=hero.choices.increases | {level: picks})


def _clear_increases(hero: Hero, number: str) -> Choices:
    kept = {at: picks for at, picks in hero.choices.increases.items() if at != as_number(number)}
    return hero.choices.but(increases=kept)


def _take(kind: limits.Listed, hero: Hero, key: str) -> Choices | Refusal:
    if reason := kind.why_not_take(hero, key, kind.legal(hero)):
        return Refusal(reason)
    return hero.choices.but(**{kind.choice: (*kind.held(hero), key)})


def _drop(kind: limits.Listed, hero: Hero, key: str) -> Choices:
    return hero.choices.without(kind.choice, key)


_VERBS: dict[str, Verb] = {
    "race": _race,
    "class": _job,
    "build": _build,
    "alignment": _alignment,
    "bonus": _bonus,
    "method": _method,
    "restart-scores": _restart_scores,
    "score": _score,
    "increase": partial(_increase, drop=False),
    "drop-increase": partial(_increase, drop=True),
    "clear-increases": _clear_increases,
    **{noun: partial(_take, kind) for noun, kind in limits.LISTS.items()},
    **{f"drop-{noun}": partial(_drop, kind) for noun, kind in limits.LISTS.items()},
    "retrain": retraining.retrain,
    "undo-retraining": retraining.undo,
    "buy": shop.buy,
    "sell": partial(shop.change, shop.sell),
    "discard": partial(shop.change, shop.discard),
    "stow": partial(shop.change, shop.stow),
    "use": partial(shop.change, shop.use),
    **{f"enchant-{n}": partial(shop.change, partial(shop.enchant, n)) for n in ENHANCEMENT_PRICES},
}
