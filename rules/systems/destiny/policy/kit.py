"""What a combatant can do and how dangerous it is, worked out once for each block."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from math import fsum
from typing import Literal

from rules.core.stats import Part, Stat
from rules.systems.destiny import pools
from rules.systems.destiny.battle import blows, board
from rules.systems.destiny.battle.blows import Blow
from rules.systems.destiny.battle.legality import why_not_use
from rules.systems.destiny.battle.state import Block, Combatant, Lasting
from rules.systems.destiny.deeds import Deed
from rules.systems.destiny.schema.effects import Effect, Imbue

# How many foes an area is expected to take in, and the price of 1 mp and of an item in hp.
CROWD, MP_PRICE, ITEM_PRICE = 1.8, 0.6, 2.0
# The share of what Focus can buy at best that it is priced at, so that good uses of it still pay.
FOCUS_SHARE = 0.65
_ORDINARY = {"defense": 3, "ward": 3, "armour": 2, "resistance": 2}
_ORDINARY_FOE = Block("", {key: Stat((Part("", it),)) for key, it in _ORDINARY.items()}, ())
_ANYONE = Combatant("", "", _ORDINARY_FOE, 1, 0, board.GRID[0])

Whom = Literal["foe", "self", "friend", "fallen", "hurt", "drained"]
_IN_TROUBLE = ("hurt", "fallen")


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    """A deed, with a modification if it has a `mod`, and its costs as one `price` in hp.

    `given` is its sure effects on a target, and `own` is those on its user's side, hit or miss.
    `whom` is its aim, narrowed to the friends who are `hurt` (or ailing) or `drained` of mp if it
    is of use to no others. A `wide` one takes in others besides its target.
    """

    deed: Deed
    mod: str
    mp: int
    focus: int
    ticks: int
    price: float
    wide: bool
    melee: bool
    whom: Whom
    given: tuple[Effect, ...]
    own: tuple[Effect, ...]


def usable(moves: Iterable[Move], it: Combatant) -> list[Move]:
    return [move for move in moves if not why_not_use(it, move.deed)]


@dataclass(frozen=True, slots=True, eq=False)
class Kit:
    """Rates are damage for each tick, against an ordinary foe. The `staple` attack costs nothing.

    `threat` lies between the staple's rate and the best, and is split into `physical` and `magic`.
    `rescues` are for the hurt and the fallen, and `aids` are its other ways to help its side.
    `saved_mp` is kept back for healing, and `saved_focus` for the dearest move.
    """

    block: Block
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
    casts: bool


def odds(
    block: Block, deed: Deed, foe: Block, behind: bool = False, imbue: Imbue | None = None
) -> tuple[tuple[float, ...], float]:
    """The chance of each row for one strike, and the mean damage of the whole deed."""
    art = deed.art
    sure = sum(it.amount for it in art.effect if it.do == "damage" and it.to == "target")
    if not deed.pool:
        return (), sure
    user = replace(_ANYONE, block=block, lasting=(Lasting("", imbue, "", 0),) if imbue else ())
    blow = Blow(user, deed, replace(_ANYONE, block=foe), behind)
    ours, theirs = pools.count(blows.pool(user, deed, behind)), pools.count(blow.guard())
    rows = tuple(map(float, pools.row_chances(ours, theirs)[1:]))
    more = [it for it in art.hit if it.do == "damage" and it.to == "target"]
    mean = fsum(
        chance * (blow.damage(row).value + sum(it.amount for it in more if it.row <= row))
        for row, chance in enumerate(rows, 1)
    )
    return rows, sure + mean * art.strikes


def _deeds(block: Block) -> list[tuple[Deed, str]]:
    """Each with the id of its modification, if it has one."""
    plain = [(each, "") for each in reversed(block.deeds) if block.deed(each.id) is each]
    return plain + [(it, mod) for (_, mod), it in block.modified.items()]


def _whom(deed: Deed) -> Whom:
    if deed.art.aim != "friend":
        return deed.art.aim
    given = [each for each in deed.art.effect if each.to == "target"]
    heals = any(it.do == "heal" or (it.do == "cure" and not it.ailments) for it in given)
    if heals or {it.do for it in given} in ({"cure"}, {"cover"}):
        return "hurt"
    return (
        "drained" if {(it.do, it.to) for it in deed.art.effect} == {("mp", "target")} else "friend"
    )


def _move(deed: Deed, mod: str, focus_worth: float) -> Move:
    art = deed.art
    return Move(
        deed,
        mod,
        art.mp,
        art.focus,
        ticks=art.recovery,
        price=art.mp * MP_PRICE + art.focus * focus_worth + (ITEM_PRICE if deed.owned else 0),
        wide=art.spread != "one" and art.aim in ("foe", "friend"),
        melee=art.reach == "melee",
        whom=_whom(deed),
        given=tuple(each for each in art.effect if each.to == "target"),
        own=tuple(each for each in art.effect if each.to != "target"),
    )


def _is_free(deed: Deed) -> bool:
    return not (deed.art.mp or deed.art.focus or deed.owned) and deed.art.needs == "nothing"


def _rate(block: Block, deed: Deed) -> float:
    crowd = 1 if deed.art.spread == "one" else CROWD
    return odds(block, deed, _ORDINARY_FOE)[1] * crowd / deed.art.recovery


def _saved_mp(aids: tuple[Move, ...]) -> int:
    """Enough for the cheapest healing spell twice."""
    heals = (it for it in aids if it.deed.art.aim == "friend" and it.mp)
    return 2 * min((it.mp for it in heals if any(e.do == "heal" for e in it.given)), default=0)


@lru_cache(maxsize=128)
def kit_of(block: Block) -> Kit:
    found = _deeds(block)
    rated = [(_rate(block, deed), deed) for deed, _ in found if deed.art.aim == "foe"]
    rated.sort(key=lambda each: -each[0])
    usual, staple = next((each for each in rated if _is_free(each[1])), (0.0, None))
    repeatable = (it for it in rated if not (it[1].owned or it[1].art.needs == "low"))
    best, finest = next(repeatable, (0.0, None))
    gains = [(rate - usual) * it.art.recovery / it.art.focus for rate, it in rated if it.art.focus]
    focus_worth = FOCUS_SHARE * max([*gains, 2])
    moves = [_move(*each, focus_worth) for each in found]
    attacks = tuple(move for _, deed in rated for move in moves if move.deed is deed)
    aids = tuple(each for each in moves if each.deed.art.aim != "foe")
    shares = ((usual * 0.6, staple), (best * 0.4, finest))
    magic = fsum(rate for rate, deed in shares if deed and deed.art.roll == "magic")
    threat = fsum(rate for rate, _ in shares)
    return Kit(
        block,
        attacks,
        tuple(each for each in aids if each.whom in _IN_TROUBLE),
        tuple(each for each in aids if each.whom not in _IN_TROUBLE),
        next((each for each in attacks if each.deed is staple), None),
        usual,
        threat,
        threat - magic,
        magic,
        focus_worth,
        _saved_mp(aids),
        max((each.focus for each in moves), default=0),
        any(each.sort == "spell" for each in block.deeds),
    )
