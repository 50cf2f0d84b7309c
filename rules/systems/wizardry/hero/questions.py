"""The builder's steps, and what a new level asks."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.core.character.builder import LEVEL_UP, Blank, Button, Option, Question, Step, stepper
from rules.core.content.entries import option_of
from rules.core.stats import signed
from rules.core.words import counted, listed
from rules.systems.wizardry import cards
from rules.systems.wizardry.hero import limits
from rules.systems.wizardry.hero.hero import SLOTS, Hero
from rules.systems.wizardry.schema import Item, Spell
from rules.systems.wizardry.terms import ATTRIBUTES, Attribute, modifier

STEPS: tuple[Step, ...] = (
    Step("race", "Race", "A race sets your base attributes.", ("race",)),
    Step("class", "Class", "Any race may take any class.", ("class", "rank")),
    Step(
        "attributes",
        "Attributes",
        "Every second point raises a modifier.",
        ("attributes", "hp_rolls", "mp_rolls"),
    ),
    Step("spells", "Spells", "Your level and class decide how many dice they roll.", ("spells",)),
    Step(
        "equipment",
        "Equipment",
        "Two weapons, an armour, a shield and two charms can be in use.",
        ("equipment", "supplies"),
    ),
    Step("numbers", "Numbers", "Nothing is left to add up. Tap a number to see its parts."),
)

_FEEDS: dict[Attribute, str] = {
    "str": "most weapons' damage and Damage Resistance",
    "dex": "Active Defense and hitting with most weapons",
    "end": "hp each level and the physical save",
    "int": "spell damage and initiative",
    "cun": "magic defence and hitting with spells",
    "wil": "mp each level and the mental save",
}
_RANKS = {
    "front": "Melee weapons reach the enemy's front rank, and theirs reach you.",
    "back": "Safe from melee while the front rank stands. You need a spell or a weapon with range.",
}


def questions(hero: Hero, step: str) -> tuple[Question, ...]:
    ask = _ASK.get(step)
    return tuple(ask(hero)) if ask else ()


def _race(hero: Hero) -> Iterator[Question]:
    options = tuple(
        replace(
            option_of(key, f"race:{key}", cards.race(hero.library, key)),
            picked=key == hero.choices.race,
            recommended=bool(hero.job and hero.job.advice.race == key),
        )
        for key in hero.library.races
    )
    yield Question("race", "Race", options=options)


def _job(hero: Hero) -> Iterator[Question]:
    jobs = tuple(
        replace(
            option_of(key, f"class:{key}", cards.job(hero.library, key)),
            picked=key == hero.choices.job,
        )
        for key in hero.library.jobs
    )
    yield Question("class", "Class", options=jobs)
    ranks = tuple(
        Option(
            key,
            f"{key.capitalize()} rank",
            f"rank:{key}",
            text=text,
            picked=key == hero.rank,
            recommended=bool(hero.job and hero.job.advice.rank == key),
        )
        for key, text in _RANKS.items()
    )
    yield Question("rank", "Where you stand", options=ranks)


def _attributes(hero: Hero) -> Iterator[Question]:
    if not hero.race:
        yield from _race(hero)
        return
    rows = tuple(_score(hero, key) for key in ATTRIBUTES)
    left = f"{counted(hero.points, 'point')} left"
    yield Question("attributes", "Scores", left, options=rows, layout="rows")
    yield from _dice(hero)


def _score(hero: Hero, key: Attribute) -> Option:
    now, name, span = hero.score(key), ATTRIBUTES[key], limits.span(hero, key)
    return Option(
        key,
        name,
        text=f"{signed(modifier(now))} to {_FEEDS[key]}",
        value=str(now),
        recommended=bool(hero.job and key in hero.job.advice.attributes[:2]),
        buttons=stepper(f"score:{key}", name, now, span, lambda n: limits.setting(hero, key, n)),
    )


def _dice(hero: Hero) -> Iterator[Question]:
    if not (levels := hero.unrolled):
        return
    level = levels[0]
    due = [it for it in hero.level_dice.items() if str(level) not in hero.faces(it[0])]
    blanks = tuple(
        Blank(f"type:{level}:{key}", f"Or a real d{die} for {key[:2]}", most=3, button="Use it")
        for key, die in due
    )
    dice = ", then ".join(f"a d{die} for {choice[:2]}" for choice, die in due)
    buttons = [Button("Roll", f"roll:{level}", says=f"level {level}")]
    buttons += [Button("Roll all", "roll:all", says="every level left")] if levels[1:] else []
    yield Question(
        "dice",
        "Hit and magic points" if hero.magic else "Hit points",
        f"{counted(len(levels), 'level')} to roll",
        "Each level is rolled once, and the GM sees the record.",
        (Option("roll", f"Level {level}", text=dice.capitalize(), buttons=tuple(buttons)),),
        blanks,
        "rows",
    )


def _spells(hero: Hero) -> Iterator[Question]:
    if not hero.magic:
        hint = f"The {hero.job.name} class casts none." if hero.job else "Choose a class first."
        yield Question("none", "No spells", hint=hint)
        return
    own = (it for it in hero.library.spells.values() if it.school == hero.magic.school)
    options = tuple(_spell(hero, it) for it in own if it.art and it.circle <= len(hero.circles))
    left = f"{len(hero.spells)} of {len(hero.spells) + hero.spells_left} known"
    free = listed(it.name for it in hero.maze_spells)
    hint = f"For the maze you also know {free}." if free else ""
    yield Question("spells", f"{hero.magic.school.capitalize()} spells", left, hint, options)


def _spell(hero: Hero, spell: Spell) -> Option:
    known = spell in hero.spells
    code = f"{'forget' if known else 'learn'}:{spell.id}"
    closed = "" if known else limits.learning(hero, spell)
    return replace(
        option_of(spell.id, code, cards.spell(hero.library, spell.id)), picked=known, closed=closed
    )


def _equipment(hero: Hero) -> Iterator[Question]:
    left = f"{hero.gold:,} gold left"
    goods = [*hero.gear, *(it for it in hero.supplies if hero.left(it.id))]
    rows = tuple(_owned(hero, it) for it in goods)
    yield Question("pack", "Your pack", left, "" if goods else "Nothing yet.", rows, layout="rows")
    stock = [it for it in hero.library.items.values() if it.stocked]
    for kind, label in cards.SHELVES.items():
        wares = tuple(_ware(hero, it) for it in stock if it.kind == kind)
        yield Question(f"shop-{kind}", label, left, options=wares, folded=True)


def state_of(hero: Hero, item: Item) -> str:
    if item.kind == "supply":
        return f"{hero.left(item.id)} left"
    if item.cursed:
        return "Cursed: it will not come off" if item in hero.stuck else "Cursed, but not in use"
    if item.kind == "shield" and hero.two_handed:
        return f"Slung, and gives nothing: both hands are on the {hero.two_handed.name}"
    state = "In use" if item in hero.in_use else "Not in use"
    return f"{state}, but too heavy for the class" if limits.wearing(hero, item) else state


def _owned(hero: Hero, item: Item) -> Option:
    if item in hero.stuck:
        return Option(item.id, item.name, text=state_of(hero, item))
    price = limits.sale_price(hero, item)
    alike = (it for it in hero.gear if it.kind == item.kind and not it.cursed)
    movable = item.cursed or (item.kind in SLOTS and item is not next(alike))
    wear = Button("Put it on" if item.cursed else "Use first", f"equip:{item.id}", says=item.name)
    buttons = [wear] if movable and not limits.putting_on(hero, item) else []
    buttons += [
        Button("Return" if price == item.price else "Sell", f"sell:{item.id}", says=item.name)
    ]
    text = f"{state_of(hero, item)} · {price:,} gold back"
    return Option(item.id, item.name, text=text, buttons=tuple(buttons))


def _ware(hero: Hero, item: Item) -> Option:
    closed = limits.purchase(hero, item)
    advised = bool(hero.job and item.id in hero.job.advice.gear and not closed)
    option = option_of(item.id, f"buy:{item.id}", cards.item(hero.library, item.id))
    return replace(option, closed=closed, recommended=advised)


def _level_up(hero: Hero) -> Iterator[Question]:
    yield from _dice(hero)
    if hero.level in hero.spell_levels or hero.spells_left > 0:
        yield from _spells(hero)


_ASK: dict[str, Callable[[Hero], Iterator[Question]]] = {
    "race": _race,
    "class": _job,
    "attributes": _attributes,
    "spells": _spells,
    "equipment": _equipment,
    LEVEL_UP.key: _level_up,
}
