"""The source's three ways to make ability scores."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from rules.shapes.words import listed
from rules.systems.ffd20.hero.choices import Abilities
from rules.systems.ffd20.terms import Ability, modifier

ARRAY, POINT_BUY, ROLLED = "standard-array", "point-buy", "rolled"
METHODS = {ARRAY: "Standard array", POINT_BUY: "Point buy", ROLLED: "Roll 4d6"}
STANDARD_ARRAY = (16, 14, 13, 12, 11, 10)
POINT_BUY_START = (10, 10, 10, 10, 10, 8)
POINTS = 22
# Measured from 10. The one score that starts at 8 takes 2 points to get there.
COSTS = {8: -2, 9: -1, 10: 0, 11: 1, 12: 2, 13: 3, 14: 5, 15: 7, 16: 9, 17: 12, 18: 16}


def points_spent(scores: Iterable[int]) -> int:
    return 2 + sum(COSTS.get(score, 0) for score in scores)


def pool(abilities: Abilities) -> tuple[int, ...]:
    """The numbers that the scores must be drawn from, if the method has any."""
    return {ARRAY: STANDARD_ARRAY, ROLLED: abilities.rolled}.get(abilities.method, ())


def assigned(numbers: Iterable[int], best_first: Sequence[Ability]) -> dict[str, int]:
    given = dict(zip(best_first, sorted(numbers, reverse=True), strict=False))
    return {ability.value: given[ability] for ability in Ability if ability in given}


def objection(abilities: Abilities) -> str:
    """Why these scores are illegal, if they are. Missing scores are not."""
    scores = abilities.scores
    if stray := next((name for name in scores if name not in tuple(Ability)), None):
        return f"There is no ability “{stray}”."
    if abilities.method not in METHODS and (abilities.method or scores):
        return f"The method for ability scores must be {listed(METHODS, 'or')}."
    if abilities.method == POINT_BUY:
        return _outside(scores, 8, "A bought") or _point_buy_objection(scores)
    if abilities.rolled and (len(abilities.rolled) != 6 or not set(abilities.rolled) <= _3_TO_18):
        return "The rolls on record must be six numbers from 3 to 18."
    numbers = pool(abilities)
    if numbers and Counter(scores.values()) - Counter(numbers):
        source = "standard array is" if abilities.method == ARRAY else "rolls were"
        return f"The {source} {listed(map(str, numbers))}, and each is used once."
    return _outside(scores, 3, "A rolled")


_3_TO_18 = set(range(3, 19))


def _outside(scores: Mapping[str, int], least: int, kind: str) -> str:
    for name, score in scores.items():
        if not least <= score <= 18:
            return (
                f"{kind} score runs from {least} to 18, so {Ability(name).label} cannot be {score}."
            )
    return ""


def _point_buy_objection(scores: Mapping[str, int]) -> str:
    low = [Ability(name).label for name, score in scores.items() if score < 10]
    if len(low) > 1:
        return f"Only one score can be under 10, not {listed(low)} together."
    # While a score is unset it may yet be the 8.
    spent = points_spent(scores.values()) - 2 * (len(scores) < len(Ability) and not low)
    if spent > POINTS:
        return f"These scores cost {spent} points, {spent - POINTS} over the {POINTS} allowed."
    return ""


def unusual_rolls(abilities: Abilities) -> str:
    total = sum(modifier(score) for score in abilities.scores.values())
    if abilities.method != ROLLED or len(abilities.scores) < len(Ability) or 4 <= total <= 8:
        return ""
    verdict = "weak" if total < 4 else "strong"
    return (
        f"The rolled modifiers total {total:+} before race, outside +4 to +8. "
        f"The GM may rule the hero too {verdict} and adjust the scores."
    )
