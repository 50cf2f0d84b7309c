"""Heroes and monsters coming into a battle, and what heroes take out of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from rules.core.actions import Refusal
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes, why_not_enter
from rules.core.stats import Part
from rules.systems.ffviii.battle.block import StatBlock
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import Combatant, State
from rules.systems.ffviii.cards import monster_title
from rules.systems.ffviii.hero import arsenal
from rules.systems.ffviii.hero.hero import Hero, hero_of
from rules.systems.ffviii.hero.sheet import sheet
from rules.systems.ffviii.library import Library
from rules.systems.ffviii.moves import DAMAGE_ATTRIBUTE, Move, casting
from rules.systems.ffviii.numbers import Ledger, key_of
from rules.systems.ffviii.schema import Art, Monster, Trick
from rules.systems.ffviii.terms import Attribute, Menu

# The skills that a battle rolls, besides those of a hero's own moves.
_SKILLS = ("dodge", "willpower", "spellcraft", "drawing")


def enter(
    fight: Fight, party: Mapping[str, Character], foes: Sequence[Foes]
) -> list[str] | Refusal:
    """Gives the newcomers' ids."""
    sheets = {who: sheet(fight.library, each) for who, each in party.items()}
    if refusal := why_not_enter(sheets, foes, fight.all, fight.library.monsters):
        return refusal
    newcomers, spells = list(party), list[str]()
    for who, character in party.items():
        it = _hero(fight.library, character, fight.base.fresh_summons)
        fight.put(replace(it, id=who, figure=sheets[who].figure))
        spells += it.stock
    for group in foes:
        it = replace(_monster(fight.library, group.monster), hidden=group.hidden, known=group.known)
        newcomers += [fight.enlist(it) for _ in range(group.count)]
        spells += it.block.holds
    learn(fight, spells)
    return newcomers


def learn(fight: Fight, spells: Iterable[str]) -> None:
    known = fight.base.spells
    new = {key: casting(fight.library.spells[key]) for key in spells if key not in known}
    fight.base = replace(fight.base, spells=known | new)


# Saves making the same stat block for every run of a simulation.
@lru_cache(maxsize=64)
def _hero(library: Library, character: Character, rested: bool) -> Combatant:
    hero = hero_of(library, character)
    moves = arsenal.moves(hero)
    needed = {f"av.{skill}" for skill in (*_SKILLS, *(each.skill for each in moves))}
    ledger = {k: it for k, it in hero.numbers.ledger.items() if k in needed or k[:3] != "av."}
    block = StatBlock(
        hero.title, ledger, moves, arsenal.traits(hero), moves[0].skill, hero.junctions
    )
    used = {it.key: hero.play.used.get(it.id, 0) for it in moves if it.menu == Menu.ITEM}
    used |= {it.key: int(hero.play.summoned and not rested) for it in moves if it.menu == Menu.GF}
    spent = {key: count for key, count in used.items() if count}
    return Combatant("", character.called, block, hero.hp, stock=hero.stock, used=spent, hero=True)


def _trick(it: Trick, *, first: bool) -> Move:
    menu = Menu.LIMIT if it.when == "limit" else Menu.ABILITY
    art = Art(**{name: getattr(it, name) for name in Art.model_fields})
    skill = "fighting" if it.roll == "physical" else "spellcraft"
    attribute = DAMAGE_ATTRIBUTE.get(it.roll, Attribute.MAGIC)
    return Move(it.id, it.name, Menu.ATTACK if first else menu, art, skill, attribute, it.uses)


def _ledger(it: Monster) -> Ledger:
    scores = {key_of(at): (Part(at.capitalize(), score),) for at, score in it.attributes.items()}
    ranks = {
        "fighting": it.skill,
        "spellcraft": it.skill,
        "dodge": it.dodge,
        "willpower": it.willpower,
    }
    skills = {f"av.{name}": (Part(name.capitalize(), rank),) for name, rank in ranks.items()}
    return {"hp": (Part(it.name, it.hp),), **scores, **skills}


# Saves making a stat block for every run, and comparing it with its twin in the caches.
@lru_cache(maxsize=256)
def _monster(library: Library, key: str) -> Combatant:
    it = library.monsters[key]
    tricks = [(each.when, _trick(each, first=not at)) for at, each in enumerate(it.tricks)]
    spells = (casting(library.spells[spell]) for spell in it.casts)
    block = StatBlock(
        monster_title(it),
        _ledger(it),
        (*(move for when, move in tricks if when != "counter"), *spells),
        it.traits,
        holds=it.holds,
        counters=tuple(move for when, move in tricks if when == "counter"),
        boss=it.boss,
    )
    return Combatant("", it.name, block, it.hp, kind=key)


def settle(state: State, it: Combatant, hero: Hero) -> Character:
    """By the hit points left, since the GM may have changed the most for this battle alone."""
    uses = [(move, it.used.get(move.key, 0)) for move in it.block.moves]
    used = hero.play.used | {move.id: count for move, count in uses if move.menu == Menu.ITEM}
    summoned = any(count for move, count in uses if move.menu == Menu.GF)
    # A stock that the GM gave and then undid is in no state any more.
    stock = dict.fromkeys(hero.play.stock.keys() & hero.library.spells.keys(), 0) | it.stock
    return hero.stocking(
        stock,
        used={key: count for key, count in used.items() if count},
        summoned=summoned and not state.fresh_summons,
        wounds=hero.wounds_at(it.hp),
    ).character
