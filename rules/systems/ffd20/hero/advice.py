"""Completes a draft: the class's own advice, taken through the builder's own rules."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import TypeVar

from rules.dice import Dice
from rules.dice.sources import draw
from rules.shapes.actions import Refusal
from rules.shapes.builder import Pick
from rules.shapes.character import Character
from rules.systems.ffd20.advancement import ENHANCEMENT_PRICES
from rules.systems.ffd20.hero import findings, scores
from rules.systems.ffd20.hero.choices import Abilities, Choices, with_choices
from rules.systems.ffd20.hero.hero import Hero, Owned, hero_of
from rules.systems.ffd20.hero.picks import choose
from rules.systems.ffd20.library import library
from rules.systems.ffd20.schema.entries import Item, Job, Race
from rules.systems.ffd20.terms import Ability

T = TypeVar("T")


def recommend(character: Character, dice: Dice) -> Character:
    draft = _Draft(character, dice)
    draft.fix(only=("race", "class", "abilities"))
    job = draft.hero.job or _suitable_job(draft.hero, dice)
    race = draft.hero.race or _suitable_race(draft.hero, job, dice)
    draft.take(f"class:{job.id}", f"race:{race.id}")
    draft.fix(only=("racial_bonus", "increases", "alignment"))
    if not draft.hero.choices.racial_bonus:
        draft.take(f"bonus:{job.advice.abilities[0]}")
    if not draft.hero.choices.alignment:
        draft.take(f"alignment:{_suitable_alignment(draft.hero)}")
    _fill_scores(draft, job)
    # Skills come before the fixes, since training may be what a feat is waiting for.
    # The second round fills the places that the first round's fixes opened.
    for _ in range(2):
        _fill_lists(draft, job)
        draft.fix()
    _equip(draft, job)
    return replace(draft.hero.character, name=character.name or draw(dice, race.names))


class _Draft:
    def __init__(self, character: Character, dice: Dice) -> None:
        self.hero = hero_of(character)
        self.dice = dice

    def take(self, *codes: str) -> bool:
        """Take each pick that the rules allow, and say whether any was."""
        taken = False
        for code in codes:
            result = choose(self.hero.character, Pick(code), self.dice)
            if not isinstance(result, Refusal):
                self.hero, taken = hero_of(result.character), True
        return taken

    def fix(self, only: Collection[str] = ()) -> None:
        """Each fix removes something, so this ends. What the GM has waived is left alone."""
        while codes := _fixes(self.hero, only):
            if not self.take(codes[0]):
                return


def _fixes(hero: Hero, only: Collection[str] = ()) -> list[str]:
    return [
        each.fix.code
        for each in findings.problems(hero)
        if each.fix
        and each.message not in hero.character.waivers
        and (not only or each.choice in only)
    ]


def _spoilt(hero: Hero, choices: Choices) -> int:
    return len(_fixes(Hero(with_choices(hero.character, choices))))


def _fittest(options: Iterable[T], fit: Callable[[T], tuple[int, ...]], dice: Dice) -> T:
    rated = [(fit(each), each) for each in options]
    best = max(rating for rating, _ in rated)
    return draw(dice, [each for rating, each in rated if rating == best])


def _suitable_job(hero: Hero, dice: Dice) -> Job:
    """The class of the powers chosen, or else the one that best suits the other picks."""

    def fit(job: Job) -> tuple[int, ...]:
        key = hero.scores.get(job.advice.abilities[0])
        return (
            sum(power.job == job.id for power in hero.powers),
            -_spoilt(hero, hero.choices.but(job=job.id)),
            key.value if key else 0,
            hero.choices.race in job.advice.races,
        )

    return _fittest(library().jobs.values(), fit, dice)


def _suitable_race(hero: Hero, job: Job, dice: Dice) -> Race:
    def fit(race: Race) -> tuple[int, ...]:
        spoilt = _spoilt(hero, hero.choices.but(job=job.id, race=race.id))
        return -spoilt, race.id in job.advice.races

    return _fittest(library().races.values(), fit, dice)


def _suitable_alignment(hero: Hero) -> str:
    return next((each.item.alignment for each in hero.owned if each.item.alignment), "good")


def _priorities(hero: Hero, job: Job) -> tuple[Ability, ...]:
    """The class's best ability, then any that a chosen feat needs, then the class's others."""
    best, *others = job.advice.abilities
    needed = (feat.needs.ability for feat in hero.feats if feat.needs.ability)
    return tuple(dict.fromkeys((best, *needed, *others)))


def _fill_scores(draft: _Draft, job: Job) -> None:
    hero, order = draft.hero, _priorities(draft.hero, job)
    abilities = _with_method(hero)
    if abilities.method == scores.ROLLED and not abilities.rolled and not abilities.scores:
        rolls = scores.six_rolls(draft.dice)
        abilities = scores.with_rolls(abilities, rolls, order).but(unlogged=True)
    abilities = abilities.but(scores=abilities.scores | _missing_scores(abilities, order))
    if abilities.method == scores.POINT_BUY:
        abilities = abilities.but(scores=scores.topped_up(abilities.scores, order, hero.house))
    draft.hero = hero_of(with_choices(hero.character, hero.choices.but(abilities=abilities)))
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


def _fill_lists(draft: _Draft, job: Job) -> None:
    content = library()
    wanted = [feat.needs.skill for feat in draft.hero.feats if feat.needs.skill]
    skills = [f"skill:{key}" for key in (*wanted, *job.advice.skills, *job.skills)]
    draft.take(*skills)
    while any(draft.take(f"feat:{key}") for key in (*job.advice.feats, *content.feats)):
        draft.take(*skills)
    own = (power.id for power in content.powers.values() if power.job == job.id)
    draft.take(*(f"power:{key}" for key in (*job.advice.powers, *own)))


def _equip(draft: _Draft, job: Job) -> None:
    """A finished hero's purse is the player's to spend, unless the pack is empty."""
    finished = draft.hero.character.began_at is not None
    if finished and draft.hero.owned:
        return
    usable = {_slot(each.item) for each in draft.hero.owned if draft.hero.proficient(each.item)}
    for key in job.advice.equipment:
        if _slot(library().items[key]) not in usable:
            draft.take(f"buy:{key}")
    for ranged in (False, True):
        _draw_weapon(draft, ranged=ranged)
    if not finished:
        _enchant(draft, job)


def _slot(item: Item) -> str:
    return "ranged weapon" if item.weapon and item.weapon.ranged else item.kind


def _draw_weapon(draft: _Draft, *, ranged: bool) -> None:
    """Powers use the first weapon of their kind, so that should be one the hero can handle."""
    hero = draft.hero
    arms = [it for it in hero.in_use if it.item.weapon and it.item.weapon.ranged == ranged]
    best = next((each for each in arms if hero.proficient(each.item)), None)
    if best and best is not arms[0]:
        draft.take(f"use:{best.place}")


def _enchant(draft: _Draft, job: Job) -> None:
    if draft.hero.level > 2 and not draft.hero.using("amulet"):
        draft.take("buy:amulet")
    for plus in sorted(ENHANCEMENT_PRICES):
        hero = draft.hero
        worn = (hero.using(kind) for kind in ("armor", "implement", "amulet"))
        for owned in (_main_tool(hero, job), *worn):
            if owned and owned.holding.enhancement < plus:
                draft.take(f"enchant-{plus}:{owned.place}")


def _main_tool(hero: Hero, job: Job) -> Owned | None:
    main = library().items[job.advice.equipment[0]]
    return hero.weapon(ranged=main.weapon.ranged) if main.weapon else hero.using(main.kind)
