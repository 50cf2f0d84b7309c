"""Each kind of content entry as a card, for the builder, the sheet and the reference pages."""

from rules.core.character.sheet import Card
from rules.core.content.entries import card_of
from rules.core.content.listings import line_up
from rules.core.words import counted, listed
from rules.systems.destiny import describe
from rules.systems.destiny.abilities import Ability
from rules.systems.destiny.charts.drawing import KINDS
from rules.systems.destiny.library import Library
from rules.systems.destiny.schema.entries import (
    STATS,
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


def _numbers(bonuses: dict[str, int]) -> str:
    return f"{', '.join(f'{STATS[key]} {amount}' for key, amount in bonuses.items())}."


def job(entry: Job) -> Card:
    growth = f"Each level adds {entry.hp_per_level} hp and {entry.mp_per_level} mp."
    lines = [f"Before Traits: {_numbers(entry.bonuses)}", growth, *describe.traits(entry)]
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
        element = f" {it.element}" if it.element else ""
        lines.insert(0, f"Damage: {describe.table(it.damage)}{element}.")
        lines += [f"{describe.bonuses({'attack': it.dice})}."] if it.dice else []
        lines += [f"Hit: {describe.effects(it.hit)}."] if it.hit else []
    if entry.art:
        tags += describe.tags(entry.art)
        lines += describe.lines(entry.art)
    return card_of(entry, *tags, lines=tuple(lines))


def monster_title(entry: Monster) -> str:
    return f"Level {entry.level}{' boss' if entry.boss else ''}"


def monster(entry: Monster, library: Library) -> Card:
    lines = [f"Stats: {_numbers(entry.bonuses)}", *describe.traits(entry)]
    lines += [f"Weak to {listed(entry.weak)}."] if entry.weak else []
    for art in entry.arts:
        dice = f", {describe.dice(art.dice)} of {art.roll.capitalize()}" if art.dice else ""
        rules = " ".join(describe.lines(art, art.damage if any(art.damage) else ()))
        lines.append(f"{art.name} ({', '.join(describe.tags(art))}{dice}). {rules}")
    if entry.spells:
        lines.append(f"Casts {listed(library.spells[key].name for key in entry.spells)}.")
    return card_of(
        entry, monster_title(entry), f"{entry.bonuses.get('hp', 1)} HP", lines=tuple(lines)
    )


def story(it: TrackStory) -> str:
    whom = {"bag": "one drawn from the bag", "heroes": "each hero", "monsters": "each monster"}
    details = (
        f"every {counted(it.every, 'tick')}" if it.every else "once",
        it.chance > 1 and f"on a d6 of {it.chance} or more",
        it.whom != "nobody" and describe.effects(it.effects, whom.get(it.whom, "everyone")),
        it.ends and "ends the battle",
    )
    return ", ".join(str(each) for each in details if each)


def encounter(entry: Scenario, library: Library) -> Card:
    events = (f"{it.name}, from tick {it.first}: {story(it)}." for it in entry.events)
    lines = (line_up(entry.foes, library.monsters), *events)
    hard = "Hard" if entry.hard else ""
    return card_of(entry, f"Level {entry.level}", hard, SETUPS[entry.setup], lines=lines)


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
