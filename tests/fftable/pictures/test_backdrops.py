"""An uploaded backdrop."""

from fftable.campaigns.models import Campaign
from rules.core.combat.battle import Foes
from tests.fftable.archive.moving import exported, imported
from tests.fftable.pictures.samples import as_upload
from tests.fftable.pictures.steps import keys_on, sees
from tests.fftable.tables import Table, fresh


def prepared(table):
    plan = table.plan(Foes("goblin"))
    table.gm.submit(f"{plan.get_absolute_url()}backdrop/", upload=as_upload())
    return fresh(plan)


def test_an_encounters_backdrop_is_secret_until_it_starts(table):
    plan = prepared(table)
    assert (sees(table.gm, plan.backdrop), sees(table.ann, plan.backdrop)) == (True, False)
    table.gm.submit(plan.get_absolute_url(), action="start")
    assert sees(table.ann, plan.backdrop)


def test_a_backdrop_is_uploaded_and_taken_away_in_mid_battle(battle, anyone):
    Campaign.objects.update(display="tv")
    url = f"{battle.url}battle/backdrop/"
    [key] = keys_on(battle.gm.submit(f"{url}upload/", upload=as_upload()))
    assert (sees(battle.ann, key), sees(anyone, key, "/display/tv")) == (True, True)
    assert f' srcset="/display/tv/pictures/{key}/medium/' in anyone.get("/display/tv/").html
    assert f' src="/pictures/{key}/full/"' in battle.ann.get(battle.url).html
    battle.gm.post(url, backdrop="cave")
    assert not sees(battle.ann, key)


def test_an_upload_that_comes_after_the_battle_takes_no_room(table):
    table.gm.submit(f"{table.url}battle/backdrop/upload/", upload=as_upload())
    assert keys_on(table.gm.get(f"{table.url}pictures/")) == set()


def test_an_uploaded_backdrop_can_be_used_again_at_its_own_table_alone(table):
    key, other = prepared(table).backdrop, Table()
    for each in (table, other):
        plan = each.plan()
        each.gm.post(plan.get_absolute_url(), action="backdrop", backdrop=key)
        assert (fresh(plan).backdrop == key) == (each is table)


def test_a_backdrop_moves_with_its_campaign(table, cid):
    prepared(table)
    copy = imported(cid, exported(table.gm, table.campaign))
    assert sees(cid, copy.prepared_encounters.get().backdrop)
