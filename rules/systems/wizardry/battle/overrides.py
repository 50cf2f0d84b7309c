"""What can be done to one combatant at any time: by the GM, and a little by its player."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.actions import Action, Command, Field, Refusal, Viewer, menu
from rules.core.combat.forms import DAMAGE, HEAL, PREFIX, REMOVE, secrecy_tools, set_to, tool
from rules.core.stats import Stat
from rules.systems.wizardry import figures
from rules.systems.wizardry.battle import harm, roster, rounds
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.offers import other_rank
from rules.systems.wizardry.battle.state import Combatant
from rules.systems.wizardry.figures import Lasting
from rules.systems.wizardry.hero.trackers import ROUNDS
from rules.systems.wizardry.library import Library
from rules.systems.wizardry.terms import LABELS, Key, Rank

_STATS: dict[str, Key] = {f"stat:{key}": key for key in LABELS}
_NUMBERS = {"hp": "HP", "mp": "MP"} | {name: LABELS[key] for name, key in _STATS.items()}
_NUMBERS |= {"stat:hp": "Full HP", "stat:mp": "Full MP"}
_SPANS = {
    "stat:hp": (1, 9999),
    "stat:mp": (0, 9999),
    "stat:attacks": (1, figures.MOST_DICE),
    "stat:spell_dice": (1, figures.MOST_DICE),
}
_NUMBER = tool(
    "number",
    "Set a number",
    menu("number", "Number", _NUMBERS),
    Field("value", "New value", "number", least=-99, most=9999),
)


def _add_effect(library: Library) -> Action:
    names = {key: each.name for key, each in library.effects.items()}
    return tool("effect", "Add an effect", menu("effect", "Effect", names), ROUNDS)


def offers(library: Library, it: Combatant, viewer: Viewer) -> Iterator[Action]:
    if not it.out:
        yield from (DAMAGE, HEAL)
    if not viewer.gm:
        return
    yield _NUMBER
    if it.out:
        yield tool("return", "Bring back to the fight")
    else:
        yield _add_effect(library)
        yield tool("rank", f"Move {'' if it.hero else 'its group '}to the {other_rank(it)} rank")
    if held := {each.effect.id: each.effect.name for each in it.lasting}:
        yield tool("end", "End an effect", menu("effect", "Effect", held))
    if not it.hero:
        yield from secrecy_tools(hidden=it.hidden, known=it.known)
    yield REMOVE


def _out_of_range(it: Combatant, command: Command) -> Refusal | None:
    name = command.one("number")
    least, most = (_SPANS | {"hp": (0, it.most_hp), "mp": (0, it.most_mp)}).get(name, (-99, 99))
    if least <= command.number("value") <= most:
        return None
    return Refusal(f"{it.name}'s {_NUMBERS[name]} can be from {least} to {most}.")


def perform(fight: Fight, it: Combatant, command: Command) -> Refusal | None:
    if command.action == _NUMBER.key and (refusal := _out_of_range(it, command)):
        return refusal
    who, amount = it.id, command.number("amount")
    match key := command.action.removeprefix(PREFIX):
        case "damage":
            fight.note(who, f"takes {harm.felt(fight, who, amount)} damage")
            harm.hurt(fight, who, amount)
        case "heal":
            harm.heal(fight, who, amount)
        case "number":
            _set_number(fight, it, command.one("number"), command.number("value"))
        case "effect":
            effect, time = fight.library.effects[command.one("effect")], command.number("rounds")
            harm.attach(fight, who, Lasting(effect, "the GM", time - 1 if time else None))
        case "end":
            harm.lift(fight, who, lambda each: each.id == command.one("effect"))
        case _:
            _switch(fight, it, key)
    fight.tell(tone="effect")
    roster.close_ranks(fight)
    after = fight.all.get(who)
    # Nothing that is done to the hidden may show, unless it leaves no monster at all.
    left = any(not (each.hero or each.out) for each in fight.everyone)
    if (not after or after.out) and (it.present or not left):
        rounds.conclude(fight)
    return None


def _switch(fight: Fight, it: Combatant, key: str) -> None:
    kin = [x for x in fight.side(hero=False) if x.kind == it.kind] if it.present else []
    match key:
        case "rank":
            rank: Rank = "back" if it.rank == "front" else "front"
            for each in kin or [it]:
                fight.put(replace(each, rank=rank))
                fight.note(each.id, f"moves to the {rank} rank")
        case "scan" | "veil":
            for each in kin or [it]:
                fight.put(replace(each, known=key == "scan"))
                fight.note(each.id, "is laid bare" if key == "scan" else "is a mystery again")
        case "reveal":
            roster.reveal(fight, [it.id])
        case "hide":
            fight.say(it.id, "vanishes", "effect")
            fight.put(replace(it, hidden=True, plan=None))
        case "return":
            _bring_back(fight, it, max(it.hp, 1))
        case "remove":
            fight.say(it.id, "leaves the battle", "effect")
            del fight.all[it.id]
            fight.base = replace(fight.base, removed=fight.base.removed + it.spoils)


def _bring_back(fight: Fight, it: Combatant, hp: int) -> None:
    harm.rise(fight, it.id, hp)
    roster.rejoin(fight, it.id)


def _set_number(fight: Fight, it: Combatant, name: str, value: int) -> None:
    fight.confide(it.id, f"has {_NUMBERS[name]} set to {value}")
    if name in _STATS:
        fight.put(_with_stat(it, _STATS[name], value))
    elif name == "mp":
        fight.put(replace(it, mp=value))
    elif not value:
        harm.fall(fight, it.id)
    elif it.out == "fallen":
        _bring_back(fight, it, value)
    else:
        fight.put(replace(it, hp=value))


def _with_stat(it: Combatant, key: Key, value: int) -> Combatant:
    """The number as it shows now, so when an effect on it ends it moves by that much."""
    own = Stat(it.block.parts.get(key, ()))
    parts = set_to(own, value - figures.value(it, key) + own.value).parts
    new = replace(it, block=replace(it.block, parts=it.block.parts | {key: parts}))
    hp = new.most_hp if it.hp == it.most_hp else min(it.hp, new.most_hp)
    return replace(new, hp=hp, mp=min(it.mp, new.most_mp))
