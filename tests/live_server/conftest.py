"""Servers take seconds to start, so the tests share them, each at a table of its own."""

from contextlib import contextmanager

import pytest

from tests.server import Server
from tests.visitor import owner


@contextmanager
def owned(data, *flags, **env):
    with Server(data, *flags, **env) as running:
        running.gm = owner(running)
        yield running
    assert "Traceback" not in running.output


@pytest.fixture(scope="session")
def on_sqlite(tmp_path_factory):
    with owned(tmp_path_factory.mktemp("sqlite")) as running:
        yield running


@pytest.fixture(scope="session")
def on_postgresql(tmp_path_factory, postgres):
    """With two workers."""
    data, url = tmp_path_factory.mktemp("postgresql"), postgres.new_database()
    with owned(data, "--workers", "2", DATABASE_URL=url) as running:
        yield running


@pytest.fixture(scope="session")
def at_home(tmp_path_factory):
    """Open to the room's phones, and quick to pause whoever tries wrong links."""
    env = {"FFTABLE_HOSTS": "table.example", "FFTABLE_MAX_WRONG_LINKS": "1"}
    with owned(tmp_path_factory.mktemp("home"), "--lan", **env) as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def server(request):
    return request.getfixturevalue(f"on_{request.param}").revived()


@pytest.fixture
def gm(server):
    return server.gm.another_window()
