"""The source's three ways to make ability scores."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from rules.core.house import House
from rules.core.log import Rolled
from rules.core.words import counted, listed
from rules.dice import Dice, roll
from rules.systems.ffd20.hero.choices import Abilities
from rules.systems.ffd20.switches import POINT_BUDGET, SCORE_METHODS
from rules.systems.ffd20.terms import Ability, modifier

ARRAY, POINT_BUY, ROLLED = "standard-array", "point-buy", "rolled"
METHODS = {each.value: each.label for each in SCORE_METHODS.field.choices}
STANDARD_ARRAY = (16, 14, 13, 12, 11, 10)
POINT_BUY_START = (10, 10, 10, 10, 10, 8)
# Measured from 10. The one score that starts at 8 takes 2 points to get there.
COSTS = {8: -2, 9: -1, 10: 0, 11: 1, 12: 2, 13: 3, 14: 5, 15: 7, 16: 9, 17: 12, 18: 16}
SPAN = (min(COSTS), max(COSTS))


def points_spent(scores: Iterable[int]) -> int:
    return 2 + sum(COSTS.get(score, 0) for score in scores)


def points_left(scores: Mapping[str, int], house: House) -> int:
    return POINT_BUDGET.number(house) - points_spent(scores.values())


def next_step(score: int) -> int | None:
    """What one more costs, if it can be bought."""
    return COSTS[score + 1] - COSTS[score] if {score, score + 1} <= COSTS.keys() else None


def _can_raise(score: int, left: int) -> bool:
    cost = next_step(score)
    return cost is not None and cost <= left


def topped_up(
    scores: Mapping[str, int], best_first: Sequence[Ability], house: House
) -> dict[str, int]:
    """Spends what is left: toward the standard array's shape, then wherever it will go."""
    given = dict(scores)
    for caps in (STANDARD_ARRAY, (max(COSTS),) * len(Ability)):
        for ability, cap in zip(best_first, caps, strict=True):
            while given[ability] < cap and _can_raise(given[ability], points_left(given, house)):
                given[ability] += 1
    return given


def six_rolls(dice: Dice) -> tuple[Rolled, ...]:
    rolls = (roll("4d6kh3", dice) for _ in Ability)
    return tuple(Rolled("4d6, best three", each.total, each.faces) for each in rolls)


def with_rolls(
    abilities: Abilities, rolls: Iterable[Rolled], best_first: Sequence[Ability]
) -> Abilities:
    totals = tuple(sorted((each.total for each in rolls), reverse=True))
    given = assigned(totals, best_first)
    return abilities.but(method=ROLLED, scores=given, rolled=totals, unlogged=False)


def pool(abilities: Abilities) -> tuple[int, ...]:
    """The numbers that the scores must be drawn from, if the method has any."""
    return {ARRAY: STANDARD_ARRAY, ROLLED: abilities.rolled}.get(abilities.method, ())


def assigned(numbers: Iterable[int], best_first: Sequence[Ability]) -> dict[str, int]:
    given = dict(zip(best_first, sorted(numbers, reverse=True), strict=False))
    return {ability.value: given[ability] for ability in Ability if ability in given}


def why_not_method(method: str, house: House) -> str:
    allowed = SCORE_METHODS.many(house)
    if method not in METHODS:
        return f"The method must be {listed(allowed, 'or')}."
    if method not in allowed:
        others = listed((METHODS[each].lower() for each in allowed), "or")
        return f"{METHODS[method]} is not allowed at this table, whose house rule is {others}."
    return ""


def plainest_method(house: House) -> str:
    return SCORE_METHODS.one(house)


def fitting_method(abilities: Abilities, house: House) -> str:
    """For scores with no method: one that could have made them, short of unrecorded rolls."""
    methods = (ARRAY, POINT_BUY) if abilities.scores else METHODS
    return next((it for it in methods if not objection(abilities.but(method=it), house)), "")


def objection(abilities: Abilities, house: House) -> str:
    """Why these scores are illegal, if they are. Missing scores are not."""
    scores, rolled = abilities.scores, abilities.rolled
    if strays := [name for name in scores if name not in tuple(Ability)]:
        return f"There is no ability “{strays[0]}”."
    if rolled and (len(rolled) != len(Ability) or not all(3 <= each <= 18 for each in rolled)):
        return "The rolls on record must be six numbers from 3 to 18."
    if not abilities.method and fitting_method(abilities, house):
        return ""
    if abilities.method not in METHODS:
        return f"The method for ability scores must be {listed(SCORE_METHODS.many(house), 'or')}."
    if reason := why_not_method(abilities.method, house):
        return reason
    if abilities.method == POINT_BUY:
        return _outside(scores, 8, "A bought") or _point_buy_objection(scores, house)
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


def _point_buy_objection(scores: Mapping[str, int], house: House) -> str:
    low = [Ability(name).label for name, score in scores.items() if score < 10]
    if len(low) > 1:
        return f"Only one score can be under 10, not {listed(low)} together."
    spent = points_spent(scores.values())
    if len(scores) < len(Ability) and not low:
        spent += COSTS[8]  # A score that is still unset may yet be the 8.
    if spent > (budget := POINT_BUDGET.number(house)):
        cost = counted(spent, "point")
        return f"These scores cost {cost}, {spent - budget} over the {budget} allowed."
    return ""


def unfinished(abilities: Abilities, house: House) -> str:
    """What is left to do once all six are set. Illegal scores are a problem instead."""
    left = points_left(abilities.scores, house)
    if objection(abilities, house):
        return ""
    if not abilities.method:
        return "Choose the method that made these ability scores."
    if abilities.method == POINT_BUY and any(
        _can_raise(it, left) for it in abilities.scores.values()
    ):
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
