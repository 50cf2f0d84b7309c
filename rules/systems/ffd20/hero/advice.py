""" "Choose the rest for me": the class's own advice, taken through the builder's own rules."""

from collections.abc import Iterable
from dataclasses import replace

from rules.dice import Dice
from rules.dice.sources import draw
from rules.shapes.actions import Refusal
from rules.shapes.builder import Pick
from rules.shapes.character import Character
from rules.systems.ffd20.advancement import ENHANCEMENT_PRICES
from rules.systems.ffd20.hero import findings, scores
from rules.systems.ffd20.hero.choices import Abilities, with_choices
from rules.systems.ffd20.hero.hero import Hero, hero_of
from rules.systems.ffd20.hero.picks import choose
from rules.systems.ffd20.library import library
from rules.systems.ffd20.schema.entries import Job
from rules.systems.ffd20.terms import Ability


def recommend(character: Character, dice: Dice) -> Character:
    draft = _Draft(character, dice)
    draft.fix(only=("race", "class", "abilities"))
    job = draft.hero.job or _suitable_job(draft.hero, dice)
    race = draft.hero.race or library().races[draw(dice, job.advice.races)]
    draft.take(f"class:{job.id}", f"race:{race.id}")
    draft.fix(only=("racial_bonus", "increases", "alignment"))
    if not draft.hero.choices.racial_bonus:
        draft.take(f"bonus:{job.advice.abilities[0]}")
    if not draft.hero.choices.alignment:
        draft.take(f"alignment:{_suitable_alignment(draft.hero)}")
    _fill_scores(draft, job)
    # Skills come before the fixes, since training may be what a feat is waiting for.
    _fill_lists(draft, job)
    draft.fix()
    _fill_lists(draft, job)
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

    def fix(self, only: Iterable[str] = ()) -> None:
        """Each fix removes something, so this ends. What the GM has waived is left alone."""
        while fix := next(
            (
                each.fix
                for each in findings.problems(self.hero)
                if each.message not in self.hero.character.waivers
                and (not only or each.choice in only)
            ),
            None,
        ):
            if not self.take(fix.code):
                return


def _suitable_job(hero: Hero, dice: Dice) -> Job:
    """The class that keeps the most of what is chosen already."""

    def fit(job: Job) -> tuple[int, ...]:
        key = hero.scores.get(job.advice.abilities[0])
        return (
            sum(power.job == job.id for power in hero.powers),
            sum(job.id in feat.needs.classes for feat in hero.feats),
            sum(skill in job.skills for skill in hero.choices.skills),
            key.value if key else 0,
            hero.choices.race in job.advice.races,
        )

    jobs = library().jobs.values()
    best = max(map(fit, jobs))
    return draw(dice, [job for job in jobs if fit(job) == best])


def _suitable_alignment(hero: Hero) -> str:
    return next((each.item.alignment for each in hero.owned if each.item.alignment), "good")


def _fill_scores(draft: _Draft, job: Job) -> None:
    order = job.advice.abilities
    if not draft.hero.choices.abilities.method:
        draft.take(f"method:{scores.ARRAY}")
    abilities = draft.hero.choices.abilities
    if abilities.method == scores.ROLLED and not abilities.rolled and not abilities.scores:
        # Rolling here would be a roll that the GM never sees.
        draft.take(f"method:{scores.ARRAY}")
    elif not draft.hero.scored:
        given = abilities.scores | _missing_scores(abilities, order)
        choices = draft.hero.choices.with_scores(given)
        draft.hero = hero_of(with_choices(draft.hero.character, choices))
    if draft.hero.choices.abilities.method == scores.POINT_BUY:
        _spend_points(draft, order)
    for level in draft.hero.increase_levels:
        draft.take(*(f"increase:{level}:{ability}" for ability in order))


def _missing_scores(abilities: Abilities, order: tuple[Ability, ...]) -> dict[str, int]:
    missing = [ability for ability in order if ability not in abilities.scores]
    numbers = list(scores.pool(abilities))
    for score in abilities.scores.values():
        if score in numbers:
            numbers.remove(score)
    if not numbers:
        numbers = [10] * len(missing)
        if (
            abilities.method == scores.POINT_BUY
            and min(abilities.scores.values(), default=10) >= 10
        ):
            numbers[-1] = 8
    return scores.assigned(numbers, missing)


def _spend_points(draft: _Draft, order: tuple[Ability, ...]) -> None:
    """First toward the standard array's shape, then wherever the last points will go."""
    for caps in (scores.STANDARD_ARRAY, (18,) * len(order)):
        for ability, cap in zip(order, caps, strict=True):
            for score in range(draft.hero.choices.abilities.scores[ability] + 1, cap + 1):
                draft.take(f"score:{ability}:{score}")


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
    """Buys the kinds of thing that are missing, and enchants only for a new character."""

    def sort(key: str) -> tuple[str, object]:
        item = library().items[key]
        return item.kind, item.weapon.ranged if item.weapon else None

    had = {sort(each.item.id) for each in draft.hero.owned}
    draft.take(*(f"buy:{key}" for key in job.advice.equipment if sort(key) not in had))
    if draft.hero.character.began_at is not None:
        return
    if draft.hero.level > 2 and not draft.hero.using("amulet"):
        draft.take("buy:amulet")
    main = library().items[job.advice.equipment[0]]
    for plus in list(ENHANCEMENT_PRICES)[1:]:
        hero = draft.hero
        tool = hero.weapon(ranged=main.weapon.ranged) if main.weapon else hero.using(main.kind)
        for owned in (tool, hero.using("armor"), hero.using("amulet")):
            if owned and owned.holding.enhancement < plus:
                draft.take(f"enchant-{plus}:{owned.at}:{owned.item.id}")
