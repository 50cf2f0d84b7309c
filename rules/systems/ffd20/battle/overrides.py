"""What can be done to one combatant at any time: by the GM, and the plain part by its player."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import get_args

from rules.core.actions import Action, Command, Field, Refusal, Viewer, menu
from rules.core.combat.forms import AMOUNT, PREFIX, REMOVE, secrecy_tools, set_to, tool
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle import economy, effects, lasting, modifiers, openings, roster
from rules.systems.ffd20.battle.block import Block
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import Combatant, Lasting, State
from rules.systems.ffd20.hero.trackers import NEW_VALUE
from rules.systems.ffd20.schema.effects import Lingering, Modify, Ongoing
from rules.systems.ffd20.terms import Condition, Cost, Defense, Element, Until
from rules.systems.ffd20.vitals import NUMBERS

_BLOCK_NUMBERS = {"most_hp": "Maximum hit points", "initiative": "Initiative", "speed": "Speed"}
_BLOCK_NUMBERS |= {each.value: each.label for each in Defense}
_DURATIONS = {
    Until.SAVE: "Save ends",
    Until.TARGET_END: "End of its next turn",
    Until.TARGET_START: "Start of its next turn",
    Until.USER_END: "End of the source's next turn",
    Until.USER_START: "Start of the source's next turn",
    Until.ENCOUNTER: "End of the battle",
}


_UNTIL = menu("until", "Until", {key.value: label for key, label in _DURATIONS.items()})
_ELEMENTS = {each.value: each.capitalize() for each in Element}
_TYPE = replace(menu("element", "Type", {"": "Plain: as typed"} | _ELEMENTS), least=0)
_CONDITION = menu("condition", "Condition", {it.value: it.capitalize() for it in Condition})
_STATS = {
    each: describe.stat_name(each) for each in get_args(Modify.model_fields["stat"].annotation)
}
_STAT = menu("stat", "To", _STATS)
_LABELS = NUMBERS | _BLOCK_NUMBERS
_HERO_NUMBER = menu("number", "Number", _LABELS)
_MORTAL_NUMBER = menu(
    "number",
    "Number",
    {key: it for key, it in _LABELS.items() if key not in ("surges", "failures")},
)
_BONUS = Field("amount", "Bonus or penalty", "number", least=-99, most=99)


def offers(state: State, it: Combatant, viewer: Viewer) -> Iterator[Action]:
    gone = f"{it.name} is {it.vitals.status}." if it.vitals.dead else ""
    yield from _plain_tools(gone)
    if viewer.gm:
        yield from _gm_offers(state, it, gone)


@lru_cache(maxsize=64)
def _plain_tools(gone: str) -> tuple[Action, ...]:
    tools = (
        tool("damage", "Take damage", AMOUNT, _TYPE),
        tool("heal", "Heal", AMOUNT, closed=gone),
        tool("temp", "Temporary hit points", AMOUNT, closed=gone),
    )
    return tuple(replace(each, timeless=True) for each in tools)


@lru_cache(maxsize=256)
def _adding_tools(others: tuple[tuple[str, str], ...], gone: str) -> tuple[Action, ...]:
    source = replace(menu("source", "Source", {"": "Nobody else"} | dict(others)), least=0)
    element = menu("element", "Type", _ELEMENTS)
    return (
        tool("condition", "Add a condition", _CONDITION, _UNTIL, source, closed=gone),
        tool("modifier", "Add a bonus or penalty", _BONUS, _STAT, _UNTIL, source, closed=gone),
        tool("ongoing", "Add ongoing damage", AMOUNT, element, closed=gone),
    )


def _gm_offers(state: State, it: Combatant, gone: str) -> Iterator[Action]:
    # A hidden source would be named in an effect that players can read.
    others = tuple((each.id, each.name) for each in state.order if not (each.hidden or each is it))
    yield tool("number", "Set a number", _HERO_NUMBER if it.hero else _MORTAL_NUMBER, NEW_VALUE)
    yield from _adding_tools(others, gone)
    if it.lasting:
        held = {str(at): describe.brief(e.effect, e.name) for at, e in enumerate(it.lasting)}
        yield tool("end", "End an effect", menu("effect", "Effect", held))
    if spent := spent_names(it):
        yield tool("restore", "Give a power back", menu("power", "Power", spent))
    if state.round:
        yield tool("cut-in", "Give it an action now", closed=gone)
    if not it.friendly:
        yield from secrecy_tools(hidden=it.hidden, known=it.known)
    yield REMOVE


def spent_names(it: Combatant) -> dict[str, str]:
    names = it.block.names
    return {key: names[key] for key in it.vitals.spent if key in names}


def _why_not_value(it: Combatant, command: Command) -> str:
    name, value = command.one("number"), command.number("value")
    match command.action.removeprefix(PREFIX):
        case "modifier" if not command.number("amount"):
            return "A bonus or penalty cannot be 0."
        case "number" if name == "most_hp" and value < 1:
            return "Maximum hit points must be at least 1."
        case "number" if name in NUMBERS:
            return it.vitals.why_not_number(name, value)
    return ""


def perform(fight: Fight, it: Combatant, command: Command) -> Refusal | None:
    if reason := _why_not_value(it, command):
        return Refusal(reason)
    who, amount, key = it.id, command.number("amount"), command.action.removeprefix(PREFIX)
    match key:
        case "damage":
            element = command.one("element")
            effects.harm(fight, who, amount, Element(element) if element else None)
        case "heal":
            effects.heal(fight, who, amount)
        case "temp":
            effects.bolster(fight, who, amount)
        case "number":
            _set_number(fight, it, command.one("number"), command.number("value"))
        case "condition" | "modifier" | "ongoing":
            source = command.one("source") if key != "ongoing" else ""
            lasting.attach(fight, who, Lasting(lasting.GM, _lingering(key, command), source or who))
        case "end":
            chosen = it.lasting[command.number("effect")]
            fight.end_effects(who, lambda each: each is chosen)
        case "restore":
            _tell(fight, it, f"{it.name} regains {spent_names(it)[command.one('power')]}.")
            fight.put(replace(it, vitals=it.vitals.regaining_once(command.one("power"))))
        case "cut-in":
            _cut_in(fight, it)
        case "remove":
            _remove(fight, who)
        case _:
            _set_secrecy(fight, it, key)
    return None


def _cut_in(fight: Fight, it: Combatant) -> None:
    if it.cutting_in or it.id == fight.turn:
        fight.put(economy.gain(it, Cost.STANDARD))
    else:
        fight.put(replace(it, budget=(Cost.STANDARD,), acted=0, cutting_in=True))
    fight.say(it.id, "may take a standard action now", "turn")


def _set_secrecy(fight: Fight, it: Combatant, key: str) -> None:
    if key == "reveal":
        roster.reveal(fight, it.id)
    elif key == "hide":
        fight.say(it.id, "vanishes", "turn")
        fight.put(replace(it, hidden=True))
    else:
        fight.put(replace(it, known=key == "scan"))
        verb = "shows" if key == "scan" else "hides"
        _tell(fight, fight.all[it.id], f"The GM {verb} {it.name}'s numbers.")


def _lingering(key: str, command: Command) -> Lingering:
    amount = command.number("amount")
    if key == "ongoing":
        return Ongoing(do="ongoing", amount=amount, element=Element(command.one("element")))
    until = Until(command.one("until"))
    if key == "modifier":
        chosen = {"stat": command.one("stat"), "amount": amount, "until": until}
        return Modify.model_validate({"do": "modifier", "untyped": True} | chosen)
    return lasting.condition(Condition(command.one("condition")), until)


def _tell(fight: Fight, about: Combatant, text: str) -> None:
    fight.announce(text, "quiet", public=not (about.secret or about.hidden))


def _set_number(fight: Fight, it: Combatant, name: str, value: int) -> None:
    label = _LABELS[name] if name in tuple(Defense) else _LABELS[name].lower()
    _tell(fight, it, f"The GM sets {it.name}'s {label} to {value}.")
    if name in NUMBERS:
        effects.put_vitals(fight, it.id, it.vitals.with_number(name, value))
        if name in ("hp", "temp"):
            _forget_hits(fight, it.id, hp=name == "hp")
    elif name == "most_hp":
        effects.put_vitals(fight, it.id, it.vitals.with_most_hp(value))
    elif name == "initiative":
        fight.put(replace(it, initiative=value, tie=None))
        fight.sort()
    else:
        fight.put(replace(it, block=_with_stat(it.block, name, value - _passing(it, name))))


def _forget_hits(fight: Fight, who: str, *, hp: bool) -> None:
    """The GM's number stands: no interrupt adds to it what an earlier hit took."""
    openings.revise(fight, who, lambda it: it.less(it.dealt, 0) if hp else it.less(0, it.dealt))


def _passing(it: Combatant, name: str) -> int:
    """What its effects add just now. The GM sets the number that shows."""
    if name == "speed":
        return modifiers.total_of(modifiers.effects_on(it, name))
    which = Defense(name)
    return modifiers.defense_value(it, which) - modifiers.own_defense(it, which).value


def _with_stat(block: Block, name: str, value: int) -> Block:
    if name == "speed":
        return replace(block, speed=set_to(block.speed, value))
    pairs = zip(Defense, block.defenses, strict=True)
    return replace(
        block, defenses=tuple(set_to(stat, value) if it == name else stat for it, stat in pairs)
    )


def _remove(fight: Fight, who: str) -> None:
    """A companion leaves with its hero. What waits for their turns ends now, or it never would."""
    leaving = [each.id for each in fight.all.values() if who in (each.id, each.master)]
    for each in leaving:
        fight.say(each, "leaves the battle", "turn")
    for each in leaving:
        fight.removed += fight.all.pop(each).spoils
        lasting.release(fight, each)
    for bearer in fight.all:
        fight.end_effects(bearer, lambda it: it.waits_for_user and it.source in leaving)
