from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse

from fftable.web.outage import DISK_FULL, is_disk_full


def healthz(request: HttpRequest) -> HttpResponse:
    if is_disk_full():
        return HttpResponse(f"{DISK_FULL}\n", "text/plain", status=503)
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("The database cannot be reached.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
