"""A small HTTP client that uses the real server as a browser would, without being one."""

import http.client
import re
from dataclasses import dataclass
from http.cookies import SimpleCookie
from json import loads
from secrets import token_hex
from time import monotonic, sleep
from urllib.parse import urlencode, urlsplit

from tests.panels import Screen
from tests.server import PATIENCE

PASSWORD = "chocobo-feather"


@dataclass
class Reply:
    status: int
    screen: Screen
    location: str
    content: bytes

    @property
    def text(self):
        return self.screen.html

    def value(self, name):
        return re.search(rf'name="{name}" value="([^"]*)"', self.text)[1]


class Visitor:
    def __init__(self, port, cookies=()):
        self.port = port
        self.cookies = dict(cookies)
        self.connection = self._connect()
        self.screen = Screen()

    def _connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def another_window(self):
        return Visitor(self.port, self.cookies)

    def get(self, path, *, htmx=False, **headers):
        return self._send("GET", path, None, htmx, headers)

    def post(self, path, *, htmx=False, **fields):
        fields = {
            "csrfmiddlewaretoken": self.cookies["fftable_csrf"],
            "token": token_hex(),
        } | fields
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return self._send("POST", path, urlencode(fields, doseq=True).encode(), htmx, headers)

    def upload(self, path, data, field="file"):
        fields = {"csrfmiddlewaretoken": self.cookies["fftable_csrf"], "token": token_hex()}
        edge = token_hex().encode()
        part = b'--%s\r\nContent-Disposition: form-data; name="%s"%s\r\n\r\n%s\r\n'
        body = b"".join(part % (edge, key.encode(), b"", it.encode()) for key, it in fields.items())
        body += part % (edge, field.encode(), b'; filename="sent"', data) + b"--%s--\r\n" % edge
        headers = {"Content-Type": f"multipart/form-data; boundary={edge.decode()}"}
        return self._send("POST", path, body, False, headers)

    def _send(self, method, path, body, htmx, headers):
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        before = self.screen if htmx else None
        # With every fold closed, as it is until someone opens it.
        headers |= {**before.headers, "X-Unfolded": "-"} if before else {}
        try:
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
        except (http.client.RemoteDisconnected, ConnectionResetError, BrokenPipeError):
            # The server closes a connection that has been idle. The form's token makes this safe.
            self.connection = self._connect()
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
        for line in response.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: each.value for name, each in SimpleCookie(line).items()}
        content = response.read()
        screen = Screen(content.decode(errors="replace"), before)
        if screen.has_panels:
            self.screen = screen
        return Reply(response.status, screen, response.getheader("Location", ""), content)

    def stream(self, table):
        return Stream(self._connect(), loads(self.get(f"{table}ticket/").text)["url"])


class Stream:
    def __init__(self, connection, url):
        self.connection = connection
        connection.request("GET", url)
        self.response = connection.getresponse()
        self.ended = False

    def wait(self, patience=10 * PATIENCE):
        """True at the next change, and False if the stream ends first."""
        deadline = monotonic() + patience
        if self.response.status != 200:
            return False
        # Beneath the chunked encoding, whose own lines are harmless here.
        while (line := self.response.fp.readline()) not in (b"", b"0\r\n"):
            if line == b"event: changed\n":
                return True
            assert monotonic() < deadline, "The stream has only its heartbeat."
        self.ended = True
        return False

    def ends(self):
        """It was open, and the server closes it. Any number of changes may come first."""
        while self.wait(PATIENCE):
            pass
        return self.ended

    def close(self):
        self.response.close()
        self.connection.close()

    def skip_backlog(self, pause=0.2):
        """Read what connecting and other people's arrivals have sent, so far."""
        socket = self.connection.sock
        socket.setblocking(False)
        sleep(pause)
        while self.response.fp.read1():
            pass
        socket.settimeout(PATIENCE)


def owner(server):
    visitor = Visitor(server.port)
    visitor.get(server.setup_path)
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    assert visitor.post(server.setup_path, name="Mira", username="mira", **passwords).status == 302
    return visitor


def sample_table(gm, system="ffd20"):
    """Its battle has no map, so that anyone can attack anyone."""
    return gm.post("/tables/sample/", system=system, mapless="on").location


def guest(gm, table, name):
    link = re.search(r'value="(http[^"]*/join/[^"]*)"', gm.get(f"{table}members/").text)[1]
    visitor = Visitor(gm.port)
    visitor.get(urlsplit(link).path)
    assert visitor.post(urlsplit(link).path, name=name).location == table
    return visitor


def start_with(gm, table, *monsters):
    plan = gm.post(f"{table}battle/prepare/", make="").location
    for monster in monsters:
        gm.post(plan, action="add", monster=monster)
    assert gm.post(plan, action="start").location == table


def act(visitor, table, **fields):
    seen = visitor.get(table).value("seen")
    assert visitor.post(f"{table}battle/act/", htmx=True, seen=seen, **fields).status == 200
