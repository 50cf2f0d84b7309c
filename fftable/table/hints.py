"""A few hints for someone's first battle in each game, and first maze, as player and as GM."""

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
    topic: str


def _sets(access: TableAccess) -> dict[str, tuple[str, list[str]]]:
    """By topic, which is empty for a battle: where the reader's place is kept, and the hints."""
    system, role = access.campaign.system, "gm" if access.is_gm else "player"
    return {
        name.removesuffix(role).rstrip("-"): (f"{system} {name}", hints)
        for name, hints in systems.hints(system).items()
        if name.endswith(role)
    }


def next_for(access: TableAccess, topic: str) -> list[Hint]:
    """The first that its reader has not yet put away, if any."""
    key, hints = _sets(access)[topic]
    read = access.membership.user.hints_read.get(key, 0)
    return [Hint(text, read + 1, len(hints), topic) for text in hints[read : read + 1]]


def mark_read(request: HttpRequest, access: TableAccess) -> None:
    """`read` is how many of a `topic` are put away, and 0 brings back those of every topic."""
    sets, read = _sets(access), as_number(request.POST.get("read", ""))
    key, hints = sets.get(request.POST.get("topic", ""), ("", []))
    if read is None or not 0 <= read <= len(hints):
        raise Refused("There is no such hint.")
    user = access.membership.user
    user.hints_read |= {key: read} if read else {each: 0 for each, _ in sets.values()}
    user.save(update_fields=["hints_read"])
