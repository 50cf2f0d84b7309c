"""The questions about ability scores."""

from collections.abc import Iterator
from functools import partial

from rules.core.actions import Refusal
from rules.core.character.builder import Blank, Button, Option, Question, stepper
from rules.core.stats import signed
from rules.core.words import counted
from rules.systems.ffd20.hero import limits, score_picks, scores
from rules.systems.ffd20.hero.hero import Hero
from rules.systems.ffd20.hero.options import chosen_of
from rules.systems.ffd20.switches import POINT_BUDGET
from rules.systems.ffd20.terms import Ability

_METHODS = {
    scores.ARRAY: "Share out 16, 14, 13, 12, 11 and 10. The quickest way.",
    scores.POINT_BUY: "Start from an 8 and five 10s, and spend {points}.",
    scores.ROLLED: "Roll four dice and keep three, six times. The GM sees every roll.",
}


def ask(hero: Hero, look: str) -> Iterator[Question]:
    abilities = hero.choices.abilities
    yield Question("method", "Method", options=tuple(_method(hero, key) for key in scores.METHODS))
    if not scores.why_not_method(abilities.method, hero.house):
        yield from _making_scores(hero)
    for level in hero.increase_levels:
        yield increases(hero, level)


def _method(hero: Hero, key: str) -> Option:
    return Option(
        key,
        scores.METHODS[key],
        f"method:{key}",
        text=_METHODS[key].format(points=counted(POINT_BUDGET.number(hero.house), "point")),
        picked=key == hero.choices.abilities.method,
        closed=scores.why_not_method(key, hero.house),
    )


def _making_scores(hero: Hero) -> Iterator[Question]:
    abilities = hero.choices.abilities
    if abilities.method == scores.ROLLED:
        hint = "Leave this empty and the app rolls, or type 24 faces: 6541 3322 …"
        again = "Roll again" if abilities.rolled else "Roll"
        blank = Blank("roll", "Real dice", hint=hint, button=again)
        yield Question("roll", "Your rolls", blanks=(blank,))
    if abilities.method == scores.POINT_BUY or scores.pool(abilities):
        yield _scores(hero)


def _scores(hero: Hero) -> Question:
    abilities = hero.choices.abilities
    rows = tuple(_score_row(hero, ability) for ability in Ability)
    if abilities.method != scores.POINT_BUY:
        hint = "Take a number that another ability has, and the two swap."
        return Question("scores", "Scores", hint=hint, options=rows, layout="rows")
    left = scores.points_left(abilities.scores, hero.house)
    status = f"{counted(left, 'point')} left" if left >= 0 else f"{counted(-left, 'point')} over"
    return Question("scores", "Scores", status, options=rows, layout="rows")


def _score_row(hero: Hero, ability: Ability) -> Option:
    abilities = hero.choices.abilities
    buttons = _steps if abilities.method == scores.POINT_BUY else _numbers
    text = ""
    if final := hero.scores.get(ability):
        text = f"In all {final.value}, modifier {signed(hero.modifiers[ability].value)}"
    now = abilities.scores.get(ability, 10)
    price: tuple[str, ...] = ()
    if abilities.method == scores.POINT_BUY and (cost := scores.next_step(now)):
        price = (f"Next step: {counted(cost, 'point')}",)
    return Option(
        ability,
        ability.label,
        value=str(abilities.scores.get(ability, "–")),
        text=text,
        lines=price,
        recommended=bool(hero.job and ability in hero.job.key_abilities),
        buttons=tuple(buttons(hero, ability)),
    )


def _steps(hero: Hero, ability: Ability) -> Iterator[Button]:
    now = hero.choices.abilities.scores.get(ability, 10)
    yield from stepper(
        f"score:{ability}", ability.label, now, scores.SPAN, partial(_why_not, hero, ability)
    )


def _numbers(hero: Hero, ability: Ability) -> Iterator[Button]:
    abilities = hero.choices.abilities
    for n in dict.fromkeys(scores.pool(abilities)):
        closed = _why_not(hero, ability, n)
        pressed = n == abilities.scores.get(ability)
        yield Button(str(n), f"score:{ability}:{n}", closed, f"{ability.label} {n}", pressed)


def _why_not(hero: Hero, ability: Ability, score: int) -> str:
    result = score_picks.rescored(hero, ability, score)
    return result.reason if isinstance(result, Refusal) else ""


def increases(hero: Hero, level: int) -> Question:
    held = hero.choices.increases.get(level, ())
    options = tuple(
        Option(
            ability,
            ability.label,
            f"{'drop-increase' if ability in held else 'increase'}:{level}:{ability}",
            picked=ability in held,
            closed="" if ability in held else limits.increase(ability, held),
            recommended=bool(hero.job) and ability in score_picks.best_first(hero)[:2],
        )
        for ability in Ability
    )
    label = f"Level {level}: +1 to two abilities"
    return Question(f"increase-{level}", label, chosen_of(2, held), options=options, layout="chips")
