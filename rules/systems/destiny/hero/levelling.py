"""What levelling adds to, and a hero as they were at an earlier level."""

from dataclasses import replace
from itertools import takewhile

from rules.core.character.builds import only, with_build
from rules.core.character.heroes import with_choices
from rules.core.character.picks import cut_to
from rules.core.character.stored import Character, JsonObject
from rules.systems.destiny.hero import limits
from rules.systems.destiny.hero.advice import FIRST_TRAITS
from rules.systems.destiny.hero.hero import MOST_IN_A_TRAIT, hero_of

BUILD: tuple[str, ...] = ("class", "opening", "captures", "traits", "spells")
PLAY_CHOICES: tuple[str, ...] = ()


def build_of(character: Character) -> JsonObject:
    return only(BUILD, character.choices)


def as_it_was(character: Character, level: int, kept: JsonObject | None) -> Character:
    lower = replace(character, level=level)
    if kept is not None:
        return with_build(lower, BUILD, kept)
    return _with_spells_of_its_nodes(_with_first_picks(lower, hero_of(character).opening))


def _with_first_picks(character: Character, opening: str) -> Character:
    """Captures are listed in the order that they were made. The Traits are a guess."""
    hero = hero_of(with_choices(character, hero_of(character).choices.but(opening=opening)))
    held = {node.id for node in hero.nodes}
    captures = tuple(takewhile(held.__contains__, hero.choices.captures))
    traits = {key: min(max(n, 1), MOST_IN_A_TRAIT) for key, n in hero.choices.traits.items()}
    hero = hero_of(with_choices(character, hero.choices.but(traits=traits)))
    advised = map(str, hero.job.advice.traits if hero.job else ())
    usual = dict(zip(advised, FIRST_TRAITS, strict=False))
    traits = cut_to(sum(traits.values()) + hero.trait_points, traits, usual)
    return with_choices(character, hero.choices.but(captures=captures, traits=traits))


def _with_spells_of_its_nodes(character: Character) -> Character:
    hero = hero_of(character)
    later = {fault[:2] for fault in limits.spell_faults(hero)}
    learnt = hero.choices.spells.items()
    spells = {at: tuple(key for key in keys if (at, key) not in later) for at, keys in learnt}
    return with_choices(character, hero.choices.but(spells=spells))
