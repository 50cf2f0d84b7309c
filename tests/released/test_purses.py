"""Heroes stored by release 0.1 keep the money that it showed. Every sum here came from it."""

import contextlib
import hashlib
import json
import sqlite3
from pathlib import Path

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from fftable.archive import closing
from fftable.archive.models import BinnedCampaign, BinnedHero
from fftable.characters.models import Hero
from rules import systems
from rules.core.character.purse import priced
from rules.core.character.stored import Character
from rules.core.content.packs import Pack
from rules.core.levels import at_level
from rules.files import characters
from tests.fftable.archive.moving import upload
from tests.fftable.factories import AccountFactory
from tests.fftable.pages import Browser
from tests.server import fftable

HERE = Path(__file__).parent
STORED = json.loads((HERE / "purses-0.1.json").read_text("utf-8"))
PARTIES = {
    "ffd20": [110, 117, 103, 124],
    "destiny": [100, 105, 105, 115],
    "wizardry": [110, 125, 115, 160],
    "ffviii": [100, 120, 260, 270],
}
# The gold of a level 20 Fighter who has bought that weapon and nothing else.
WIZARDRY_WEAPONS = {
    "sword": 4910, "blade": 4880, "flail": 4925, "battle-axe": 4890, "spear": 4925, "staff": 4940,
    "rod": 4942, "daggers": 4920, "bombs": 4880, "bow": 4890, "crossbow": 4870, "wand": 4920,
    "keen-sword": 4500, "adders-fangs": 4450, "thunder-flail": 4050, "moonlit-blade": 3850,
    "heartseeker-bow": 3950, "thirsting-spear": 3450, "archmages-staff": 3550, "kings-edge": 3250,
}  # fmt: skip
RELEASED = [
    ("accounts", "0002_counts"),
    ("characters", "0003_editions"),
    ("campaigns", "0007_entry_time"),
    ("archive", "0001_initial"),
    ("workshop", "0001_initial"),
    ("spoils", "0001_initial"),
]
CASES = [(system, case) for system, stored in STORED.items() for case in stored["heroes"]]
FIELDS = ("name", "level", "began_at", "choices", "play")


def pack(system, price=500):
    return Pack(json.dumps({"item": [STORED[system]["pack"]["item"][0] | {"price": price}]}))


def coin(hero):
    return hero.game.inventory.belongings(hero.character).coin


def file_of(system, case):
    return {"format": 1, "system": system} | {key: case[key] for key in FIELDS}


@pytest.fixture
def old(transactional_db):
    """The models of release 0.1, in a database that `upgrade` brings up to date."""
    executor = MigrationExecutor(connection)
    executor.migrate([(app, None) for app in ("spoils", "archive")])
    MigrationExecutor(connection).migrate(RELEASED[:3])
    MigrationExecutor(connection).migrate(RELEASED)
    yield executor.loader.project_state(RELEASED).apps.get_model
    upgrade()


def upgrade():
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())


def store(old):
    """Each case as a hero and in the bin, and a deleted campaign that they were all in."""
    owner, places = old("accounts.User").objects.create(name="Gwen", username="gwen"), []
    for system in STORED:
        old("characters.Edition").objects.create(digest=system, text=pack(system).text)
    for system, case in CASES:
        values = {key: case[key] for key in FIELDS} | {"system": system}
        values["earlier"] = [["Earlier", case["level"], case["choices"]]]
        links = {"owner": owner, "edition_id": system if case["home_made"] else None}
        hero = old("characters.Hero").objects.create(**values, **links)
        old("archive.BinnedHero").objects.create(name=case["name"], values=values, **links)
        file = {key: it for key, it in file_of(system, case).items() if it}
        digest = hashlib.sha256(json.dumps(file, sort_keys=True).encode()).hexdigest()
        places.append({"code": hero.code, "digest": digest})
    campaign = old("campaigns.Campaign").objects.create(name="The Old Road", system="ffd20")
    old("archive.BinnedCampaign").objects.create(campaign=campaign, places=places)


def test_an_upgrade_keeps_every_purse_whatever_the_prices_become(old):
    store(old)
    upgrade()
    heroes = list(Hero.objects.all())
    binned = [Hero(**it.values) for it in BinnedHero.objects.order_by("pk")]
    for (system, case), *found in zip(CASES, heroes, binned, strict=True):
        for game in (systems.game(system), systems.game(system, pack(system, 600))):
            sums = [game.inventory.belongings(each.character).coin for each in found]
            assert sums == [case["coin"]] * 2, (system, case["name"])
    assert [it.earlier[0][2] for it in heroes] == [it.choices for it in heroes]
    remembered = [each["digest"] for each in BinnedCampaign.objects.get().places]
    assert remembered == [closing._digest(each) for each in heroes]


def test_an_upgrade_names_what_is_switched_off(old):
    store(old)
    campaign, entry = old("campaigns.Campaign").objects.get(), STORED["ffd20"]["pack"]["item"][0]
    stored = old("characters.Hero").objects.get(system="ffd20", name="its item switched off")
    old("campaigns.Place").objects.create(campaign=campaign, hero=stored)
    old("workshop.Creation").objects.create(
        campaign=campaign, table="item", key=entry["id"], data=json.dumps(entry), on=False
    )
    upgrade()
    assert Hero.objects.get(pk=stored.pk).sheet.unready.startswith("There is no item “Brew”.")


@pytest.mark.parametrize(("system", "case"), CASES, ids=[f"{a}, {b['name']}" for a, b in CASES])
def test_a_file_without_a_record_is_priced_from_the_list(system, case):
    game = systems.game(system, pack(system)) if case["home_made"] else systems.game(system)
    assert (
        game.inventory.belongings(characters.hero_from(file_of(system, case)).character).coin
        == case["coin"]
    )


@pytest.mark.parametrize(("weapon", "gold"), WIZARDRY_WEAPONS.items())
def test_a_file_with_any_wizardry_weapon_keeps_its_money(weapon, gold):
    choices = {"race": "human", "class": "fighter", "equipment": [weapon]}
    case = {"name": "Ada", "level": 20, "began_at": 20, "choices": choices, "play": {}}
    character = characters.hero_from(file_of("wizardry", case)).character
    assert systems.game("wizardry").inventory.belongings(character).coin == gold


def test_what_a_lowered_ffd20_hero_had_put_by_comes_back_and_costs_nothing():
    case = next(each for each in STORED["ffd20"]["heroes"] if each["name"] == "lowered")
    game, lowered = systems.game("ffd20"), characters.hero_from(file_of("ffd20", case)).character
    raised = game.inventory.belongings(at_level(game, lowered, 5))
    assert raised.coin == case["coin"]
    assert raised.items.keys() - game.inventory.belongings(lowered).items.keys()


@pytest.mark.parametrize("system", systems.KEYS)
def test_the_released_files_keep_their_money(db, system):
    character = characters.read_character((HERE / "0.1" / f"{system}.json").read_bytes())
    assert systems.game(system).inventory.belongings(character).coin == PARTIES[system][0]
    upload(Browser(AccountFactory()), (HERE / "0.1" / f"{system}.fftable").read_bytes())
    assert [coin(each) for each in Hero.objects.all()] == PARTIES[system]


def test_the_released_backup_keeps_its_money_and_has_it_on_record(tmp_path):
    assert fftable("restore", HERE / "0.1/everything.backup", "--data", tmp_path).returncode == 0
    query = "SELECT system, level, choices, play, began_at FROM characters_hero ORDER BY id"
    with contextlib.closing(sqlite3.connect(tmp_path / "fftable.sqlite3")) as database:
        rows = database.execute(query).fetchall()
    sums = []
    for system, level, choices, play, began_at in rows:
        hero = Character(system, "", level, json.loads(choices), json.loads(play), began_at)
        account = systems.game(system).inventory.account(hero)
        assert priced(account) == hero
        sums.append(account.coin)
    assert sums == [each for party in PARTIES.values() for each in party]
