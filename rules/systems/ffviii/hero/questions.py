"""The builder's steps, and what each level opens."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.core.character.builder import LEVEL_UP, Button, Option, Question, Step, stepper
from rules.core.character.sheet import Card
from rules.core.character.stories import story_question
from rules.core.content.entries import option_of
from rules.core.words import counted
from rules.systems.ffviii import cards
from rules.systems.ffviii.hero import limits
from rules.systems.ffviii.hero.hero import GEAR, LOWEST_SCORE, Allowance, Hero
from rules.systems.ffviii.numbers import Junction, total
from rules.systems.ffviii.schema import Item, Skill
from rules.systems.ffviii.terms import ISSUED, MAX_STOCK, Attribute

STEPS: tuple[Step, ...] = (
    Step("class", "Package", "A package only suggests. Every later choice is free.", ("class",)),
    Step("attributes", "Attributes", "Every roll adds one of these six.", ("attributes",)),
    Step("skills", "Skills", "A skill and its attribute make an Action Value.", ("skills",)),
    Step("powers", "GF and Limit", "Your ally, and your last resort.", ("guardian", "limit")),
    Step("spells", "Magic", "Spells are a stock: each casting uses one up.", ("spells",)),
    Step(
        "junctions",
        "Junctions",
        "A stock raises the attribute that it is junctioned to, and less as it runs down.",
        ("junctions",),
    ),
    Step("equipment", "Shop", "Anything unused sells for its price.", ("equipment", "equipped")),
    Step("numbers", "Numbers", "The sums are done. Tap any number to see its parts."),
)

_USES = {
    Attribute.STRENGTH: "Weapon damage, and fighting up close",
    Attribute.VITALITY: "Hit points, and less physical damage",
    Attribute.MAGIC: "Casting, drawing and spell damage",
    Attribute.SPIRIT: "Magic defence, summoning, and less spell damage",
    Attribute.SPEED: "Defence, turn order and light weapons",
    Attribute.LUCK: "Firearms, noticing things and cards",
}


def ask(hero: Hero, step: str) -> tuple[Question, ...]:
    return tuple(_ASK[step](hero)) if step in _ASK else ()


def _option(
    key: str, code: str, card: Card, picked: bool, advised: bool, closed: str = ""
) -> Option:
    return replace(option_of(key, code, card), picked=picked, recommended=advised, closed=closed)


def _suggestion(hero: Hero, part: str) -> tuple[Option, ...]:
    if not hero.package:
        return ()
    button = Button("Fill in", f"suggest:{part}", says=f"the suggested {part}")
    return (Option("suggest", f"Suggested {part}", text=hero.package.name, buttons=(button,)),)


def _package(hero: Hero) -> Iterator[Question]:
    options = tuple(
        _option(
            key, f"class:{key}", cards.package(hero.library, it), key == hero.choices.package, False
        )
        for key, it in hero.library.packages.items()
    )
    yield Question("class", "Package", options=options)
    yield story_question("Where are you from?", hero.choices.story)


def _score(hero: Hero, key: Attribute) -> Option:
    name, now, span = key.capitalize(), hero.scores[key], (LOWEST_SCORE, hero.allowed.attribute_cap)
    buttons = stepper(f"attribute:{key}", name, now, span, lambda n: limits.new_score(hero, key, n))
    advised = bool(hero.package and key in [*hero.package.attributes][:2])
    return Option(key, name, text=_USES[key], value=str(now), recommended=advised, buttons=buttons)


def _attributes(hero: Hero) -> Iterator[Question]:
    points = hero.attribute_points
    rows = (*_suggestion(hero, "attributes"), *(_score(hero, it) for it in Attribute))
    hint = f"Each runs from {LOWEST_SCORE} to {hero.allowed.attribute_cap}."
    left = f"{counted(points, 'point')} left"
    yield Question("attributes", "Attributes", left, hint, rows, layout="rows")


def _rank(hero: Hero, skill: Skill) -> Option:
    key, now, span = skill.id, hero.ranks.get(skill.id, 0), (0, hero.allowed.skill_cap)
    value = total(hero.numbers.action_value(key, skill.attribute))
    return Option(
        key,
        skill.name,
        text=f"{skill.attribute.capitalize()}. {skill.text}",
        lines=(f"Action Value {value}",),
        value=str(now),
        recommended=bool(hero.package and key in [*hero.package.skills][:4]),
        buttons=stepper(
            f"skill:{key}", skill.name, now, span, lambda n: limits.new_rank(hero, key, n)
        ),
    )


def _skills(hero: Hero) -> Iterator[Question]:
    points = hero.skill_points
    rows = [_rank(hero, each) for each in hero.library.skills.values()]
    rows.sort(key=lambda row: not (hero.package and row.id in hero.package.skills))
    hint = f"At most {hero.allowed.skill_cap} in each. With no rank, you roll the attribute alone."
    options = (*_suggestion(hero, "skills"), *rows)
    yield Question(
        "skills", "Skills", f"{counted(points, 'point')} left", hint, options, layout="rows"
    )


def _powers(hero: Hero) -> Iterator[Question]:
    package, choices = hero.package, hero.choices
    advised = (package.guardian, package.limit) if package else ()
    guardians = tuple(
        _option(key, f"guardian:{key}", cards.guardian(it), key == choices.guardian, key in advised)
        for key, it in hero.library.guardians.items()
    )
    hint = "It lets you junction spells, and can be summoned."
    yield Question("guardian", "Guardian Force", hint=hint, options=guardians)
    breaks = tuple(
        _option(key, f"limit:{key}", cards.limit(it), key == choices.limit, key in advised)
        for key, it in hero.library.limits.items()
    )
    hint = "It opens whenever you are down to a quarter of your hit points."
    yield Question("limit", "Limit Break", hint=hint, options=breaks)


def _spell(hero: Hero, key: str) -> Option:
    held, advised = key in hero.issued, bool(hero.package and key in hero.package.spells)
    code = f"{'drop-spell' if held else 'spell'}:{key}"
    closed = limits.handing_back(hero, key) if held else limits.new_issue(hero, key)
    return _option(key, code, cards.spell(hero.library.spells[key]), held, advised, closed)


def _spells(hero: Hero) -> Iterator[Question]:
    near = (
        key
        for key, it in hero.library.spells.items()
        if it.tier <= hero.allowed.tier or key in hero.issued
    )
    yield Question(
        "spells",
        "Issued spells",
        f"{len(hero.choices.spells)} of {hero.allowed.spells} chosen",
        f"You get {ISSUED} of each. Draw more from monsters, and others too, up to {MAX_STOCK}.",
        tuple(_spell(hero, key) for key in near),
    )


def _junction(hero: Hero, attribute: Attribute, key: str) -> Option:
    spell, count = hero.library.spells[key], hero.stock.get(key, 0)
    link = Junction(attribute, key, spell.name, spell.potency(attribute))
    held = hero.choices.junctions.get(attribute) == key
    return Option(
        key,
        f"{spell.name} ×{count}",
        f"unjunction:{attribute}" if held else f"junction:{attribute}:{key}",
        text=f"+{link.bonus(count)} (+{link.potency} if full)",
        picked=held,
        closed="" if held else limits.new_junction(hero, attribute, key),
    )


def _junctions(hero: Hero) -> Iterator[Question]:
    held = hero.choices.junctions
    keys = [key for key in hero.library.spells if hero.stock.get(key) or key in held.values()]
    if not (hero.guardian and keys):
        hint = "Choose a Guardian Force and some spells first."
        yield Question("junctions", "Junctions", hint=hint)
        return
    left = f"{len(held)} of {counted(hero.allowed.junctions, 'junction')}"
    for attribute in hero.guardian.junctions:
        options = tuple(_junction(hero, attribute, key) for key in keys)
        label = f"{attribute.capitalize()} {total(hero.numbers.of(attribute))}"
        yield Question(f"junction-{attribute}", label, left, options=options, layout="chips")


def _owned(hero: Hero, item: Item) -> Option:
    buttons = [Button("Sell", f"sell:{item.id}", says=item.name)]
    if item.kind not in GEAR:
        text = f"{hero.left(item.id)} left"
        buttons.insert(
            0, Button("Buy one", f"buy:{item.id}", limits.purchase(hero, item), item.name)
        )
    elif hero.gear[item.kind] is item:
        text = "In use"
    else:
        text = "Not in use"
        buttons.insert(0, Button("Equip", f"equip:{item.id}", says=item.name))
    return Option(item.id, item.name, text=f"{text}, {item.price:,} gil", buttons=tuple(buttons))


def _ware(hero: Hero, item: Item) -> Option:
    card = cards.item(hero.library, item)
    advised = bool(hero.package and item.id in hero.package.kit)
    return _option(item.id, f"buy:{item.id}", card, False, advised, limits.purchase(hero, item))


def _equipment(hero: Hero) -> Iterator[Question]:
    left = f"{hero.gil:,} gil left"
    rows = (*_suggestion(hero, "equipment"), *(_owned(hero, it) for it in hero.pack))
    hint = "You use one weapon, one armour and one accessory."
    yield Question("pack", "Your pack", left, hint, rows, layout="rows")
    for kind, label in cards.SHELVES.items():
        wares = tuple(_ware(hero, it) for it in hero.library.items.values() if it.kind == kind)
        yield Question(f"shop-{kind}", label, left, options=wares, folded=True)


def _level_up(hero: Hero) -> Iterator[Question]:
    now, before = hero.allowed, Allowance(max(hero.allowed.level - 1, 1))
    if now.attribute_points > before.attribute_points:
        yield from _attributes(hero)
    if now.spells > before.spells:
        yield from (replace(each, folded=True) for each in _spells(hero))
    if now.junctions > before.junctions:
        yield from _junctions(hero)
    if now.skill_points > before.skill_points:
        yield from _skills(hero)


_ASK: dict[str, Callable[[Hero], Iterator[Question]]] = {
    "class": _package,
    "attributes": _attributes,
    "skills": _skills,
    "powers": _powers,
    "spells": _spells,
    "junctions": _junctions,
    "equipment": _equipment,
    LEVEL_UP.key: _level_up,
}
