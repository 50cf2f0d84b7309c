"""The ASGI application: Django, with the live stream served beside it."""

import os

import django
from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, Scope

from fftable.live import stream
from fftable.web.handler import Handler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fftable.settings")
django.setup(set_prefix=False)
_django = Handler()


async def application(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    if scope["type"] != "http":
        raise ValueError(f"Only HTTP is served, not {scope['type']}.")
    await (stream.serve if scope["path"] == stream.PATH else _django)(scope, receive, send)
