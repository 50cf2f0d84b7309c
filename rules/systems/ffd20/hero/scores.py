"""The source's three ways to make ability scores."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from rules.shapes.words import counted, listed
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


def fitting_method(abilities: Abilities) -> str:
    """For scores with no method: one that could have made them, short of unrecorded rolls."""
    return next((it for it in (ARRAY, POINT_BUY) if not objection(abilities.but(method=it))), "")


def objection(abilities: Abilities) -> str:
    """Why these scores are illegal, if they are. Missing scores are not."""
    scores, rolled = abilities.scores, abilities.rolled
    if strays := [name for name in scores if name not in tuple(Ability)]:
        return f"There is no ability “{strays[0]}”."
    if rolled and (len(rolled) != len(Ability) or not all(3 <= each <= 18 for each in rolled)):
        return "The rolls on record must be six numbers from 3 to 18."
    if not abilities.method and fitting_method(abilities):
        return ""
    if abilities.method not in METHODS:
        return f"The method for ability scores must be {listed(METHODS, 'or')}."
    if abilities.method == POINT_BUY:
        return _outside(scores, 8, "A bought") or _point_buy_objection(scores)
    numbers = pool(abilities)
    if numbers and Counter(scores.values()) - Counter(numbers):
        source = "standard array is" if abilities.method == ARRAY else "rolls were"
        return f"The {source} {listed(map(str, numbers))}, and each is used once."
    return _outside(scores, 3, "A rolled")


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
    spent = points_spent(scores.values())
    if len(scores) < len(Ability) and not low:
        spent += COSTS[8]  # A score that is still unset may yet be the 8.
    if spent > POINTS:
        return f"These scores cost {spent} points, {spent - POINTS} over the {POINTS} allowed."
    return ""


def unfinished(abilities: Abilities) -> str:
    """What is left to do once all six are set. Illegal scores are a problem instead."""
    left = POINTS - points_spent(abilities.scores.values())
    if objection(abilities):
        return ""
    if not abilities.method:
        return "Choose the method that made these ability scores."
    if abilities.method == POINT_BUY and left > 0:
        return f"Spend {counted(left, 'more point')} on ability scores."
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
