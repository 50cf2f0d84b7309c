"""A few hints for someone's first battle in each game, as a player and as a GM."""

from dataclasses import dataclass

from django.http import HttpRequest

from fftable.campaigns.access import TableAccess
from fftable.table.screen import Panel
from fftable.web.writes import Refused
from rules import systems
from rules.core.words import as_number


@dataclass(frozen=True)
class Hint(Panel):
    NAME = "hint"
    text: str
    number: int
    count: int


def _role(access: TableAccess) -> str:
    return "gm" if access.is_gm else "player"


def _key(access: TableAccess) -> str:
    return f"{access.campaign.system} {_role(access)}"


def _hints(access: TableAccess) -> list[str]:
    return systems.hints(access.campaign.system)[_role(access)]


def next_for(access: TableAccess) -> list[Hint]:
    """The first that its reader has not yet put away, if any."""
    hints, read = _hints(access), access.membership.user.hints_read.get(_key(access), 0)
    return [Hint(text, read + 1, len(hints)) for text in hints[read : read + 1]]


def mark_read(request: HttpRequest, access: TableAccess) -> None:
    """`read` is how many are put away, so 0 brings them all back."""
    read = as_number(request.POST.get("read", ""))
    if read is None or not 0 <= read <= len(_hints(access)):
        raise Refused("There is no such hint.")
    user = access.membership.user
    user.hints_read[_key(access)] = read
    user.save(update_fields=["hints_read"])
