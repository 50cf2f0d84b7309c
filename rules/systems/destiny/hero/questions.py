"""The source's steps of making a character, and the one for gaining a level."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from rules.core.character.builder import LEVEL_UP, Button, Option, Question, Step, stepper
from rules.core.character.stories import story_question
from rules.core.content.entries import option_of
from rules.core.words import counted
from rules.systems.destiny import cards
from rules.systems.destiny.charts.captures import FIRST_POINTS, POINTS, THREE_NODES
from rules.systems.destiny.hero import exploring, limits
from rules.systems.destiny.hero.hero import MOST_IN_A_TRAIT, Hero
from rules.systems.destiny.schema.entries import OUTER_LEVEL, Item, Node
from rules.systems.destiny.terms import Trait

STEPS: tuple[Step, ...] = (
    Step("class", "Class", "Each class has its own Destiny Wheel.", ("class", "opening")),
    Step(
        "charts",
        "Charts",
        "Tap a node to see what it does and the way to it.",
        ("captures", "goal"),
        printed=True,
    ),
    Step("spells", "Spells", "Magic cores and stars teach spells.", ("spells",)),
    Step("traits", "Traits", "They feed your other numbers.", ("traits",)),
    Step(
        "equipment",
        "Equipment",
        "Everyday gear is free: if it is reasonable, you have it.",
        ("equipment",),
    ),
    Step("numbers", "Numbers", "The sums are done. Tap any number to see its parts."),
)

_FEEDS = {
    Trait.COURAGE: "Attack dice and hp",
    Trait.PERSEVERANCE: "A great deal of hp, and Armour",
    Trait.PASSION: "Spell damage, mp and Quickness",
    Trait.INSIGHT: "Magic dice and mp",
    Trait.INGENUITY: "Defense and Quickness",
    Trait.PRESENCE: "Ward, Resistance and most Focus",
}
_OPENINGS = {
    POINTS: (
        f"{FIRST_POINTS} points",
        "Up to four of the cheapest nodes. What is left carries over.",
    ),
    THREE_NODES: ("Any three nodes", "Whatever their lines cost, so worth up to 15 points."),
}


def ask(hero: Hero, step: str, look: str) -> Iterable[Question]:
    if step == "charts":
        return exploring.charts(hero, hero.build, look) if hero.build else _job(hero)
    return _ASK[step](hero) if step in _ASK else ()


def _job(hero: Hero) -> Iterator[Question]:
    jobs = tuple(
        replace(option_of(key, f"class:{key}", cards.job(job)), picked=key == hero.choices.job)
        for key, job in hero.library.jobs.items()
    )
    yield Question("class", "Class", options=jobs)
    openings = tuple(
        Option(
            key,
            name,
            f"opening:{key}",
            text=text,
            picked=key == hero.choices.opening,
            closed=limits.opening(hero, key),
        )
        for key, (name, text) in _OPENINGS.items()
    )
    yield Question("opening", "Your first nodes", options=openings)
    yield story_question("Who is this hero?", hero.choices.story)


def _spells(hero: Hero) -> Iterator[Question]:
    teachers = [node for node in hero.nodes if node.spells]
    if not teachers:
        yield Question(
            "none", "No spells yet", hint="Capture a magic core or a star to learn some."
        )
    for node in teachers:
        learnt = hero.choices.spells.get(node.id, ())
        spells = [it for it in hero.library.spells.values() if node.core in (None, it.school)]
        # A star could teach any school, so it lists only what the hero's cores allow.
        near = [
            it
            for it in spells
            if node.core or len(hero.cores(it.school)) >= it.cores or it.id in learnt
        ]
        options = tuple(_spell(hero, node, each.id, learnt) for each in near)
        left = f"{len(learnt)} of {node.spells} chosen"
        folded = len(teachers) > 1
        label = f"{node.name}: {_taught(hero, node, learnt)}" if folded else node.name
        yield Question(node.id, label, left, options=options, folded=folded)


def _taught(hero: Hero, node: Node, learnt: tuple[str, ...]) -> str:
    """What a folded list holds, so that nobody must open each to find the unfinished one."""
    names = [hero.library.spells[key].name for key in learnt if key in hero.library.spells]
    spare = node.spells - len(learnt)
    return ", ".join((*names, f"{spare} to choose") if spare > 0 else names)


def _spell(hero: Hero, node: Node, key: str, learnt: tuple[str, ...]) -> Option:
    picked = key in learnt
    return replace(
        option_of(
            key,
            f"{'unlearn' if picked else 'learn'}:{node.id}:{key}",
            cards.spell(hero.library.spells[key]),
        ),
        picked=picked,
        closed="" if picked else limits.learning(hero, node.id, key),
        recommended=bool(hero.job and key in hero.job.advice.spells),
    )


def _traits(hero: Hero) -> Iterator[Question]:
    rows = tuple(_trait(hero, each) for each in Trait)
    left, hint = f"{counted(hero.trait_points, 'point')} left", "Dice come with every second point."
    yield Question("traits", "Heroic Traits", left, hint, rows, layout="rows")


def _trait(hero: Hero, trait: Trait) -> Option:
    now, name = hero.choices.traits.get(trait, 1), trait.capitalize()
    why_not = partial(limits.trait, hero, trait)
    buttons = stepper(f"trait:{trait}", name, now, (1, MOST_IN_A_TRAIT), why_not)
    key = bool(hero.job and trait in hero.job.advice.traits[:2])
    return Option(trait, name, text=_FEEDS[trait], value=str(now), recommended=key, buttons=buttons)


def _equipment(hero: Hero) -> Iterator[Question]:
    left = f"{hero.gil:,} gil left"
    items = [item for item in hero.distinct_items if hero.left(item.id)]
    hint = "Techniques use your first weapon." if items else "Nothing yet."
    yield Question(
        "pack", "Your pack", left, hint, tuple(_owned(hero, it) for it in items), layout="rows"
    )
    for kind, label in cards.SHELVES.items():
        wares = tuple(
            _ware(hero, item) for item in hero.library.items.values() if item.kind == kind
        )
        yield Question(f"shop-{kind}", label, left, options=wares, folded=True)


def _owned(hero: Hero, item: Item) -> Option:
    count = hero.left(item.id)
    first = next(each for each in hero.items if each.kind == item.kind)
    buttons = (
        [] if item.art or item is first else [Button("Use first", f"use:{item.id}", says=item.name)]
    )
    buttons.append(Button("Return", f"sell:{item.id}", says=item.name))
    state = "In use, " if item in hero.equipped else "Not in use, "
    text = f"{'' if item.art else state}{item.price} gil"
    name = f"{item.name} ×{count}" if count > 1 else item.name
    return Option(item.id, name, text=text, buttons=tuple(buttons))


def _ware(hero: Hero, item: Item) -> Option:
    return replace(
        option_of(item.id, f"buy:{item.id}", cards.item(item)),
        closed=limits.purchase(hero, item),
        recommended=bool(hero.job and item.id in hero.job.advice.equipment),
    )


def _level_up(hero: Hero) -> Iterator[Question]:
    build, goal = hero.build, hero.choices.goal
    if hero.level == OUTER_LEVEL:
        yield Question(
            "ring", "The outer ring opens", hint="Its nodes can be captured from now on."
        )
    if build and goal in build.charts.nodes and not build.holds(goal):
        options = (exploring.row(hero, build, goal),)
        yield Question(
            "goal", "Your goal", exploring.points_left(build), options=options, layout="rows"
        )
    elif build:
        hint = "Spend points under Charts, where you can also pin a goal to save for."
        yield Question("goal", "Your goal", exploring.points_left(build), hint)
    if hero.trait_points > 0:
        yield from _traits(hero)


_ASK: dict[str, Callable[[Hero], Iterator[Question]]] = {
    "class": _job,
    "spells": _spells,
    "traits": _traits,
    "equipment": _equipment,
    LEVEL_UP.key: _level_up,
}
