"""The GM's forms that every game offers, for the battle and for one combatant."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Protocol

from rules.core.actions import AMOUNT, ANY_TIME, ONWARD, Action, Choice, Command, Field, menu
from rules.core.combat.battle import MAX_COMBATANTS, Foes
from rules.core.stats import Part, Stat

BATTLE, ADD, BEGIN, PREFIX = "The battle", "add", "begin", "set:"


class Monster(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def level(self) -> int: ...


def beginning(rolled: str) -> Action:
    lines = (f"The app rolls {rolled} for everyone who has not.",)
    return Action(BEGIN, "Begin the battle", ONWARD, lines=lines)


def ending(other: str) -> Action:
    """`other` is the game's own way for a battle to end, besides victory."""
    results = (
        Choice("victory", "Victory"),
        Choice(other, other.capitalize()),
        Choice("over", "Neither"),
    )
    return Action(
        "end", "End the battle", BATTLE, fields=(Field("ending", "Result", "pick", results),)
    )


def adding(monsters: Iterable[Monster]) -> Action:
    ordered = sorted(monsters, key=lambda each: (each.level, each.name))
    fields = (
        menu("monster", "Monster", {it.id: f"{it.name} (level {it.level})" for it in ordered}),
        Field("count", "How many", "number", most=MAX_COMBATANTS, value="1"),
        Field("hidden", "Secrecy", "pick", (Choice("yes", "Hidden from the players"),), least=0),
    )
    return Action(ADD, "Add monsters", BATTLE, fields=fields)


def foes_from(command: Command) -> Foes:
    return Foes(command.one("monster"), command.number("count"), bool(command.one("hidden")))


def tool(key: str, name: str, *fields: Field, timeless: bool = False, closed: str = "") -> Action:
    return Action(PREFIX + key, name, ANY_TIME, fields=fields, timeless=timeless, closed=closed)


DAMAGE = tool("damage", "Take damage", AMOUNT, timeless=True)
HEAL = tool("heal", "Heal", AMOUNT, timeless=True)
REMOVE = tool("remove", "Remove from the battle")


def secrecy_tools(*, hidden: bool, known: bool) -> tuple[Action, Action]:
    return (
        tool("reveal", "Reveal it") if hidden else tool("hide", "Hide it"),
        tool("veil", "Hide its numbers") if known else tool("scan", "Show its numbers"),
    )


def set_to(stat: Stat, value: int) -> Stat:
    """The GM's number as one more part, so that the stat still explains itself."""
    own = replace(stat, parts=tuple(part for part in stat.parts if part.label != "GM"))
    return own if value == own.value else own.plus(Part("GM", value - own.value))
