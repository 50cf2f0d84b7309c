"""Why a pick is not allowed. The builder and the sheet's problems both ask here."""

from collections.abc import Collection, Iterator

from rules.core.character.lenient import MAX_ITEMS
from rules.core.words import counted, listed
from rules.systems.destiny.charts.captures import POINTS, THREE_NODES
from rules.systems.destiny.hero.hero import MOST_IN_A_TRAIT, Hero
from rules.systems.destiny.schema.entries import Item
from rules.systems.destiny.terms import Trait


def opening(hero: Hero, key: str) -> str:
    if key not in (POINTS, THREE_NODES):
        return f"The opening is {POINTS} or {THREE_NODES}, not “{key}”."
    if key == hero.opening:
        return ""
    kept = hero.choosing(hero.choices.but(opening=key)).nodes
    if lost := [node.name for node in hero.nodes if node not in kept]:
        return f"That opening cannot pay for {listed(lost)}. Give some nodes back first."
    return ""


def goal(hero: Hero, key: str) -> str:
    owner = hero.library.owner_of(key)
    return (
        hero.library.why_not_on_charts(key)
        if key and (not owner or (hero.job and hero.job.id != owner))
        else ""
    )


def trait_value(key: str, value: int) -> str:
    if key not in tuple(Trait):
        return f"There is no Trait “{key}”."
    if not 1 <= value <= MOST_IN_A_TRAIT:
        return f"A Trait runs from 1 to {MOST_IN_A_TRAIT}, so {key.capitalize()} cannot be {value}."
    return ""


def trait(hero: Hero, key: str, value: int) -> str:
    more = value - hero.choices.traits.get(key, 1)
    if not (reason := trait_value(key, value)) and more > max(hero.trait_points, 0):
        return f"That takes {counted(more, 'point')} and you have {hero.trait_points} left."
    return reason


def spell(hero: Hero, at: str, key: str, here: int, known: Collection[str]) -> str:
    """`here` is how many spells the node `at` has taught already."""
    entry = hero.library.spells.get(key)
    node = next((each for each in hero.nodes if each.id == at and each.spells), None)
    if not entry:
        return f"There is no spell “{key}”."
    if not node:
        return f"{entry.name} is not learnt at a captured node that teaches spells."
    if key in known:
        return f"{entry.name} is known already."
    if node.core and node.core != entry.school:
        return f"{node.name} teaches {node.core} magic, and {entry.name} is {entry.school}."
    if (held := len(hero.cores(entry.school))) < entry.cores:
        return (
            f"{entry.name} needs {counted(entry.cores, f'{entry.school} core')}; you hold {held}."
        )
    if here >= node.spells:
        return f"No room for {entry.name}: {node.name} teaches {counted(node.spells, 'spell')}."
    return ""


def learning(hero: Hero, at: str, key: str) -> str:
    known = [each.id for each in hero.spells]
    return spell(hero, at, key, len(hero.choices.spells.get(at, ())), known)


def spell_faults(hero: Hero) -> Iterator[tuple[str, str, str]]:
    """Each node, spell and reason. Without a class there are no nodes yet to judge a spell by."""
    known: list[str] = []
    for at, keys in hero.choices.spells.items():
        before = len(known)
        for key in keys:
            reason = spell(hero, at, key, len(known) - before, known)
            if not reason:
                known.append(key)
            elif hero.job or key not in hero.library.spells:
                yield at, key, reason


def purchase(hero: Hero, item: Item) -> str:
    if len(hero.choices.equipment) - len(hero.empties) >= MAX_ITEMS:
        return f"A hero can carry {MAX_ITEMS} things."
    if item.price > hero.gil:
        return f"{item.name} costs {item.price:,} gil and you have {hero.gil:,} left."
    return ""
