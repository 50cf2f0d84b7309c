"""Lays a hero out as a sheet, and rolls from it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from rules.art.looks import Look, weapon_for
from rules.core.character.appearance import pictured, wearing
from rules.core.character.sheet import ABOVE_TABS, FIRST_TAB, Card, Gauge, Section, Sheet
from rules.core.character.stored import Character
from rules.core.stats import Stat
from rules.systems.ffviii import cards, describe
from rules.systems.ffviii.hero import arsenal, findings
from rules.systems.ffviii.hero.hero import Hero, hero_of
from rules.systems.ffviii.library import Library
from rules.systems.ffviii.moves import Move, casting
from rules.systems.ffviii.terms import Attribute, limit_opens_at


# Saves laying out every hero of the party again each time that the table is drawn.
@lru_cache(maxsize=24)
def sheet(library: Library, character: Character) -> Sheet:
    hero = hero_of(library, character)
    purse = Gauge("gil", "Gil", hero.gil)
    found = Sheet(
        character.called,
        hero.title,
        tuple(each for each in _sections(hero) if each.stats or each.cards),
        (purse,) if hero.unscored else (_health(hero), purse),
        tuple(findings.problems(hero)),
        tuple(findings.todo(hero)),
        tuple(findings.flags(hero)),
        lacks="This hero still needs all six attributes." if hero.unscored else "",
    )
    return pictured(found, character, _look(hero)).as_shown(character)


def _look(hero: Hero) -> Look:
    weapon = hero.gear.get("weapon")
    held = {"weapon": weapon_for(weapon.id, weapon.skill)} if weapon else {}
    return wearing(hero.character, "", hero.package.drawing if hero.package else "", **held)


def _health(hero: Hero) -> Gauge:
    note = "Limit" if hero.limit and hero.hp <= limit_opens_at(hero.most_hp) else ""
    return Gauge("hp", "HP", hero.hp, hero.most_hp, note if hero.hp else "KO")


def _sections(hero: Hero) -> Iterator[Section]:
    scored = [each for each in Attribute if each not in hero.unscored]
    yield Section(
        "Attributes", tuple(_attribute(hero, each) for each in scored), tiles=True, tab="Skills"
    )
    yield Section("In battle", tuple(_in_battle(hero, scored)), tiles=True, tab=ABOVE_TABS)
    yield Section("Commands", cards=tuple(_commands(hero)), tab=FIRST_TAB)
    stock = tuple(_stocked(hero, key, count) for key, count in hero.stock.items())
    yield Section("Magic in stock", cards=stock, tab="Magic")
    skills = [
        Stat(hero.numbers.action_value(key, it.attribute), f"av.{key}", it.name, rollable=True)
        for key, it in sorted(hero.library.skills.items())
        if it.attribute in scored
    ]
    ranked = {f"av.{key}" for key, rank in hero.ranks.items() if rank}
    yield Section("Skills", tuple(it for it in skills if it.key in ranked), tab="Skills")
    yield Section("Unskilled", tuple(it for it in skills if it.key not in ranked), tab="Skills")
    yield Section("Equipment", (hero.purse,), tuple(_pack(hero)), tab="Pack")
    if hero.choices.story:
        story = Card(hero.character.called, lines=tuple(hero.choices.story.splitlines()))
        yield Section("Story", cards=(story,))


def _attribute(hero: Hero, attribute: Attribute) -> Stat:
    spell = next((each.name for each in hero.junctions if each.attribute == attribute), "")
    return replace(hero.numbers.attribute(attribute), note=spell)


def _in_battle(hero: Hero, scored: list[Attribute]) -> Iterator[Stat]:
    if Attribute.VITALITY in scored:
        yield Stat(hero.numbers.own("hp"), "hp", "HP")
    if Attribute.SPEED in scored:
        yield hero.numbers.defence(arsenal.weapon(hero).skill)
    if Attribute.SPIRIT in scored:
        yield hero.numbers.magic_defence()


def _with_numbers(hero: Hero, card: Card, move: Move) -> Card:
    if hero.unscored or not move.rolled:
        return replace(card, text="")
    value = replace(move.action_value(hero.numbers), key=move.stat("attack"), rollable=True)
    damage = Stat(
        move.base_damage(hero.numbers), move.stat("damage"), f"{move.name} damage", unit="+ margin"
    )
    stats = (value, damage) if move.art.power else (value,)
    return replace(card, text="", stats=stats, roll=value.key)


def _commands(hero: Hero) -> Iterator[Card]:
    if not hero.unscored:
        armed = arsenal.weapon(hero)
        card = Card(
            armed.name, ("Attack", *_unskilled(hero, armed.skill)), lines=describe.art(armed.art)
        )
        yield _with_numbers(hero, card, armed)
    if hero.guardian:
        called = arsenal.summons(hero.guardian)
        card = _with_numbers(hero, cards.guardian(hero.guardian), called)
        yield (
            replace(card, tags=(*card.tags, "Summoned"), spent=True) if hero.play.summoned else card
        )
    if hero.limit:
        card, last = cards.limit(hero.limit), arsenal.limit_break(hero, hero.limit)
        opens = () if hero.unscored else (f"Opens at {limit_opens_at(hero.most_hp)} HP",)
        weapon = (f"With {arsenal.weapon(hero).name}",) if last.art.roll == "physical" else ()
        card = replace(card, tags=(*card.tags, *opens, *weapon), lines=describe.art(last.art))
        yield _with_numbers(hero, card, last)


def _unskilled(hero: Hero, skill: str | None) -> tuple[str, ...]:
    if not skill or hero.ranks.get(skill):
        return ()
    return (f"No rank in {hero.library.skills[skill].name}",)


def _stocked(hero: Hero, key: str, count: int) -> Card:
    spell = hero.library.spells[key]
    card = _with_numbers(hero, cards.spell(spell), casting(spell))
    links = (
        f"{it.attribute.capitalize()} +{it.bonus(count)}"
        for it in hero.junctions
        if it.spell == key
    )
    return replace(card, tags=(f"{count} in stock", *links, card.tags[1]), spent=not count)


def _pack(hero: Hero) -> Iterator[Card]:
    for item in hero.pack:
        card, state = cards.item(hero.library, item), f"{hero.left(item.id)} left"
        if item.kind in hero.gear:
            state = "In use" if hero.gear[item.kind] is item else "Not in use"
        yield replace(card, text="", tags=(state, *_unskilled(hero, item.skill), *card.tags[1:]))
