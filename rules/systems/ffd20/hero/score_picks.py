"""The picks that set and raise ability scores."""

from collections.abc import Sequence

from rules.core.actions import Refusal
from rules.core.character.builder import figure
from rules.core.character.heroes import with_choices
from rules.core.character.stored import Changed
from rules.core.house import House
from rules.core.log import LogLine
from rules.core.words import as_number, counted, listed
from rules.dice import Dice, Faces, read_faces
from rules.errors import Unreadable
from rules.systems.ffd20.hero import limits, scores
from rules.systems.ffd20.hero.choices import Abilities, Choices
from rules.systems.ffd20.hero.hero import Hero
from rules.systems.ffd20.terms import Ability


def best_first(hero: Hero) -> tuple[Ability, ...]:
    return hero.build.abilities if hero.build else tuple(Ability)


def set_method(hero: Hero, method: str) -> Choices | Refusal:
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


def restart(hero: Hero, _: str) -> Choices:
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


def set_score(hero: Hero, argument: str) -> Choices | Refusal:
    name, _, number = argument.partition(":")
    score = figure(number, hero.choices.abilities.scores.get(name, 10), scores.SPAN)
    if name not in tuple(Ability) or score is None:
        return Refusal("A score needs an ability and a whole number.")
    after = rescored(hero, Ability(name), score)
    return after if isinstance(after, Refusal) else hero.choices.but(abilities=after)


def roll(hero: Hero, typed: str, dice: Dice) -> Changed | Refusal:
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
    event = LogLine(f"Ability scores {how}: {listed(map(str, abilities.rolled))}.", rolls=rolls)
    return Changed(with_choices(hero.character, hero.choices.but(abilities=abilities)), (event,))


def increase(hero: Hero, argument: str, *, drop: bool) -> Choices | Refusal:
    number, _, key = argument.partition(":")
    level = as_number(number)
    if level is None or level not in hero.increase_levels:
        return Refusal(f"A level {hero.level} hero has no increase at level {number}.")
    held = hero.choices.increases.get(level, ())
    if not drop and (reason := limits.increase(key, held)):
        return Refusal(reason)
    picks = tuple(each for each in held if each != key) if drop else (*held, key)
    if not picks:
        return clear_increases(hero, number)
    return hero.choices.but(increases=hero.choices.increases | {level: picks})


def clear_increases(hero: Hero, number: str) -> Choices:
    kept = {at: picks for at, picks in hero.choices.increases.items() if at != as_number(number)}
    return hero.choices.but(increases=kept)
