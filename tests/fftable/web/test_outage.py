"""A full disk is called that, and a fault in counting never switches the limits off."""

import shutil
import sqlite3
from contextlib import closing

import psycopg
import pytest
from django.core.cache import cache
from django.db import OperationalError, connection

from fftable.campaigns.models import Entry
from fftable.web import rates


@pytest.fixture(autouse=True)
def _forgotten():
    yield
    cache.clear()


def from_a_full_sqlite():
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("PRAGMA max_page_count = 1")
        with pytest.raises(sqlite3.OperationalError) as caught:
            database.execute("CREATE TABLE more (text)")
    return caught.value


@pytest.mark.parametrize("cause", [from_a_full_sqlite, psycopg.errors.DiskFull])
def test_a_write_that_finds_the_disk_full_says_so_and_fails_the_health_check(
    table, monkeypatch, cause
):
    def fail(*_, **__):
        raise OperationalError from cause()

    monkeypatch.setattr(Entry, "save", fail)
    page = table.ann.post(f"{table.url}chat/", text="Kupo", htmx=False)
    assert (page.status, "disk is full" in page, "database" in page) == (507, True, False)
    health = table.ann.get("/healthz")
    assert (health.status, "disk is full" in health) == (503, True)


def test_sqlites_disk_is_seen_to_be_full_before_any_write(anyone, monkeypatch):
    full = shutil.disk_usage(".")._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    assert anyone.get("/healthz").status == (503 if connection.vendor == "sqlite" else 200)


def test_what_cannot_be_counted_is_not_done(table, monkeypatch):
    def fail(*_):
        raise OperationalError

    monkeypatch.setattr(rates.Rate, "add", fail)
    assert table.ann.post(f"{table.url}chat/", text="Kupo").status == 503
    assert "Kupo" not in table.ann.get(table.url)


def test_a_signed_in_page_is_told_to_wait_while_the_database_is_down(table):
    def fail(*_):
        raise OperationalError

    with connection.execute_wrapper(fail):
        assert table.ann.get(table.url, htmx=True).status == 503
