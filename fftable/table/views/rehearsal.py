"""A step of an adventure as a player would see it, for its GM. Nothing is stored."""

from dataclasses import dataclass
from functools import cached_property

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from fftable.activities.loaded import LoadedStep
from fftable.activities.models import Step
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Membership, PartyMember
from fftable.characters.models import Hero
from fftable.table import story
from fftable.table.screen import Screen
from fftable.web.forms import KeysField, NumberField, PageForm
from fftable.web.responses import go_to
from fftable.web.writes import Notice, Refused
from fftable.workshop.adventures import manuscript
from fftable.workshop.adventures.menus import Menus
from fftable.workshop.adventures.trials import Trials
from rules.adventures import faults, rehearsal
from rules.adventures.party import Party
from rules.core.actions import Refusal, Viewer


class PreviewQuery(PageForm):
    """`line` counts from 1. `given` are the flags, key items and quests to take as so."""

    line = NumberField()
    given = KeysField()


@dataclass(frozen=True)
class _Understudy(TableAccess):
    """A seat that is not stored, and that plays the first hero of the `party`."""

    party: Party

    @cached_property
    def party_members(self) -> list[PartyMember]:
        shared = {"system": self.campaign.system, "edition": self.campaign.edition}
        heroes = (
            Hero(code=key, name=it.name, level=it.level, choices=it.choices, play=it.play, **shared)
            for key, it in self.party.heroes.items()
        )
        return [PartyMember(hero=each) for each in heroes]

    @cached_property
    def viewer(self) -> Viewer:
        return Viewer(heroes=frozenset(self.party.members[:1]))


@require_safe
def preview(request: HttpRequest, code: str, entry: str, key: str) -> HttpResponse:
    found = manuscript.for_gm_or_404(request, code, entry)
    if key not in found.adventure.step:
        raise Http404
    campaign, step, party = found.campaign, found.adventure.step[key], Trials(found).party
    asked, marks = PreviewQuery(request.GET).valid(), faults.depends_on(step)
    given = [each for each in marks if each in (asked["given"] or ())]
    runs = rehearsal.windows(campaign.game, found.adventure, key, party, given)
    if isinstance(runs, Refusal):
        return go_to(request, found.url("edit-step", key), Notice(runs.reason, Refused.status))
    line = min(max(asked["line"] or 1, 1), len(runs))
    seat, screen = _Understudy(Membership(campaign=campaign), party), Screen(campaign.system, code)
    labels = Menus(found).labels("marks")
    context = {
        "manuscript": found,
        "step": step,
        "activity": story.panels(seat, LoadedStep(Step(), runs[line - 1]), screen),
        "screen": screen,
        "line": line,
        "lines": len(runs),
        "marks": [(each, labels[each], each in given) for each in marks],
    }
    return render(request, "table/rehearsal.html", context)
