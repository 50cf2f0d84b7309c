"""The free roller on the session page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from fftable.campaigns import roller
from fftable.campaigns.access import TableAccess, table_access_or_404
from fftable.table.page import table_action
from fftable.web import offers
from fftable.web.responses import is_htmx
from fftable.web.writes import Notice
from rules import dice
from rules.core.odds_chart import chart
from rules.core.words import as_line
from rules.errors import Unreadable


@table_action()
def roll(request: HttpRequest, access: TableAccess) -> Notice:
    expression, label = (as_line(request.POST.get(key, "")) for key in ("expression", "label"))
    public = "secret" not in request.POST
    event = roller.make(access, expression, offers.table_dice(request), label, public=public)
    return Notice(lines=(event,)) if is_htmx(request) else Notice(event.text)


def odds(request: HttpRequest, code: str) -> HttpResponse:
    campaign = table_access_or_404(request, code).campaign
    expression = as_line((request.POST or request.GET).get("expression", ""))
    context: dict[str, object] = {"campaign": campaign, "expression": expression[:500]}
    context["boxes"] = roller.boxes(expression) if is_htmx(request) else None
    try:
        context["chart"] = chart(dice.parse(expression).text)
    except Unreadable as error:
        context["reason"] = str(error)
    return render(
        request, "campaigns/odds.html" if is_htmx(request) else "campaigns/odds_page.html", context
    )
