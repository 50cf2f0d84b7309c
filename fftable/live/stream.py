"""Server-sent events that say only "your view has changed".

This is a bare ASGI app because a Django view, even an async one, would keep a thread and a
database connection for as long as the stream stayed open.
"""

import asyncio
from urllib.parse import parse_qs, urlencode

from a2wsgi.asgi_typing import HTTPScope, Receive, Send

from fftable.live import tickets
from fftable.live.hub import Watcher, hub

PATH = "/stream"
HEARTBEAT = 20
CHANGED = b"event: changed\ndata:\n\n"
ALIVE = b"event: alive\ndata:\n\n"


def address(ticket: tickets.Ticket) -> str:
    return f"{PATH}?{urlencode({'ticket': ticket.signed()})}"


async def serve(scope: HTTPScope, receive: Receive, send: Send) -> None:
    given = parse_qs(scope["query_string"].decode("latin-1")).get("ticket", [""])
    ticket = tickets.read(given[0])
    if not ticket or not hub.admits(ticket):
        await _start(send, 404, b"text/plain")
        await _write(send, b"Not found", more=False)
        return
    with hub.watching(ticket) as watcher:
        listener = asyncio.create_task(_close_on_disconnect(receive, watcher))
        try:
            await _start(send, 200, b"text/event-stream")
            # Whatever was missed before the stream opened, this catches up on.
            message = CHANGED
            while not watcher.closed:
                await _write(send, message)
                message = await _next_message(watcher)
            # A page that has lost its seat or its role finds out now, and not at its next retry.
            await _write(send, b"" if hub.admits(ticket) else CHANGED, more=False)
        finally:
            listener.cancel()


async def _next_message(watcher: Watcher) -> bytes:
    try:
        await asyncio.wait_for(watcher.woken.wait(), HEARTBEAT)
    except TimeoutError:
        return ALIVE
    watcher.woken.clear()
    return CHANGED


async def _close_on_disconnect(receive: Receive, watcher: Watcher) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    watcher.close()


async def _start(send: Send, status: int, kind: bytes) -> None:
    headers = [
        (b"content-type", kind),
        (b"cache-control", b"no-store"),
        (b"x-accel-buffering", b"no"),
    ]
    await send({"type": "http.response.start", "status": status, "headers": headers})


async def _write(send: Send, body: bytes, *, more: bool = True) -> None:
    await send({"type": "http.response.body", "body": body, "more_body": more})
