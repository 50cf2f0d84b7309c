"""Lays a hero out as a sheet."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from rules.art.looks import Look, weapon_for
from rules.core.character.appearance import pictured, wearing
from rules.core.character.findings import still_needs
from rules.core.character.sheet import ABOVE_TABS, FIRST_TAB, Card, Gauge, Section, Sheet
from rules.core.stats import Stat, signed
from rules.core.words import listed, sentence
from rules.systems.ffd20 import cards
from rules.systems.ffd20.hero import arsenal, findings, gear, numbers, retraining
from rules.systems.ffd20.hero.choices import DETAILS
from rules.systems.ffd20.hero.hero import Hero
from rules.systems.ffd20.hero.scores import METHODS
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.terms import Ability, Alignment, Usage


# Saves about 3 ms for each further look at an unchanged hero, and one page takes several.
@lru_cache(maxsize=24)
def sheet(hero: Hero) -> Sheet:
    character = hero.character
    sections = (*_numbers(hero), *_possessions(hero))
    gauges = numbers.vitals(hero).gauges() if hero.job and hero.scored else ()
    found = Sheet(
        character.called,
        title(hero),
        tuple(section for section in sections if section.stats or section.cards),
        (*gauges, Gauge("gil", "Gil", hero.gil)),
        tuple(findings.problems(hero)),
        tuple(findings.todo(hero)),
        lacks=still_needs(
            ("a race", hero.race), ("a class", hero.job), ("ability scores", hero.scored)
        ),
    )
    flags = (*findings.flags(hero), *findings.idle_adjustments(hero, found.stats))
    return pictured(replace(found, flags=flags), character, _look(hero)).as_shown(character)


def _look(hero: Hero) -> Look:
    """In hand is the first weapon or implement in use."""
    using = [each.item for each in hero.in_use]
    held = {"shield": "shield"} if any(it.kind == "shield" for it in using) else {}
    if it := next((each for each in using if each.kind in ("weapon", "implement")), None):
        held["weapon"] = weapon_for(it.base, it.id, it.weapon.group if it.weapon else "rod")
    body, dress = (each.drawing if each else "" for each in (hero.race, hero.job))
    return wearing(hero.character, body, dress, **held)


def title(hero: Hero) -> str:
    names = [each.name.lower() for each in (hero.race, hero.job) if each]
    return " ".join((f"Level {hero.level}", *(names or ["hero"])))


def _numbers(hero: Hero) -> Iterator[Section]:
    speed = (numbers.speed(hero, hero.race),) if hero.race else ()
    abilities = Section(
        "Abilities", tuple(_score(hero, each) for each in hero.scores), tiles=True, tab="Skills"
    )
    if not hero.scored:
        yield from (Section("In battle", speed, tiles=True, tab=ABOVE_TABS), abilities)
        return
    tallies = (numbers.hit_points, numbers.surges, numbers.surge_value)
    health = tuple(tally(hero, hero.job) for tally in tallies) if hero.job else ()
    yield Section(
        "In battle", (*numbers.defenses(hero), *health, *speed), tiles=True, tab=ABOVE_TABS
    )
    yield abilities
    yield from _moves(hero)
    skills = tuple(numbers.skill(hero, each) for each in hero.library.skills.values())
    yield Section("Skills", skills, tab="Skills")
    checks = (numbers.ability_check(hero, ability) for ability in Ability)
    saves = [replace(it(hero), when_down=True) for it in (numbers.saves, numbers.death_saves)]
    yield Section("Checks", (*checks, numbers.initiative(hero), *saves), tab="Skills")


def _moves(hero: Hero) -> Iterator[Section]:
    moves = sorted(arsenal.moves(hero), key=lambda it: (it.basic, list(Usage).index(it.how.usage)))
    found = [(it.how.usage is Usage.CONSUMABLE, _move_card(hero, it)) for it in moves]
    powers = tuple(card for consumable, card in found if not consumable)
    yield Section("Attacks and powers", cards=powers, tab=FIRST_TAB)
    yield Section(
        "Consumables", cards=tuple(card for consumable, card in found if consumable), tab=FIRST_TAB
    )


def _move_card(hero: Hero, move: Move) -> Card:
    card = cards.move_card(move, hero.spent)
    if move.basic or move.closed:
        return card
    if tool := arsenal.tool_for(hero, move.how):
        return replace(card, tags=(*card.tags, f"With {tool.name}"))
    return replace(card, tags=(*card.tags, "Unarmed")) if move.how.tool == "weapon" else card


def _score(hero: Hero, ability: Ability) -> Stat:
    modifier = signed(hero.modifiers[ability].value)
    check = f"check.{ability}" if hero.scored else ""
    return replace(hero.scores[ability], note=modifier, check=check)


def _possessions(hero: Hero) -> Iterator[Section]:
    features = [cards.signature(hero.library, hero.job, powers=not hero.scored)] if hero.job else []
    features += [cards.race(hero.library, hero.race, powers=not hero.scored)] if hero.race else []
    features += [
        replace(cards.feat(hero.library, each, powers=not hero.scored), tags=("Feat",))
        for each in hero.feats
    ]
    if not hero.scored:
        features += map(cards.power, hero.powers)
    if hero.proficiencies:
        known = listed(
            sorted(cards.proficiency_name(hero.library, it) for it in hero.proficiencies)
        )
        features.append(Card("Proficiencies", lines=(sentence(known),)))
    yield Section("Features", cards=tuple(features), tab="Features")
    purse = Stat(hero.account.parts, "gil", "Gil")
    yield Section("Equipment", (purse,), tuple(_equipment(hero)), tab="Pack")
    yield Section("Details", cards=tuple(_details(hero)))


def _equipment(hero: Hero) -> Iterator[Card]:
    for each in hero.owned:
        if each.item.consumable and hero.scored:
            continue
        card = cards.item(hero.library, each.item)
        notes = gear.notes(hero, each) if each.item.kind not in ("gear", "consumable") else ()
        tags = (tag for tag in card.tags[1:] if not tag.endswith("enhancement"))
        yield replace(card, name=each.label, text="", tags=(*notes, *tags))


def _details(hero: Hero) -> Iterator[Card]:
    choices = hero.choices
    if choices.alignment in tuple(Alignment):
        yield Card("Alignment", lines=(Alignment(choices.alignment).label,))
    for name in DETAILS:
        if text := getattr(choices, name):
            yield Card(name.capitalize(), lines=tuple(filter(None, text.splitlines())))
    if history := tuple(_history(hero)):
        yield Card("History", lines=history)


def _history(hero: Hero) -> Iterator[str]:
    choices = hero.choices
    if choices.abilities.method in METHODS:
        yield f"Ability scores: {METHODS[choices.abilities.method]}."
    if hero.build and hero.build.id == choices.build:
        yield f"Suggested build: {hero.build.name}."
    for level, swap in sorted(choices.retraining.items()):
        yield f"Retrained at level {level}: {retraining.words(hero, swap)}."
