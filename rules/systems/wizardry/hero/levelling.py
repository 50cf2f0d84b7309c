"""What levelling adds to, and a hero as they were at an earlier level."""

from dataclasses import replace

from rules.core.character.builds import only, with_build
from rules.core.character.heroes import with_choices
from rules.core.character.stored import Character, JsonObject
from rules.systems.wizardry.hero import limits
from rules.systems.wizardry.hero.hero import hero_of
from rules.systems.wizardry.library import library

BUILD: tuple[str, ...] = ("race", "class", "attributes", "spells", "hp_rolls", "mp_rolls")
PLAY_CHOICES: tuple[str, ...] = ()


def build_of(character: Character) -> JsonObject:
    return only(BUILD, character.choices)


def as_it_was(character: Character, level: int, kept: JsonObject | None) -> Character:
    """Spells are listed in the order that they were learnt, and a level adds no other pick."""
    lower = replace(character, level=level)
    if kept is not None:
        return with_build(lower, BUILD, kept)
    hero = hero_of(lower)
    spells = filter(None, map(library().spells.get, hero.choices.spells))
    open_then = tuple(each.id for each in spells if not limits.knowing(hero, each))
    room = len(hero.spells) + hero.spells_left
    return with_choices(lower, hero.choices.but(spells=open_then[:room]))
