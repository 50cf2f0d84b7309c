import re
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.fftable.factories import alek
from tests.fftable.tables import file_of, fresh


def import_ally(table, data):
    return table.gm.post(f"{table.url}allies/import/", file=SimpleUploadedFile("ally.json", data))


@pytest.fixture
def vivi(table):
    page = import_ally(table, file_of(replace(alek(), name="Vivi")))
    assert "Vivi joins the party as an ally." in page
    return table.gm.user.heroes.get()


def test_an_ally_is_shown_as_one_in_the_party_and_on_its_side_in_battle(table, vivi):
    assert "Vivi Ally" in table.ann.get(table.url)
    table.prepare(seen={"goblin": 1}, heroes=[table.kiera, vivi])
    page = table.ann.get(table.url)
    assert re.findall(r"(\w+) (?:, to act )?Ally , party", page.words) == ["Vivi"]


def test_an_ally_takes_no_share_of_xp(table, vivi):
    table.switch("advancement", "xp")
    form = table.gm.get(f"{table.url}stash/").form(action="hand-out")
    assert set(form.choices["heroes"]) - set(form.values["heroes"]) == {vivi.code}
    table.prepare(seen={"goblin": 1}, heroes=[table.alek, vivi])
    table.do(table.gm, "set:damage", "goblin-1", amount=99)
    table.end_battle()
    assert (fresh(table.alek).xp, fresh(vivi).xp) == (7500 + 100, 0)


def test_an_ally_cannot_be_claimed_but_can_be_lent(table, vivi):
    assert table.gm.post(f"{table.url}party/", action="lend", hero=vivi.code).status == 422
    assert table.ann.post(f"{table.url}claim/", hero=vivi.code).status == 422
    assert table.ann.get(vivi.get_absolute_url()).status == 404
    table.gm.post(
        f"{table.url}lend/", action="loan", hero=vivi.code, to=table.seat_of(table.ann).pk
    )
    assert table.ann.get(vivi.get_absolute_url()).status == 200


def test_only_the_gm_builds_an_ally(table):
    assert table.ann.post(f"{table.url}build/", ally="yes").status == 403
    assert "/build/" in table.gm.post(f"{table.url}build/", ally="yes").leads_to
    assert table.gm.user.heroes.get().party_member.ally


def test_the_gm_marks_and_unmarks_only_a_gms_heroes(table):
    url, hero = f"{table.url}allies/", table.place(table.gm, alek(), lent=True)
    assert table.gm.post(url, action="ally", hero=table.kiera.code).status == 422
    table.gm.post(url, action="ally", hero=hero.code)
    assert (fresh(hero).party_member.ally, fresh(hero).party_member.lent) == (True, False)
    table.gm.post(url, action="unally", hero=hero.code)
    assert not fresh(hero).party_member.ally


def test_a_broken_file_or_another_games_hero_changes_nothing(table):
    table.campaign.system = "destiny"
    table.campaign.save()
    table.campaign.party_members.all().delete()
    assert import_ally(table, b"{").status == 422
    assert "is made for FFd20" in import_ally(table, file_of(alek()))
    assert not table.gm.user.heroes.exists()
