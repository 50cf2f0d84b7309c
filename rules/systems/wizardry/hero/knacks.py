"""The spells, talents and items with which a hero does things in the maze, and their cost."""

from collections.abc import Iterator
from typing import TypeAlias

from rules.core.actions import Refusal
from rules.core.character.heroes import one_more
from rules.core.delving import LASTING, Means
from rules.systems.wizardry.hero.choices import Play
from rules.systems.wizardry.hero.hero import Hero
from rules.systems.wizardry.hero.numbers import HeroStatus
from rules.systems.wizardry.schema import Asset, Item, MazeUse, Spell

Source: TypeAlias = Spell | Asset


def sources(hero: Hero) -> Iterator[tuple[Source, MazeUse]]:
    """Those that a rest gives back come first."""
    supplies = (it for it in hero.supplies if hero.left(it.id))
    owned: tuple[Source, ...] = (*hero.passives, *hero.maze_spells, *hero.spells, *supplies)
    return ((it, it.knack) for it in owned if it.knack)


def _key(source: Source) -> str:
    """A home-made spell, talent and item may share an id."""
    return f"{type(source).__name__.lower()}-{source.id}"


def _is_supply(source: Source) -> bool:
    return isinstance(source, Item) and source.kind == "supply"


def _terms(hero: Hero, it: HeroStatus, source: Source, use: MazeUse) -> tuple[str, str]:
    """Its cost, and why that cannot be met."""
    if isinstance(source, Spell):
        short = f"{source.name} takes {source.cost} mp and {hero.character.called} has {it.mp}."
        if "silenced" in it.flags:
            return f"{source.cost} mp", f"{hero.character.called} cannot cast spells."
        return f"{source.cost} mp", short if source.cost > it.mp else ""
    if _is_supply(source):
        return f"{hero.left(source.id)} left", ""
    if use.constant:
        return "Always", ""
    left = max(use.uses - hero.play.knacks.get(_key(source), 0), 0)
    return f"{left} left until a rest", "" if left else f"{source.name} needs a night's rest."


def means(hero: Hero, it: HeroStatus, source: Source, use: MazeUse) -> Means:
    cost, why_not = _terms(hero, it, source, use)
    why_not = why_not if it.hp else f"{hero.character.called} has fallen."
    steps = use.steps if use.does in LASTING else 0
    return Means(_key(source), source.name, use.does, cost, why_not, steps, use.constant)


def paid_for(hero: Hero, it: HeroStatus, key: str) -> Play | Refusal:
    found = next((each for each in sources(hero) if _key(each[0]) == key), None)
    if not found:
        return Refusal(f"{hero.character.called} has no such spell, talent or item.")
    (source, use), play = found, hero.play
    if reason := means(hero, it, source, use).why_not:
        return Refusal(reason)
    if isinstance(source, Spell):
        return play.but(mp_spent=it.most_mp - it.mp + source.cost)
    if _is_supply(source):
        return play.but(used=one_more(play.used, source.id))
    return play if use.constant else play.but(knacks=one_more(play.knacks, key))
