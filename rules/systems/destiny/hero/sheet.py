"""Lays a hero out as a sheet, and rolls from it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from rules.art.looks import Look, weapon_for
from rules.core.character.appearance import pictured, wearing
from rules.core.character.findings import still_needs, unused_keys
from rules.core.character.sheet import ABOVE_TABS, FIRST_TAB, Card, Gauge, Section, Sheet
from rules.systems.destiny import cards
from rules.systems.destiny.abilities import Ability
from rules.systems.destiny.hero import arsenal, findings, numbers
from rules.systems.destiny.hero.hero import Hero
from rules.systems.destiny.schema.entries import Job
from rules.systems.destiny.terms import Trait


@lru_cache(maxsize=24)
def sheet(hero: Hero) -> Sheet:
    """The cache saves 12 ms of a builder change."""
    sections = tuple(each for each in _sections(hero) if each.stats or each.cards)
    found = Sheet(
        hero.character.called,
        f"Level {hero.level} {hero.job.name if hero.job else 'hero'}",
        sections,
        (*(_gauges(hero, hero.job) if hero.job else ()), Gauge("gil", "Gil", hero.gil)),
        tuple(findings.problems(hero)),
        tuple(findings.todo(hero)),
        tuple(unused_keys(hero.choices)),
        lacks=still_needs(("a class", hero.job)),
    )
    return pictured(found, hero.character, _look(hero)).as_shown(hero.character)


def _look(hero: Hero) -> Look:
    shielded = any(it.kind == "guard" and "bracers" not in it.id for it in hero.equipped)
    held = {"shield": "shield"} if shielded else {}
    for it in reversed(hero.equipped):
        held |= {"weapon": weapon_for(it.id, it.weapon.group)} if it.weapon else {}
    return wearing(hero.character, "", hero.job.drawing if hero.job else "", **held)


def _gauges(hero: Hero, job: Job) -> tuple[Gauge, Gauge]:
    hp, mp = numbers.maximums(hero, job)
    left = 0 if hero.play.dead else max(hp - hero.play.wounds, 0)
    fallen = "dead" if hero.play.dead else "defeated"
    mp_left = max(mp - hero.play.mp_spent, 0)
    return Gauge("hp", "HP", left, hp, "" if left else fallen), Gauge("mp", "MP", mp_left, mp)


def _sections(hero: Hero) -> Iterator[Section]:
    if job := hero.job:
        yield Section(
            "In battle", tuple(numbers.derived(hero, job).values()), tiles=True, tab=ABOVE_TABS
        )
    yield Section(
        "Heroic Traits",
        tuple(numbers.trait(hero, each) for each in Trait),
        tiles=True,
        tab="Traits",
    )
    if job:
        abilities = (_ability(hero, each) for each in arsenal.abilities(hero))
        yield Section("Attacks and spells", cards=tuple(abilities), tab=FIRST_TAB)
        nodes = (
            cards.node(it)
            for it in hero.nodes
            if not it.art or it.bonuses or it.triggers or it.resists or it.immune
        )
        brief = tuple(replace(each, text="") for each in nodes)
        yield Section("Nodes", (numbers.option_points(hero),), brief, tab="Nodes")
    yield Section(
        "Trait rolls", tuple(numbers.trait_check(hero, each) for each in Trait), tab="Traits"
    )
    yield Section("Equipment", (numbers.purse(hero),), tuple(_equipment(hero)), tab="Pack")
    if story := hero.choices.story:
        yield Section("Story", cards=(Card("In their own words", lines=tuple(story.splitlines())),))


def _ability(hero: Hero, ability: Ability) -> Card:
    card = cards.ability(ability, hero.left(ability.id) if ability.owned else None)
    if ability.sort == "attack" or not ability.art.weapon:
        return card
    return replace(card, tags=(*card.tags, f"With {arsenal.first_weapon(hero)}"))


def _equipment(hero: Hero) -> Iterator[Card]:
    """With a class, consumables are among the attacks and spells instead."""
    for item in (each for each in hero.distinct_items if not (each.art and hero.job)):
        card = cards.item(item)
        spare = () if item.art or item in hero.equipped else ("Not in use",)
        yield replace(card, text="", tags=(*spare, *card.tags[1:]))
