"""Bringing heroes and monsters onto the board, and the three ways to set it up."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.core.actions import Refusal
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes, why_not_enter
from rules.core.stats import Part, Stat
from rules.systems.destiny.abilities import Ability, Reaction, Sort, plain_art
from rules.systems.destiny.battle import board
from rules.systems.destiny.battle.board import LEFT, RIGHT, Square
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.state import Combatant, StatBlock, taken
from rules.systems.destiny.cards import monster_title
from rules.systems.destiny.hero import arsenal, numbers
from rules.systems.destiny.hero.hero import Hero, hero_of
from rules.systems.destiny.hero.sheet import sheet
from rules.systems.destiny.library import Library
from rules.systems.destiny.schema.arts import Art
from rules.systems.destiny.schema.entries import Monster

LABELS = {"hp": "HP", "mp": "MP", "focus": "Most Focus"}
LABELS |= {
    key: key.capitalize() for key in ("defense", "ward", "armour", "resistance", "quickness")
}
_EXTRAS = ("behind", "backstab", "shake")
_UNPLACED = board.ESCAPES[0]
# Where a group of monsters can line up, and its columns, in the order that they fill.
PLACES = {
    "": ("Its best place", ()),
    "front": ("Front rank (column 5)", (5, 4, 3)),
    "middle": ("Middle rank (column 4)", (4, 3, 5)),
    "rear": ("Rear rank (column 3)", (3, 4, 5)),
    "open": ("Open ground (column 6)", (6, 5, 4)),
    "behind": ("Far behind (columns 1 and 2)", (1, 2, 3)),
}


def add(fight: Fight, party: Mapping[str, Character], foes: Sequence[Foes]) -> list[str] | Refusal:
    """Returns the newcomers' ids."""
    if stray := next((each.place for each in foes if each.place not in PLACES), ""):
        return Refusal(f"There is no place “{stray}” on the board.")
    heroes = {who: hero_of(fight.library, character) for who, character in party.items()}
    sheets = {who: sheet(hero) for who, hero in heroes.items()}
    if found := why_not_enter(sheets, foes, fight.all, fight.library.monsters):
        return found
    before = set(fight.all)
    for who, hero in heroes.items():
        fight.put(_hero(who, hero))
    for group in foes:
        it = _monster(fight.library, group.monster)
        for _ in range(group.count):
            fight.enlist(replace(it, hidden=group.hidden, known=group.known, place=group.place))
    newcomers = [who for who in fight.all if who not in before]
    line_up(fight, newcomers)
    return newcomers


def _hero(who: str, hero: Hero) -> Combatant:
    character, (hp, mp, _) = hero.character, sheet(hero).gauges
    assert hero.job, "a hero who is ready has a class"
    extras = {key: Stat(tuple(hero.bonuses_to(key))) for key in _EXTRAS if hero.total(key)}
    block = StatBlock(
        sheet(hero).title,
        numbers.derived(hero, hero.job) | extras,
        arsenal.abilities(hero),
        arsenal.mods(hero),
        arsenal.reactions(hero),
        tuple(each for _, benefits in hero.benefits for each in benefits.resists),
        immune=tuple(each for _, benefits in hero.benefits for each in benefits.immune),
        flanks=hero.job.flanks,
        level=hero.level,
    )
    return Combatant(
        who,
        character.called,
        block,
        hp.value,
        mp.value,
        _UNPLACED,
        hero=True,
        figure=sheet(hero).figure,
        out="" if hp.value else "defeated",
        dead=hero.play.dead,
        used=dict(hero.play.used),
        gil=hero.play.gil,
    )


def _monster_ability(monster: Monster, key: str, name: str, sort: Sort, art: Art) -> Ability:
    spell, bonuses = sort == "spell", monster.bonuses
    dice = art.dice + (bonuses.get(art.roll, 0) if spell else 0)
    more = bonuses.get("power" if art.roll == "magic" else "damage", 0)
    label = f"{name} {art.roll.capitalize()}"
    pool = (
        Stat((Part(monster.name, dice),), label=label, unit="dice") if art.roll != "none" else None
    )
    bonus = (
        Stat((Part(monster.name, more),) if more else (), bonus=True) if any(art.damage) else None
    )
    return Ability(key, name, sort, plain_art(art), pool, bonus)


def block_of(library: Library, monster: Monster) -> StatBlock:
    given = {"hp": 1, "focus": 4} | monster.bonuses
    keys = (*LABELS, *(key for key in _EXTRAS if key in given))
    stats = {
        key: Stat((Part(monster.name, given.get(key, 0)),), key, LABELS.get(key, key))
        for key in keys
    }
    arts = (
        _monster_ability(monster, art.id, art.name, "technique" if at else "attack", art)
        for at, art in enumerate(monster.arts)
    )
    spells = (library.spells[key] for key in monster.spells)
    abilities = (
        *arts,
        *(_monster_ability(monster, it.id, it.name, "spell", it.art) for it in spells),
    )
    reactions = tuple(Reaction(monster.name, each) for each in monster.triggers)
    guards = (monster.resists, monster.weak, monster.immune)
    return StatBlock(
        monster_title(monster),
        stats,
        abilities,
        (),
        reactions,
        *guards,
        boss=monster.boss,
        level=monster.level,
    )


def _monster(library: Library, key: str) -> Combatant:
    monster = library.monsters[key]
    block = block_of(library, monster)
    hp, mp = block.stats["hp"].value, block.stats["mp"].value
    return Combatant("", monster.name, block, hp, mp, _UNPLACED, kind=key)


def may_start_behind(it: Combatant, setup: str) -> bool:
    return it.hero and (setup == "ambush" or (setup == "thief-behind" and it.block.flanks))


def line_up(fight: Fight, ids: Sequence[str]) -> None:
    """Those who fight hand to hand go in front. In an ambush every second hero is behind."""
    setup = "normal" if fight.base.begun else fight.base.setup
    heroes = [each.id for each in fight.all.values() if each.hero]
    occupied = taken(each for each in fight.all.values() if each.id not in ids)
    for who in ids:
        it = fight[who]
        front = it.block.abilities[0].art.reach == "melee" and not (it.hero and it.block.caster)
        behind = may_start_behind(it, setup) and (it.block.flanks or heroes.index(who) % 2 == 1)
        zone = ((2, 1) if behind else (7, 8)) if it.hero else (5, 4, 3)
        columns = PLACES[it.place][1] or (zone if front else (*zone[1:], zone[0]))
        free = (each for each in board.in_columns(*columns) if each not in occupied)
        square = next(free, None) or board.nearest_free(Square(zone[0], 3), occupied)
        fight.put(replace(it, square=square, facing=LEFT if it.hero and not behind else RIGHT))
        occupied |= {square} if it.present else set()


def come_back(fight: Fight, who: str) -> None:
    """Onto the board where it was, or as near as is free, and onto the track at the present."""
    it = fight[who]
    others = (each for each in fight.all.values() if each.id != who)
    square = board.nearest_free(it.square, taken(others))
    tick = it.tick
    if fight.base.begun:
        tick = fight.now if tick is None else max(tick, fight.now)
    fight.put(replace(it, tick=tick, out="", dead=False))
    fight.move(who, square)
