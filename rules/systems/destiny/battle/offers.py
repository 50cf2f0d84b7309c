"""What a combatant can do when its token is next."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from rules.core.actions import ONWARD, Action, Choice, Command, Field, Viewer
from rules.systems.destiny.battle import board, real_dice, timing
from rules.systems.destiny.battle.aiming import Aiming
from rules.systems.destiny.battle.orders import GUARD_DICE, RECOVERIES, USE, why_not_plain
from rules.systems.destiny.battle.state import Combatant, State, taken
from rules.systems.destiny.terms import Ailment

OTHER = "Move, guard or flee"
_OPEN = {each: Choice(each.key, each.name.capitalize()) for each in board.SQUARES.values()}


def square_field(state: State, allowed: Collection[board.Square], reason: str) -> Field:
    """Every square is a choice, so that a wrong one is refused with its own reason."""
    holders = {each.square: each for each in state.present if not each.square.is_escape}
    choices = []
    for square, choice in _OPEN.items():
        closed = "" if square in allowed else reason
        if square in holders:
            closed = f"{holders[square].name} is on that square."
        choices.append(Choice(choice.value, choice.label, "", closed) if closed else choice)
    return Field(
        "square", "Square", "menu", tuple(choices), unknown="That square is off the board."
    )


def offers(state: State, it: Combatant, viewer: Viewer, draft: Command | None) -> Iterator[Action]:
    if not state.begun and it.tick is None and it.present:
        quickness = it.stat("quickness").value
        name = f"Roll initiative: 1d6 {'−' if quickness < 0 else '+'} {abs(quickness)}"
        yield Action("initiative", name, ONWARD, dice=(real_dice.INITIATIVE,), timeless=True)
    if not state.is_up(it):
        return
    if Ailment.SLEEP not in it.ailments:
        for deed in it.block.deeds:
            mine = draft if draft and (draft.who, draft.action) == (it.id, USE + deed.id) else None
            yield Aiming(state, it, deed, viewer, mine).action()
    yield from plain_offers(state, it)


def _plain(state: State, it: Combatant, key: str, name: str, text: str = "") -> Action:
    tick = timing.landing(state, it, RECOVERIES[key], occasion=key)
    tags = (text, f"Recovery {tick - state.now}", timing.place(state, it, tick))
    return Action(
        key,
        name,
        OTHER,
        tuple(filter(None, tags)),
        closed=why_not_plain(it, key),
        marks=str(tick),
        dice=tuple(real_dice.afterwards(it, GUARD_DICE if key == "guard" else 0)),
    )


def plain_offers(state: State, it: Combatant) -> Iterator[Action]:
    if Ailment.SLEEP in it.ailments:
        yield replace(_plain(state, it, "stir", "Stir, and try to wake"), group=ONWARD)
        return
    step, near = _plain(state, it, "step", "Step"), board.AROUND[it.square]
    boxed = "" if set(near) - taken(state.combatants) else "There is no free square to step to."
    field = square_field(state, near, "A step goes to a square that touches yours.")
    yield replace(step, closed=step.closed or boxed, fields=(field,))
    yield _plain(state, it, "flip", "Turn round")
    yield _plain(state, it, "guard", "Guard", f"+{GUARD_DICE} Defense and Ward dice for 8 ticks")
    yield _plain(state, it, "gather", "Gather Focus", "+1 Focus")
    yield Action("flee", "Flee", OTHER, closed=why_not_plain(it, "flee"))
    yield _plain(state, it, "surrender", "Offer to surrender", "The other side may accept")
