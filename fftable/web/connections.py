"""Closes connections whose other end has stopped, which uvicorn would keep for ever."""

import asyncio

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from fftable.live import stream

# In seconds. Progress buys some back, at a second for each `SLOWEST` bytes, so that a large upload
# on a poor line lives and a trickle does not.
PATIENCE = 30.0
SLOWEST = 2000
_LOOKS = 6


class TimedConnection(H11Protocol):
    """Time counts only while the server waits for the browser, to send or to read.

    This builds on h11 because uvicorn's other parser takes headers of any size.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._seconds_left, self._unsent = PATIENCE, 0
        self._look_later()

    def data_received(self, data: bytes) -> None:
        self._reward(len(data))
        super().data_received(data)

    def on_response_complete(self) -> None:
        self._seconds_left = PATIENCE
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        """Uvicorn waits for responses to end, which a stream never does by itself."""
        super().shutdown()
        if self.scope and self.scope["path"] == stream.PATH:
            self.transport.close()

    def _reward(self, size: int) -> None:
        self._seconds_left = min(self._seconds_left + size / SLOWEST, PATIENCE)

    def _look_later(self) -> None:
        self._timer = self.loop.call_later(PATIENCE / _LOOKS, self._look)

    def _look(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        self._reward(max(self._unsent - unsent, 0))
        self._unsent = unsent
        waiting = unsent or self.conn.their_state in (h11.IDLE, h11.SEND_BODY)
        self._seconds_left = self._seconds_left - PATIENCE / _LOOKS if waiting else PATIENCE
        if self._seconds_left > 0:
            self._look_later()
        else:
            self.transport.abort()
