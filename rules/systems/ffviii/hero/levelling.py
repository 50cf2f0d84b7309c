"""What levelling adds to, and a hero as they were at an earlier level."""

from dataclasses import replace

from rules.core.character.builds import only, with_build
from rules.core.character.picks import cut_to
from rules.core.character.stored import Character, JsonObject
from rules.systems.ffviii.hero import limits, suggestions
from rules.systems.ffviii.hero.hero import Hero, hero_of

BUILD: tuple[str, ...] = ("class", "attributes", "skills", "guardian", "limit", "spells")
PLAY_CHOICES: tuple[str, ...] = ("junctions",)


def build_of(character: Character) -> JsonObject:
    return only(BUILD, character.choices)


def why_not_give_up(now: Character, then: Character) -> str:
    hero, stays = hero_of(now), hero_of(then).issued
    reasons = (limits.handing_back(hero, key) for key in hero.issued if key not in stays)
    return next(filter(None, reasons), "")


def as_it_was(character: Character, level: int, kept: JsonObject | None) -> Character:
    """What is left of a later issue goes. Nothing tells when a spell was drawn, so those stay."""
    lower = replace(character, level=level)
    if kept is None:
        hero = _with_first_spells(_with_first_points(hero_of(lower)))
    else:
        hero = hero_of(with_build(lower, (*BUILD, *PLAY_CHOICES), kept))
    later = hero_of(character).issued.keys() - hero.issued.keys()
    hero = hero.playing(stock={k: n for k, n in hero.play.stock.items() if k not in later})
    sound: dict[str, str] = {}
    for attribute, key in hero.choices.junctions.items():
        if key not in later and not limits.junction(hero, attribute, key, sound):
            sound[attribute] = key
    return hero.choosing(junctions=sound).character


def _with_first_points(hero: Hero) -> Hero:
    """A guess: the later points are those furthest above what the package suggests."""
    usual, allowed = hero.choosing(attributes={}, skills={}), hero.allowed
    if hero.package:
        usual = suggestions.skills(suggestions.attributes(usual, hero.package), hero.package)
    scores = {
        key: min(max(n, 0), allowed.attribute_cap) for key, n in hero.choices.attributes.items()
    }
    ranks = {key: min(max(n, 0), allowed.skill_cap) for key, n in hero.ranks.items()}
    hero = hero.choosing(attributes=scores, skills=ranks)
    return hero.choosing(
        attributes=cut_to(sum(scores.values()) + hero.attribute_points, scores, usual.scores),
        skills=cut_to(sum(ranks.values()) + hero.skill_points, ranks, usual.ranks),
    )


def _with_first_spells(hero: Hero) -> Hero:
    """They are listed in the order that they were issued."""
    issued: list[str] = []
    for key in hero.choices.spells:
        if not limits.issue(hero, key, issued):
            issued.append(key)
    return hero.choosing(spells=tuple(issued))
