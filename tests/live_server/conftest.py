import pytest

from tests.server import Server


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def server(request, tmp_path_factory):
    """PostgreSQL has two workers."""
    flags, database = (), {}
    if request.param == "postgresql":
        flags = ("--workers", "2")
        database = {"DATABASE_URL": request.getfixturevalue("postgres").new_database()}
    with Server(tmp_path_factory.mktemp("data"), *flags, **database) as running:
        yield running
    assert "Traceback" not in running.output
