"""What each release stored opens whole. Never change these files: add a folder for a new release.

Each game has a table of four heroes, with a house rule, a home-made monster and item, a stash, a
saved encounter and a battle in progress. `hit-points.json` has everyone in each battle.
Releases after the first also have `evenings`, which `record.py` describes.
"""

import json
from pathlib import Path

import pytest

from fftable.activities.models import Step
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.cli import main
from fftable.encounters.battles import BATTLES
from rules import systems
from rules.core.actions import GM
from rules.dice import RandomDice, TableDice
from rules.files import characters
from rules.simulation.runs import played
from tests.fftable.archive.moving import imported, upload
from tests.fftable.factories import AccountFactory
from tests.fftable.pages import Browser
from tests.released.recording import play_on
from tests.released.standing import standing

RELEASES = sorted(each.parent for each in Path(__file__).parent.glob("*/content-ids.json"))
GAMES = [(it, key.stem) for it in RELEASES for key in sorted(it.glob("*.fftable"))]
EVENINGS = sorted(Path(__file__).parent.glob("*/evenings/*.fftable"))

each_game = pytest.mark.parametrize(
    ("release", "system"), GAMES, ids=[f"{release.name}-{system}" for release, system in GAMES]
)


def recorded(release, name):
    return json.loads((release / f"{name}.json").read_text(encoding="utf-8"))


def test_every_game_has_been_recorded():
    assert {system for _, system in GAMES} == set(systems.KEYS)


@each_game
def test_no_content_id_is_gone(release, system):
    content = systems.game(system).content()
    for kind, ids in recorded(release, "content-ids")[system].items():
        assert set(ids) - {each.entry.id for each in content[kind]} == set(), kind


@each_game
def test_a_character_file_is_legal_and_loses_nothing(release, system):
    character = characters.read_character((release / f"{system}.json").read_bytes())
    assert systems.game(system).sheet(character).unready == ""
    assert characters.write_character(character) == recorded(release, system)


@each_game
def test_a_pack_is_listed_with_the_rest(release, system, capsys):
    assert main(["content", system, "--json", "--pack", str(release / f"{system}.toml")]) == 0
    found = json.loads(capsys.readouterr().out)
    names = {each["name"] for kind in ("monsters", "items") for each in found[kind]}
    assert names > {"Cellar Thing", "Odd Trinket"}


@each_game
def test_a_campaign_file_imports_and_its_battle_plays_to_the_end(db, release, system):
    gm = Browser(AccountFactory())
    upload(gm, (release / f"{system}.fftable").read_bytes())
    campaign = Campaign.objects.get()
    assert "Kupo!" in gm.get(f"{campaign.get_absolute_url()}log/")
    assert (campaign.house, campaign.prepared_encounters.count()) == ({"starting-level": ["2"]}, 1)
    assert [each.name for each in campaign.lots.all()] == ["Odd Trinket"]
    assert campaign.general_store
    assert [each.hero.sheet.unready for each in campaign.party_members.all()] == [""] * 4
    battle = BATTLES.present(campaign).state
    rows = {row.name: row.gauges[0].value for row in battle.view(GM).rows}
    assert rows == recorded(release, "hit-points")[system]
    assert list(played(battle, RandomDice(0)))[-1].battle.over


@each_game
def test_a_campaign_files_battle_plays_on_and_undoes_to_its_first_step(db, release, system):
    upload(Browser(AccountFactory()), (release / f"{system}.fftable").read_bytes())
    campaign = Campaign.objects.get()
    access, earlier = TableAccess(campaign.memberships.get()), list(Step.objects.order_by("-pk"))
    step = BATTLES.current(access)
    BATTLES.act(access, step.state.suggest(), step.revision(access), TableDice(()))
    assert len(earlier) > 1
    for each in earlier:
        BATTLES.undo(access, BATTLES.current(access).revision(access))
        assert BATTLES.present(campaign).row.state == each.state


@pytest.mark.parametrize("file", EVENINGS, ids=lambda it: f"{it.parts[-3]}-{it.stem}")
def test_an_evening_imports_as_it_stood_and_plays_on(db, file):
    gm = Browser(AccountFactory())
    campaign = imported(gm, file.read_bytes())
    stood = recorded(file.parent, file.stem)
    assert standing(campaign) == stood
    assert gm.get(campaign.get_absolute_url()).status == 200
    for _ in range(6):
        play_on(campaign)
    assert standing(campaign) != stood
