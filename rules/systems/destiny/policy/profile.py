"""What a combatant can do and how dangerous it is, worked out once for each block."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from math import fsum
from typing import Literal

from rules.core.stats import Part, Stat
from rules.systems.destiny import pools
from rules.systems.destiny.abilities import Ability
from rules.systems.destiny.battle import blows, board
from rules.systems.destiny.battle.blows import Blow
from rules.systems.destiny.battle.legality import why_not_use
from rules.systems.destiny.battle.state import ActiveEffect, Combatant, StatBlock
from rules.systems.destiny.schema.effects import Effect, Imbue

# How many foes an area is expected to take in, and the price of 1 mp and of an item in hp.
CROWD, MP_PRICE, ITEM_PRICE = 1.8, 0.6, 2.0
# The share of what Focus can buy at best that it is priced at, so that good uses of it still pay.
FOCUS_SHARE = 0.65
_ORDINARY = {"defense": 3, "ward": 3, "armour": 2, "resistance": 2}
_ORDINARY_FOE = StatBlock("", {key: Stat((Part("", it),)) for key, it in _ORDINARY.items()}, ())
_ANYONE = Combatant("", "", _ORDINARY_FOE, 1, 0, board.GRID[0])

Whom = Literal["foe", "self", "friend", "fallen", "hurt", "drained"]
_IN_TROUBLE = ("hurt", "fallen")


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    """An ability, with a modification if it has a `mod`, and its costs as one `price` in hp.

    `given` is its sure effects on a target, and `own` is those on its user's side, hit or miss.
    `whom` is its aim, narrowed to the friends who are `hurt` (or ailing) or `drained` of mp if it
    is of use to no others.
    """

    ability: Ability
    mod: str
    mp: int
    ticks: int
    price: float
    melee: bool
    whom: Whom
    given: tuple[Effect, ...]
    own: tuple[Effect, ...]


def usable(moves: Iterable[Move], it: Combatant) -> list[Move]:
    return [move for move in moves if not why_not_use(it, move.ability)]


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    """Rates are damage for each tick, against an ordinary foe. The `staple` attack costs nothing.

    `threat` lies between the staple's rate and the best, and is split into `physical` and `magic`.
    `rescues` are for the hurt and the fallen, and `aids` are its other ways to help its side.
    `saved_mp` is kept back for healing, and `saved_focus` for the costliest move.
    """

    block: StatBlock
    attacks: tuple[Move, ...]
    rescues: tuple[Move, ...]
    aids: tuple[Move, ...]
    staple: Move | None
    staple_rate: float
    threat: float
    physical: float
    magic: float
    focus_worth: float
    saved_mp: int
    saved_focus: int


def odds(
    block: StatBlock,
    ability: Ability,
    foe: StatBlock,
    behind: bool = False,
    imbue: Imbue | None = None,
) -> tuple[tuple[float, ...], float]:
    """The chance of each row for one strike, and the mean damage of the whole ability."""
    art = ability.art
    sure = sum(it.amount for it in art.effect if it.do == "damage" and it.to == "target")
    if not ability.pool:
        return (), sure
    user = replace(_ANYONE, block=block, effects=(ActiveEffect("", imbue, "", 0),) if imbue else ())
    blow = Blow(user, ability, replace(_ANYONE, block=foe), behind)
    ours, theirs = pools.count(blows.pool(user, ability, behind)), pools.count(blow.guard())
    rows = tuple(map(float, pools.row_chances(ours, theirs)[1:]))
    more = [it for it in art.hit if it.do == "damage" and it.to == "target"]
    mean = fsum(
        chance * (blow.damage(row).value + sum(it.amount for it in more if it.row <= row))
        for row, chance in enumerate(rows, 1)
    )
    return rows, sure + mean * art.strikes


def _abilities(block: StatBlock) -> list[tuple[Ability, str]]:
    """Each with the id of its modification, if it has one. The order settles ties."""
    plain = [(each, "") for each in reversed(block.abilities) if block.ability(each.id) is each]
    return plain + [(it, mod) for (_, mod), it in block.modified.items()]


def _whom(ability: Ability) -> Whom:
    if ability.art.aim != "friend":
        return ability.art.aim
    given = [each for each in ability.art.effect if each.to == "target"]
    heals = any(it.do == "heal" or (it.do == "cure" and not it.ailments) for it in given)
    if heals or {it.do for it in given} in ({"cure"}, {"cover"}):
        return "hurt"
    only_mp = {(it.do, it.to) for it in ability.art.effect} == {("mp", "target")}
    return "drained" if only_mp else "friend"


def _move(ability: Ability, mod: str, focus_worth: float, saved_focus: int) -> Move:
    """Focus is no price to the attack that it was saved for."""
    art = ability.art
    focus = 0 if art.aim == "foe" and art.focus == saved_focus else art.focus
    return Move(
        ability,
        mod,
        art.mp,
        ticks=art.recovery,
        price=art.mp * MP_PRICE + focus * focus_worth + (ITEM_PRICE if ability.owned else 0),
        melee=art.reach == "melee",
        whom=_whom(ability),
        given=tuple(each for each in art.effect if each.to == "target"),
        own=tuple(each for each in art.effect if each.to != "target"),
    )


def _is_free(it: Ability) -> bool:
    return not (it.art.mp or it.art.focus or it.owned) and it.art.needs == "nothing"


def _rate(block: StatBlock, ability: Ability) -> float:
    crowd = 1 if ability.art.spread == "one" else CROWD
    return odds(block, ability, _ORDINARY_FOE)[1] * crowd / ability.art.recovery


def _saved_mp(aids: tuple[Move, ...]) -> int:
    """Enough for the cheapest healing spell twice."""
    heals = (it for it in aids if it.ability.art.aim == "friend" and it.mp)
    return 2 * min((it.mp for it in heals if any(e.do == "heal" for e in it.given)), default=0)


@lru_cache(maxsize=128)
def profile_of(block: StatBlock) -> Profile:
    """Every choice asks for everyone's, so the cache makes a simulation ten times as fast."""
    found = _abilities(block)
    rated = [(_rate(block, ability), ability) for ability, _ in found if ability.art.aim == "foe"]
    rated.sort(key=lambda each: -each[0])
    usual, staple = next((each for each in rated if _is_free(each[1])), (0.0, None))
    repeatable = (it for it in rated if not (it[1].owned or it[1].art.needs == "low"))
    best, finest = next(repeatable, (0.0, None))
    gains = [(rate - usual) * it.art.recovery / it.art.focus for rate, it in rated if it.art.focus]
    focus_worth = FOCUS_SHARE * max([*gains, 2])
    saved_focus = max((it.art.focus for it, _ in found), default=0)
    moves = [_move(*each, focus_worth, saved_focus) for each in found]
    attacks = tuple(move for _, ability in rated for move in moves if move.ability is ability)
    aids = tuple(each for each in moves if each.ability.art.aim != "foe")
    shares = ((usual * 0.6, staple), (best * 0.4, finest))
    magic = fsum(rate for rate, ability in shares if ability and ability.art.roll == "magic")
    threat = fsum(rate for rate, _ in shares)
    return Profile(
        block,
        attacks,
        tuple(each for each in aids if each.whom in _IN_TROUBLE),
        tuple(each for each in aids if each.whom not in _IN_TROUBLE),
        next((each for each in attacks if each.ability is staple), None),
        usual,
        threat,
        threat - magic,
        magic,
        focus_worth,
        _saved_mp(aids),
        saved_focus,
    )
