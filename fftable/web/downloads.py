import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(name: str, content: str | bytes, kind: str) -> HttpResponse:
    # A browser would read a slash as a folder and keep only what follows it.
    header = content_disposition_header(True, re.sub(r"[/\\]", "∕", name))
    return HttpResponse(content, kind, headers={"Content-Disposition": header})
