"""The free roller on the session page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from fftable.campaigns import log
from fftable.campaigns.access import Sitting, sitting_or_404
from fftable.campaigns.page import table_action
from fftable.web.responses import is_htmx
from fftable.web.writes import Notice, Refused
from rules import dice
from rules.charts import chart
from rules.errors import Unreadable
from rules.shapes.events import Event, Rolled
from rules.shapes.words import as_line

MAX_LABEL = 100


@table_action()
def roll(request: HttpRequest, sitting: Sitting) -> Notice:
    faces = dice.Faces(*dice.read_faces(request.POST.get("faces", "")))
    result = dice.roll(
        as_line(request.POST.get("expression", "")), faces if faces.faces else dice.RandomDice()
    )
    faces.finish()
    label = as_line(request.POST.get("label", ""))
    if len(label) > MAX_LABEL:
        raise Refused(f"A label takes {MAX_LABEL} characters, and this has {len(label):,}.")
    labels = ", ".join(filter(None, (label, result.expression.label)))
    purpose = f" ({labels})" if labels else ""
    seat, public = sitting.seat, "secret" not in request.POST
    rolled = Rolled(result.expression.text, result.total, result.faces)
    event = Event(f"{seat} rolls {result.total}{purpose}.", public, "roll", (rolled,))
    # A GM's secret roll belongs to the office, and is lost with it.
    confidant = None if public or seat.is_gm else seat
    log.write(sitting.campaign, [event], confidant=confidant, typed=faces.used)
    return Notice(events=(event,)) if is_htmx(request) else Notice(event.text)


def odds(request: HttpRequest, code: str) -> HttpResponse:
    campaign = sitting_or_404(request, code).campaign
    expression = as_line((request.POST or request.GET).get("expression", ""))
    context: dict[str, object] = {"campaign": campaign, "expression": expression[:500]}
    try:
        context["chart"] = chart(dice.parse(expression).text)
    except Unreadable as error:
        context["reason"] = str(error)
    return render(
        request, "campaigns/odds.html" if is_htmx(request) else "campaigns/odds_page.html", context
    )
