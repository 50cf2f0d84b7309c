"""Making a file into what is stored. It is slow, so do it before any lock is taken."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock, Semaphore

from django.conf import settings

from fftable.pictures.uses import MAX_PIXELS, Use
from fftable.web.writes import Refused
from rules.errors import Unreadable

MAX_BYTES = 25 * 2**20

# A worker decodes one picture at a time, and keeps half of its threads for play.
_decoder = Lock()
_queue = Semaphore(max(1, settings.THREADS // 2))


@dataclass(frozen=True, slots=True)
class Prepared:
    """`width` and `height` are the upright original's. `copies` are by the name of their size."""

    use: Use
    width: int
    height: int
    copies: dict[str, bytes]

    @property
    def size(self) -> int:
        return sum(map(len, self.copies.values()))


@contextmanager
def _turn() -> Iterator[None]:
    if not _queue.acquire(timeout=1):
        raise Refused("The server is busy with other pictures. Try again in a moment.")
    try:
        with _decoder:
            yield
    finally:
        _queue.release()


def cut(data: bytes, shown: Sequence[Sequence[bool]], at: Sequence[float]) -> bytes:
    """A stored picture, black but for the squares `shown`. Its corners lie `at` those squares."""
    from fftable.pictures import encoding

    with _decoder:
        return encoding.masked(data, shown, at)


def too_large(most_bytes: int = MAX_BYTES) -> str:
    return (
        f"That file is over the limit of {most_bytes >> 20} MB for a picture. Save a smaller copy."
    )


def prepared(
    data: bytes, use: Use, *, most_bytes: int = MAX_BYTES, most_pixels: int = MAX_PIXELS
) -> Prepared:
    if len(data) > most_bytes:
        raise Unreadable(too_large(most_bytes))
    # The libraries take 30 MB, which a server that is sent no picture is spared.
    from fftable.pictures import decoding, encoding

    with _turn():
        image, width, height = decoding.decoded(data, use.longest, most_pixels)
        return Prepared(use, width, height, encoding.copies(image, use))
