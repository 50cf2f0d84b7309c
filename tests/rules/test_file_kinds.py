"""A file that goes to the wrong reader, and a key that no reader knows."""

import gzip
import json
from pathlib import Path

import pytest

from fftable.archive import reading
from fftable.storage import backup
from rules.errors import Unreadable
from rules.files import characters
from rules.files.packs import read_pack
from tests.cli.calls import answer, call, complaint

RELEASED = Path(__file__).parents[1] / "released" / "0.1"
HERO = json.loads((RELEASED / "ffd20.json").read_bytes())
FIGHT = {"format": 1, "system": "ffd20", "party": [HERO], "foes": [{"monster": "goblin"}]}
CAMPAIGN = (RELEASED / "ffd20.fftable").read_bytes()
# What each is called, where it goes, and a sample.
SAMPLES = {
    "hero": ("a character file", "Import a file", json.dumps(HERO).encode("utf-16")),
    "pack": ("a pack of", "Workshop", (RELEASED / "ffd20.toml").read_bytes()),
    "campaign": ("a campaign file", "Import a file", CAMPAIGN),
    "campaign unpacked": ("a campaign file", "Import a file", gzip.decompress(CAMPAIGN)),
    "simulation": ("a simulation file", "fftable simulate", json.dumps(FIGHT).encode()),
    "backup": ("a backup", "fftable restore", (RELEASED / "everything.backup").read_bytes()),
    "zip": ("a ZIP archive", "Unpack it", b"PK\3\4\x14\0\x88"),
    "database": ("a server's database", "--data", b"SQLite format 3\0\x10\0\x88"),
}


def raised(read):
    def message(path):
        with pytest.raises(Unreadable) as error:
            read(path)
        return str(error.value)

    return message


READERS = {
    "hero": lambda path: complaint("sheet", path),
    "pack": lambda path: complaint("content", "ffd20", "--pack", path),
    "simulation": lambda path: complaint("simulate", path),
    "campaign": raised(lambda path: reading.read(path.read_bytes())),
    "backup": raised(backup.inspect),
}


@pytest.mark.parametrize(
    ("reader", "sample"), [(a, b) for a in READERS for b in SAMPLES if not b.startswith(a)]
)
def test_each_reader_says_what_a_file_is_and_where_it_goes(reader, sample, tmp_path):
    noun, place, data = SAMPLES[sample]
    (path := tmp_path / "file").write_bytes(data)
    message = READERS[reader](path)
    assert f"That is {noun}" in message
    assert place in message


def test_a_campaign_file_too_long_for_a_hero_is_still_known():
    with pytest.raises(Unreadable, match="That is a campaign file"):
        characters.read_hero(CAMPAIGN + bytes(characters.MAX_WITH_ENTRIES))


def test_a_pack_with_a_fault_is_not_called_something_else():
    with pytest.raises(Unreadable, match="not valid TOML"):
        read_pack(b'format = 1\nsystem = "ffd20"\n[[monster]\nid = 1', "ffd20")


def test_a_misspelt_key_is_flagged_on_the_sheet(tmp_path):
    (path := tmp_path / "hero.json").write_text(json.dumps(HERO | {"Adjustmnets": []}))
    words = "“Adjustmnets” is not a key of a character file, so it is ignored. Is it “adjustments”?"
    assert answer("sheet", path)["flags"] == [{"choice": "Adjustmnets", "message": words}]


@pytest.mark.parametrize(
    ("change", "meant"),
    [
        ({"set up": "", "setpu": "ambush"}, "setup"),
        ({"foes": [{"monster": "goblin", "cuont": 3}]}, "count"),
        ({"party": [HERO | {"xpp": 3}]}, "xp"),
    ],
)
def test_a_simulation_warns_of_a_misspelt_key(change, meant, tmp_path):
    (path := tmp_path / "fight.json").write_text(json.dumps(FIGHT | change))
    status, _, err = call("simulate", path, "--runs", 1)
    assert (status, f"Is it “{meant}”?" in err) == (0, True)
