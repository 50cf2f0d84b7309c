"""The derived stats. The source names them and leaves the formulas to us."""

from rules.core.stats import Part, Stat
from rules.systems.destiny.hero.hero import Hero
from rules.systems.destiny.schema.entries import Job
from rules.systems.destiny.terms import Trait


def half(hero: Hero, trait: Trait) -> Part:
    return Part(f"Half {trait.capitalize()}", hero.trait(trait) // 2)


def _times(factor: int, hero: Hero, trait: Trait) -> Part:
    return Part(f"{trait.capitalize()} × {factor}", factor * hero.trait(trait))


def _growth(hero: Hero, each: int) -> list[Part]:
    later = hero.level - 1
    return [Part(f"Levels after the first, {each} each", each * later)] if later else []


def derived(hero: Hero, job: Job) -> dict[str, Stat]:
    hp = _times(5, hero, Trait.PERSEVERANCE), _times(2, hero, Trait.COURAGE)
    mp = _times(2, hero, Trait.PASSION), _times(2, hero, Trait.INSIGHT)
    stats = (
        _stat(hero, "hp", "HP", *hp, *_growth(hero, job.hp_per_level)),
        _stat(hero, "mp", "MP", *mp, *_growth(hero, job.mp_per_level)),
        _stat(
            hero,
            "focus",
            "Most Focus",
            Part("Base", 3),
            Part("Presence", hero.trait(Trait.PRESENCE)),
        ),
        _stat(
            hero, "quickness", "Quickness", half(hero, Trait.INGENUITY), half(hero, Trait.PASSION)
        ),
        _stat(hero, "defense", "Defense", half(hero, Trait.INGENUITY)),
        _stat(hero, "ward", "Ward", half(hero, Trait.PRESENCE)),
        _stat(hero, "armour", "Armour", half(hero, Trait.PERSEVERANCE)),
        _stat(hero, "resistance", "Resistance", half(hero, Trait.PRESENCE)),
    )
    return {stat.key: stat for stat in stats}


def _stat(hero: Hero, key: str, label: str, *parts: Part) -> Stat:
    return Stat((*parts, *hero.bonuses_to(key), *hero.adjustments(key)), key, label)


def trait(hero: Hero, which: Trait) -> Stat:
    key, points = f"trait.{which}", hero.choices.traits.get(which, 1) - 1
    parts = (Part("Base", 1), *([Part("Points", points)] if points else []), *hero.adjustments(key))
    return Stat(parts, key, which.capitalize(), check=f"check.{which}")


def trait_check(hero: Hero, which: Trait) -> Stat:
    key, name = f"check.{which}", which.capitalize()
    parts = (Part("Base", 2), Part(name, hero.trait(which)), *hero.adjustments(key))
    return Stat(parts, key, name, rollable=True, unit="dice")


def option_points(hero: Hero) -> Stat:
    assert hero.start, "points are counted only for a hero with a class"
    assert hero.build, "points are counted only for a hero with a class"
    paid = zip(hero.nodes, hero.build.paid.values(), strict=True)
    granted = hero.adjustments("option_points")
    earned = Part("Opening and levels", hero.start.points - hero.adjusted("option_points"))
    parts = (earned, *granted, *(Part(node.name, -cost) for node, cost in paid))
    return Stat(parts, "option_points", "Option points left")


def purse(hero: Hero) -> Stat:
    return Stat(hero.account.parts, "gil", "Gil")


def maximums(hero: Hero, job: Job) -> tuple[int, int]:
    """Of hp and mp."""
    stats = derived(hero, job)
    return max(stats["hp"].value, 1), max(stats["mp"].value, 0)
