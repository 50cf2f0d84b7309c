"""`fftable figures`."""

import re

import pytest

from rules import systems
from tests.cli.calls import answer, call, complaint


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("figures") / "paper" / "tokens"
    assert call("figures", made).status == 0
    return made


@pytest.mark.parametrize("key", systems.KEYS)
def test_every_monster_and_class_has_its_file(folder, key):
    content = answer("content", key)
    named = {f"{each['figure']}.svg" for each in content["monsters"] + content["classes"]}
    assert named <= {each.name for each in folder.iterdir()}


def test_the_contact_sheet_shows_each_file_once(folder):
    shown = re.findall(r'src="(.*?)"', (folder / "index.html").read_text(encoding="utf-8"))
    assert sorted(shown) == sorted(each.name for each in folder.glob("*.svg"))


def test_a_file_in_place_of_the_folder_is_refused(folder):
    assert "Cannot write to the folder" in complaint("figures", folder / "index.html")
