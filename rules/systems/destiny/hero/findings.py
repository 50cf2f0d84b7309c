"""A hero's problems, each with a one-tap fix, and what is left to do."""

from collections.abc import Iterator

from rules.core.character.builder import Button
from rules.core.character.findings import unknown_choice
from rules.core.character.sheet import Finding
from rules.core.words import counted
from rules.systems.destiny.charts.captures import POINTS
from rules.systems.destiny.hero import limits
from rules.systems.destiny.hero.hero import Hero


def problems(hero: Hero) -> Iterator[Finding]:
    choices = hero.choices
    yield from unknown_choice("class", choices.job, hero.library.jobs)
    if choices.opening and (reason := limits.opening(hero, choices.opening)):
        yield Finding("opening", reason, Button("Use points", f"opening:{POINTS}"))
    yield from _capture_problems(hero)
    # A goal on another class's chart is no problem. It waits for that class to be chosen again.
    if choices.goal and not hero.library.owner_of(choices.goal):
        yield Finding(
            "goal", hero.library.why_not_on_charts(choices.goal), Button("Unpin it", "goal:")
        )
    yield from _trait_problems(hero)
    for at, key, reason in limits.spell_faults(hero):
        yield Finding("spells", reason, Button("Forget it", f"unlearn:{at}:{key}"))
    yield from _equipment_problems(hero)


def _capture_problems(hero: Hero) -> Iterator[Finding]:
    unknown = tuple(
        (key, hero.library.why_not_on_charts(key))
        for key in hero.choices.captures
        if not hero.library.owner_of(key)
    )
    faults = hero.build.faults if hero.build else unknown
    for key, reason in faults:
        foreign = hero.library.owner_of(key) not in ("", hero.choices.job)
        label = "Drop that class's nodes" if foreign else "Drop it"
        yield Finding("captures", reason, Button(label, f"forget:{key}"))


def _trait_problems(hero: Hero) -> Iterator[Finding]:
    reasons = [limits.trait_value(*each) for each in hero.choices.traits.items()]
    if hero.trait_points < 0:
        reasons.append(f"The Traits take {counted(-hero.trait_points, 'point')} too many.")
    for reason in filter(None, reasons):
        yield Finding("traits", reason, Button("Trim the Traits", "trim-traits"))


def _equipment_problems(hero: Hero) -> Iterator[Finding]:
    for key in dict.fromkeys(hero.choices.equipment):
        if key not in hero.library.items:
            yield Finding(
                "equipment", f"There is no item “{key}”.", Button("Drop it", f"sell:{key}")
            )
    if hero.gil < 0 and (unused := [item for item in hero.items if hero.left(item.id)]):
        costliest = max(unused, key=lambda item: item.price)
        fix = Button(f"Return {costliest.name.lower()}", f"sell:{costliest.id}")
        yield Finding("equipment", f"The equipment costs {-hero.gil:,} gil too much.", fix)


def todo(hero: Hero) -> Iterator[Finding]:
    if not hero.choices.job:
        yield Finding("class", "Choose a class.")
    if not hero.choices.opening:
        yield Finding("opening", "Choose an opening: 12 points, or any three nodes.")
    if not (build := hero.build):
        yield Finding("captures", "Capture your first nodes.")
    elif build.free:
        yield Finding("captures", f"Capture {counted(build.free, 'more free node')}.")
    elif not all(map(build.why_not, build.charts.nodes)):
        yield Finding(
            "captures", f"You have {counted(build.points, 'point')} to spend or carry over."
        )
    if hero.trait_points > 0:
        yield Finding("traits", f"Share out {counted(hero.trait_points, 'more Trait point')}.")
    for node in hero.nodes:
        left = node.spells - len(hero.choices.spells.get(node.id, ()))
        if left > 0 and not all(limits.learning(hero, node.id, key) for key in hero.library.spells):
            yield Finding("spells", f"Learn {counted(left, 'more spell')} at {node.name}.")
    if not hero.choices.equipment:
        yield Finding("equipment", f"Spend your {hero.gil:,} gil on equipment.")
