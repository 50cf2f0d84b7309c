import pytest

from tests.server import Server


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def server(request, tmp_path_factory):
    database = {}
    if request.param == "postgresql":
        database = {"DATABASE_URL": request.getfixturevalue("postgres_url")}
    with Server(tmp_path_factory.mktemp("data"), **database) as running:
        yield running
    assert "Traceback" not in running.output
