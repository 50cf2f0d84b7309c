"""Export, import and compare, row by row."""

import gzip
import json
from dataclasses import fields

import pytest
from django.apps import apps

from fftable.archive import packing, shapes
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign, Entry
from fftable.encounters.battles import BATTLES
from rules import systems
from rules.core.clock import Clock
from rules.core.combat.battle import Foes
from rules.core.log import LogLine, Rolled
from rules.core.stats import Part
from tests.fftable.archive.moving import Saga, exported, imported, opened, upload
from tests.fftable.factories import AccountFactory
from tests.fftable.pages import Browser

# By model: how its rows are reached from a campaign, and the fields that must arrive unchanged.
UNCHANGED = {
    "Campaign": ("pk", "name system clock session previously general_store house edition"),
    "PartyMember": ("campaign", "ally"),
    "Hero": (
        "party_member__campaign",
        "system name level choices play began_at adjustments waivers xp record earlier in_battle "
        "past settled consent wish "
        "house edition",
    ),
    "Session": ("campaign", "number title began ended"),
    "Entry": (
        "campaign",
        "events public speaker face whispered_to typed created session words secret_words",
    ),
    "Call": (
        "campaign",
        "stat kind title dc shown waiting rival rival_stat reason others group harm results",
    ),
    "Activity": ("campaign", "kind open autoplay notes backdrop house edition"),
    "Step": ("activity__campaign", "state summary public_summary memo"),
    "Block": ("activity__campaign", "digest text"),
    "PreparedEncounter": ("campaign", "name notes foes ready setup backdrop benched map"),
    "Note": ("campaign", "title text shared editor edited words"),
    "Revision": ("note__campaign", "title text shared editor edited replaced"),
    "Sighting": ("campaign", "name met seen figure who"),
    "Creation": ("campaign", "table key data on"),
    "Fund": ("campaign", "coin"),
    "Lot": ("campaign", "ware name count"),
    "Quest": ("campaign", "key name text state"),
    "Person": ("campaign", "key name text face notes met"),
    "KeyItem": ("campaign", "key name text"),
    "Fact": ("campaign", "kind words number change edited"),
    "Recap": ("campaign", "edited last"),
    "Change": ("campaign", "label secret record"),
}
# These travel in another form, and have tests of their own here, in test_claims.py or
# among the journal's, the maps' and the pictures'.
TRANSLATED = {
    "Edition": "digest text",
    "PartyMember": "hero lent borrower",
    "Hero": "owner brought portrait",
    "Picture": "key album use width height size",
    "StoredMap": "name map",
    "Fund": "givers",
    "Copy": "picture size data",
    "Entry": "confidant hearer",
    "Step": "activity back",
    "Block": "activity",
    "Note": "author",
    "Revision": "note",
    "Sighting": "beaten numbers battle after",
    "Membership": "user",
    "Vacancy": "name claimant heroes ties",
}
LEFT_OUT = {
    "Campaign.invitation Campaign.display": "Secret links",
    "Membership.rejoin Membership.rejoin_until": "Secret links",
    "SeatRequest": "It lasts minutes, and names a user of this server",
    "Campaign.invitation_shown": "The copy has no display to show it on",
    "Membership.is_gm Membership.is_second Membership.is_organiser": "The importer is the only GM",
    "Activity.reel Activity.public_reel Activity.result": "Shown for a moment, and in the log",
    "Picture.drafter Picture.needed": "They matter only until a picture is put to use",
    "Activity.passed": "Whoever can react is asked again",
    "Hero.left_with": "It concerns tables that the hero has left",
    "Step.created": "The wait for an absent player starts afresh",
    "Simulation Search": "It is made again",
    "Forecast": "It is made again",
    "Scrap": "It lasts only while a campaign is imported or destroyed",
    "BinnedHero BinnedPlan BinnedCreation BinnedCampaign FormerSeat": "What is deleted stays",
    "BinnedMap": "A deleted map stays too",
    "Edit": "The map editor's Undo starts afresh",
    "StoredMap.saved": "One that is not saved is from a pack that was not accepted",
    "BinnedNote Note.binned": "A deleted journal entry stays too",
    "User Host Receipt Count SigningKey": "Accounts and the server's own",
    "PreparedEncounter.saved": "One that is not saved is a ready encounter, or empty",
}
MADE_ANEW = {"id", "code", "campaign"}
MODELS = {it.__name__: it for it in apps.get_models() if it.__module__.startswith("fftable.")}


def test_every_field_is_exported_or_deliberately_left_out():
    listed = [*TRANSLATED.items(), *((name, it) for name, (_, it) in UNCHANGED.items())]
    told = {f"{name}.{each}" for name, names in listed for each in names.split()}
    told |= set(" ".join(LEFT_OUT).split())
    present = {
        name if name in told else f"{name}.{each.name}"
        for name, model in MODELS.items()
        for each in (*model._meta.concrete_fields, *model._meta.many_to_many)
        if each.name not in MADE_ANEW
    }
    assert present == told


@pytest.mark.parametrize("value", [LogLine, Rolled, Part, Foes, Clock], ids=lambda it: it.__name__)
def test_the_file_has_a_key_for_every_field_that_is_stored_as_json(value):
    shape = shapes.Event if value is LogLine else getattr(shapes, value.__name__)
    assert set(shape.model_fields) == {it.name for it in fields(value)}


def rows_of(campaign, name):
    path, names = UNCHANGED[name]
    found = MODELS[name].objects.filter(**{path: campaign.pk}).order_by("pk")
    text = json.dumps(list(found.values(*names.split())), default=str)
    for at, code in enumerate(campaign.party_members.values_list("hero__code", flat=True)):
        text = text.replace(code, f"hero {at}")
    return json.loads(text)


@pytest.mark.parametrize("system", systems.KEYS)
def test_a_campaign_arrives_whole_in_the_middle_of_a_battle(system, cid):
    saga = Saga(system)
    copy = imported(cid, exported(saga.gm, saga.campaign))
    Entry.objects.filter(events__contains="Do not tell Gwen").delete()
    copy.entries.latest("pk").delete()
    for name in UNCHANGED:
        assert rows_of(copy, name) == rows_of(saga.campaign, name) != [], name
    assert not any(code in BATTLES.present(copy).row.state for code in saga.codes)
    url, hero = copy.get_absolute_url(), copy.party_members.first().hero
    pages = [url + each for each in ("", "log/", "journal/", "workshop/", "battle/prepare/")]
    pages += [hero.get_absolute_url(), copy.prepared_encounters.get().get_absolute_url()]
    assert {cid.get(each).status for each in pages} == {200}
    assert undo_all(copy) == 5


def undo_all(campaign):
    access, count = TableAccess(campaign.memberships.get()), 0
    while (step := BATTLES.present(campaign)).row.back_id:
        BATTLES.undo(access, str(step.row.pk))
        count += 1
    return count


def test_the_campaign_that_is_compared_has_something_in_every_field():
    campaign = Saga().campaign
    for name, (_, names) in UNCHANGED.items():
        rows = rows_of(campaign, name)
        assert [each for each in names.split() if not any(row[each] for row in rows)] == [], name


def test_no_account_link_or_whisper_of_others_is_in_the_file():
    saga = Saga()
    saga.campaign.memberships.update(rejoin="rejoin-secret")
    text = gzip.decompress(exported(saga.gm, saga.campaign)).decode()
    users = [each.user for each in saga.campaign.memberships.all()]
    private = [each for it in users for each in (it.username, it.password)]
    private += [saga.campaign.invitation, saga.campaign.code, "screen", "rejoin-secret"]
    assert [each for each in (*private, "Do not tell Gwen") if each in text] == []
    assert "I am the traitor" in text
    sams = gzip.decompress(exported(Browser(saga.sam.user), saga.campaign)).decode()
    assert "I am the traitor" not in sams


def test_one_file_makes_two_private_copies_on_one_server(cid):
    saga, other = Saga(), Browser(AccountFactory())
    data = exported(saga.gm, saga.campaign)
    copies = {each: imported(each, data) for each in (cid, other)}
    for browser, copy in copies.items():
        assert [(it.user, it.is_head) for it in copy.memberships.all()] == [(browser.user, True)]
        assert {each.hero.owner for each in copy.party_members.all()} == {browser.user}
        assert (copy.display, saga.gm.get(copy.get_absolute_url()).status) == ("", 404)
    assert Campaign.objects.values("invitation").distinct().count() == 3


def test_only_the_newest_steps_can_be_undone_and_the_first_state_is_kept(cid, monkeypatch):
    saga = Saga()
    monkeypatch.setattr(shapes, "MAX_UNDO_STEPS", 2)
    copy = imported(cid, exported(saga.gm, saga.campaign))
    steps = rows_of(saga.campaign, "Step")
    assert rows_of(copy, "Step") == [steps[0], *steps[-3:]]
    assert undo_all(copy) == 2


def test_a_log_too_long_for_a_file_loses_its_oldest_lines_and_says_so(table, cid, monkeypatch):
    lines = (LogLine(f"Line {at} " + "kupo " * 200, True) for at in range(100))
    Entry.objects.bulk_create(Entry(campaign=table.campaign).holding((it,)) for it in lines)
    monkeypatch.setattr(packing, "MAX_UNPACKED", 100_000)
    data = exported(table.gm, table.campaign)
    left_out = 100 - len(opened(data)["log"])
    assert 100_000 - 1100 < len(gzip.decompress(data)) <= 100_000
    assert opened(data)["log"][0]["events"][0]["text"].startswith(f"Line {left_out} ")
    assert f"The oldest {left_out} lines of the log" in table.gm.get(f"{table.url}move/")
    assert f"no room for the oldest {left_out} lines" in upload(cid, data)


def test_the_largest_roll_does_not_keep_a_campaign_from_moving(table, cid):
    table.ann.post(f"{table.url}roll/", expression="d1" + "*999999" * 71)
    copy = imported(cid, exported(table.gm, table.campaign))
    assert str(999_999**71) in cid.get(f"{copy.get_absolute_url()}log/")
