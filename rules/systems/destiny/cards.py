"""Each kind of content entry as a card, for the builder, the sheet and the reference pages."""

from rules.core.character.sheet import Card
from rules.core.content.entries import card_of
from rules.core.content.listings import line_up
from rules.core.words import counted, listed, sentence
from rules.systems.destiny import describe
from rules.systems.destiny.abilities import Ability
from rules.systems.destiny.charts.drawing import KINDS
from rules.systems.destiny.library import Library
from rules.systems.destiny.schema.entries import (
    Item,
    Job,
    Monster,
    Node,
    Scenario,
    Spell,
    TrackStory,
)

SHELVES = {
    "weapon": "Weapons",
    "armour": "Armour",
    "guard": "Shields and bracers",
    "charm": "Charms",
    "consumable": "Potions and the like",
}
SETUPS = {"normal": "Normal", "thief-behind": "Thieves behind", "ambush": "Ambush"}
# The shared stylesheet's three accents: ordinary, costly and rare.
TONES = {"attack": "at-will", "technique": "at-will", "spell": "daily", "overdrive": "encounter"}


def job(entry: Job) -> Card:
    growth = f"Each level adds {entry.hp_per_level} hp and {entry.mp_per_level} mp."
    lines = [
        f"Before Traits are added, it has {describe.numbers(entry.bonuses)}.",
        growth,
        *describe.traits(entry),
    ]
    if entry.flanks:
        lines.append("May start a battle behind the enemy.")
    return card_of(entry, entry.role.capitalize(), lines=tuple(lines))


def node(it: Node) -> Card:
    kind = "Modification" if it.modification else KINDS[it.kind]
    tags = (kind, f"From level {it.level}") if it.level > 1 else (kind,)
    return Card(it.name, tags, it.text, describe.node(it), origin="house")


def spell(entry: Spell) -> Card:
    needs = counted(entry.cores, f"{entry.school} core") if entry.cores else "no core"
    return card_of(
        entry, f"Needs {needs}", *describe.tags(entry.art), lines=describe.lines(entry.art)
    )


def item(entry: Item) -> Card:
    tags, lines = [f"{entry.price} gil"], list(describe.benefits(entry))
    if it := entry.weapon:
        tags += [
            it.group.capitalize(),
            f"Recovery {it.recovery}",
            "Ranged" if it.ranged else "Melee",
        ]
        element = f", as {it.element} damage" if it.element else ""
        lines.insert(0, f"Damage: {describe.table(it.damage)}{element}.")
        lines += [f"Gives {describe.bonuses({'attack': it.dice})}."] if it.dice else []
        lines += [f"Hit: {describe.effects(it.hit)}."] if it.hit else []
    if entry.art:
        tags += describe.tags(entry.art)
        lines += describe.lines(entry.art)
    return card_of(entry, *tags, lines=tuple(lines))


def monster_title(entry: Monster) -> str:
    return f"Level {entry.level}{' boss' if entry.boss else ''}"


def monster(entry: Monster, library: Library) -> Card:
    lines = [f"Has {describe.numbers(entry.bonuses)}.", *describe.traits(entry)]
    lines += [f"Weak to {listed(entry.weak)}."] if entry.weak else []
    for art in entry.arts:
        dice = (
            f", {describe.numbers({art.roll: art.dice})}"
            if art.dice and art.roll in ("attack", "magic")
            else ""
        )
        rules = " ".join(describe.lines(art, art.damage if any(art.damage) else ()))
        lines.append(f"{art.name} ({', '.join(describe.tags(art))}{dice}). {rules}")
    if entry.spells:
        lines.append(f"Casts {listed(library.spells[key].name for key in entry.spells)}.")
    return card_of(
        entry, monster_title(entry), f"{entry.bonuses.get('hp', 1)} HP", lines=tuple(lines)
    )


def story(it: TrackStory) -> str:
    whom = {"bag": "someone drawn from the bag", "heroes": "each hero", "monsters": "each monster"}
    struck = describe.effects(
        it.effects if it.whom != "nobody" else (), whom.get(it.whom, "everyone")
    )
    details = (
        it.every and f"every {counted(it.every, 'tick')}",
        it.chance > 1 and f"on a d6 of {it.chance} or more",
        listed(filter(None, (struck, "the battle ends" if it.ends else "")))
        or "the GM says what happens",
    )
    return ", ".join(str(each) for each in details if each)


def encounter(entry: Scenario, library: Library) -> Card:
    events = (
        f"{it.name} comes at tick {describe.tick(it.first)}. {sentence(story(it))}"
        for it in entry.events
    )
    lines = (line_up(entry.foes, library.monsters), *events)
    return card_of(
        entry, f"Level {entry.level}", entry.difficulty.title(), SETUPS[entry.setup], lines=lines
    )


def ability(it: Ability, left: int | None = None) -> Card:
    count = () if left is None else (f"{left} left",)
    return Card(
        it.name,
        (it.sort.capitalize(), *count, *describe.tags(it.art)),
        it.text,
        describe.lines(it.art, it.table),
        tuple(stat for stat in (it.pool, it.bonus) if stat),
        tone=TONES.get(it.sort, ""),
        spent=left == 0,
        roll=it.pool.key if it.pool else "",
    )
