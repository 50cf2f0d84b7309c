"""Free rolls, from the roller or from the chat box."""

from fftable.campaigns import log
from fftable.campaigns.access import TableAccess
from fftable.web.boxes import Boxes, laid_out
from fftable.web.writes import Refused
from rules.core.actions import Command
from rules.core.log import LogLine, Rolled
from rules.dice import TableDice, roll, wanted_for
from rules.errors import Unreadable

MAX_LABEL = 100


def boxes(expression: str, draft: Command | None = None) -> Boxes:
    try:
        wanted = wanted_for(expression)
    except Unreadable:
        wanted = ()
    return laid_out(wanted, draft or Command(""))


def make(
    access: TableAccess, expression: str, dice: TableDice, label: str = "", *, public: bool = True
) -> LogLine:
    dice.confine(wanted_for(expression))
    result = roll(expression, dice)
    if len(label) > MAX_LABEL:
        raise Refused(f"A label takes {MAX_LABEL} characters, and this has {len(label):,}.")
    labels = ", ".join(filter(None, (label, result.expression.label)))
    purpose, member = f" ({labels})" if labels else "", access.membership
    rolled = Rolled(result.expression.text, result.total, result.faces)
    event = LogLine(f"{member} rolls {result.total}{purpose}.", public, "roll", (rolled,))
    # A GM's secret roll belongs to the office, and is lost with it.
    confidant = None if public or member.is_gm else member
    log.write(access.campaign, [event], confidant=confidant, typed=dice.used)
    return event
