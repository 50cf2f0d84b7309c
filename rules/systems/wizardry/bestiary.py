"""A monster's entry as the numbers that it fights with."""

from dataclasses import replace

from rules.core.stats import Part
from rules.systems.wizardry.library import Library
from rules.systems.wizardry.schema import Art, Monster, Move, Spell
from rules.systems.wizardry.stat_blocks import AbilityRules, ActiveEffect, Block
from rules.systems.wizardry.terms import SCHOOL_INITIATIVE, SIZE_DICE, Key, by_divider

DIVIDER, USUAL_SAVE = 5, 8


def spell_ability(spell: Spell, art: Art, striking: int = 0) -> AbilityRules:
    """`striking` is its caster's die for a strike."""
    die = striking if art.does == "strike" else art.die
    initiative = SCHOOL_INITIATIVE[spell.school] + art.initiative
    return AbilityRules(spell.id, spell.name, "spell", art, die, initiative, spell.cost)


def _move_ability(monster: Monster, move: Move) -> AbilityRules:
    die = SIZE_DICE[monster.size] if move.art.does == "strike" else move.art.die
    return AbilityRules(move.id, move.name, "move", move.art, die, move.art.initiative)


def block_of(library: Library, monster: Monster) -> Block:
    """A monster's `bonuses` are its whole figures, in place of the usual ones."""
    dice, skill = by_divider(monster.level, DIVIDER), monster.skill
    usual: dict[Key, int] = {"hp": monster.hp, "attacks": dice, "spell_dice": dice}
    usual |= {"melee": skill, "ranged": skill, "magic": skill}
    usual |= {"physical_save": USUAL_SAVE, "mental_save": USUAL_SAVE}
    moves = (_move_ability(monster, each) for each in monster.moves)
    die = SIZE_DICE[monster.size]
    known = [library.spells[key] for key in monster.spells]
    spells = (replace(spell_ability(it, it.art, die), cost=0) for it in known if it.art)
    abilities = (*moves, *spells)
    return Block(
        f"Level {monster.level} {monster.size} {monster.family}",
        {key: (Part(monster.name, it),) for key, it in (usual | monster.bonuses).items()},
        abilities,
        tuple(ActiveEffect(library.effects[key], "by nature") for key in monster.effects),
        monster.resists,
        monster.immune,
        monster.weak,
        monster.family,
        monster.several,
        monster.boss,
        monster.xp,
        tuple(key for key in monster.pattern if any(it.id == key for it in abilities)),
    )
