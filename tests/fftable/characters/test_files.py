from dataclasses import replace

import pytest

from fftable.characters.models import Hero
from tests.fftable.factories import EXAMPLES, HeroFactory, alek, example, kiera
from tests.fftable.tables import file_of, fresh, track, upload

CLEAN = file_of(example("alek"))


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.json")), ids=lambda path: path.stem)
def test_the_worked_examples_import_without_problems(cid, path):
    page = upload(cid, path.read_bytes())
    assert page.path == Hero.objects.get().get_absolute_url()
    assert "Problem." not in page


def test_export_and_import_give_the_same_character(table, cid):
    track(table.bob, table.alek, "damage", amount=5)
    track(table.bob, table.alek, "use", power="fira")
    track(table.gm, table.alek, "gm:adjust", stat="speed", value=1, label="Boots")
    upload(cid, table.bob.get(f"{table.alek.get_absolute_url()}export/").content)
    assert cid.user.heroes.get().character == fresh(table.alek).character


def test_a_messy_file_gives_the_same_sheet_as_the_clean_one(cid):
    text = (EXAMPLES / "alek.json").read_text().replace("\n", "\r\n")
    text = text.replace('"black-mage"', '"Black Mage"').replace('"level": 6', '"level": "6"')
    upload(cid, text.encode("utf-8-sig"))
    assert Hero.objects.get().character == example("alek")


def test_an_illegal_file_is_kept_and_shows_its_problem(cid):
    assert "There is no power “ultima”." in upload(cid, file_of(alek(powers=["ultima"])))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (file_of(alek(), format=99), "format 99"),
        (CLEAN[: len(CLEAN) // 2], "cut off"),
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "a picture"),
        (file_of(alek(), system="chess"), "There is no game “chess”"),
        (file_of(alek(), level=11), "levels 1 to 10"),
        (file_of(alek(note="\x00")), "not text"),
        (file_of(alek(skills=7)), "must be a list"),
        (CLEAN + b" " * 200_000, "over the limit of 200 kB"),
        (CLEAN + b" " * 1_000_000, "1000 kB at most"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_says_what_is_wrong_and_stores_nothing(cid, data, reason):
    assert reason in upload(cid, data)
    assert not Hero.objects.exists()


def test_importing_needs_a_file(cid):
    assert "Choose a character file" in cid.submit("/heroes/import/")


def test_a_duplicate_is_the_same_hero_away_from_the_table(battle):
    page = battle.ann.submit(f"{battle.kiera.get_absolute_url()}duplicate/")
    copy = battle.ann.user.heroes.get(party_member=None)
    assert (page.path, copy.in_battle) == (copy.get_absolute_url(), False)
    assert copy.character == replace(fresh(battle.kiera).character, name="Kiera (copy)")


def test_the_longest_name_can_be_duplicated(cid):
    hero = HeroFactory(owner=cid.user, like=kiera(), name="n" * 80)
    cid.submit(f"{hero.get_absolute_url()}duplicate/")
    assert len(cid.user.heroes.last().name) == 80


def test_deleting_asks_first(cid, draft):
    url = f"{draft.get_absolute_url()}delete/"
    assert "For 30 days you can bring the hero back" in cid.get(url)
    assert "is deleted" in cid.submit(url)
    assert not Hero.objects.exists()


def test_the_table_hears_when_its_hero_is_deleted(table):
    table.ann.submit(f"{table.kiera.get_absolute_url()}delete/")
    assert "Kiera leaves the party." in table.log(table.bob)


def test_a_hero_in_battle_cannot_be_deleted(battle):
    assert "Kiera is in a battle." in battle.ann.submit(f"{battle.kiera.get_absolute_url()}delete/")
    assert fresh(battle.kiera)
