"""The forms for chat, whispers and free rolls. `typed` is the form that was just refused."""

from dataclasses import dataclass

from django.http import QueryDict

from fftable.campaigns import roller
from fftable.campaigns.access import TableAccess
from fftable.table.screen import Panel, Screen
from fftable.web.boxes import Boxes
from rules.core.actions import Choice
from rules.core.words import as_line


@dataclass(frozen=True)
class Chat(Panel):
    NAME = "chat"
    text: str


@dataclass(frozen=True)
class Whisper(Panel):
    NAME = "whisper"
    hearers: list[Choice]
    text: str


@dataclass(frozen=True)
class Roller(Panel):
    NAME = "roller"
    expression: str
    label: str
    secret: bool
    boxes: Boxes
    boxes_open: bool


def message_forms(access: TableAccess, typed: QueryDict) -> list[Panel]:
    chat = Chat(typed.get("text", ""))
    hearers = [
        Choice(
            value=str(member.pk),
            label=f"{member} (GM)" if member.is_gm else str(member),
            ticked=str(member.pk) == typed.get("hearer"),
        )
        for member in access.memberships
        if member != access.membership
    ]
    return [chat, Whisper(hearers, typed.get("whisper", ""))] if hearers else [chat]


def roller_form(access: TableAccess, screen: Screen, typed: QueryDict) -> Roller:
    given = typed.get("expression", "")
    expression = given or access.campaign.game.USUAL_ROLL
    boxes = roller.boxes(as_line(expression), screen.draft if given else None)
    return Roller(expression, typed.get("label", ""), "secret" in typed, boxes, bool(given))
