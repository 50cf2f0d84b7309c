"""Actions as forms on a page, and posted forms as commands."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.http import HttpRequest, QueryDict

from fftable.web.boxes import ASK, REAL, Boxes, boxes_for
from fftable.web.writes import Notice, Refused, accepted
from rules.core.actions import ONWARD, Action, Command, Field, Viewer
from rules.core.combat.referee import unoffered
from rules.core.words import as_line
from rules.dice import TableDice
from rules.dice.table import read_boxes

ENDS_TURN = "ends-turn"
_NOT_VALUES = ("action", "who", "token", "seen", "csrfmiddlewaretoken", ENDS_TURN)


@dataclass(frozen=True, slots=True)
class Offer:
    """An action for `who`. One that is `open` shows its fields, and `boxes` once asked for."""

    action: Action
    who: str = ""
    open: bool = False
    boxes: Boxes | None = None
    # The game whose terms are marked in its text, if any.
    system: str = ""
    # Whether it has a second button, which also ends the turn.
    may_end_turn: bool = False

    @property
    def is_button(self) -> bool:
        return self.action.group == ONWARD or not (self.action.fields or self.action.lines)


def command_from(data: QueryDict, by: Viewer) -> Command:
    given = ((name, value) for name, values in data.lists() for value in values)
    values = tuple((name, as_line(value)) for name, value in given if name not in _NOT_VALUES)
    return Command(as_line(data.get("action", "")), as_line(data.get("who", "")), values, by)


def draft_from(request: HttpRequest, notice: Notice | None, by: Viewer) -> Command | None:
    """The form being filled in: one just refused, or one that asks for fresh odds."""
    data = request.POST if notice and notice.refused else request.GET
    return command_from(data, by) if "action" in data else None


def offered(
    actions: Iterable[Action], who: str, draft: Command | None, system: str = ""
) -> list[Offer]:
    return [
        replace(_refilled(each, draft), system=system)
        if draft and (draft.action, draft.who) == (each.key, who)
        else Offer(each, who, system=system)
        for each in actions
    ]


def _refilled(action: Action, draft: Command) -> Offer:
    def filled(field: Field) -> Field:
        given = draft.many(field.name) or ("",)
        choices = tuple(replace(each, ticked=each.value in given) for each in field.choices)
        return replace(field, choices=choices, value=draft.one(field.name)[:500])

    fields = tuple(map(filled, action.fields))
    return Offer(replace(action, fields=fields), draft.who, True, boxes_for(action.dice, draft))


def check(actions: Iterable[Action], command: Command) -> None:
    accepted(unoffered(actions, command))


def check_fields(fields: tuple[Field, ...], command: Command) -> None:
    """For a form that a page draws itself, and not from an action."""
    check([Action(command.action, "", fields=fields)], command)


class BoxesAsked(Refused):
    """Nothing is done, as for a refusal, but nothing is wrong."""

    status = 202


def table_dice(request: HttpRequest) -> TableDice:
    """The faces typed into the form. One that only asks for its boxes is drawn again with them."""
    if ASK in request.POST.getlist(REAL):
        raise BoxesAsked
    return read_boxes(command_from(request.POST, Viewer()).values)
