"""Rows stored by the first release come through every migration whole."""

import json

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.transaction import atomic

from fftable.accounts.models import User
from fftable.activities import store
from fftable.activities.models import Activity
from fftable.campaigns import search
from fftable.campaigns.access import TableAccess
from fftable.encounters.battles import BATTLES
from rules.core.actions import Command
from rules.dice import TableDice
from tests.fftable.factories import kiera
from tests.fftable.pages import Browser
from tests.rules.ffd20.battle.test_storage import VERSION_1

FIRST = [(app, "0001_initial") for app in ("accounts", "characters", "campaigns", "encounters")]


@pytest.mark.django_db(transaction=True)
def test_a_first_release_campaign_opens_with_its_hero_its_check_and_its_battle():
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    MigrationExecutor(connection).migrate(FIRST)
    old = MigrationExecutor(connection).loader.project_state(FIRST).apps.get_model
    try:
        gm = old("accounts.User").objects.create(name="Gwen", username="gwen")
        campaign = old("campaigns.Campaign").objects.create(name="The Old Road", system="ffd20")
        old("campaigns.Seat").objects.create(campaign=campaign, user=gm, is_gm=True)
        hero = old("characters.Hero").objects.create(
            owner=gm, system="ffd20", name="Kiera", level=8, choices=kiera().choices, began_at=8
        )
        old("campaigns.Place").objects.create(campaign=campaign, hero=hero)
        old("campaigns.Call").objects.create(
            campaign=campaign,
            stat="skill.perception",
            title="Perception",
            dc=20,
            shown="all",
            waiting=[hero.code],
        )
        roll = {"label": "1d8", "total": 7, "faces": [[8, 7, True]]}
        events = json.dumps([{"text": "Gwen rolls 7.", "public": True, "rolls": [roll]}])
        old("campaigns.Entry").objects.create(campaign=campaign, events=events, public=True)
        encounter = old("encounters.Encounter").objects.create(campaign=campaign)
        old("encounters.Step").objects.create(
            encounter=encounter, state=VERSION_1.read_text("utf-8")
        )
    finally:
        MigrationExecutor(connection).migrate(latest)

    campaign = Activity.objects.get().campaign
    page = Browser(User.objects.get()).get(campaign.get_absolute_url())
    assert "Roll +13 for Kiera (70%)" in page
    assert "Gwen rolls 7. 1d8: 7 7" in page
    assert "Order of battle" in page
    assert search.found(campaign.memberships.get(), "GWEN 1d8").count() == 1
    assert BATTLES.present(campaign).row.state == VERSION_1.read_text("utf-8")
    assert campaign.party_members.get().hero.sheet.stats["attack.longbow"].value == 10

    access, stored = TableAccess(campaign.memberships.get()), BATTLES.present(campaign)
    blow = Command("set:damage", "goblin-1", (("amount", "2"),))
    atomic(BATTLES.act)(access, blow, stored.revision(access), TableDice(()))
    played = BATTLES.present(campaign)
    reread = campaign.game.combat.read_battle(store.snapshot(played.row))
    assert reread.find("goblin-1").vitals.wounds == 9 + 2
    atomic(BATTLES.undo)(access, played.revision(access))
    assert BATTLES.present(campaign).row.state == VERSION_1.read_text("utf-8")


@pytest.mark.django_db(transaction=True)
def test_a_first_release_heros_undo_tells_what_it_had_at_an_earlier_level():
    """8 Vitality at level 1 is 25 + 40 hit points. A guess would take the point from Strength."""
    first = dict.fromkeys(("magic", "spirit", "speed", "luck"), 4) | {"strength": 10, "vitality": 8}
    before, after = ({"attributes": first | {"vitality": score}} for score in (8, 9))
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    MigrationExecutor(connection).migrate(FIRST)
    old = MigrationExecutor(connection).loader.project_state(FIRST).apps.get_model
    try:
        hero = old("characters.Hero").objects.create(
            owner=old("accounts.User").objects.create(name="Gwen", username="gwen"),
            system="ffviii",
            level=2,
            began_at=1,
            choices=after,
            earlier=[["", 1, before], ["", 2, before]],
        )
    finally:
        MigrationExecutor(connection).migrate(latest)

    page = Browser(User.objects.get()).get(f"/heroes/{hero.code}/", level=1)
    assert ("HP 65" in page, "best guess" in page) == (True, False)
