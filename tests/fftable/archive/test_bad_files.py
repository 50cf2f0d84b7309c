"""Files as people save them, and files that are wrong. `format-1.fftable` must always open."""

import gzip
import json
from pathlib import Path
from unittest.mock import Mock

import pytest

from fftable.archive import importing, packing, reading
from fftable.campaigns.models import Campaign
from fftable.characters.models import Edition, Hero
from rules.core.combat.referee import Referee
from rules.errors import Unreadable
from tests.fftable.archive.moving import Saga, exported, imported, opened, upload

STORED = (Path(__file__).parent / "format-1.fftable").read_bytes()
TEXT = gzip.decompress(STORED)
GONE = ...


def changed(path, value):
    """The battle is slow to check, so it stays only where it is what is changed."""
    document = holder = opened(STORED)
    if not path.startswith("battle"):
        del document["battle"]
    *steps, last = (int(each) - 1 if each.isdigit() else each for each in path.split("."))
    for step in steps:
        holder = holder[step]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value(holder[last]) if callable(value) else value
    return json.dumps(document).encode()


def fault_in(data):
    with pytest.raises(Unreadable) as error:
        reading.read(data)
    return str(error.value)


def loosened(value):
    if isinstance(value, dict):
        return {key.upper(): loosened(each) for key, each in value.items()}
    if isinstance(value, list):
        return [loosened(each) for each in value]
    return str(value) if type(value) is int else value


def test_a_file_as_an_editor_leaves_it_reads_as_a_clean_one(cid):
    def stored(data):
        campaign = imported(cid, data)
        campaign.entries.latest("pk").delete()
        text = json.dumps(opened(exported(cid, campaign)))
        for code in campaign.party_members.values_list("hero__code", flat=True):
            text = text.replace(code, "")
        return json.loads(text)

    text = json.dumps(loosened(opened(STORED)), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert stored(text.encode("utf-16")) == stored(b"\xef\xbb\xbf" + TEXT) == stored(STORED)


def test_items_and_stats_are_read_in_any_letter_case():
    clean = opened(STORED) | {"battle": None}
    loose = clean | {"retired": [each.upper() for each in clean["retired"]]}
    loose["stash"] = {"lots": [it | {"ware": it["ware"].title()} for it in clean["stash"]["lots"]]}
    loose["checks"] = [it | {"stat": it["stat"].upper()} for it in clean["checks"]]
    read = reading.read(json.dumps(loose).encode()).file
    assert read.stash.lots[0].ware == clean["stash"]["lots"][0]["ware"]
    assert read.checks[0].stat == clean["checks"][0]["stat"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "The file is empty."),
        (STORED[:-200], "cut off before its end"),
        (TEXT[:-200], "cut off before its end"),
        (STORED[:-8] + bytes(8), "damaged"),
        (b"PK\3\4", "ZIP archive"),
        (b'{"format": 2, "anything": 1}', "A later format needs a later fftable."),
        (b'{"format": 1, "choices": {}}', "That is a character file, not a campaign file."),
        (b'{"log":' + b"[" * 40 + b"]" * 40 + b"}", "nested more than 30 deep"),
        (b"[" * 100_000, "nested more than 30 deep"),
        (b'{"name": "\\u0000"}', "not text"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_broken_file_is_refused_with_the_cause(data, words):
    assert words in fault_in(data)


def test_a_file_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(packing, "MAX_UNPACKED", 10**6)
    monkeypatch.setattr(packing, "MAX_VALUES", 1000)
    monkeypatch.setattr(packing.pictures, "ROOM", 10**6)
    for text in (bytes(10**7), b"{}".ljust(10**6 + 1)):
        assert "Unpacked, the file is over the limit of 1 MB" in fault_in(gzip.compress(text))
    assert "1,000 values" in fault_in(b"[" + b"[]," * 1000)


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("system", "chess", "There is no game “chess”"),
        ("name", " ", "it cannot be empty"),
        ("gm", "nobody", "there is no seat “nobody”"),
        ("seats.2.key", "seat-1", "an earlier entry has the same"),
        ("house_rules", {"gravity": "off"}, "There is no house rule “gravity”"),
        ("clock.resting", "nap", "there is no rest “nap”"),
        ("content.1.table", "ship", "there is no kind of entry “ship”"),
        ("content.1.entry.level", "high", ""),
        ("heroes.1.key", "<b>", "should match pattern"),
        ("heroes.2.seat", "seat-9", "there is no seat “seat-9”"),
        ("heroes.1.character", lambda it: it | {"level": 99}, "not 99"),
        ("heroes.1.character", {"format": 1, "system": "destiny"}, "the campaign plays"),
        ("heroes.1.earlier.1", {"level": 0}, "not 0"),
        ("heroes.1.changes", [{"what": "", "before": {"level": 0}, "after": {}}], "not 0"),
        ("heroes.1.changes", [{"what": "", "before": {}, "after": {"xp": None}}], "whole number"),
        ("battle.steps", [], "at least 1 item"),
        ("battle.steps.1.state", "{}", "version"),
        ("battle.steps.2.state", lambda it: it[:-9], "cut off"),
        ("battle.steps.2.state", lambda it: it.replace('"id":"', '"id":"<b>'), ""),
        ("encounters.1.foes.1.monster", "snark", "there is no monster “snark”"),
        ("encounters.1.foes.1.count", 0, "greater than or equal to 1"),
        ("encounters.1.benched", ["0" * 12], "there is no hero"),
        ("checks.1.stat", "luck", "there is no stat “luck”"),
        ("checks.1.number", GONE, "it is missing"),
        ("stash.lots.1.ware", "moon", "there is no item “moon”"),
        ("journal.2.author", "x", "there is no seat “x”"),
        ("journal.1.text", "a\n" * 2001, "2,000 lines"),
        ("sessions.1.began", "0001-01-01T00:00:00+09:00", "the years 2000 to 2999"),
        ("session", 7, "there is no session “7”"),
        ("log.2.session", 7, "there is no session “7”"),
        ("log.3.events.1.pubilc", True, "there is no such field"),
        ("log.3.typed", 10**12, "less than or equal"),
    ],
    ids=lambda it: str(it)[:24],
)
def test_a_fault_is_told_with_its_entry_and_field(path, value, words):
    message = fault_in(changed(path, value))
    assert message.startswith(f"In {path}: ")
    assert words in message


def test_a_whisper_cannot_be_made_public():
    data = changed("log.1", lambda it: it | {"whispered_to": "Ann"})
    assert "a whisper cannot be public" in fault_in(data)


def test_a_refused_file_changes_nothing(cid, table, monkeypatch):
    def counts():
        return [each.objects.count() for each in (Campaign, Hero, Edition)]

    before = counts()
    assert "Nothing was imported. In log.3.by:" in upload(cid, changed("log.3.by", "x"))
    assert "takes an account" in upload(table.ann, STORED)
    assert "Choose a campaign file" in cid.submit("/tables/import/")
    monkeypatch.setattr(importing, "MAX_HEROES", 3)
    assert "more than 3" in upload(cid, STORED)
    assert counts() == before


def test_markup_in_a_file_stays_text(cid):
    text = TEXT.decode()
    for name in (
        opened(STORED)["heroes"][0]["character"]["name"],
        "Ann",
        "Crystal",
        "duke",
        "quiet",
    ):
        text = text.replace(name, "<img src=x>")
    campaign = imported(cid, text.encode())
    url = campaign.get_absolute_url()
    pages = [url + each for each in ("", "log/", "seats/", "members/")]
    for each in (*pages, "/", campaign.notes.first().get_absolute_url()):
        html = cid.get(each).html
        assert ("&lt;img src=x" in html, "<img src=x" in html) == (True, False), each


def test_only_an_account_may_send_more_than_a_megabyte_and_only_here(cid, table, settings):
    large = TEXT + b" " * 1_100_000
    assert "is imported" in upload(cid, large)
    assert upload(table.ann, large).status == 413
    assert cid.post("/tables/new/", name="k" * 1_100_000).status == 413
    settings.MAX_CAMPAIGN_BYTES = 1_000_000
    assert "1 MB at most" in upload(cid, large)


def test_a_battle_that_reads_but_cannot_be_played_on_is_refused(monkeypatch):
    saga = Saga("destiny", steps=0)
    data = exported(saga.gm, saga.campaign)
    monkeypatch.setattr(Referee, "apply", Mock(side_effect=KeyError))
    assert fault_in(data).startswith("In battle.steps.1.state: its parts do not fit together")
