import gc
import os

import pytest

from tests.postgres import cluster

# Thousands of tests and all of the content stay alive, and each collection would walk them.
gc.set_threshold(50_000)


def pytest_collection_modifyitems(config, items):
    """A run on PostgreSQL has nothing new to tell of a test that never opens the test database."""
    if os.environ.get("FFTABLE_TEST_DATABASE") == "postgresql":
        config.hook.pytest_deselected(items=[it for it in items if not _uses_database(it)])
        items[:] = filter(_uses_database, items)


def _uses_database(item):
    return item.get_closest_marker("django_db") or {"db", "transactional_db"} & {*item.fixturenames}


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has everything installed, so a skip there means that something was not tested."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def postgres():
    with cluster() as running:
        yield running
