"""What can be done to one combatant at any time: by the GM, and a little by its player."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import get_args

from rules.core.actions import Action, Command, Field, Refusal, Viewer, menu
from rules.core.combat.forms import DAMAGE, HEAL, PREFIX, REMOVE, secrecy_tools, set_to, tool
from rules.systems.destiny import describe
from rules.systems.destiny.battle import board, effects, roster, track
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.offers import square_field
from rules.systems.destiny.battle.state import Combatant, Lasting, State
from rules.systems.destiny.schema.effects import Boost
from rules.systems.destiny.terms import Ailment

FURTHEST = 99

_NUMBERS = {"hp": "HP", "mp": "MP", "focus": "Focus", "tick": "Next tick"}
_NUMBERS |= {
    f"stat:{key}": f"Most {label}" if key in ("hp", "mp") else label
    for key, label in roster.LABELS.items()
}
_VALUE = Field("value", "New value", "number", least=-9999, most=9999)
_AILMENT = menu("ailment", "Ailment", {each.value: each.capitalize() for each in Ailment})
_POTENCY = Field("potency", "Potency", "number", most=12, value="3")
_BOOST = (
    Field("amount", "Bonus or penalty", "number", least=-30, most=30),
    menu(
        "stat",
        "To",
        {it: describe.BOOSTED[it] for it in get_args(Boost.model_fields["stat"].annotation)},
    ),
    Field("ticks", "For how many ticks", "number", most=999, value="20"),
)
_SET_NUMBER = tool("number", "Set a number", menu("number", "Number", _NUMBERS), _VALUE)
_ON_THE_BOARD = (
    tool("flip", "Turn it round"),
    tool("afflict", "Add an ailment", _AILMENT, _POTENCY),
    tool("boost", "Add a bonus or penalty", *_BOOST),
)


def places(state: State, it: Combatant, viewer: Viewer) -> Collection[board.Square]:
    """The GM moves anyone anywhere. Before the battle, a player places their own hero."""
    if not it.present or (state.begun and not viewer.gm):
        return ()
    if viewer.gm:
        return board.KEYS
    zones = ("heroes", "behind") if roster.may_start_behind(it, state.setup) else ("heroes",)
    return [each for each in board.KEYS if board.ZONES[each.column] in zones]


def offers(state: State, it: Combatant, viewer: Viewer) -> Iterator[Action]:
    yield from (DAMAGE,) if it.out else (DAMAGE, HEAL)
    if allowed := places(state, it, viewer):
        field = square_field(state, allowed, f"{it.name} cannot start there in this set-up.")
        yield tool("place", "Move to a square", field, timeless=not state.begun)
    if it.present and state.begun:
        yield (
            tool("war", "Withdraw from the truce") if it.truce else tool("truce", "Propose a truce")
        )
    if it.hero and it.out == "defeated" and not it.dead:
        sure = Field("sure", "Type the word end", "text", most=10)
        yield replace(
            tool("die", "End this hero's story", sure),
            lines=("Defeat is not death, unless you choose it.",),
        )
    if viewer.gm:
        yield from _gm_offers(it)


def _gm_offers(it: Combatant) -> Iterator[Action]:
    yield _SET_NUMBER
    if it.present:
        yield from _ON_THE_BOARD
    held = {each.value: each.capitalize() for each in it.ailments}
    held |= {str(at): describe.lingering(each.effect) for at, each in enumerate(it.lasting)}
    if held:
        yield tool("end", "End an effect", menu("effect", "Effect", held))
    if it.out:
        yield tool("return", "Bring back to the board")
    if not it.hero:
        yield from secrecy_tools(hidden=it.hidden, known=it.known)
    yield REMOVE


def _objection(state: State, it: Combatant, command: Command) -> Refusal | None:
    if command.action == f"{PREFIX}die" and command.one("sure").casefold() != "end":
        return Refusal("Type the word end if you mean it.")
    if command.action == f"{PREFIX}boost" and not command.number("amount"):
        return Refusal("A bonus or penalty cannot be 0.")
    if command.action != f"{PREFIX}number":
        return None
    name = command.one("number")
    least, most = _span(state, it, name)
    fits = least <= command.number("value") <= most
    return None if fits else Refusal(f"{_NUMBERS[name]} can be set from {least} to {most}.")


def _span(state: State, it: Combatant, name: str) -> tuple[int, int]:
    if name == "tick":
        return (state.now if state.begun else -FURTHEST), state.now + FURTHEST
    if name.startswith("stat:"):
        return {"stat:hp": (1, 9999), "stat:mp": (0, 9999)}.get(name, (0, 99))
    return 0, it.most(name)


def perform(fight: Fight, state: State, it: Combatant, command: Command) -> Refusal | None:
    if refusal := _objection(state, it, command):
        return refusal
    who, amount = it.id, command.number("amount")
    match key := command.action.removeprefix(PREFIX):
        case "damage":
            effects.harm(fight, who, amount)
        case "heal":
            effects.heal(fight, who, amount)
        case "place":
            _place(fight, it, board.SQUARES[command.one("square")])
        case "number":
            _set_number(fight, it, command.one("number"), command.number("value"))
        case "afflict":
            effects.afflict(fight, who, Ailment(command.one("ailment")), command.number("potency"))
        case "boost":
            given = {
                "stat": command.one("stat"),
                "amount": amount,
                "ticks": command.number("ticks"),
            }
            boost = Boost.model_validate({"do": "boost"} | given)
            effects.attach(fight, who, Lasting(effects.GM, boost, who, fight.now + boost.ticks))
        case "end" if (which := command.one("effect")).isdecimal():
            fight.say(who, describe.losing(it.lasting[int(which)].effect), "quiet")
            effects.use_up(fight, who, it.lasting[int(which)])
        case "end":
            effects.cure(fight, who, (Ailment(command.one("effect")),))
        case _:
            _switch(fight, it, key)
    return None


def _place(fight: Fight, it: Combatant, square: board.Square) -> None:
    facing = it.facing
    if it.hero and not fight.base.begun:
        facing = board.RIGHT if square.column <= board.COLUMNS // 2 else board.LEFT
    fight.put(replace(it, square=square, facing=facing))
    fight.say(it.id, f"is placed at {square.name}", "quiet")


def _switch(fight: Fight, it: Combatant, key: str) -> None:
    who = it.id
    match key:
        case "reveal":
            track.enter(fight, roster.reveal(fight, who))
        case "hide":
            fight.say(who, "vanishes", "turn")
            # Its poison waits for it to appear, since an Event on the track would betray it.
            fight.track.pop(f"poison-{who}", None)
            fight.put(replace(fight[who], hidden=True))
        case "scan" | "veil":
            fight.put(replace(it, known=key == "scan"))
            fight.confide(who, f"has its numbers {'shown' if key == 'scan' else 'hidden'}")
        case "flip":
            fight.put(replace(it, facing=-it.facing))
            fight.say(who, "is turned round", "quiet")
        case "truce" | "war":
            fight.put(replace(it, truce=key == "truce"))
            fight.say(who, "is willing to call a truce" if key == "truce" else "fights on", "turn")
        case "die":
            fight.put(replace(it, dead=True))
            fight.say(who, "dies, and the story goes on without them", "down")
        case "return":
            effects.rise(fight, who)
        case "remove":
            fight.say(who, "leaves the battle", "turn")
            effects.leave(fight, who, "fled")
            del fight.all[who]
            fight.base = replace(fight.base, removed=fight.base.removed + it.spoils)


def _set_number(fight: Fight, it: Combatant, name: str, value: int) -> None:
    fight.confide(it.id, f"has {_NUMBERS[name]} set to {describe.tick(value)}")
    if name == "hp":
        effects.put_hp(fight, it.id, value)
    elif name == "tick":
        fight.put(replace(it, tick=value))
    elif name in ("mp", "focus"):
        fight.put(replace(it, mp=value) if name == "mp" else replace(it, focus=value))
    else:
        key = name.removeprefix("stat:")
        passing = sum(each.value for each in it.boosts(key))
        stats = it.block.stats | {key: set_to(it.block.stats[key], value - passing)}
        new = replace(it, block=it.block.with_stats(stats))
        hp = new.most("hp") if it.hp == it.most("hp") else min(it.hp, new.most("hp"))
        fight.put(
            replace(
                new, hp=hp, mp=min(it.mp, new.most("mp")), focus=min(it.focus, new.most("focus"))
            )
        )
