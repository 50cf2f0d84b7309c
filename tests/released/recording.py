"""Plays the tables that `record` keeps, through their pages, and writes their files."""

import json
from dataclasses import replace
from types import SimpleNamespace

from fftable.accounts.models import User
from fftable.activities import store
from fftable.adventures import playing, runs
from fftable.campaigns import samples
from fftable.campaigns.models import Campaign
from fftable.encounters.battles import BATTLES
from rules import systems
from rules.dice import TableDice
from tests.fftable.archive.moving import exported
from tests.fftable.maps import drawing
from tests.fftable.maps.test_floors import new_floor
from tests.fftable.pages import Browser
from tests.fftable.pictures import steps
from tests.released.standing import gm_of, hit_points, standing


def _write(path, value):
    path.write_text(json.dumps(value, ensure_ascii=False) + "\n", encoding="utf-8")


def play_on(campaign):
    """One command of the policy's, in whatever is on the table."""
    access = gm_of(campaign)
    if battle := BATTLES.on_table(access):
        BATTLES.act(access, battle.state.suggest(), battle.revision(access), TableDice(()))
    else:
        step = runs.current(access)
        command = replace(step.state.suggest(), by=access.viewer)
        playing.act(access, command, step.revision(access), TableDice(()))


def tables(folder):
    gm, points = Browser(User.objects.get(username="mira")), {}
    for campaign in Campaign.objects.order_by("pk"):
        play_on(campaign)
        hero, name = campaign.party_members.first().hero, folder / campaign.system
        name.with_suffix(".fftable").write_bytes(exported(gm, campaign))
        name.with_suffix(".json").write_bytes(gm.get(f"{hero.get_absolute_url()}export/").content)
        pack = gm.get(f"{campaign.get_absolute_url()}workshop/export/")
        name.with_suffix(".toml").write_bytes(pack.content)
        points[campaign.system] = hit_points(campaign)
    _write(folder / "hit-points.json", points)
    ids = {
        game.KEY: {kind: sorted(it.entry.id for it in all) for kind, all in game.content().items()}
        for game in systems.games()
    }
    _write(folder / "content-ids.json", ids)


def _table(system, level, adventure):
    gm = Browser(User.objects.get(username="mira"))
    campaign = samples.table(gm.user, adventure, system, level, full=True).campaign
    table = SimpleNamespace(gm=gm, campaign=campaign, url=campaign.get_absolute_url())
    steps.portray(gm, campaign.party_members.first().hero)
    steps.write(table, gm, steps.drafted(table, gm))
    gm.post(f"{table.url}adventure/start/", adventure=adventure)
    return table


def _adventure():
    table = _table("ffd20", 1, "goods-and-chattels")
    drawing.hut(table)
    while store.on_table(table.campaign).activity.kind != "battle":
        play_on(table.campaign)
    for _ in range(8):
        play_on(table.campaign)
    return table


def _maze():
    table = _table("wizardry", 6, "the-last-word")
    new_floor(table)

    def act(**values):
        seen = runs.current(gm_of(table.campaign)).revision(gm_of(table.campaign))
        assert table.gm.post(f"{table.url}adventure/act/", seen=seen, **values).status == 200

    act(action="jump", step="deep")
    while runs.current(gm_of(table.campaign)).state.state.script:
        act(action="next")
    act(action="maze-wandering")
    act(action="explore")
    x, y = standing(table.campaign)["party"][0]
    act(action="note", to=f"{x},{y}", text="We were here", depth=4)
    return table


def evenings(folder):
    for name, table in (("adventure", _adventure()), ("maze", _maze())):
        (folder / f"{name}.fftable").write_bytes(exported(table.gm, table.campaign))
        _write(folder / f"{name}.json", standing(table.campaign))
