"""Each entry as a card, for the builder, the sheet and the reference pages."""

from rules.core.character.sheet import Card
from rules.core.content.entries import Encounter, card_of
from rules.core.content.listings import line_up
from rules.core.stats import signed
from rules.core.words import listed, times
from rules.systems.ffviii import describe
from rules.systems.ffviii.library import Library
from rules.systems.ffviii.numbers import label_of
from rules.systems.ffviii.schema import Guardian, Item, Limit, Monster, Package, Spell, Trick
from rules.systems.ffviii.terms import MAX_STOCK, Attribute, draw_difficulty, draws_in

SHELVES = {
    "weapon": "Weapons",
    "armour": "Armour",
    "accessory": "Accessories",
    "consumable": "Consumables",
}
_WHEN = {"turn": "", "limit": "at a quarter of its HP", "counter": "when hit at close quarters"}


def package(library: Library, it: Package) -> Card:
    best = listed(f"{name.capitalize()} {score}" for name, score in [*it.attributes.items()][:2])
    skills = listed(library.skills[each].name for each in [*it.skills][:3])
    guardian, limit = library.guardians[it.guardian], library.limits[it.limit]
    lines = (
        f"Has {best}, and is best at {skills}.",
        f"Summons {guardian.name}, and has the Limit Break {limit.name}.",
    )
    return card_of(it, it.role.capitalize(), lines=lines)


def spell(it: Spell) -> Card:
    junction = (
        f"When junctioned, a full stock of {MAX_STOCK} adds {it.potency(it.suits)} to "
        f"{it.suits.capitalize()} or {it.potency('')} to another attribute."
    )
    tags = (f"Tier {it.tier}", describe.AIMS[it.art.aim], f"Draw {draw_difficulty(it.tier)}")
    return card_of(it, *tags, lines=(*describe.art(it.art), junction), tone="ff8-magic")


def guardian(it: Guardian) -> Card:
    junctions = (
        f"Lets spells be junctioned to {listed(each.capitalize() for each in it.junctions)}."
    )
    lines = (junctions, *describe.art(it.art))
    return card_of(it, "Guardian Force", describe.AIMS[it.art.aim], lines=lines, tone="ff8-gf")


def limit(it: Limit) -> Card:
    armed = ("Uses the weapon's skill, and adds its base.",) if it.art.roll == "physical" else ()
    uses = (f"Can be used {times(it.uses)} in a battle.",) if it.uses else ()
    lines = (*describe.art(it.art), *armed, *uses)
    return card_of(it, "Limit Break", describe.AIMS[it.art.aim], lines=lines, tone="ff8-limit")


def item(library: Library, it: Item) -> Card:
    lines = [*describe.art(it.art)] if it.art else []
    if it.bonuses:
        gifts = (f"{signed(n)} {label_of(at)}" for at, n in it.bonuses.items())
        lines.append(f"Gives {listed(gifts)}.")
    tags = [f"{it.price:,} gil"]
    if it.skill:
        tags.append(library.skills[it.skill].name)
    elif it.art:
        tags.append(describe.AIMS[it.art.aim])
    return card_of(it, *tags, lines=(*lines, *describe.traits(it.traits)))


def monster_title(it: Monster) -> str:
    return f"Level {it.level} {'boss' if it.boss else 'monster'}"


def _trick(it: Trick) -> str:
    uses = f"{times(it.uses)} a battle" if it.uses else ""
    terms = ", ".join(filter(None, (describe.AIMS[it.aim].lower(), _WHEN[it.when], uses)))
    return f"{it.name} ({terms}). {' '.join(describe.art(it))}"


def monster(library: Library, it: Monster) -> Card:
    score, spells = it.attributes, library.spells
    lines = (
        f"Has {listed(f'{each.capitalize()} {score[each]}' for each in Attribute)}.",
        f"Its Action Value is {score[Attribute.STRENGTH] + it.skill} for physical attacks and "
        f"{score[Attribute.MAGIC] + it.skill} for magic. "
        f"It has Defence {score[Attribute.SPEED] + it.dodge} and "
        f"Magic defence {score[Attribute.SPIRIT] + it.willpower}.",
        *describe.traits(it.traits),
        *map(_trick, it.tricks),
        *([f"Casts {listed(spells[key].name for key in it.casts)}."] if it.casts else []),
        f"Holds {listed(spells[key].name for key in it.holds)}, "
        f"and runs dry after {draws_in(boss=it.boss)} draws.",
    )
    return card_of(it, monster_title(it), f"{it.hp} HP", lines=lines)


def encounter(library: Library, it: Encounter) -> Card:
    foes = line_up(it.foes, library.monsters)
    return card_of(it, f"Level {it.level}", it.difficulty.title(), lines=(foes,))
