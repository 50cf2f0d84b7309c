import re
from io import BytesIO

from django.http import FileResponse


def download(name: str, content: bytes, kind: str) -> FileResponse:
    # A browser would read a slash as a folder and keep only what follows it.
    name = re.sub(r"[/\\]", "∕", name)
    return FileResponse(BytesIO(content), content_type=kind, as_attachment=True, filename=name)
