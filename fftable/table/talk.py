"""The forms for chat, whispers and free rolls. `typed` is the form that was just refused."""

from dataclasses import dataclass

from django.http import QueryDict

from fftable.campaigns import faces, log, roller
from fftable.campaigns.access import TableAccess
from fftable.memory import keeping
from fftable.table.screen import Panel, Screen
from fftable.web.boxes import Boxes
from fftable.web.writes import Refused
from rules.art import Figure
from rules.core.actions import Choice
from rules.core.log import LogLine
from rules.core.words import as_line, name_key


@dataclass(frozen=True)
class Chat(Panel):
    """The GM can speak as anyone, and has the names of the `cast` to choose from."""

    NAME = "chat"
    text: str
    speaker: str
    cast: list[str] | None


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


def say(access: TableAccess, text: str, speaker: str) -> None:
    if speaker and not access.is_gm:
        raise Refused("Only the GM can speak as someone else.")
    name, figure = _voice(access, speaker) if speaker else (str(access.membership), None)
    log.write(access.campaign, [LogLine(text, True, "chat")], speaker=name, figure=figure)


def _voice(access: TableAccess, name: str) -> tuple[str, Figure]:
    """The party has met whichever of the cast speaks to it. Any other name gets a face too."""
    if person := keeping.called(access.campaign.people.order_by("-met", "pk"), name):
        keeping.introduce(person)
        return person.name, person.figure
    for hero in access.heroes:
        if name_key(str(hero)) == name_key(name):
            # A portrait is in the hero's album, which the log may outlast.
            return str(hero), Figure(layers=hero.outline.figure.layers)
    return name, faces.stranger(name).figure


def _cast(access: TableAccess) -> list[str]:
    allies = (str(each.hero) for each in access.party_members if each.ally)
    return [*access.campaign.people.values_list("name", flat=True), *allies]


def message_forms(access: TableAccess, typed: QueryDict) -> list[Panel]:
    cast = _cast(access) if access.is_gm else None
    chat = Chat(typed.get("text", ""), typed.get("speaker", ""), cast)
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
