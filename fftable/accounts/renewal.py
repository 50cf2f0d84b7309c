"""A cookie lasts a year from its last use, and not from the day on which it was set."""

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from fftable.web.middleware import Handler


def renew_daily(get_response: Handler) -> Handler:
    """Django saves a session that has changed, with a new expiry, and sends its cookie again."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, today = request.session, timezone.now().date().isoformat()
        # After a server error, the database that holds the session may be out of reach.
        readable = session.accessed and response.status_code < 500
        if readable and SESSION_KEY in session and session.get("renewed") != today:
            session["renewed"] = today
        return response

    return middleware
