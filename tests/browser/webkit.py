"""Safari's engine, driven by plain WebDriver requests on loopback."""

import json
import os
import signal
import socket
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from tests.server import PATIENCE, soon


class WebKit:
    def __init__(self, port):
        self.port, self.session = port, ""
        wanted = {"timeouts": {"implicit": 1000 * PATIENCE // 2}}
        self.session = "/" + self.send("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def send(self, command, method="POST", **body):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            data = json.dumps(body) if method == "POST" else None
            connection.request(method, f"/session{self.session}{command}", data)
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def visit(self, server, visitor, path):
        self.send("/url", url=f"{server.url}/healthz")
        for name, value in visitor.cookies.items():
            self.send("/cookie", cookie={"name": name, "value": value, "path": "/"})
        self.send("/url", url=server.url + path)

    def evaluate(self, function):
        return self.send("/execute/sync", script=f"return ({function})()", args=[])

    def find(self, selector):
        """Waits until there is one."""
        [element] = self.send("/element", using="css selector", value=selector).values()
        return element

    def click(self, selector):
        self.send(f"/element/{self.find(selector)}/click")


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def webkit(width, height):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = subprocess.Popen(
        ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"],
        env=os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"},
        start_new_session=True,
    )
    try:
        soon(lambda: _listens(port))
        browser = WebKit(port)
        bars = browser.evaluate("() => outerHeight - innerHeight")
        browser.send("/window/rect", width=width, height=height + bars)
        yield browser
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait(PATIENCE)
