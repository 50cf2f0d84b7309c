"""A server with half a second of patience, and connections that stop in each of their phases."""

import socket
import time
from threading import Thread

import pytest
import uvicorn

from fftable.web import connections
from tests.server import PATIENCE, soon

HEAD = b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n"
LARGE = 50_000_000


async def app(scope, receive, send):
    while (message := await receive()).get("more_body"):
        pass
    if message["type"] == "http.request":
        await send({"type": "http.response.start", "status": 200})
        body = {"type": "http.response.body", "more_body": scope["path"] == "/open"}
        await send(body | {"body": bytes(LARGE if scope["path"] == "/large" else 1)})
        await receive()


@pytest.fixture
def served(monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE", 0.5)
    options = {"lifespan": "off", "log_config": None, "timeout_keep_alive": 10 * PATIENCE}
    server = uvicorn.Server(uvicorn.Config(app, http=connections.TimedConnection, **options))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server.address = listener.getsockname()
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        yield server
        server.should_exit = True
        thread.join()


def connect(server, sent):
    connection = socket.create_connection(server.address, PATIENCE)
    connection.sendall(sent)
    return connection


def is_cut_off(connection):
    try:
        while connection.recv(65536):
            pass
    except ConnectionResetError:
        pass
    except TimeoutError:
        return False
    return True


@pytest.mark.parametrize(
    "sent",
    [b"", b"GET / HT", HEAD % 100 + b"half", HEAD % 0 + b"GET / HT"],
    ids=["silent", "half a head", "half a body", "half a second request"],
)
def test_a_connection_that_stops_sending_is_closed(served, sent):
    with connect(served, sent) as connection:
        assert is_cut_off(connection)


def test_a_trickle_does_not_keep_one_alive(served):
    def trickle():
        for _ in range(10 * PATIENCE):
            connection.sendall(b"x")
            time.sleep(0.1)

    with connect(served, HEAD % 10**6) as connection, pytest.raises(ConnectionError):
        trickle()


def test_one_that_stops_reading_is_closed(served):
    with connect(served, b"GET /large HTTP/1.1\r\nHost: x\r\n\r\n") as connection:
        assert connection.recv(12) == b"HTTP/1.1 200"
        soon(lambda: not served.server_state.connections)


def test_an_open_stream_outlives_a_silent_connection(served):
    with connect(served, b"GET /open HTTP/1.1\r\nHost: x\r\n\r\n") as stream:
        assert stream.recv(12) == b"HTTP/1.1 200"
        for _ in range(2):
            with connect(served, b"") as silent:
                assert is_cut_off(silent)
        assert len(served.server_state.connections) == 1
