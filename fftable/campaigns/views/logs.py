"""The whole log: by session, and searched."""

from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from fftable.campaigns import log, search
from fftable.campaigns.access import table_access_or_404
from fftable.campaigns.forms import LogQuery
from fftable.campaigns.models import Entry
from rules.errors import Unreadable

BETWEEN = "Between sessions"


def whole_log(request: HttpRequest, code: str) -> HttpResponse:
    access = table_access_or_404(request, code)
    asked = LogQuery(request.GET).valid()
    query, number, page = asked["q"], asked["session"], max(asked["page"] or 1, 1)
    sessions = {each.number: each for each in access.campaign.sessions.reverse()}
    if number and number not in sessions:
        number = None
    try:
        entries, reason = search.found(access.membership, query, number), ""
    except Unreadable as error:
        entries, reason = Entry.objects.none(), str(error)
    start = (page - 1) * log.PAGE
    filed = log.filed(entries[start : start + log.PAGE + 1], access.membership)
    runs = groupby(filed[: log.PAGE], key=lambda each: each[0])
    context = {
        "campaign": access.campaign,
        "sessions": list(sessions.values()),
        "number": number,
        "query": query[:1000],
        "reason": reason,
        "runs": [(sessions.get(at, BETWEEN), [line for _, line in run]) for at, run in runs],
        "newer": page - 1,
        "older": page + 1 if len(filed) > log.PAGE else 0,
    }
    return render(request, "campaigns/log.html", context)
