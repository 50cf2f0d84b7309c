"""A hero's problems, each with a one-tap fix, and what is left to do."""

from collections.abc import Iterator

from rules.core.character.builder import Button
from rules.core.character.findings import unknown, unknown_choice, unused_keys
from rules.core.character.sheet import Finding
from rules.core.words import counted
from rules.systems.ffviii.hero import limits
from rules.systems.ffviii.hero.hero import Hero
from rules.systems.ffviii.terms import MAX_STOCK


def problems(hero: Hero) -> Iterator[Finding]:
    choices, found = hero.choices, hero.library
    yield from unknown_choice("class", choices.package, found.packages, "starting package")
    yield from unknown_choice("guardian", choices.guardian, found.guardians, "Guardian Force")
    yield from unknown_choice("limit", choices.limit, found.limits, "Limit Break")
    scores = [limits.score(hero, *each) for each in choices.attributes.items()]
    yield from _budget("attributes", scores, hero.attribute_points)
    ranks = [limits.rank(hero, *each) for each in choices.skills.items()]
    yield from _budget("skills", ranks, hero.skill_points)
    yield from _spells(hero)
    yield from _junctions(hero)
    yield from _equipment(hero)


def _budget(choice: str, reasons: list[str], left: int) -> Iterator[Finding]:
    over = f"The {choice} take {counted(-left, 'point')} too many." if left < 0 else ""
    for reason in filter(None, (*reasons, over)):
        yield Finding(choice, reason, Button(f"Trim the {choice}", f"trim:{choice}"))


def _spells(hero: Hero) -> Iterator[Finding]:
    sound: list[str] = []
    for key in hero.choices.spells:
        if reason := limits.issue(hero, key, sound):
            yield Finding("spells", reason, Button("Drop it", f"drop-spell:{key}"))
        else:
            sound.append(key)


def _junctions(hero: Hero) -> Iterator[Finding]:
    sound: dict[str, str] = {}
    for attribute, key in hero.choices.junctions.items():
        if reason := limits.junction(hero, attribute, key, sound):
            yield Finding("junctions", reason, Button("Remove it", f"unjunction:{attribute}"))
        else:
            sound[attribute] = key


def _equipment(hero: Hero) -> Iterator[Finding]:
    for key in hero.choices.equipment:
        if reason := unknown("item", key, hero.library.items):
            yield Finding("equipment", reason, Button("Drop it", f"sell:{key}"))
    if hero.gil < 0 and hero.pack:
        item = max(hero.pack, key=lambda each: each.price)
        message = f"The equipment costs {-hero.gil:,} gil too much."
        yield Finding("equipment", message, Button(f"Sell {item.name}", f"sell:{item.id}"))


def todo(hero: Hero) -> Iterator[Finding]:
    choices = hero.choices
    if not (choices.package or choices.attributes):
        yield Finding("class", "Choose a starting package, or go your own way.")
    if hero.attribute_points > 0 or hero.unscored:
        points = counted(max(hero.attribute_points, 0), "more attribute point")
        yield Finding("attributes", f"Share out {points}.")
    if hero.skill_points > 0:
        yield Finding("skills", f"Share out {counted(hero.skill_points, 'more skill point')}.")
    if not choices.guardian:
        yield Finding("guardian", "Choose a Guardian Force.")
    if not choices.limit:
        yield Finding("limit", "Choose a Limit Break.")
    if not all(limits.new_issue(hero, key) for key in hero.library.spells):
        more = hero.allowed.spells - len(choices.spells)
        yield Finding("spells", f"Choose {counted(more, 'more spell')} to be issued with.")
    free = [key for key, n in hero.stock.items() if n and key not in choices.junctions.values()]
    if hero.guardian and free and len(choices.junctions) < hero.allowed.junctions:
        yield Finding("junctions", "Junction a spell to an attribute.")
    if not choices.equipment:
        yield Finding("equipment", f"Spend your {hero.gil:,} gil on equipment.")


def flags(hero: Hero) -> Iterator[Finding]:
    wording = "“{}” is not a choice in this game. It is kept but unused."
    yield from unused_keys(hero.choices, wording=wording)
    for key, count in hero.play.stock.items():
        if key not in hero.library.spells:
            yield Finding("spells", f"The stock holds “{key}”, which is not a spell.")
        elif count > MAX_STOCK:
            name = hero.library.spells[key].name
            yield Finding("spells", f"Of {count:,} {name} in stock, only {MAX_STOCK} count.")
