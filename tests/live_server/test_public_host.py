"""The real server with a public host's settings. The tests send the headers that a proxy would."""

import os
import secrets
import socket
import subprocess
import sys

import pytest

from tests.server import ROOT, Server
from tests.visitor import PASSWORD, Visitor, sample_table

URL = "https://table.example.org"
PUBLIC = {"FFTABLE_URL": URL, "FFTABLE_SECRET_KEY": secrets.token_urlsafe(50)}


class Proxied(Visitor):
    """Like nginx by default, this proxy does not pass the Host header on."""

    def __init__(self, port, address="192.0.2.1"):
        super().__init__(port)
        self.added = {"X-Forwarded-Proto": "https", "X-Forwarded-For": address, "Origin": URL}

    def _send(self, method, path, body, htmx, headers):
        return super()._send(method, path, body, htmx, self.added | headers)


def answer(server, path, body=None, **headers):
    connection = Visitor(server.port).connection
    connection.request("POST" if body else "GET", path, body, headers)
    response = connection.getresponse()
    response.read()
    return response


def run(data, *words, **env):
    env |= {"FFTABLE_DATA": str(data), "DJANGO_SETTINGS_MODULE": "fftable.settings"}
    command = [sys.executable, *words]
    return subprocess.run(command, env=os.environ | env, cwd=ROOT, capture_output=True, text=True)


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    limits = {"FFTABLE_MAX_WRONG_LINKS": "1", "FFTABLE_DEBUG": "1"}
    with Server(tmp_path_factory.mktemp("data"), **PUBLIC, **limits) as running:
        yield running
    assert "Traceback" not in running.output


def test_djangos_deployment_check_is_clean(tmp_path):
    done = run(tmp_path, "manage.py", "check", "--deploy", "--fail-level", "WARNING", **PUBLIC)
    assert (done.returncode, done.stderr) == (0, "")
    assert "(2 silenced)" in done.stdout
    assert not (tmp_path / "secret-key").exists()


def test_plain_http_is_sent_on_except_for_the_health_check(public):
    assert answer(public, "/rules/").getheader("Location") == f"{URL}/rules/"
    assert answer(public, "/healthz").status == 200


def test_browsers_are_held_to_https(public):
    headers = {"Host": "table.example.org", "X-Forwarded-Proto": "https"}
    response = answer(public, "/sign-in/", **headers)
    assert response.getheader("Strict-Transport-Security") == "max-age=15552000"
    assert "Secure" in response.getheader("Set-Cookie")
    assert answer(public, "/", **headers | {"Host": "elsewhere.example"}).status == 400


def test_the_set_up_link_and_invitations_have_the_public_address(public):
    assert f"{URL}{public.setup_path}" in public.output
    gm = Proxied(public.port)
    gm.get(public.setup_path)
    gm.post(public.setup_path, name="Mira", username="mira", password1=PASSWORD, password2=PASSWORD)
    page = gm.get(f"{sample_table(gm)}members/").text
    assert (f'value="{URL}/join/' in page, "--lan" in page) == (True, False)


def test_visitors_behind_the_proxy_are_told_apart_by_its_word_alone(public):
    addresses = ("192.0.2.8", "198.51.100.1, 192.0.2.8", "192.0.2.9")
    statuses = [Proxied(public.port, each).get("/join/wrong/").status for each in addresses]
    assert statuses == [404, 429, 404]


def test_at_home_no_forwarded_header_is_believed(at_home):
    statuses = [Proxied(at_home.port, f"192.0.2.{n}").get("/join/x/").status for n in (1, 2)]
    assert statuses == [404, 429]
    response = answer(at_home, "/sign-in/", **{"X-Forwarded-Proto": "https"})
    assert (response.status, response.getheader("Strict-Transport-Security")) == (200, None)
    assert "Secure" not in response.getheader("Set-Cookie")


def test_a_chunked_body_is_limited(at_home):
    cookies = at_home.gm.cookies
    form = f"csrfmiddlewaretoken={cookies['fftable_csrf']}&name=Chunk&x=".encode()
    headers = {
        "Cookie": "; ".join(map("=".join, cookies.items())),
        "Content-Type": "application/x-www-form-urlencoded",
    }
    for size, status in ((1_000_000, 302), (1_000_001, 413), (3_000_000, 413)):
        chunks = iter([form, b"k" * (size - len(form))])
        assert answer(at_home, "/account/", chunks, **headers).status == status


def test_a_database_that_cannot_be_had_is_reported_without_its_password(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for password in ("moogle", "moo/gle"):
            url = f"postgres://cid:{password}@127.0.0.1:{closed.getsockname()[1]}/fftable"
            done = run(tmp_path, "-m", "fftable", "serve", "--port", "0", DATABASE_URL=url)
            assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
            assert "moo" not in done.stdout + done.stderr
