"""What a hero rolls in the maze: the value or less on a d20."""

from collections.abc import Iterator

from rules.core.stats import Part, Stat
from rules.systems.wizardry.hero.hero import Hero
from rules.systems.wizardry.hero.numbers import bonus
from rules.systems.wizardry.schema import Asset, Condition
from rules.systems.wizardry.terms import MAZE_LABELS, Attribute, MazeKey

BASE = 8

_FED_BY: dict[MazeKey, Attribute] = {
    "notice": "cun",
    "search": "int",
    "pick": "dex",
    "force": "str",
    "sneak": "dex",
    "inspect": "cun",
    "disarm": "dex",
    "identify": "int",
    "orient": "wil",
    "dodge": "dex",
}


def _parts(hero: Hero, key: MazeKey) -> Iterator[Part]:
    if key in _FED_BY:
        yield Part("Base", BASE)
        yield Part(f"Level {hero.level} / 2", hero.level // 2)
        yield bonus(hero, _FED_BY[key])
    always = (each for it in hero.passives for each in it.effects)
    held = dict.fromkeys((*always, *(it.effect.id for it in hero.effects)))
    sources: list[Asset | Condition] = [*hero.passives, *(hero.library.conditions[k] for k in held)]
    yield from (Part(it.name, it.maze.get(key, 0)) for it in sources)
    yield from hero.adjustments(f"maze.{key}")


def stat(hero: Hero, key: MazeKey) -> Stat:
    """Keeping watch is not rolled: it comes off the risk of a camp."""
    parts, rolled = tuple(it for it in _parts(hero, key) if it.value), key in _FED_BY
    return Stat(parts, f"maze.{key}", MAZE_LABELS[key], bonus=not rolled, rollable=rolled)


def stats(hero: Hero) -> tuple[Stat, ...]:
    return tuple(it for key in MAZE_LABELS if (it := stat(hero, key)).parts)
