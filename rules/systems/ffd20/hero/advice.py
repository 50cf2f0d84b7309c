"""Completes a draft: one of the class's suggested builds, taken through the builder's own rules."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from rules.core.character.drafts import Draft, fixes
from rules.core.character.stored import Character
from rules.dice import Dice
from rules.dice.sources import draw
from rules.systems.ffd20.hero import findings, limits, outfit, scores
from rules.systems.ffd20.hero.choices import Abilities, Choices
from rules.systems.ffd20.hero.hero import Hero, hero_of
from rules.systems.ffd20.hero.picks import choose
from rules.systems.ffd20.schema.heroes import Build, Job, Race
from rules.systems.ffd20.terms import Ability

T = TypeVar("T")


def _draft(hero: Hero, dice: Dice) -> Draft[Hero]:
    read = partial(hero_of, library=hero.library)
    return Draft(hero, dice, read, lambda it, *pick: choose(read(it), *pick), findings.problems)


def recommend(hero: Hero, dice: Dice) -> Character:
    character, draft = hero.character, _draft(hero, dice)
    draft.fix(only=("race", "class", "build", "abilities"))
    job = draft.hero.job or _suitable_job(draft.hero, dice)
    race = draft.hero.race or _suitable_race(draft.hero, job, dice)
    draft.take(f"class:{job.id}", f"race:{race.id}")
    build = draft.hero.build or job.advice
    draft.fix(only=("racial_bonus", "increases", "alignment"))
    if not draft.hero.choices.racial_bonus:
        draft.take(f"bonus:{build.abilities[0]}")
    if not draft.hero.choices.alignment:
        draft.take(f"alignment:{_suitable_alignment(draft.hero)}")
    _fill_scores(draft, build)
    # Skills come before the fixes, since training may be what a feat is waiting for.
    # The second round fills the places that the first round's fixes opened.
    for _ in range(2):
        _fill_lists(draft, job, build)
        draft.fix()
    outfit.equip(draft, build)
    if draft.hero.character != character:
        draft.take(f"build:{build.id}")
    return replace(draft.hero.character, name=character.name or draw(dice, race.names))


def _problem_count(hero: Hero, choices: Choices) -> int:
    return len(fixes(hero.character, findings.problems(hero.choosing(choices))))


def _best_fit(options: Iterable[T], fit: Callable[[T], tuple[int, ...]], dice: Dice) -> T:
    rated = [(fit(each), each) for each in options]
    best = max(rating for rating, _ in rated)
    return draw(dice, [each for rating, each in rated if rating == best])


def _suitable_job(hero: Hero, dice: Dice) -> Job:
    """The class of the powers chosen, or else the one that best suits the other picks."""

    def fit(job: Job) -> tuple[int, ...]:
        keys = (hero.scores.get(each.abilities[0]) for each in job.builds)
        return (
            sum(power.job == job.id for power in hero.powers),
            -_problem_count(hero, hero.choices.but(job=job.id)),
            any(each.id == hero.choices.build for each in job.builds),
            max(key.value if key else 0 for key in keys),
            any(hero.choices.race in each.races for each in job.builds),
        )

    return _best_fit(hero.library.jobs.values(), fit, dice)


def _suitable_race(hero: Hero, job: Job, dice: Dice) -> Race:
    builds = [each for each in job.builds if each.id == hero.choices.build] or job.builds

    def fit(race: Race) -> tuple[int, ...]:
        problems = _problem_count(hero, hero.choices.but(job=job.id, race=race.id))
        return -problems, any(race.id in each.races for each in builds)

    return _best_fit(hero.library.races.values(), fit, dice)


def _suitable_alignment(hero: Hero) -> str:
    return next((each.item.alignment for each in hero.owned if each.item.alignment), "good")


def _priorities(hero: Hero, build: Build) -> tuple[Ability, ...]:
    """The build's best ability, then any that a chosen feat needs, then the build's others."""
    best, *others = build.abilities
    needed = (feat.needs.ability for feat in hero.feats if feat.needs.ability)
    return tuple(dict.fromkeys((best, *needed, *others)))


def _fill_scores(draft: Draft[Hero], build: Build) -> None:
    hero, order = draft.hero, _priorities(draft.hero, build)
    abilities = _with_method(hero)
    if abilities.method == scores.ROLLED and not abilities.rolled and not abilities.scores:
        rolls = scores.six_rolls(draft.dice)
        abilities = scores.with_rolls(abilities, rolls, order).but(unlogged=True)
    abilities = abilities.but(scores=abilities.scores | _missing_scores(abilities, order))
    if abilities.method == scores.POINT_BUY:
        abilities = abilities.but(scores=scores.topped_up(abilities.scores, order, hero.house))
    draft.hero = hero.choosing(hero.choices.but(abilities=abilities))
    for level in hero.increase_levels:
        draft.take(*(f"increase:{level}:{ability}" for ability in order))


def _with_method(hero: Hero) -> Abilities:
    """No log shows a roll that is made here, so that is only for a table with no other method."""
    abilities = hero.choices.abilities
    if not abilities.method:
        return abilities.but(method=scores.fitting_method(abilities, hero.house))
    if abilities.method == scores.ROLLED and not abilities.rolled and not abilities.scores:
        return abilities.but(method=scores.plainest_method(hero.house))
    return abilities


def _missing_scores(abilities: Abilities, order: tuple[Ability, ...]) -> dict[str, int]:
    missing = [ability for ability in order if ability not in abilities.scores]
    unused = Counter(scores.pool(abilities)) - Counter(abilities.scores.values())
    numbers = list(unused.elements())
    numbers += [10] * (len(missing) - len(numbers))
    none_low = all(score >= 10 for score in abilities.scores.values())
    if missing and none_low and abilities.method == scores.POINT_BUY:
        numbers[-1] = 8
    return scores.assigned(numbers, missing)


def _fill_lists(draft: Draft[Hero], job: Job, build: Build) -> None:
    wanted = [feat.needs.skill for feat in draft.hero.feats if feat.needs.skill]
    skills = [f"skill:{key}" for key in dict.fromkeys((*wanted, *build.skills, *job.skills))]
    draft.take(*skills)
    # One at a time, since a feat may open the way to a better one or to another skill.
    while any(draft.take(f"feat:{key}") for key in _next_feats(draft.hero, build)):
        if draft.hero.feats[-1].extra_skills:
            draft.take(*skills)
    own = draft.hero.library.powers_of(job.id)
    powers = sorted(dict.fromkeys((*build.powers, *own)), key=lambda key: own[key].level)
    draft.take(*(f"power:{key}" for key in powers if own[key].level <= draft.hero.level))


def _next_feats(hero: Hero, build: Build) -> list[str]:
    """Those that could have been taken at the level of the first open place, best first."""
    open_places = hero.feat_levels[len(limits.LISTS["feat"].legal(hero)) :]
    feats = hero.library.feats
    ranked = dict.fromkeys((*build.feats, *feats)) if open_places else ()
    return [key for key in ranked if feats[key].needs.level <= open_places[0]]
