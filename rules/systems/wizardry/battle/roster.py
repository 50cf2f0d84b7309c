"""Bringing heroes and monsters in, and keeping them in their ranks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rules.core.actions import Refusal
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes, why_not_enter
from rules.systems.wizardry.battle import harm
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import Combatant
from rules.systems.wizardry.bestiary import block_of
from rules.systems.wizardry.figures import Lasting
from rules.systems.wizardry.hero.hero import Hero
from rules.systems.wizardry.hero.numbers import fettle
from rules.systems.wizardry.hero.sheet import sheet
from rules.systems.wizardry.terms import MAX_PARTY, RANKS, Rank

_PLACES: dict[str, Rank] = {rank: rank for rank in RANKS}


def add(fight: Fight, party: Mapping[str, Character], foes: Sequence[Foes]) -> list[str] | Refusal:
    """Returns the newcomers' ids. Latecomers are worked out by the battle's own house rules."""
    house = fight.base.house
    heroes = {who: Hero(fight.library, replace(it, house=house)) for who, it in party.items()}
    sheets = {who: sheet(hero) for who, hero in heroes.items()}
    if found := why_not_enter(sheets, foes, fight.all, fight.library.monsters):
        return found
    if stray := next((it.place for it in foes if it.place and it.place not in RANKS), ""):
        return Refusal(f"There is no place “{stray}”. Use front or back.")
    if (size := len(party) + sum(each.hero for each in fight.everyone)) > MAX_PARTY:
        return Refusal(f"A party has {MAX_PARTY} heroes at most, not {size}.")
    for who, hero in heroes.items():
        fight.put(_hero(who, hero))
    newcomers = list(party)
    placed = {each.monster: _PLACES[each.place] for each in reversed(foes) if each.place}
    for each in foes:
        entry = fight.library.monsters[each.monster]
        rank = _rank_of(fight, entry.id, placed.get(entry.id, entry.rank))
        it = Combatant("", entry.name, block_of(fight.library, entry), 0, 0, rank, kind=entry.id)
        it = replace(it, hp=it.most_hp, hidden=each.hidden, known=each.known)
        newcomers += [fight.enlist(it) for _ in range(each.count)]
    _freeze_effects(fight, newcomers)
    return newcomers


def _hero(who: str, hero: Hero) -> Combatant:
    it = fettle(hero)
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
        lasting=it.lasting if it.hp else (),
        used={each.key: used[each.id] for each in it.block.supplies if each.id in used},
        hero=True,
    )


def _freeze_effects(fight: Fight, ids: Iterable[str]) -> None:
    keys: list[str | None] = ["parrying"]
    for art in (deed.art for who in ids for deed in fight[who].block.deeds):
        keys += (art.afflicts, art.grants, *art.cures)
    for who in ids:
        keys += fight[who].block.immune
    new = {key: fight.library.effects[key] for key in keys if key}
    fight.base = replace(fight.base, effects=new | fight.base.effects)


def _rank_of(fight: Fight, kind: str, usual: Rank) -> Rank:
    return next((each.rank for each in fight.side(hero=False) if each.kind == kind), usual)


def rejoin(fight: Fight, who: str) -> None:
    """A monster stands with its group."""
    it = fight[who]
    others = (each for each in fight.side(hero=False) if each.kind == it.kind and each.id != who)
    fight.put(replace(it, rank=next(others, it).rank))


def reveal(fight: Fight, ids: Iterable[str]) -> None:
    shown = []
    for who in ids:
        shown.append(fight.unhide(who))
        rejoin(fight, shown[-1])
    for who in shown:
        fight.note(who, "appears")
    fight.tell(tone="effect")
    close_ranks(fight)


def surprise(fight: Fight, *, hero: bool) -> None:
    for each in fight.side(hero=hero):
        harm.attach(fight, each.id, Lasting(fight.library.effects["surprised"], "the ambush", 0))
    fight.tell(tone="effect")


def close_ranks(fight: Fight) -> None:
    for hero, whose in ((True, "The party's"), (False, "The monsters'")):
        if not fight.stands(hero=hero, ranks=("front",)) and (standing := fight.side(hero=hero)):
            for each in standing:
                fight.put(replace(each, rank="front"))
            fight.announce(f"{whose} back rank comes forward.", "quiet")
