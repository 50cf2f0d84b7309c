"""Content entries as cards, for the builder, the sheet and the reference pages."""

from collections.abc import Iterator

from rules.core.character.sheet import Card
from rules.core.content.entries import Encounter, card_of
from rules.core.content.listings import line_up
from rules.core.stats import signed
from rules.core.words import counted, listed, sentence
from rules.systems.wizardry import describe, maze_words
from rules.systems.wizardry.bestiary import block_of, spell_ability
from rules.systems.wizardry.library import Library
from rules.systems.wizardry.profiles import Ability, Profile
from rules.systems.wizardry.schema import Item, Job, Monster, Trap
from rules.systems.wizardry.terms import ATTRIBUTES, LABELS, RANGES, WEAPON_TYPES, WORN_USES, Key

SHELVES = {
    "weapon": "Weapons",
    "armour": "Armour",
    "shield": "Shields",
    "charm": "Charms",
    "tool": "Tools",
    "supply": "Supplies",
}
_OF_A_MONSTER: tuple[Key, ...] = (
    "hp",
    "active_defense",
    "magic_defence",
    "resistance",
    "physical_save",
    "mental_save",
    "initiative",
)


def _talents_of(library: Library, owner: str) -> Iterator[str]:
    for it in library.talents.values():
        if it.owner == owner:
            level = f"level {it.level}, " if it.level > 1 else ""
            yield f"{it.name} ({level}{it.mark}): {' '.join(talent(library, it.id).lines)}"


def race(library: Library, key: str) -> Card:
    it = library.races[key]
    scores = (f"{each.upper()} {it.base[each]}" for each in ATTRIBUTES)
    return card_of(it, *scores, lines=tuple(_talents_of(library, key)))


def _job_lines(library: Library, it: Job) -> Iterator[str]:
    numbers = [f"{LABELS[key]} {number}" for key, number in it.numbers.items()]
    yield from (f"Starts with {listed(numbers)}.",) if numbers else ()
    yield f"Gains one more attack every {counted(it.divider, 'level')}."
    if it.magic:
        often = counted(it.magic.divider, "level")
        yield f"Gains a d{it.magic.die} of mp at each level, and one more spell die every {often}."
    yield from _talents_of(library, it.id)


def job(library: Library, key: str) -> Card:
    it = library.jobs[key]
    magic = f"{'low ' if it.magic.low else ''}{it.magic.school} magic" if it.magic else ""
    tags = (it.role.capitalize(), f"d{it.die} hp", f"{it.armour.capitalize()} armour")
    return card_of(it, *tags, magic.capitalize(), lines=tuple(_job_lines(library, it)))


def talent(library: Library, key: str) -> Card:
    it, effects = library.talents[key], library.effects
    lines = list(describe.passives(it, effects))
    lines += [f"Bare hands roll a d{it.fists}."] if it.fists else []
    if it.art:
        lines += [describe.use(it.art, it.uses), *describe.lines(it.art, effects)]
        lines += () if it.uses else describe.if_free(it.art)
        lines += [f"Acts at {signed(it.art.initiative)} initiative."] if it.art.initiative else []
    return card_of(it, f"Level {it.level}", lines=(*lines, *maze_words.of_asset(it)))


def effect(library: Library, key: str) -> Card:
    it = library.conditions[key]
    kind = f"Ailment: {LABELS[it.save].lower()}" if it.save else "Helpful"
    rules = sentence(describe.rules_of(library.effects[key]))
    return card_of(it, kind, lines=(rules, *maze_words.bonuses(it.maze)))


def spell(library: Library, key: str) -> Card:
    it = library.spells[key]
    knack = tuple(maze_words.of_spent(it.knack))
    if not it.art:
        lines = (*knack, "All who can cast it know it, beside the spells that they learn.")
        return card_of(it, f"Circle {it.circle}", f"{it.cost} mp", "Maze", lines=lines)
    tags = describe.tags(spell_ability(it, it.art), it.art.range, 0)
    lines = describe.lines(it.art, library.effects, describe.formula(it.art, spell=True))
    return card_of(it, f"Circle {it.circle}", *tags, lines=(*lines, *knack))


def _item_tags(it: Item) -> tuple[str, ...]:
    if it.type:
        kind, art = WEAPON_TYPES[it.type], it.art
        die = art.die if art and art.die else kind.die
        initiative = signed(kind.initiative + (art.initiative if art else 0))
        hands = "Two hands" if kind.hands > 1 else ""
        by = f"{kind.attack.upper()} to hit, {kind.damage.upper()} for damage"
        strikes = not art or art.does == "strike" or (art.hostile and not art.does)
        return f"d{die}", RANGES[kind.range], f"Initiative {initiative}", hands, by * strikes
    if it.art and it.kind == "supply":
        return describe.aimed(it.art, it.art.range)
    if it.kind in ("tool", "supply"):
        return ("Maze",)
    return () if it.kind == "charm" else (it.weight.capitalize(),)


def _item_lines(library: Library, it: Item) -> Iterator[str]:
    effects = library.effects
    if it.type and it.enchantment:
        yield f"Gives {signed(it.enchantment)} to hit and to each die of damage."
    if it.kind != "supply":
        yield from describe.passives(it, effects)
    if not it.art:
        return
    if it.type:
        yield from (f"Strikes {describe.AIMS[it.art.aim].lower()}.",) if it.art.aim != "foe" else ()
    elif it.kind != "supply":
        yield describe.use(it.art, WORN_USES)
    lines = describe.lines(it.art, effects)
    yield from (each for each in lines if not (it.type and each == sentence(describe.FULL_ROUND)))
    yield from describe.if_free(it.art) if it.type else ()


def item(library: Library, key: str) -> Card:
    it = library.items[key]
    lines = (*_item_lines(library, it), *maze_words.of_item(it))
    rarity = "Cursed" if it.cursed else "Rare" if it.rare else ""
    return card_of(it, f"{it.price:,} gold", *_item_tags(it), rarity, lines=lines)


def trap(library: Library, it: Trap) -> Card:
    lines = [maze_words.of_trap(it, it.depth, library.effects)]
    lines += ["It rolls one more die at every second depth."] if it.die else []
    return card_of(it, f"From depth {it.depth}", lines=tuple(lines))


def _what_it_does(ability: Ability) -> str:
    art = ability.art
    if not art.attacks:
        return describe.main_effect(art, ability.amount.text)
    kind = f"{art.element} damage" if art.element else "damage"
    return f"attacks at {ability.to_hit.text} for {ability.amount.text} {kind}"


def _monster_lines(library: Library, monster: Monster) -> Iterator[str]:
    it, effects = Profile(block_of(library, monster)), library.effects
    stats = (it.stats[key] for key in _OF_A_MONSTER)
    yield f"Has {listed(f'{each.label} {each.text}' for each in stats)}."
    yield from describe.nature(it.block, effects)
    names = {each.id: each.name for each in it.block.abilities}
    for ability in it.abilities.values():
        aim = ", ".join(describe.aimed(ability.art, ability.art.range)).lower()
        rules = (_what_it_does(ability), *describe.side_effects(ability.art, effects))
        yield f"{ability.name} ({aim}). {' '.join(sentence(each) for each in rules if each)}"
    if pattern := it.block.pattern:
        yield f"Round by round it uses {', then '.join(names[key] for key in pattern)}."


def monster(library: Library, it: Monster) -> Card:
    kind = f"{it.size.capitalize()} {it.family}"
    tags = (f"Level {it.level}", kind, f"{it.rank.capitalize()} rank", "Boss" if it.boss else "")
    return card_of(it, *tags, f"{it.xp:,} XP", lines=tuple(_monster_lines(library, it)))


def encounter(library: Library, it: Encounter) -> Card:
    lines = (line_up(it.foes, library.monsters),)
    return card_of(it, f"Level {it.level}", it.difficulty.title(), lines=lines)
