"""Each kind of content entry as a card, for the builder, the sheet and the reference pages."""

from collections.abc import Iterator

from rules.core.character.sheet import Card
from rules.core.content.entries import card_of
from rules.core.stats import signed
from rules.core.words import counted, listed, sentence, with_article
from rules.systems.ffd20 import describe, power_text
from rules.systems.ffd20.advancement import HEALTH_BY_ROLE, monster_xp, slot_for
from rules.systems.ffd20.library import Library
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.schema.entries import Body, Monster
from rules.systems.ffd20.schema.heroes import (
    Armor,
    Benefits,
    Bonus,
    Build,
    Feat,
    Item,
    Job,
    Prerequisites,
    Race,
    Weapon,
)
from rules.systems.ffd20.schema.powers import Power
from rules.systems.ffd20.terms import Ability, Defense, Element, Usage

SHELVES = (
    "Weapons",
    "Armour",
    "Implements",
    "Gear",
    "Consumables",
    "Magic weapons",
    "Magic armour",
    "Magic implements",
    "Accessories",
)
_ARMS = {"weapon": "weapons", "armor": "armour", "shield": "armour", "implement": "implements"}
_WORN = {
    "amulet": "Amulet",
    "head": "Headgear",
    "hands": "Gloves",
    "feet": "Boots",
    "waist": "Belt",
    "ring": "Ring",
}
_STAT_NAMES = {
    "hp": "hit points",
    "surges": "healing surges",
    "surge_value": "what a surge heals",
    "saves": "saving throws",
    "death_saves": "death saves",
    "healing": "the healing that the user's powers give",
    "defense": "all defences",
    "skill": "all skills",
    "check": "ability checks",
}


def _stat_name(library: Library, key: str) -> str:
    family, _, part = key.partition(".")
    match family if part else "":
        case "defense":
            return Defense(part).label
        case "skill":
            return library.skills[part].name
        case "check":
            return f"{Ability(part).label} checks"
        case "attack" | "damage":
            return f"{part} {'attacks' if family == 'attack' else 'damage'}"
    return _STAT_NAMES.get(key, key)


def proficiency_name(library: Library, key: str) -> str:
    item = library.items.get(key)
    if not item:
        return f"{key.replace('-', ' ')} weapons"
    return item.name.lower() if item.kind == "armor" else f"the {item.name.lower()}"


def _bonus_line(library: Library, bonus: Bonus) -> str:
    stat, size = _stat_name(library, bonus.to), signed(bonus.amount)
    kind = f"{bonus.type} bonus" if bonus.type and bonus.amount >= 0 else ""
    if bonus.plus:
        typed = f", as {with_article(kind)}" if kind else ""
        return f"Adds {describe.amount(bonus.amount, bonus.plus)} to {stat}{typed}."
    return f"Gives a {size} {kind} to {stat}." if kind else f"Gives {size} to {stat}."


def benefit_lines(library: Library, benefits: Benefits, *, powers: bool = True) -> Iterator[str]:
    yield from (_bonus_line(library, each) for each in benefits.bonuses)
    if benefits.proficiencies:
        names = (proficiency_name(library, each) for each in benefits.proficiencies)
        yield f"Proficient with {listed(names)}."
    for count, noun in ((benefits.extra_feats, "feat"), (benefits.extra_skills, "trained skill")):
        if count:
            yield f"Gives {counted(count, f'more {noun}')}."
    yield from power_text.traits(benefits)
    if powers:
        yield from power_text.innate_powers(benefits)
    if benefits.table:
        yield f"The table applies: {benefits.table}"


def race(library: Library, entry: Race, *, powers: bool = True) -> Card:
    bonuses = [f"+2 {each.label}" for each in entry.abilities] or ["+2 to any one ability"]
    lines = tuple(benefit_lines(library, entry, powers=powers))
    return card_of(entry, *bonuses, f"Speed {entry.speed}", lines=lines)


def signature(library: Library, entry: Job, *, powers: bool = True) -> Card:
    feature = entry.signature
    lines = list(benefit_lines(library, feature, powers=powers))
    if beast := feature.companion:
        lines.append(f"{beast.name} fights beside the hero, with {beast.hp} hit points at level 1.")
        lines += _body_lines(beast)
    return Card(feature.name, ("Signature",), feature.text, tuple(lines), origin="house")


def job(library: Library, entry: Job) -> Card:
    table, feature = HEALTH_BY_ROLE[entry.role], signature(library, entry)
    skills = listed(library.skills[each].name for each in entry.skills)
    lines = (
        f"{feature.name}: {feature.text}",
        *feature.lines,
        f"Hit points: {table.hp} + Constitution score, and {table.per_level} more each level.",
        f"Trains {counted(entry.trained, 'skill')} out of {skills}.",
        *benefit_lines(library, entry),
        *(f"Suggested build, {each.name}: {each.text}" for each in entry.builds),
    )
    abilities = (each.label for each in entry.key_abilities)
    return card_of(entry, entry.role.capitalize(), *abilities, lines=lines)


def build(library: Library, entry: Build, of: Job) -> Card:
    powers = library.powers_of(of.id)
    lists = {
        "Races": [library.races[key].name for key in entry.races],
        "Skills": [library.skills[key].name for key in entry.skills[: of.trained]],
        "Feats": [library.feats[key].name for key in entry.feats],
        "Powers": [f"{powers[key].name} ({powers[key].level})" for key in entry.powers],
        "Equipment": [library.items[key].name for key in entry.equipment],
        "Treasure": [library.items[key].name for key in entry.treasure],
    }
    lines = tuple(f"{label}: {listed(names)}." for label, names in lists.items())
    tags = tuple(each.label for each in entry.abilities[:2])
    return Card(entry.name, tags, entry.text, lines, origin="house")


def needs_text(library: Library, needs: Prerequisites) -> dict[str, str]:
    """Each prerequisite that is given, by its field."""
    texts = {
        "level": f"level {needs.level}" if needs.level > 1 else "",
        "ability": needs.ability and f"{needs.ability.label} {needs.score}",
        "races": listed((library.races[each].name.lower() for each in needs.races), "or"),
        "classes": listed((library.jobs[each].name.lower() for each in needs.classes), "or"),
        "feat": needs.feat and f"the feat {library.feats[needs.feat].name}",
        "skill": needs.skill and f"training in {library.skills[needs.skill].name}",
        "proficiency": needs.proficiency
        and f"proficiency with {proficiency_name(library, needs.proficiency)}",
    }
    return {field: text for field, text in texts.items() if text}


def feat(library: Library, entry: Feat, *, powers: bool = True) -> Card:
    needs = (
        f"{text.capitalize()} only" if field in ("races", "classes") else f"Needs {text}"
        for field, text in needs_text(library, entry.needs).items()
    )
    return card_of(entry, *needs, lines=tuple(benefit_lines(library, entry, powers=powers)))


def power(entry: Power) -> Card:
    slot = slot_for(entry.level, entry.usage)
    level = f"Level {entry.level}{' utility' if slot and slot.kind == 'utility' else ''}"
    tags = (level, *power_text.tags(entry))
    return card_of(entry, *tags, lines=power_text.lines(entry), tone=entry.usage)


def shelf(entry: Item) -> str:
    if arms := _ARMS.get(entry.kind):
        return f"Magic {arms}" if entry.magic else arms.capitalize()
    if entry.consumable:
        return "Consumables"
    return "Accessories" if entry.kind in _WORN else "Gear"


def item(library: Library, entry: Item) -> Card:
    tags = [f"{entry.price:,} gil", *_magic_tags(library, entry)]
    lines = list(benefit_lines(library, entry, powers=not entry.consumable))
    if entry.consumable:
        (use,) = entry.powers
        tags += power_text.tags(use)[1:]
        lines += power_text.lines(use)
        lines += ["The attack adds half the user's level."] if use.attack else []
    if entry.weapon:
        tags += _weapon_tags(entry.weapon)
        lines += _weapon_lines(entry.weapon)
    if entry.armor:
        tags += _armor_tags(entry.armor, "AC and Reflex" if entry.kind == "shield" else "AC")
    return card_of(entry, *tags, lines=tuple(lines))


def _magic_tags(library: Library, entry: Item) -> Iterator[str]:
    if entry.level:
        yield f"Level {entry.level}"
    if entry.magic:
        yield library.items[entry.base].name if entry.base else _WORN.get(entry.kind, "")
    if entry.enhancement:
        yield f"+{entry.enhancement} enhancement"
    if entry.alignment:
        yield f"Only for the {entry.alignment}"


def _weapon_lines(weapon: Weapon) -> Iterator[str]:
    if weapon.element is not Element.PHYSICAL:
        yield f"Deals {weapon.element} damage in place of physical."
    yield from (describe.rider(each, "this weapon") for each in weapon.riders)


def _weapon_tags(weapon: Weapon) -> Iterator[str]:
    yield weapon.dice
    yield f"{signed(weapon.proficiency)} if proficient"
    yield weapon.category.replace("-", " ").capitalize()
    yield weapon.group.capitalize()
    if weapon.hands == 2:
        yield "Two hands"
    if weapon.ranged:
        yield f"Range {weapon.range}"


def _armor_tags(armor: Armor, defenses: str) -> Iterator[str]:
    yield f"{signed(armor.bonus)} {defenses}"
    if armor.check:
        yield f"{signed(armor.check)} to checks"
    if armor.heavy:
        yield "Heavy: speed −1"


def _body_lines(body: Body) -> list[str]:
    numbers = (
        f"AC {body.ac}, Fortitude {body.fortitude}, Reflex {body.reflex}, Will {body.will}, "
        f"initiative {signed(body.initiative)}, speed {body.speed}"
    )
    return [sentence(numbers), *power_text.traits(body), *power_text.innate_powers(body)]


def monster_title(entry: Monster) -> str:
    kind = entry.role if entry.rank == "standard" else f"{entry.rank} {entry.role}"
    return f"Level {entry.level} {kind}"


def monster(entry: Monster) -> Card:
    worth = f"{monster_xp(entry.level, entry.rank):,} XP"
    tags = (monster_title(entry), f"{entry.hp} HP", worth)
    return card_of(entry, *tags, lines=tuple(_body_lines(entry)))


def move_tags(move: Move, spent: tuple[str, ...]) -> tuple[str, ...]:
    usage, *rest = move.tags
    left = move.uses_left(spent)
    if move.how.usage is Usage.CONSUMABLE:
        usage = f"{left} left"
    elif left is not None and left < move.how.uses:
        usage += f": {left} left" if left else ": spent"
    return usage, *rest


def move_card(move: Move, spent: tuple[str, ...]) -> Card:
    return Card(
        move.name,
        move_tags(move, spent),
        move.text,
        (*move.lines, move.closed) if move.closed else move.lines,
        tuple(stat for stat in (move.attack, move.damage) if stat),
        move.origin,
        "basic" if move.basic else move.how.usage,
        spent=move.uses_left(spent) == 0,
        roll=move.attack.key if move.attack else "",
    )
