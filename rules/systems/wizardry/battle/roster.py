"""Bringing heroes and monsters in, and keeping them in their ranks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from rules.core.actions import Refusal
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes, why_not_enter
from rules.core.combat.events import Appeared, Moved
from rules.systems.wizardry.battle import changes
from rules.systems.wizardry.battle.events import RanksClosed, Regrouped
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import PARRYING, Combatant
from rules.systems.wizardry.bestiary import block_of
from rules.systems.wizardry.hero.hero import Hero, hero_of
from rules.systems.wizardry.hero.numbers import status_of
from rules.systems.wizardry.hero.sheet import sheet
from rules.systems.wizardry.stat_blocks import ActiveEffect
from rules.systems.wizardry.terms import MAX_PARTY, RANKS, Rank

_PLACES: dict[str, Rank] = {rank: rank for rank in RANKS}


def add(fight: Fight, party: Mapping[str, Character], foes: Sequence[Foes]) -> list[str] | Refusal:
    """Returns the newcomers' ids. Latecomers are worked out by the battle's own house rules."""
    house = fight.base.house
    heroes = {who: hero_of(fight.library, replace(it, house=house)) for who, it in party.items()}
    sheets = {who: sheet(hero) for who, hero in heroes.items()}
    if found := why_not_enter(sheets, foes, fight.all, fight.library.monsters):
        return found
    if stray := next((it.place for it in foes if it.place and it.place not in RANKS), ""):
        return Refusal(f"There is no place “{stray}”. Use front or back.")
    if (size := len(party) + sum(each.hero for each in fight.everyone)) > MAX_PARTY:
        return Refusal(f"A party has {MAX_PARTY} heroes at most, not {size}.")
    for who, hero in heroes.items():
        fight.put(_hero(who, hero))
    newcomers = [*party, *_enlist(fight, foes)]
    _store_effect_rules(fight, newcomers)
    return newcomers


def _enlist(fight: Fight, foes: Sequence[Foes]) -> Iterator[str]:
    placed = {each.monster: _PLACES[each.place] for each in reversed(foes) if each.place}
    for each in foes:
        entry = fight.library.monsters[each.monster]
        rank = placed.get(entry.id, entry.rank)
        it = Combatant("", entry.name, block_of(fight.library, entry), 0, 0, rank, kind=entry.id)
        it = replace(it, hp=it.most_hp, hidden=each.hidden, known=each.known)
        it = replace(it, rank=_groups_rank(fight, it))
        yield from (fight.enlist(it) for _ in range(each.count))


def _hero(who: str, hero: Hero) -> Combatant:
    it = status_of(hero)
    assert it, "a hero who is ready has a race and a class"
    used = hero.play.used
    return Combatant(
        who,
        hero.character.called,
        it.block,
        it.hp,
        it.mp,
        hero.rank,
        out="" if it.hp else "fallen",
        effects=hero.effects if it.hp else (),
        used={each.key: used[each.id] for each in it.block.supplies if each.id in used},
        hero=True,
        figure=sheet(hero).figure,
    )


def _store_effect_rules(fight: Fight, ids: Iterable[str]) -> None:
    """So that a change in the workshop does not reach a battle that is under way."""
    keys: list[str | None] = [PARRYING]
    for art in (ability.art for who in ids for ability in fight[who].block.abilities):
        keys += (art.afflicts, art.grants, *art.cures)
    for who in ids:
        keys += fight[who].block.immune
    new = {key: fight.library.effects[key] for key in keys if key}
    fight.base = replace(fight.base, effects=new | fight.base.effects)


def _groups_rank(fight: Fight, it: Combatant) -> Rank:
    """A monster stands with its group."""
    return next((each for each in fight.group_of(it) if each.id != it.id), it).rank


def move(fight: Fight, it: Combatant, rank: Rank, event: type[Moved] = Moved) -> None:
    fight.put(replace(it, rank=rank))
    fight.record(event(it.who, rank))


def bring_back(fight: Fight, who: str) -> None:
    changes.get_up(fight, who)
    if (rank := _groups_rank(fight, fight[who])) != fight[who].rank:
        move(fight, fight[who], rank, Regrouped)


def reveal(fight: Fight, ids: Iterable[str]) -> None:
    """All are numbered before any is named, since a second of a kind renames the first."""
    shown = []
    for who in ids:
        it = fight[fight.unhide(who)]
        fight.put(replace(it, rank=_groups_rank(fight, it)))
        shown.append(it.id)
    for who in shown:
        fight.record(Appeared(fight[who].who))
    close_ranks(fight)


def surprise(fight: Fight, *, hero: bool) -> None:
    surprised = ActiveEffect(fight.library.effects["surprised"], "the ambush", 0)
    for each in fight.side(hero=hero):
        changes.add_effect(fight, each.id, surprised)


def close_ranks(fight: Fight) -> None:
    for hero in (True, False):
        standing = fight.side(hero=hero)
        if {each.rank for each in standing} == {"back"}:
            for each in standing:
                move(fight, each, "front", Regrouped)
            fight.record(RanksClosed(hero))
