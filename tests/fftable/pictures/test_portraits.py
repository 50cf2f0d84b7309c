"""A hero's portrait."""

import base64
import json
from datetime import timedelta

from django.utils import timezone

from fftable.archive import housekeeping
from fftable.archive.models import BinnedHero
from fftable.campaigns.models import Campaign
from fftable.pictures.models import Picture
from tests.fftable.factories import kiera
from tests.fftable.pictures.samples import HEIC, RED, near, opened, photo
from tests.fftable.pictures.steps import portray, sees
from tests.fftable.tables import file_of, fresh, upload


def key_of(hero):
    return fresh(hero).portrait


def served(browser, hero):
    return opened(browser.get(f"/pictures/{key_of(hero)}/full/").content)


def test_heic_bytes_named_as_a_jpeg_are_served_as_webp(table):
    portray(table.ann, table.kiera, data=HEIC, name="hero.jpg")
    page = table.bob.get(f"/pictures/{key_of(table.kiera)}/full/")
    assert (page.response["Content-Type"], opened(page.content).size) == ("image/webp", (300, 402))


def test_a_portrait_is_for_the_heros_table_and_its_display(table, cid, anyone):
    portray(table.ann, table.kiera)
    Campaign.objects.update(display="tv")
    key = key_of(table.kiera)
    assert [sees(it, key) for it in (table.gm, table.bob, cid, anyone)] == [
        True,
        True,
        False,
        False,
    ]
    assert (sees(anyone, key, "/display/tv"), sees(anyone, key, "/display/old")) == (True, False)


def test_a_portrait_can_be_changed_in_mid_battle_and_outlasts_an_undo(battle):
    battle.set("goblin-1", "hp", 5)
    portray(battle.ann, battle.kiera)
    battle.undo()
    row = next(it for it in battle.view(battle.bob).rows if it.id == battle.kiera.code)
    assert row.figure.picture == Picture.objects.get().key


def test_a_hero_keeps_one_portrait_at_most(cid, draft):
    portray(cid, draft)
    portray(cid, draft, data=photo())
    assert [each.height for each in Picture.objects.all()] == [400]
    cid.submit(f"{draft.get_absolute_url()}portrait/", remove="yes")
    assert (key_of(draft), Picture.objects.count()) == ("", 0)


def test_a_refused_file_leaves_the_old_portrait(cid, draft):
    portray(cid, draft)
    assert "cut off" in portray(cid, draft, data=photo()[:900])
    assert sees(cid, key_of(draft))


def test_a_duplicate_has_a_portrait_of_its_own(table):
    portray(table.ann, table.kiera)
    table.gm.submit(f"{table.kiera.get_absolute_url()}duplicate/")
    table.ann.submit(f"{table.kiera.get_absolute_url()}portrait/", remove="yes")
    assert served(table.gm, table.gm.user.heroes.get()).size == (40, 30)


def test_a_character_file_carries_the_portrait(table, cid):
    portray(table.ann, table.kiera, data=photo())
    upload(cid, table.ann.get(f"{table.kiera.get_absolute_url()}export/").content)
    assert near(served(cid, cid.user.heroes.get()).getpixel((295, 5)), RED)


def test_a_portrait_in_a_file_is_checked_like_an_upload(cid):
    svg = base64.b64encode(b"<svg onload='alert(1)'/>").decode()
    assert "Its portrait cannot be used. An SVG" in upload(
        cid, file_of(kiera(), portrait_base64=svg)
    )
    assert not cid.user.heroes.exists()


def test_a_file_without_a_portrait_has_no_key_for_one(table):
    exported = table.ann.get(f"{table.kiera.get_absolute_url()}export/").content
    assert "portrait_base64" not in json.loads(exported)


def test_the_bin_gives_a_portrait_back(cid, draft):
    portray(cid, draft)
    cid.submit(f"{draft.get_absolute_url()}delete/")
    housekeeping.prune()
    cid.submit("/deleted/", thing=BinnedHero.objects.get().code)
    assert served(cid, cid.user.heroes.get()).size == (40, 30)


def test_a_portrait_goes_when_its_hero_leaves_the_bin(cid, draft):
    portray(cid, draft)
    cid.submit(f"{draft.get_absolute_url()}delete/")
    BinnedHero.objects.update(deleted=timezone.now() - timedelta(days=31))
    housekeeping.prune()
    assert not Picture.objects.exists()
