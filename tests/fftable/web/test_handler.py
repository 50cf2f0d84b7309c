"""From the event loop to Django and back."""

import asyncio
import threading

import pytest
from django.http import HttpResponse
from django.urls import path

from fftable.web.handler import Handler

CHUNK = {"type": "http.request", "body": bytes(100_000), "more_body": True}
END = {"type": "http.request"}


def measure(request):
    response = HttpResponse(f"{request.META['CONTENT_LENGTH']} {threading.get_ident()}")
    response.set_cookie("one", "1")
    response.set_cookie("two", "2")
    return response


urlpatterns = [path("measure", measure)]


@pytest.fixture
def handler(settings):
    settings.ROOT_URLCONF, settings.MIDDLEWARE, settings.THREADS = __name__, [], 2
    return Handler()


async def answer(handler, waiting, query=b"", address="192.0.2.1"):
    """Takes what it reads out of `waiting`."""
    headers, sent = [(b"transfer-encoding", b"chunked")], []
    scope = {"method": "POST", "path": "/measure", "query_string": query, "headers": headers}
    scope["client"] = (address, 1)

    async def receive():
        return waiting.pop(0)

    async def send(message):
        sent.append(message)

    await handler(scope, receive, send)
    return sent


@pytest.mark.parametrize(("chunks", "read"), [(0, 0), (2, 2), (10, 10), (11, 11), (500, 11)])
def test_a_body_is_measured_and_not_read_past_the_limit(handler, chunks, read):
    waiting = [*[CHUNK] * chunks, END]
    _, body = asyncio.run(answer(handler, waiting))
    assert int(body["body"].split()[0]) == read * 100_000
    assert waiting.count(CHUNK) == chunks - read


def test_a_request_that_is_cut_short_is_not_acted_on(handler):
    assert asyncio.run(answer(handler, [CHUNK, {"type": "http.disconnect"}])) == []


def test_each_cookie_has_a_header_of_its_own(handler):
    start, _ = asyncio.run(answer(handler, [END]))
    cookies = [value for name, value in start["headers"] if name == b"Set-Cookie"]
    assert cookies == [b"one=1; Path=/", b"two=2; Path=/"]


def test_a_query_that_is_not_text_is_a_bad_request(handler):
    assert asyncio.run(answer(handler, [END], b"\xff"))[0]["status"] == 400


def test_a_burst_is_all_answered_by_the_few_threads(handler):
    async def burst():
        return await asyncio.gather(
            *(answer(handler, [END], address=f"192.0.2.{n}") for n in range(50))
        )

    answers = asyncio.run(burst())
    assert [start["status"] for start, _ in answers] == [200] * 50
    assert len({body["body"].split()[1] for _, body in answers}) <= 2
