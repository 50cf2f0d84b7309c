"""Names and heroes that were stored before members' names had to differ."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tests.fftable.factories import CampaignFactory, MembershipFactory, kiera
from tests.fftable.tables import fresh

pytestmark = pytest.mark.django_db(transaction=True)


def upgrade():
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        MigrationExecutor(connection).migrate([("campaigns", "0008_seat_requests")])
    finally:
        MigrationExecutor(connection).migrate(latest)


def test_stored_names_are_cleaned_and_numbered():
    campaign = CampaignFactory(name="Road\u202e")
    for name in ("Zoë", "ZOE\u0308\u202e", "Zoë 2", "\u200b"):
        MembershipFactory(campaign=campaign, user__name=name)
    apart = MembershipFactory(user__name="Zoë").user
    upgrade()
    assert list(map(str, campaign.memberships.all())) == ["Zoë", "ZOE\u0308 3", "Zoë 2", "Unnamed"]
    assert (fresh(campaign).name, fresh(apart).name) == ("Road", "Zoë")


def test_only_a_replacement_that_a_player_holds_stops_being_the_gms(table):
    replaces = ["Replaces a fallen hero of level 8."]
    table.place(table.ann, kiera(), lent=True, name="Built", waivers=replaces)
    table.place(table.ann, kiera(), lent=True, name="Borrowed")
    table.place(table.gm, kiera(), lent=True, name="On offer", waivers=replaces)
    upgrade()
    assert list(map(str, table.campaign.party_members.filter(lent=True))) == [
        "Borrowed",
        "On offer",
    ]
