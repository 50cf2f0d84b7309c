"""The forms of an adventure. One that is refused comes back as it was typed."""

from dataclasses import dataclass, replace
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from fftable.campaigns import illustrating
from fftable.campaigns.models import Campaign
from fftable.maps import library
from fftable.pictures import uploads, uses
from fftable.web.responses import go_to
from fftable.web.writes import Notice, Refused, Stale
from fftable.workshop import changing
from fftable.workshop.adventures import findings, manuscript
from fftable.workshop.adventures.fields import Box, form_of
from fftable.workshop.adventures.kinds import KINDS
from fftable.workshop.adventures.manuscript import Manuscript
from fftable.workshop.adventures.parts import Part, PersonPart, StepPart, Whole, path_of, step_part
from fftable.workshop.adventures.trials import Trials
from fftable.workshop.forms import WritingButtons
from fftable.workshop.shelf import Shelf, digest
from rules.errors import Unreadable
from rules.grid.maps import Map

# Empty rows at the end of each list. Saving gives as many again.
_SPARE = 4


@uploads.takes_pictures
def whole(request: HttpRequest, code: str, entry: str) -> HttpResponse:
    return _edit(
        request, Whole(manuscript.for_gm_or_404(request, code, entry)), "whole", uses.BACKDROP
    )


@uploads.takes_pictures
def person(request: HttpRequest, code: str, entry: str, key: str = "") -> HttpResponse:
    found = manuscript.for_gm_or_404(request, code, entry)
    if key and key not in found.adventure.person and request.method != "POST":
        raise Http404
    return _edit(request, PersonPart(found, key), "person", uses.MONSTER)


@uploads.takes_pictures
def step(request: HttpRequest, code: str, entry: str, key: str) -> HttpResponse:
    """A step that was deleted while its form was open can be saved back."""
    found = manuscript.for_gm_or_404(request, code, entry)
    there = found.adventure.step.get(key)
    kind = WritingButtons(request.POST).valid()["kind"] or (there.kind if there else "")
    if kind not in KINDS:
        raise Http404
    if there and there.kind != kind:
        key = f"{key}-{kind}"
    return _edit(request, StepPart(found, key, kind), "step", uses.BACKDROP)


@dataclass
class _Saving:
    """`onward` is where to go once it is saved."""

    part: Part
    form: Box
    seen: str
    then: str
    onward: str

    def plan(self, shelf: Shelf) -> changing.Write:
        before = manuscript.own_or_refuse(shelf, self.part.manuscript.adventure.id)
        self.part = replace(self.part, manuscript=before)
        if self.seen != digest(self.part.stored):
            raise Stale(
                "Not saved yet: this was changed or deleted somewhere else since you opened it. "
                "What you typed is still here. Save again to replace the other version."
            )
        after, revision = self.part.revised(self.form)
        leads = (*revision.new_steps, *after.adventure.leads.get(self.part.key, ()))
        later = [each for each in leads if each in after.adventure.step]
        if self.then == "next" and later:
            self.onward = after.url("edit-step", later[0])
        elif self.then == "preview":
            self.onward = after.url("preview-step", self.part.key)
        elif self.then != "stay":
            self.onward = after.url()
        news = ["Saved.", *revision.news]
        if before.on and after.faults:
            news.append("It has something to put right, and cannot be started until then.")
        write = changing.saying(" ".join(news), after.stored(shelf))
        if self.then == "redraw" and self.part.key in after.adventure.step:
            drawn = step_part(after, self.part.key).map
            return partial(self._redrawing, write, drawn.read) if drawn else write
        return write

    def _redrawing(self, write: changing.Write, on: Map, campaign: Campaign) -> Notice:
        """The step's map is opened in the editor, as one of the campaign's."""
        row = library.holding(campaign, on) or library.add(campaign, on)
        self.onward = row.get_absolute_url()
        advice = f"When it is redrawn, choose “{row}” in the step again."
        return Notice(f"{write(campaign).text} {advice}")


def _edit(request: HttpRequest, part: Part, page: str, use: uses.Use) -> HttpResponse:
    of = part.manuscript
    if of.is_ready_made:
        return redirect(f"{of.url('read-adventure')}#step-{part.key}")
    if request.method != "POST":
        form = form_of(part.fields, part.typed, _SPARE)
        for fault in (it for it in of.faults if it.step == (part.key if page == "step" else None)):
            form.blame(path_of(fault), findings.worded(of, fault))
        return _show(request, page, part, form, digest(part.stored))
    buttons = WritingButtons(request.POST).valid()
    form = form_of(part.fields, dict(request.POST.lists()), _SPARE)
    _take_pictures(request, of, form, use)
    saving = _Saving(part, form, buttons["seen"], buttons["then"], request.path)
    notice = changing.change(request, of.campaign.code, saving.plan)
    if not notice.refused:
        return go_to(request, saving.onward, notice)
    seen = digest(saving.part.stored) if notice.status == Stale.status else saving.seen
    return _show(request, page, saving.part, form, seen, notice)


def _take_pictures(request: HttpRequest, of: Manuscript, form: Box, use: uses.Use) -> None:
    """From a browser without scripts, which sends them with the form."""
    for box in form.walk():
        if (name := f"{box.name}.upload") in request.FILES and box.field.style == "pictures":
            try:
                box.values = [illustrating.draft(request, of.campaign.code, use, name)]
            except (Refused, Unreadable) as error:
                box.fault = str(error)


def _show(
    request: HttpRequest, page: str, part: Part, form: Box, seen: str, notice: Notice | None = None
) -> HttpResponse:
    context = {
        "campaign": part.manuscript.campaign,
        "manuscript": part.manuscript,
        "part": part,
        "form": form,
        "seen": seen,
        "notice": notice,
        "kinds": KINDS,
        "trials": Trials(part.manuscript),
    }
    status = notice.status if notice else 200
    return render(request, f"workshop/adventures/{page}.html", context, status=status)
