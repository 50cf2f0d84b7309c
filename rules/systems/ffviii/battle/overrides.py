"""What can be done to one combatant at any time: by the GM, and a little by its player."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from rules.core.actions import Action, Command, Field, Refusal, Viewer, menu
from rules.core.combat import forms
from rules.core.combat.forms import tool
from rules.core.stats import Part
from rules.systems.ffviii.battle import effects, order, roster
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import Combatant, Lasting, State
from rules.systems.ffviii.hero.trackers import COUNT, any_spell
from rules.systems.ffviii.numbers import DEFENCES, key_of, label_of, total
from rules.systems.ffviii.terms import Attribute, Status

_STATS = {key_of(each): label_of(each) for each in (*Attribute, *DEFENCES)}
_TURNS = Field("turns", "For how many turns", "number", most=20, value="3")
_VALUE = Field("value", "New value", "number", least=-99, most=9999)
_STATUS = tool(
    "status",
    "Add a status",
    menu("status", "Status", {it.value: it.capitalize() for it in Status}),
    _TURNS,
)
_BOOST = tool(
    "boost",
    "Add a bonus or penalty",
    Field("amount", "Bonus or penalty", "number", least=-30, most=30),
    menu("stat", "To", _STATS),
    _TURNS,
)


def _skills(it: Combatant) -> tuple[str, ...]:
    skills = sorted({"dodge", "willpower", *[each.skill for each in it.block.deeds]})
    return (*skills, "drawing") if it.hero else tuple(skills)


def _numbers(skills: tuple[str, ...]) -> dict[str, str]:
    ranks = {f"av.{each}": f"Rank in {each.replace('-', ' ').title()}" for each in skills}
    return {"hp": "HP", "most-hp": "Most HP", "initiative": "Turn order", **_STATS, **ranks}


@lru_cache(maxsize=32)
def _setting(skills: tuple[str, ...]) -> Action:
    return tool("number", "Set a number", menu("number", "Number", _numbers(skills)), _VALUE)


def offers(state: State, it: Combatant, viewer: Viewer) -> Iterator[Action]:
    yield from (forms.DAMAGE, forms.HEAL)
    if not viewer.gm:
        return
    yield _setting(_skills(it))
    if it.hero:
        yield tool("stock", "Set a stock", any_spell(), COUNT)
    if it.hp and not it.fled:
        yield from (_STATUS, _BOOST)
    if held := {str(at): effects.words(each) for at, each in enumerate(it.lasting)}:
        yield tool("end", "End an effect", menu("effect", "Effect", held))
    if spent := {each.key: each.name for each in it.block.deeds if it.used.get(each.key)}:
        yield tool("refund", "Give back a use", menu("deed", "Of", spent))
    if it.present and state.round and state.turn != it.id:
        yield tool("turn", "Give it the turn")
    if it.fled:
        yield tool("return", "Bring back to the battle")
    if not it.hero:
        yield from forms.secrecy_tools(hidden=it.hidden, known=it.known)
    yield forms.REMOVE


def perform(fight: Fight, it: Combatant, command: Command) -> Refusal | None:
    who, amount, turns = it.id, command.number("amount"), command.number("turns")
    match key := command.action.removeprefix(forms.PREFIX):
        case "number":
            return _set_number(fight, it, command.one("number"), command.number("value"))
        case "boost" if not amount:
            return Refusal("A bonus or penalty of 0 would change nothing.")
        case "boost":
            effects.attach(fight, who, Lasting(effects.GM, command.one("stat"), turns, amount))
        case "status":
            _impose(fight, it, Lasting(effects.GM, command.one("status"), turns))
        case "damage":
            effects.harm(fight, who, amount)
        case "heal":
            effects.heal(fight, who, amount)
        case "stock":
            _set_stock(fight, who, command.one("spell"), command.number("count"))
        case "end":
            effects.end(fight, who, lambda each: each is it.lasting[command.number("effect")])
        case "refund":
            deed = next(each for each in it.block.deeds if each.key == command.one("deed"))
            fight.put(replace(it, used=it.used | {deed.key: it.used[deed.key] - 1}))
            fight.confide(who, f"gets back a use of {deed.name}")
        case _:
            _switch(fight, it, key)
    return None


def _impose(fight: Fight, it: Combatant, status: Lasting) -> None:
    """The GM's word goes through an immunity."""
    traits = it.block.traits.model_copy(update={"immune": ()})
    fight.put(replace(it, block=replace(it.block, traits=traits)))
    effects.attach(fight, it.id, status)
    fight.put(replace(fight[it.id], block=it.block))


def _set_stock(fight: Fight, who: str, spell: str, count: int) -> None:
    roster.learn(fight, [spell])
    fight.say(who, f"now has {count} {fight.base.spells[spell].name} in stock", "quiet")
    effects.restock(fight, who, spell, count)


def _switch(fight: Fight, it: Combatant, key: str) -> None:
    if key == "reveal":
        order.reveal(fight, it.id)
    elif key == "hide":
        fight.say(it.id, "vanishes", "turn")
        fight.put(replace(it, hidden=True))
    elif key == "turn":
        if interrupted := fight.all.get(fight.turn):
            fight.put(replace(interrupted, hurrying=False))
        fight.turn = it.id
        fight.say(it.id, "is given the turn", "turn")
    elif key == "return":
        fight.put(replace(it, fled=False))
        fight.say(it.id, "comes back", "turn")
    elif key == "remove":
        fight.say(it.id, "is taken out of the battle", "turn")
        del fight.all[it.id]
        fight.base = replace(fight.base, removed=fight.base.removed + it.spoils)
    else:
        fight.put(replace(it, known=key == "scan"))
        if key == "scan" and not it.hidden:
            fight.tap(it)
        fight.confide(it.id, "has its numbers shown" if key == "scan" else "has its numbers hidden")


def _present_value(it: Combatant, key: str) -> int:
    if key in DEFENCES:
        return (it.workings.defence if key == "defence" else it.workings.magic_defence).value
    group, _, name = key.partition(".")
    return total(it.numbers.of(Attribute(name)) if group == "attribute" else it.numbers.own(key))


def _set_number(fight: Fight, it: Combatant, name: str, value: int) -> Refusal | None:
    spans = {"hp": (0, it.most_hp), "most-hp": (1, 9999), "initiative": (-99, 99)}
    label, (least, most) = _numbers(_skills(it))[name], spans.get(name, (0, 99))
    if not least <= value <= most:
        return Refusal(f"{label} can be set from {least} to {most}.")
    fight.confide(it.id, f"has {label} set to {value}")
    if name == "hp":
        effects.set_hp(fight, it.id, value)
    elif name == "initiative":
        fight.put(replace(it, initiative=value))
    elif name == "most-hp":
        hp = value if it.hp == it.most_hp else min(it.hp, value)
        fight.put(replace(_overruled(it, "hp", value), hp=hp))
    else:
        fight.put(_overruled(it, name, value))
    return None


def _overruled(it: Combatant, key: str, value: int) -> Combatant:
    """The GM's number is one more part, so that the stat still explains itself."""
    parts = it.block.ledger.get(key, ())
    own = tuple(part for part in parts if part.label != "GM")
    change = value - _present_value(it, key) + total(parts) - total(own)
    ledger = it.block.ledger | {key: (*own, Part("GM", change))}
    return replace(it, block=replace(it.block, ledger=ledger))
