"""The free roller on the session page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from fftable.campaigns import roller
from fftable.campaigns.access import TableAccess, table_access_or_404
from fftable.table.forms import RollForm
from fftable.table.page import table_action
from fftable.web import offers
from fftable.web.responses import is_htmx
from fftable.web.writes import Notice
from rules import dice
from rules.core.odds_chart import chart
from rules.errors import Unreadable


@table_action()
def roll(request: HttpRequest, access: TableAccess) -> Notice:
    sent, typed = RollForm(request.POST).valid(), offers.table_dice(request)
    event = roller.make(access, sent["expression"], typed, sent["label"], public=not sent["secret"])
    return Notice(lines=(event,)) if is_htmx(request) else Notice(event.text)


def odds(request: HttpRequest, code: str) -> HttpResponse:
    campaign = table_access_or_404(request, code).campaign
    expression = RollForm(request.POST or request.GET).valid()["expression"]
    context: dict[str, object] = {
        "campaign": campaign,
        "expression": expression[:500],
        "chart": None,
    }
    context["boxes"] = roller.boxes(expression) if is_htmx(request) else None
    try:
        context["chart"] = chart(dice.parse(expression).text)
    except Unreadable as error:
        context["reason"] = str(error)
    return render(
        request, "table/odds.html" if is_htmx(request) else "table/odds_page.html", context
    )
