"""The overrides that every game offers for a combatant. Each game carries them out itself."""

from dataclasses import replace

from rules.shapes.actions import ANY_TIME, Action, Field
from rules.shapes.stats import Part, Stat

PREFIX = "set:"
AMOUNT = Field("amount", "Amount", "number", least=1, most=9999)


def tool(key: str, name: str, *fields: Field, timeless: bool = False) -> Action:
    return Action(PREFIX + key, name, ANY_TIME, fields=fields, timeless=timeless)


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
    return own.plus(Part("GM", value - own.value))
