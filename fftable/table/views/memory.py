"""Quests, the cast, key items and the recap: on the table's page, and on pages of their own."""

from dataclasses import replace
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from fftable.campaigns import faces, subpages
from fftable.campaigns.access import TableAccess, table_access_or_404
from fftable.campaigns.models import Campaign
from fftable.memory import directing, recaps
from fftable.memory.models import Person
from fftable.pictures import albums, uploads
from fftable.pictures.uses import PORTRAIT
from fftable.sheets import looks
from fftable.spoils import changes
from fftable.table import memory
from fftable.table.forms import PersonForm, RecapForm
from fftable.table.page import table_action
from fftable.table.screen import Screen
from fftable.web import offers
from fftable.web.beforehand import beforehand
from fftable.web.responses import go_to
from fftable.web.writes import Notice, Refused
from rules.art import Figure, gallery
from rules.art.looks import Look, options
from rules.core.actions import Command

_UNDOABLE = {"delete": "deleting “{}”", "give-up": "giving up “{}”"}


def _write(request: HttpRequest, access: TableAccess) -> Notice | None:
    campaign, command = access.campaign, offers.command_from(request.POST, access.viewer)
    if not (
        access.is_gm or (access.membership.manages and request.POST.get("recap") == "put-away")
    ):
        raise Refused("Only the GM can do that.")
    if "recap" in request.POST:
        return _recap(request, campaign)
    if not command.who:
        offers.check(directing.adding().values(), command)
        directing.add(campaign, command)
        return None
    return _change(campaign, command)


def _change(campaign: Campaign, command: Command) -> Notice | None:
    row, verb = directing.row_for(campaign, command), command.action.partition(":")[2]
    offers.check((*directing.quick(row), *directing.editing(row)), command)
    if verb not in _UNDOABLE:
        directing.perform(row, command)
        return None
    # The log tells the players what was undone, and they must not hear of someone unmet.
    secret = isinstance(row, Person) and not row.met
    record = changes.made(campaign, partial(directing.perform, row, command))
    changes.keep(campaign, _UNDOABLE[verb].format(row), record, secret=secret)
    return Notice(f"“{row}” is gone. Undo is among the GM's tools at the table.")


def _recap(request: HttpRequest, campaign: Campaign) -> Notice | None:
    sent = RecapForm(request.POST).valid()
    match sent["recap"]:
        case "put-away":
            recaps.put_away(campaign)
        case "last":
            recaps.show_last(campaign)
        case "redraft":
            recaps.redraft(campaign)
        case "save" | "show" as pressed:
            recaps.edit(campaign, sent["story"], sent["last_fact"] or 0)
            if pressed != "show":
                return Notice("Saved. It is shown when you begin the next session.")
            if not recaps.show_next(campaign):
                raise Refused("There is nothing to tell yet. Write a line or two first.")
        case _:
            raise Refused("That cannot be done to the recap.")
    return None


remember = table_action()(_write)


def story(request: HttpRequest, code: str) -> HttpResponse:
    access, notice = subpages.visit(request, code, _write)

    def context() -> dict[str, object]:
        draft = offers.draft_from(request, notice, access.viewer)
        typed = request.POST.get("story") if notice and notice.refused else None
        screen = Screen(access.campaign.system, code, draft=draft)
        return {
            "shelves": memory.shelves(access, screen, whole=True),
            "last": recaps.of(access.campaign).last,
            "recap": memory.next_recap(access, typed) if access.is_gm else None,
        }

    return subpages.show(request, access, "memory/story.html", context, notice)


def person(request: HttpRequest, code: str, key: str) -> HttpResponse:
    access, notice = subpages.visit(request, code, partial(_describe, key), gm=True)
    found = get_object_or_404(access.campaign.people, key=key)

    def context() -> dict[str, object]:
        look = _look(found)
        return {
            "person": found,
            "typed": request.POST if notice and notice.refused else {},
            "look": look,
            "parts": tuple(looks.parts(look)),
            "options": options(),
            "drawings": {name: Figure(name) for name in gallery.names("monsters")},
        }

    return subpages.show(request, access, "memory/person.html", context, notice)


def _look(person: Person) -> Look:
    return Look.read(person.face) or faces.stranger(person.name)


def _describe(key: str, request: HttpRequest, access: TableAccess) -> None:
    found, sent = get_object_or_404(access.campaign.people, key=key), request.POST
    if "name" in sent:
        words = PersonForm(sent).valid()
        found.notes = words["notes"]
        directing.rename(found, words["name"], words["about"])
        return
    if "drawing" in sent:
        if sent["drawing"] not in gallery.names("monsters"):
            raise Refused("There is no such drawing.")
        found.face = str(sent["drawing"])
    else:
        picks = {part: str(sent[part]) for part in options() if part in sent}
        found.face = faces.written(replace(_look(found), **picks).figure)
        if not Look.read(found.face):
            raise Refused("That is not one of the choices.")
    found.save()
    directing.wake_for(found)


@uploads.takes_pictures
def person_picture(request: HttpRequest, code: str, key: str) -> HttpResponse:
    table_access_or_404(request, code, gm=True)
    made = beforehand(lambda: uploads.sent(request, PORTRAIT))

    def write(request: HttpRequest, access: TableAccess) -> None:
        found = get_object_or_404(access.campaign.people, key=key)
        found.face = albums.add(code, made()).key
        found.save()
        directing.wake_for(found)

    _, notice = subpages.visit(request, code, write, gm=True)
    return go_to(request, reverse("person", args=[code, key]), notice)
