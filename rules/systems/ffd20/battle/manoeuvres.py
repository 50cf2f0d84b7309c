"""What a combatant can do on its turn other than use a power."""

from collections.abc import Callable
from dataclasses import replace

from rules.core.actions import MORE_MENU, MOVE_MENU, ONWARD, Action, Choice, Field, menu
from rules.core.stats import percent
from rules.core.words import counted, listed
from rules.dice import Wanted
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle import (
    aiming,
    economy,
    modifiers,
    offers,
    real_dice,
    saves,
    turns,
    upkeep,
)
from rules.systems.ffd20.battle.offers import OTHER
from rules.systems.ffd20.battle.positions import foes_in_melee
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.checks import CHECK
from rules.systems.ffd20.terms import Condition, Cost, Usage
from rules.systems.ffd20.vitals import SECOND_WIND

ACTION_POINT, END_TURN, ROW = "action-point", "end-turn", "row"
LET_PASS = Action("let-pass", "Let it pass", offers.OUT_OF_TURN, menu=offers.REACT_MENU)
_MOVES = ("move", "shift", ROW, "stand")
_MOVE_ACTION = ("Move action",)
_TRIGGER = Field("what", "When (optional)", "text", least=0, most=200)


def all_offers(state: State, it: Combatant) -> list[Action]:
    makers = [_end_turn] if it.inert else dict.fromkeys(_MAKERS.values())
    made = (action for make in makers if (action := make(state, it)))
    return [replace(each, menu=MOVE_MENU if each.key in _MOVES else MORE_MENU) for each in made]


def offer(state: State, it: Combatant, key: str) -> Action | None:
    make = _MAKERS.get(key) if key == END_TURN or not it.inert else None
    action = make(state, it) if make else None
    return action if action and action.key == key else None


def _movement(state: State, it: Combatant) -> Action | None:
    """On a map, only standing up is left to this."""
    closed = economy.why_not_spend(it, Cost.MOVE)
    if it.has(Condition.PRONE):
        return Action("stand", "Stand up", OTHER, _MOVE_ACTION, closed=closed)
    if state.board:
        return None
    name = f"Move up to {counted(modifiers.speed(it).value, 'square')}"
    foes = listed(each.name for each in foes_in_melee(state.positions, it))
    tags = (*_MOVE_ACTION, f"Provokes {foes}") if foes else _MOVE_ACTION
    return Action("move", name, OTHER, tags, closed=modifiers.why_not_move(it) or closed)


def _shift(state: State, it: Combatant) -> Action | None:
    if state.board:
        return None
    closed = modifiers.why_not_move(it) or economy.why_not_spend(it, Cost.MOVE)
    tags = (*_MOVE_ACTION, "Provokes nobody")
    return Action("shift", "Shift 1 square", OTHER, tags, closed=closed)


def _row(state: State, it: Combatant) -> Action | None:
    shift = _shift(state, it)
    name = f"Step into the {'front' if it.behind else 'back'} row"
    rule = "Melee attacks cannot reach the back row while someone stands in front."
    return shift and replace(shift, key=ROW, name=name, lines=(rule,))


def _sustain(state: State, it: Combatant) -> Action | None:
    powers = upkeep.to_sustain(state.all.values(), it.id)
    if not powers:
        return None
    choices = tuple(Choice(each, each, ticked=len(powers) == 1) for each in powers)
    return Action(
        "sustain",
        f"Sustain {listed(powers, 'or')}",
        OTHER,
        ("Minor action",),
        fields=(Field("power", "Power", "pick", choices),),
        button="Sustain",
        closed=economy.why_not_spend(it, Cost.MINOR),
    )


def why_no_second_wind(it: Combatant) -> str:
    if SECOND_WIND in it.vitals.spent:
        return "Spent until a short rest."
    return economy.why_not_spend(it, Cost.STANDARD) if it.vitals.surges else "No surges are left."


def _second_wind(state: State, it: Combatant) -> Action | None:
    if not it.hero:
        return None
    closed = why_no_second_wind(it)
    heals = it.vitals.surge_value
    line = f"Spend a surge to heal {heals}, and get +2 to all defences until your next turn."
    tags = ("Encounter", "Standard action")
    dice = real_dice.of_triggers(state, it, ("second-wind",))
    return Action(SECOND_WIND, "Second wind", OTHER, tags, (line,), dice=tuple(dice), closed=closed)


def why_no_action_point(it: Combatant) -> str:
    if ACTION_POINT in it.this_battle and it.hero:
        return "Only one action point can be spent in a battle."
    if ACTION_POINT in it.this_turn:
        return "Only one action point can be spent in a turn."
    return "" if it.vitals.action_points else "No action points are left."


def _action_point(state: State, it: Combatant) -> Action | None:
    if not (it.hero or it.vitals.action_points):
        return None
    closed = why_no_action_point(it)
    lines = ("Gain one more standard action now.",)
    dice = tuple(real_dice.of_triggers(state, it, ("action-point",)))
    return Action(
        ACTION_POINT,
        "Spend an action point",
        OTHER,
        ("Free action",),
        lines,
        dice=dice,
        closed=closed,
    )


def _ready(state: State, it: Combatant) -> Action | None:
    if it.id != state.turn:
        return None
    closed = economy.why_not_spend(it, Cost.STANDARD)
    powers = {
        move.id: move.name
        for move in (() if closed else it.block.moves)
        if not (move.how.on or move.how.usage is Usage.CONSUMABLE)
        and not aiming.why_not_use(state, it, move)
    }
    return Action(
        "ready",
        "Ready a power",
        OTHER,
        ("Standard action",),
        ("Use it as a reaction at any time before your next turn.",),
        fields=(menu("power", "Power", powers), _TRIGGER),
        closed=closed or ("" if powers else "There is no power to ready."),
    )


def _delay(state: State, it: Combatant) -> Action | None:
    if it.id != state.turn:
        return None
    later = {each.id: each.name for each in turns.still_to_go(state.order, state.round)}
    closed = "" if later else "Nobody is left to wait for in this round."
    if it.delayed:
        closed = "This turn has been delayed once already."
    elif turns.BEGUN in it.this_turn:
        closed = "A turn can be delayed only before anything is done in it."
    lines = ("Take this turn later, and keep that place in the order.",)
    fields = (menu("after", "Until after", later),)
    return Action("delay", "Delay", OTHER, (), lines, fields=fields, closed=closed)


def _improvise(state: State, it: Combatant) -> Action:
    costs = [Choice(e, e.capitalize(), closed=economy.why_not_spend(it, e)) for e in Cost]
    fields = (
        Field("what", "What you do", "text", most=200),
        Field("cost", "Action", "pick", tuple(reversed(costs))),
    )
    return Action("improvise", "Something else", OTHER, fields=fields, button="Do it")


def _end_turn(state: State, it: Combatant) -> Action:
    if it.id != state.turn:
        return Action(END_TURN, "Done", ONWARD)
    lines = tuple(_sustaining(state, it))
    throws = [
        (describe.affliction(each.effect, each.name), it.block.saves) for each in it.saves_against
    ]
    name = "Save and end turn"
    dice = (*real_dice.of_triggers(state, it, ("turn-end",)), *real_dice.of_saves(it))
    if it.vitals.status == "dying":
        name, throws = "Roll a death save", [("death", it.block.death_saves), *throws]
        dice = (Wanted(saves.DEATH_SAVE, 20), *dice)
    if not throws:
        return Action(END_TURN, "End turn", ONWARD, lines=lines, dice=dice)
    odds = (
        f"{percent(CHECK.chance(saves.save_bonus(it, stat).value, saves.SAVE_DC))} against {what}"
        for what, stat in throws
    )
    lines += (f"Chance to save: {listed(odds)}.",)
    return Action(END_TURN, name, ONWARD, lines=lines, dice=dice)


def _sustaining(state: State, it: Combatant) -> list[str]:
    lines = []
    for power in upkeep.to_sustain(state.all.values(), it.id):
        if economy.why_not_spend(it, Cost.MINOR):
            lines.append(f"{power} ends, with no action left to sustain it.")
        else:
            lines.append(f"A spare action sustains {power}.")
            it = economy.spend(it, Cost.MINOR)
    return lines


_MAKERS: dict[str, Callable[[State, Combatant], Action | None]] = {
    "sustain": _sustain,
    "move": _movement,
    "stand": _movement,
    "shift": _shift,
    ROW: _row,
    SECOND_WIND: _second_wind,
    ACTION_POINT: _action_point,
    "ready": _ready,
    "delay": _delay,
    "improvise": _improvise,
    END_TURN: _end_turn,
}
