"""The ASGI application: Django, with the live stream served beside it."""

import os
import warnings

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, Scope
from django.core.asgi import get_asgi_application

from fftable.live import stream
from fftable.web.bodies import measured

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fftable.settings")
# Django warns that it reads WhiteNoise's files whole. They are small, so that is as it should be.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")
_django = get_asgi_application()


async def application(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    if scope["type"] != "http":
        await _django(scope, receive, send)
    elif scope["path"] == stream.PATH:
        await stream.serve(scope, receive, send)
    else:
        await _django(*await measured(scope, receive), send)
