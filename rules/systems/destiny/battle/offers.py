"""What a combatant can do when its token is next."""

from collections.abc import Iterator

from rules.shapes.actions import ONWARD, Action, Choice, Command, Field, Viewer
from rules.shapes.records import replace
from rules.systems.destiny.battle import board, timing
from rules.systems.destiny.battle.aiming import USE, Aiming
from rules.systems.destiny.battle.state import Combatant, State, taken
from rules.systems.destiny.terms import Ailment

OTHER = "Move, guard or flee"
RECOVERIES = {"step": 2, "flip": 2, "guard": 3, "gather": 4, "flee": 2, "surrender": 4, "stir": 5}


def square_field(state: State, it: Combatant, allowed: list[board.Square], reason: str) -> Field:
    """Every square is a choice, so that a wrong one is refused with its own reason."""
    holders = {each.square: each for each in state.present if not each.square.is_escape}
    choices = []
    for square in board.SQUARES.values():
        closed = "" if square in allowed else reason
        if square in holders:
            closed = f"{holders[square].name} is on that square."
        choices.append(Choice(square.key, square.name.capitalize(), closed=closed))
    return Field(
        "square", "Square", "menu", tuple(choices), unknown="That square is off the board."
    )


def offers(state: State, it: Combatant, viewer: Viewer, draft: Command | None) -> Iterator[Action]:
    if not state.begun and it.tick is None and it.present:
        quickness = it.stat("quickness").value
        name = f"Roll initiative: 1d6 {'−' if quickness < 0 else '+'} {abs(quickness)}"
        yield Action("initiative", name, ONWARD, dice="a d6", timeless=True)
    if it not in state.up:
        return
    if Ailment.SLEEP not in it.ailments:
        for deed in it.block.deeds:
            mine = draft if draft and (draft.who, draft.action) == (it.id, USE + deed.id) else None
            yield Aiming(state, it, deed, viewer, mine).action()
    yield from plain_offers(state, it)


def _plain(
    state: State, it: Combatant, key: str, name: str, text: str = "", closed: str = ""
) -> Action:
    tick = timing.landing(state, it, RECOVERIES[key], occasion=key)
    tags = (text, f"Recovery {tick - state.now}", timing.place(state, it, tick))
    return Action(
        key,
        name,
        OTHER,
        tuple(filter(None, tags)),
        closed=closed,
        marks=str(tick),
        dice=", then ".join(timing.later_dice(it)),
    )


def plain_offers(state: State, it: Combatant) -> Iterator[Action]:
    if Ailment.SLEEP in it.ailments:
        yield replace(_plain(state, it, "stir", "Stir, and try to wake"), group=ONWARD)
        return
    bound = f"{it.name} is bound." if Ailment.BIND in it.ailments else ""
    occupied = taken(state.combatants)
    near = [each for each in board.SQUARES.values() if each.touches(it.square)]
    boxed = "" if set(near) - occupied else "There is no free square to step to."
    field = square_field(state, it, near, "A step goes to a square that touches yours.")
    yield replace(_plain(state, it, "step", "Step", closed=bound or boxed), fields=(field,))
    yield _plain(state, it, "flip", "Turn round", closed=bound)
    yield _plain(state, it, "guard", "Guard", "+2 Defense and Ward dice for 8 ticks")
    full = "Focus is full." if it.focus >= it.most("focus") else ""
    yield _plain(state, it, "gather", "Gather Focus", "+1 Focus", full)
    away = "" if it.square.is_escape else "Only from an Escape area."
    yield Action("flee", "Flee", OTHER, closed=away or bound)
    yield _plain(state, it, "surrender", "Offer to surrender", "The other side may accept")
