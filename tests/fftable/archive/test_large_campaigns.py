"""Campaigns that are read, stored and destroyed a little at a time."""

import gzip
import json
import tracemalloc
from datetime import timedelta
from io import StringIO

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from hypothesis import given, settings, strategies

from fftable.accounts.models import User
from fftable.archive import housekeeping, importing, reading, scanning, scrap, shapes, ties
from fftable.archive.models import BinnedCampaign, FormerSeat, Scrap
from fftable.campaigns.models import Campaign, Entry, Membership
from rules.errors import Unreadable
from rules.files import documents
from tests.benchmark import heavy_files
from tests.fftable.archive.moving import Saga, imported
from tests.fftable.archive.test_bad_files import STORED
from tests.fftable.factories import PASSWORD

WORDS = strategies.text('ab"\\\n,[é🐉', max_size=90)
VALUES = strategies.recursive(
    strategies.none() | strategies.booleans() | strategies.integers(-999, 999) | WORDS,
    lambda inner: strategies.lists(inner) | strategies.dictionaries(WORDS, inner),
    max_leaves=20,
)


def scanned(text, window=16):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scanning, "_WINDOW", window)
        found = scanning.read(StringIO(text), {("log",): 99})
    return found | {"log": list(found["log"])}


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(VALUES, strategies.lists(VALUES, max_size=4), strategies.sampled_from([None, 3]))
def test_scanning_reads_what_the_whole_parser_would(value, log, indent):
    document = {"other": value, "log": log}
    assert scanned(json.dumps(document, indent=indent, ensure_ascii=bool(indent))) == document


@pytest.mark.parametrize(("old", "new"), [('"c",', '"c"'), ("true", "ture"), ('"c"', '"\\c"')])
def test_a_syntax_fault_has_the_line_and_column_that_the_whole_parser_gives(old, new):
    text = json.dumps({"log": [{"a": "b" * 50}, ["c", True, 1]]}, indent=2).replace(old, new)
    with pytest.raises(Unreadable) as whole:
        documents.parse_json(text.encode(), 30)
    with pytest.raises(Unreadable) as error:
        scanned(text)
    assert str(error.value) == str(whole.value)


def test_a_huge_string_and_millions_of_lists_are_refused_in_little_memory():
    data = heavy_files.string_and_lists()
    tracemalloc.start()
    try:
        with pytest.raises(Unreadable, match="In name: it holds more than any campaign could"):
            reading.read(data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 50_000_000


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (heavy_files.lists_in_a_hero, "In heroes.1: it holds more than any campaign could."),
        (heavy_files.blanks_in_a_battle, "In battle.steps.1.state: it holds more"),
        (heavy_files.numbers_in_a_battle, "In battle.steps.1.state: id: it is missing"),
    ],
)
def test_too_many_values_are_refused_with_their_place(build, words):
    with pytest.raises(Unreadable, match=words):
        reading.read(build())


def rows():
    spared = ("Count", "Receipt", "Edition")
    models = [each for each in apps.get_models() if each.__module__.startswith("fftable.")]
    return {it.__name__: it._base_manager.count() for it in models if it.__name__ not in spared}


def test_nobody_can_see_an_import_before_its_last_step(cid, monkeypatch):
    seen, finish = [], importing._finish

    def look_first(*args):
        campaign = Campaign.objects.get()
        seen.extend([cid.user.memberships.count(), cid.user.heroes.count(), campaign.invitation])
        return finish(*args)

    monkeypatch.setattr(importing, "_finish", look_first)
    imported(cid, STORED)
    assert (seen, list(User.objects.all()), Scrap.objects.count()) == ([0, 0, ""], [cid.user], 0)


def fail(*_):
    raise OSError


def test_an_import_that_fails_leaves_nothing(cid, monkeypatch):
    before = rows()
    monkeypatch.setattr(importing, "_finish", fail)
    with pytest.raises(OSError):  # noqa: PT011
        importing.store(reading.read(STORED), cid.user, lambda write: write())
    assert rows() == before


def test_pruning_clears_what_a_crash_left_but_not_an_import_under_way(cid, monkeypatch):
    before = rows()
    with monkeypatch.context() as crash:
        crash.setattr(scrap, "_clear_all", lambda _: None)
        importing.store(reading.read(STORED), cid.user, lambda _: None)
    housekeeping.prune()
    assert Campaign.objects.count() == 1
    Scrap.objects.update(due=timezone.now() - timedelta(seconds=1))
    housekeeping.prune()
    assert rows() == before


def test_a_form_that_is_sent_twice_imports_once(cid):
    for _ in range(2):
        cid.submit("/tables/import/", file=SimpleUploadedFile("saga", STORED), token="once")
    assert (Campaign.objects.count(), User.objects.count()) == (1, 1)


def test_a_long_log_arrives_in_order_and_tied_to_its_seat(cid):
    lines = [
        {"at": heavy_files.MOMENT, "by": f"seat-{at % 2 + 1}", "events": [{"text": str(at)}]}
        for at in range(200)
    ]
    document = json.loads(gzip.decompress(STORED)) | {"log": lines, "battle": None}
    copy = imported(cid, document)
    texts = {it.pk: int(it.secret_words) for it in copy.entries.filter(public=False)}
    gms = copy.entries.filter(confidant__user=cid.user).order_by("pk")
    assert [texts[each.pk] for each in gms] == list(range(0, 200, 2))
    assert [texts[each] for each in copy.vacancies.first().ties["said"]] == list(range(1, 200, 2))


def test_deleting_and_restoring_a_campaign_leaves_its_lines_where_they_are():
    saga = Saga()
    users, tied = User.objects.count(), list(Entry.objects.values_list("pk", "confidant", "hearer"))
    saga.gm.submit(f"{saga.campaign.get_absolute_url()}delete/")
    assert list(Entry.objects.values_list("pk", "confidant", "hearer")) == tied
    saga.gm.submit("/deleted/", thing=BinnedCampaign.objects.get().code)
    assert (Membership.objects.get(pk=saga.ann.pk).user, User.objects.count()) == (
        saga.ann.user,
        users,
    )


def test_a_campaign_that_release_0_1_deleted_comes_back_with_its_whispers():
    """That release deleted the seats, and kept the keys of their lines."""
    saga = Saga()
    saga.gm.submit(f"{saga.campaign.get_absolute_url()}delete/")
    for former in FormerSeat.objects.all():
        seat = Membership.objects.get(pk=former.ties["seat"][0])
        former.ties = ties.of(seat, ties.KINDS)
        former.save()
        seat.user.delete()
    saga.gm.submit("/deleted/", thing=BinnedCampaign.objects.get().code)
    assert "I am the traitor" in saga.gm.get(f"{saga.campaign.get_absolute_url()}log/")


def test_deleting_an_account_destroys_its_campaign_after_the_commit(cid, committed):
    imported(cid, json.loads(gzip.decompress(STORED)) | {"battle": None})
    with committed():
        assert cid.submit("/account/delete/", password=PASSWORD).path == "/"
        assert Entry.objects.exists()
    assert {name for name, count in rows().items() if count} <= {"SigningKey"}


def test_an_export_says_first_what_it_leaves_out(monkeypatch):
    saga = Saga()
    url, plan = saga.campaign.get_absolute_url(), saga.campaign.prepared_encounters.get()
    assert f'href="{url}move/"' in saga.gm.get(f"{url}members/").html
    whole = saga.gm.get(f"{url}move/")
    assert "Whispers that you neither sent nor received." in whole
    saga.gm.submit(f"{url}battle/plan/{plan.code}/delete/")
    monkeypatch.setattr(shapes, "MAX_UNDO_STEPS", 3)
    for words in (f"Recently deleted: {plan}.", "Undo further back"):
        assert (words in whole, words in saga.gm.get(f"{url}move/")) == (False, True)
