"""Whether a command keeps the rules, found without the forms, odds and words that a page needs."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.core.actions import Command
from rules.systems.destiny.battle import board, plans
from rules.systems.destiny.battle.board import Square
from rules.systems.destiny.battle.state import Combatant, State, taken
from rules.systems.destiny.deeds import Deed
from rules.systems.destiny.terms import Ailment

USE = "use:"
GUARD_DICE = 2
RECOVERIES = {"step": 2, "flip": 2, "guard": 3, "gather": 4, "flee": 2, "surrender": 4, "stir": 5}


@dataclass(slots=True)
class Order:
    """A use of a deed that keeps the rules. It is made from `square`, with `focus` dice bought."""

    deed: Deed
    target: str
    square: Square
    advance: int
    focus: int


def why_not_pay(it: Combatant, mp: int, focus: int) -> str:
    if mp > it.mp:
        return f"It takes {mp} mp and {it.name} has {it.mp}."
    if focus > it.focus:
        return f"It takes {focus} Focus and {it.name} has {it.focus}."
    return ""


def why_not_use(it: Combatant, deed: Deed) -> str:
    if deed.owned and it.used.get(deed.id, 0) >= deed.owned:
        return "None left."
    if deed.sort == "spell" and it.ailments and Ailment.SILENCE in it.ailments:
        return f"{it.name} is silenced."
    art = deed.art
    if art.needs == "low" and it.hp > it.most("hp") // 2:
        return "Only at half hp or less."
    return why_not_pay(it, art.mp, art.focus) if art.mp or art.focus else ""


def may_aim_at(user: Combatant, deed: Deed, it: Combatant) -> bool:
    """Wherever the two stand."""
    aim = deed.art.aim
    if aim == "self":
        return it.id == user.id
    if it.hidden or (it.hero == user.hero) == (aim == "foe"):
        return False
    return it.out == "defeated" and not it.dead if aim == "fallen" else not it.out


def order_of(
    it: Combatant, plain: Deed, command: Command, everyone: Mapping[str, Combatant]
) -> Order | None:
    mods, bought, targets = [], [], []
    for name, value in command.values:
        if name == "target" and value:
            targets.append(value)
        elif name == "mod" and value:
            mods.append(value)
        elif name == "focus" and value:
            bought.append(value)
    deed = it.block.modified.get((plain.id, *mods)) if mods else plain
    focus = _bought(it, bought) if bought and plain.pool else 0
    if not deed or focus is None or why_not_use(it, plain):
        return None
    art = deed.art
    if (focus or deed is not plain) and why_not_pay(it, art.mp, art.focus + focus):
        return None
    if art.aim == "self":
        return Order(deed, it.id, it.square, 0, focus)
    target = everyone.get(targets[0]) if len(targets) == 1 else None
    if not target or not may_aim_at(it, deed, target):
        return None
    way = plans.approach(it, deed, target, everyone.values())
    return None if isinstance(way, str) else Order(deed, target.id, *way, focus)


def _bought(it: Combatant, given: list[str]) -> int | None:
    for dice in range(it.focus + 1):
        if given == [str(dice)]:
            return dice
    return None


def why_not_plain(it: Combatant, key: str) -> str:
    """For one of `RECOVERIES`, by someone who is awake."""
    if key == "gather" and it.focus >= it.most("focus"):
        return "Focus is full."
    if key == "flee" and not it.square.is_escape:
        return "Only from an Escape area."
    if key in ("step", "flip", "flee") and Ailment.BIND in it.ailments:
        return f"{it.name} is bound."
    return ""


def is_plain_order(state: State, it: Combatant, command: Command) -> bool:
    key = command.action
    if key not in RECOVERIES or (key == "stir") != (Ailment.SLEEP in it.ailments):
        return False
    if key == "step":
        given = command.many("square")
        square = board.SQUARES.get(given[0]) if len(given) == 1 else None
        if square not in board.AROUND[it.square] or square in taken(state.combatants):
            return False
    return not why_not_plain(it, key)
