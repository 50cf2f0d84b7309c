"""Bringing heroes and monsters into a battle, and monsters out of hiding."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from rules.core.actions import Refusal
from rules.core.character.sheet import Sheet
from rules.core.character.stored import Character
from rules.core.combat.battle import MAX_COMBATANTS, Foes, why_no_room, why_not_enter
from rules.core.stats import Part, Stat
from rules.grid.squares import Square
from rules.systems.ffd20.advancement import monster_xp
from rules.systems.ffd20.battle.block import Block
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.mapped import deploying
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.cards import monster_title
from rules.systems.ffd20.hero import arsenal, numbers
from rules.systems.ffd20.hero.hero import Hero, hero_of
from rules.systems.ffd20.hero.sheet import sheet, title
from rules.systems.ffd20.library import Library
from rules.systems.ffd20.moves import Edge, Move, Reaction, technique_of
from rules.systems.ffd20.schema.entries import Body, Companion
from rules.systems.ffd20.schema.powers import InnatePower
from rules.systems.ffd20.staging import BACK
from rules.systems.ffd20.terms import Defense
from rules.systems.ffd20.vitals import Vitals


def admit(
    fight: Fight,
    party: Mapping[str, Character],
    foes: Sequence[Foes],
    party_at: Sequence[Square] = (),
) -> Refusal | None:
    """Under fog every monster starts unseen, so that it takes its number only as it is spotted."""
    recruits = {
        who: _recruit(who, hero_of(character, fight.library), mapped=bool(fight.board))
        for who, character in party.items()
    }
    sheets = {who: found for who, (found, _) in recruits.items()}
    friends = [each for _, joining in recruits.values() for each in joining]
    refusal = why_not_enter(sheets, foes, fight.all, fight.library.monsters)
    if refusal := refusal or why_no_room(len(fight.all) + len(friends), foes):
        return refusal
    for each in friends:
        fight.put(replace(each, behind=False) if fight.board else each)
    squares = dict(zip(party, party_at, strict=False))
    for group in foes:
        unspotted = bool(fight.board and fight.board.fog) and not group.hidden
        monster = _specimen(fight.library, group.monster)
        behind = not fight.board and (group.place == BACK if group.place else monster.behind)
        monster = replace(
            monster,
            hidden=group.hidden or unspotted,
            known=group.known,
            unspotted=unspotted,
            behind=behind,
        )
        squares |= zip([fight.enlist(monster) for _ in range(group.count)], group.at, strict=False)
    fight.sort()
    return deploying.deploy(fight, squares) if fight.board else None


# Saves working out a hero's whole sheet again for each of the simulator's battles.
@lru_cache(maxsize=MAX_COMBATANTS)
def _recruit(who: str, hero: Hero, *, mapped: bool) -> tuple[Sheet, tuple[Combatant, ...]]:
    """As much of its sheet as says whether it is ready, and if it is, who joins the battle."""
    found = replace(sheet(hero), sections=())
    return found, () if found.unready else hero_and_companion(who, hero, mapped=mapped)


def hero_and_companion(who: str, hero: Hero, *, mapped: bool = False) -> tuple[Combatant, ...]:
    assert hero.race, "a hero who is ready has a race"
    assert hero.job, "a hero who is ready has a class"
    block = Block(
        title(hero),
        numbers.defenses(hero),
        numbers.initiative(hero),
        numbers.speed(hero, hero.race),
        (*arsenal.moves(hero), arsenal.bull_rush(hero)) if mapped else arsenal.moves(hero),
        numbers.saves(hero),
        numbers.death_saves(hero),
        arsenal.edges(hero),
        arsenal.reactions(hero),
        tuple(each for _, given in hero.benefits for each in given.resist),
        immune=tuple(each for _, given in hero.benefits for each in given.immune),
    )
    vitals = replace(numbers.vitals(hero), rested=False)
    leader = Combatant(who, hero.character.called, block, vitals, master=who, hero=True)
    leader = replace(leader, figure=sheet(hero).figure, behind=block.repertoire.keeps_back)
    beast = hero.job.signature.companion
    return (leader, _companion(leader, beast, hero.level)) if beast else (leader,)


def _companion(master: Combatant, beast: Companion, level: int) -> Combatant:
    growth = [Part("Levels after the first", level - 1)] if level > 1 else []
    block = block_of(beast, beast.name, "Companion", *growth)
    vitals = _mortal(beast.hp + beast.hp_per_level * (level - 1))
    name = f"{master.name}'s {beast.name.lower()}"
    return Combatant(f"{master.id}-companion", name, block, vitals, master=master.id)


def renamed(state: State, names: Mapping[str, str]) -> State:
    """A companion is named after its hero."""

    def named(it: Combatant) -> Combatant:
        if it.master not in names:
            return it
        return replace(it, name=names[it.master] + it.name.removeprefix(state.all[it.master].name))

    return replace(state, order=tuple(map(named, state.order)))


def _mortal(hp: int, action_points: int = 0) -> Vitals:
    return Vitals(most_hp=hp, surge_value=hp // 4, mortal=True, action_points=action_points)


def block_of(body: Body, name: str, heading: str, *growth: Part) -> Block:
    def stat(label: str, value: int, *more: Part, bonus: bool = False) -> Stat:
        return Stat((Part(name, value), *more), label=label, bonus=bonus)

    return Block(
        heading,
        tuple(stat(each.label, getattr(body, each), *growth) for each in Defense),
        stat("Initiative", body.initiative, bonus=True),
        stat("Speed", body.speed),
        tuple(replace(_move(it, *growth), basic=at == 0) for at, it in enumerate(body.powers)),
        Stat((Part(name, body.saves),) if body.saves else ()),
        edges=tuple(Edge(each.name or name, each) for each in body.riders),
        reactions=tuple(Reaction(each.name or name, each) for each in body.triggers),
        resist=body.resist,
        immune=body.immune,
        size=body.side,
        flies=body.flies,
        auras=body.auras,
    )


def _move(power: InnatePower, *growth: Part) -> Move:
    attack = damage = None
    if power.attack:
        label = f"{power.name} vs {power.attack.vs.label}"
        attack = Stat((Part(power.name, power.attack.bonus), *growth), label=label, bonus=True)
    if power.damage:
        own = [Part(power.name, power.damage.amount)] if power.damage.amount else []
        damage = Stat((*own, *growth), label=f"{power.name} damage", dice=power.damage.dice or "")
    edges = tuple(Edge(power.name, each) for each in power.riders)
    return Move(power.id, power.name, technique_of(power), attack, damage, edges, power.text)


# Saves making a monster's stat block, and its repertoire, for each of the simulator's battles.
@lru_cache(maxsize=256)
def _specimen(library: Library, kind: str) -> Combatant:
    monster = library.monsters[kind]
    block = replace(
        block_of(monster, monster.name, monster_title(monster)),
        minion=monster.rank == "minion",
        xp=monster_xp(monster.level, monster.rank),
    )
    vitals = _mortal(monster.hp, monster.action_points)
    behind = monster.role == "artillery" or block.repertoire.keeps_back
    return Combatant("", monster.name, block, vitals, kind=kind, behind=behind)
