"""Lays a hero out as a sheet, and rolls from it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from rules.art.looks import Look, weapon_for
from rules.core.character.appearance import pictured, wearing
from rules.core.character.findings import still_needs
from rules.core.character.sheet import ABOVE_TABS, FIRST_TAB, Card, Gauge, Section, Sheet
from rules.core.log import Rolled
from rules.core.stats import Stat, signed
from rules.core.words import sentence
from rules.dice import Dice, Face, Wanted
from rules.systems.wizardry import cards, describe, maze_words, rolls
from rules.systems.wizardry.hero import findings, knacks, maze_skills, numbers
from rules.systems.wizardry.hero.hero import Hero
from rules.systems.wizardry.hero.numbers import HeroStatus
from rules.systems.wizardry.hero.questions import state_of
from rules.systems.wizardry.profiles import ONCE, Ability
from rules.systems.wizardry.terms import ATTRIBUTES, Key, modifier

_TILES: tuple[Key, ...] = (
    "hp",
    "mp",
    "active_defense",
    "magic_defence",
    "attacks",
    "spell_dice",
    "initiative",
)
_SAVES: dict[Key, str] = {"resistance": "resist", "physical_save": "", "mental_save": ""}
_SKILLS: tuple[Key, ...] = ("melee", "ranged", "magic", "damage", "power", "reach", "escape")
_ONLY_IF_ANY = ("mp", "spell_dice", "reach")


# Saves laying out every sheet of the party again whenever the table is drawn.
@lru_cache(maxsize=48)
def sheet(hero: Hero) -> Sheet:
    it = numbers.status_of(hero)
    found = Sheet(
        hero.character.called,
        numbers.title(hero),
        tuple(each for each in _sections(hero, it) if each.stats or each.cards),
        (*_gauges(it), Gauge("gold", "Gold", hero.gold)),
        tuple(findings.problems(hero)),
        tuple(findings.todo(hero)),
        tuple(findings.flags(hero)),
        lacks=still_needs(("a race", hero.race), ("a class", hero.job)),
    )
    return pictured(found, hero.character, _look(hero)).as_shown(hero.character)


def _look(hero: Hero) -> Look:
    held = {"shield": "shield"} if any(it.kind == "shield" for it in hero.in_use) else {}
    held |= {"weapon": weapon_for(hero.weapons[0].type)} if hero.weapons else {}
    body, dress = (each.drawing if each else "" for each in (hero.race, hero.job))
    return wearing(hero.character, body, dress, **held)


def _gauges(it: HeroStatus | None) -> Iterator[Gauge]:
    if it:
        yield Gauge("hp", "HP", it.hp, it.most_hp, "" if it.hp else "fallen")
    if it and it.most_mp:
        yield Gauge("mp", "MP", it.mp, it.most_mp)


def _stats(it: HeroStatus, keys: tuple[Key, ...]) -> tuple[Stat, ...]:
    stats = (it.stats[key] for key in keys)
    return tuple(each for each in stats if each.parts or each.key not in _ONLY_IF_ANY)


def _sections(hero: Hero, it: HeroStatus | None) -> Iterator[Section]:
    if it:
        yield Section("In battle", _stats(it, _TILES), tiles=True, tab=ABOVE_TABS)
    if hero.race:
        scores = (numbers.attribute(hero, key) for key in ATTRIBUTES)
        noted = tuple(replace(each, note=signed(modifier(each.value))) for each in scores)
        yield Section("Attributes", noted, tiles=True, tab="Skills")
    if it:
        saves = (replace(it.stats[k], rollable=True, kind=on) for k, on in _SAVES.items())
        yield Section("Resistance and saves", tuple(saves), tab="Skills")
        yield Section("Active effects", cards=tuple(_effects(hero, it)), tab=FIRST_TAB)
        abilities = (
            each
            for each in it.abilities.values()
            if each.rules.kind != "supply" or hero.left(each.rules.id)
        )
        actions = tuple(_ability(hero, each) for each in abilities)
        yield Section("Attacks and spells", cards=actions, tab=FIRST_TAB)
        yield Section("Combat skills", _stats(it, _SKILLS), tab="Skills")
        yield Section(
            "In the maze", maze_skills.stats(hero), tuple(_knacks(hero, it)), tab="Skills"
        )
    if hero.race:
        yield Section("Contests", tuple(_contests(hero)), tab="Skills")
    passive = (each for each in hero.talents if not each.art or each.bonuses or each.fists)
    yield Section(
        "Talents",
        cards=tuple(cards.talent(hero.library, each.id) for each in passive),
        tab="Talents",
    )
    gold = Stat(hero.account.parts, "gold", "Gold")
    yield Section("Equipment", (gold,), tuple(_pack(hero)), tab="Pack")


def _contests(hero: Hero) -> Iterator[Stat]:
    for key, name in ATTRIBUTES.items():
        parts = (numbers.bonus(hero, key), *hero.adjustments(f"contest.{key}"))
        label = f"{name} contest"
        yield Stat(parts, f"contest.{key}", label, bonus=True, rollable=True, kind="contest")


def _knacks(hero: Hero, it: HeroStatus) -> Iterator[Card]:
    for source, use in knacks.sources(hero):
        means = knacks.means(hero, it, source, use)
        lines = (sentence(maze_words.effect(use)),)
        yield Card(means.name, (means.cost,), lines=lines, spent=bool(means.why_not))


def _effects(hero: Hero, it: HeroStatus) -> Iterator[Card]:
    seen: set[str] = set()
    for each in it.block.permanent + hero.effects:
        again = each.effect.id in seen
        seen.add(each.effect.id)
        rules = ONCE if again else describe.rules_of(each.effect)
        name = describe.held(each) + (", again" if again else "")
        tone = "struck" if again else ""
        yield Card(name, (f"From {each.source}",), lines=(sentence(rules),), tone=tone)


def _ability(hero: Hero, ability: Ability) -> Card:
    stats = ability.shown
    if stats:
        stats = (replace(stats[0], rollable=True, kind="attack"), *stats[1:])
    left = hero.left(ability.rules.id) if ability.rules.kind == "supply" else ability.rules.uses
    borrows = ability.rules.kind != "weapon" and ability.art.does == "strike"
    weapon = (f"With {numbers.arms(hero)[1].name}",) if borrows else ()
    return Card(
        ability.name,
        (*describe.tags(ability.rules, ability.reach, left), *weapon),
        lines=describe.of_ability(ability, hero.library.effects),
        stats=stats,
        roll=stats[0].key if stats else "",
    )


def _pack(hero: Hero) -> Iterator[Card]:
    for item in hero.gear:
        card = cards.item(hero.library, item.id)
        yield replace(card, text="", tags=(state_of(hero, item), *card.tags[1:]))


def _rolled_by(hero: Hero, key: str) -> tuple[Stat, Ability | None]:
    stat = sheet(hero).to_roll(key, "This sheet has no such roll.")
    it = numbers.status_of(hero)
    if not it or stat.kind != "attack":
        return stat, None
    return stat, next(
        each for each in it.abilities.values() if each.shown and each.shown[0].key == key
    )


def _ability_dice(ability: Ability) -> tuple[Wanted, Wanted]:
    return rolls.ability_dice(ability.art.does, ability.count, ability.rules.die)


def dice_for(hero: Hero, key: str) -> tuple[Wanted, ...]:
    stat, attack = _rolled_by(hero, key)
    return _ability_dice(attack) if attack else (Wanted(stat.label, 20),)


def roll(hero: Hero, key: str, dice: Dice) -> tuple[Rolled, ...]:
    stat, attack = _rolled_by(hero, key)
    if attack:
        return _ability_rolls(attack, dice)
    dice = dice.named(stat.label)
    if stat.kind == "contest":
        face = dice.roll(20)
        return (Rolled(stat.label, face + stat.value, (Face(20, face),), stat.parts),)
    result = (rolls.RESIST if stat.kind else rolls.UNDER).roll(stat.value, 0, dice)
    label = f"{stat.label} ({stat.value} or less, {result.outcome.words})"
    return (Rolled(label, result.total, result.faces, stat.parts, note=result.note),)


def _ability_rolls(ability: Ability, dice: Dice) -> tuple[Rolled, ...]:
    aim, amount = ability.to_hit, ability.amount
    to_hit, dealing = _ability_dice(ability)
    attacks = to_hit.dice
    results = [rolls.ATTACK.roll(aim.value, 0, dice.named(to_hit.name)) for _ in range(attacks)]
    faces = [dice.named(dealing.name).roll(ability.rules.die) for _ in range(dealing.dice)]
    damage = Rolled(
        amount.label,
        sum(rolls.worth(face, amount.value) for face in faces),
        tuple(rolls.plus(ability.rules.die, face, amount.value) for face in faces),
        amount.parts,
        note="Count one die for each attack that hits." if attacks > 1 else "",
    )
    tries = (Rolled(aim.label, it.total, it.faces, aim.parts, note=it.note) for it in results)
    return (*tries, damage)
