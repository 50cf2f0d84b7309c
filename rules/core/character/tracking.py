"""What every game's trackers have in common."""

from rules.core.actions import AMOUNT, Action, Field
from rules.core.character.belongings import MAX_COIN
from rules.core.character.stored import Changed, Character
from rules.core.log import LogLine

NOT_ON_THE_SHEET = "That cannot be done on this sheet."

TAKE_DAMAGE = Action("damage", "Take damage", fields=(AMOUNT,))
HEAL = Action("heal", "Heal", fields=(AMOUNT,))


def signed_amount(label: str) -> Field:
    return Field("amount", label, "number", least=-MAX_COIN, most=MAX_COIN)


def gains_or_spends(amount: int, unit: str) -> str:
    return f"{'spends' if amount < 0 else 'gains'} {abs(amount):,} {unit}"


def takes(amount: int, left: int) -> str:
    """For a hero whose hit points stop at 0."""
    return f"takes {min(amount, left)} damage"


def announced(character: Character, words: str) -> Changed:
    """`words` follow the hero's name in the table's log."""
    return Changed(character, (LogLine(f"{character.called} {words}.", public=True),))
