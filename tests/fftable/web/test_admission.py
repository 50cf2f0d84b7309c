"""From the event loop to Django and back."""

import asyncio
import threading

import pytest
from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path

from fftable.web import sizes
from fftable.web.admission import Admission

CHUNK = {"type": "http.request", "body": bytes(100_000), "more_body": True}
END = {"type": "http.request"}
CHUNKED = [(b"transfer-encoding", b"chunked")]


def measure(request):
    forwarded = request.headers.get("X-Forwarded-For")
    return HttpResponse(f"{len(request.read())} {threading.get_ident()} {forwarded}")


urlpatterns = [
    path("measure", measure),
    path("upload", sizes.takes_uploads(lambda _: 3_000_000)(lambda request: measure(request))),
    path("count", lambda _: StreamingHttpResponse(iter("123"))),
]


@pytest.fixture
def app(settings, monkeypatch):
    settings.ROOT_URLCONF, settings.MIDDLEWARE = __name__, ["fftable.web.sizes.SizeLimit"]
    monkeypatch.setattr(sizes, "render", lambda *_, status: HttpResponse(status=status))
    return Admission(WSGIMiddleware(WSGIHandler(), workers=2))


async def answer(app, waiting, path="/measure", headers=CHUNKED, address="192.0.2.1"):
    """Gives the status and the pieces of the body. Takes what it reads out of `waiting`."""
    scope = {"type": "http", "http_version": "1.1", "method": "POST", "query_string": b""}
    scope |= {"path": path, "headers": headers, "client": (address, 1)}
    sent = []

    async def receive():
        return waiting.pop(0)

    async def send(message):
        sent.append(message)

    await app(scope, receive, send)
    return sent and (sent[0]["status"], [it["body"] for it in sent[1:] if it["body"]])


@pytest.mark.parametrize("chunks", [0, 2, 10])
def test_a_chunked_body_arrives_whole(app, chunks):
    _, (body,) = asyncio.run(answer(app, [*[CHUNK] * chunks, END]))
    assert int(body.split()[0]) == chunks * 100_000


@pytest.mark.parametrize(
    ("path", "chunks", "status", "read"),
    [("/measure", 30, 413, 11), ("/upload", 30, 200, 30), ("/upload", 31, 413, 11)],
)
def test_a_large_body_is_read_on_only_if_its_view_takes_it(app, path, chunks, status, read):
    waiting, length = [*[CHUNK] * chunks, END], [(b"content-length", b"%d00000" % chunks)]
    assert asyncio.run(answer(app, waiting, path, length))[0] == status
    assert waiting.count(CHUNK) == chunks - read


def test_a_large_body_of_unknown_length_is_refused_and_not_cut_short(app):
    assert asyncio.run(answer(app, [*[CHUNK] * 20, END], "/upload"))[0] == 413


def test_a_request_that_is_cut_short_is_not_acted_on(app):
    assert asyncio.run(answer(app, [CHUNK, {"type": "http.disconnect"}])) == []


def test_a_header_with_underscores_does_not_pass_for_the_proxys(app):
    _, (body,) = asyncio.run(answer(app, [END], headers=[(b"x_forwarded_for", b"192.0.2.9")]))
    assert body.split()[2] == b"None"


def test_a_streamed_response_leaves_piece_by_piece(app):
    assert asyncio.run(answer(app, [END], "/count")) == (200, [b"1", b"2", b"3"])


def test_a_burst_is_all_answered_by_the_few_threads(app):
    async def burst():
        requests = (answer(app, [END], address=f"192.0.2.{n}") for n in range(50))
        return await asyncio.gather(*requests)

    answers = asyncio.run(burst())
    assert [status for status, _ in answers] == [200] * 50
    assert len({body.split()[1] for _, (body,) in answers}) <= 2
