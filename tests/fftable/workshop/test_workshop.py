"""The workshop's pages, as the GM and the players meet them."""

import html
import re
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from fftable.characters.models import Edition
from fftable.workshop.models import Creation
from rules.core.combat.battle import Foes
from rules.homemade.pieces import Piece
from tests.fftable import shelves
from tests.fftable.factories import AccountFactory, CampaignFactory, MembershipFactory
from tests.fftable.pages import Browser
from tests.fftable.tables import fresh, then_forgotten
from tests.rules.homemade.making import FORMS, built_in, ids, kind_of
from tests.rules.homemade.test_files import IMPS

SAVE = {"@save": "yes"}
# Between them these have every sort of control, and a field called `save`.
SAMPLE = [(key, kind) for key, kind in FORMS if kind.key in ("monsters", "effects")]


def form_of(page):
    form = page.form("/workshop/")
    for name, text in re.findall(r'<textarea[^>]* name="([^"]+)"[^>]*>([^<]*)', page.html):
        form.values[name] = [html.unescape(text)]
    return form


class Shop:
    def __init__(self, campaign, gm):
        self.gm, self.url = gm, f"{campaign.get_absolute_url()}workshop/"

    def new(self, table, **query):
        return form_of(self.gm.get(f"{self.url}new/{table}/", **query))

    def edit(self, table, key):
        return form_of(self.gm.get(f"{self.url}edit/{table}/{key}/"))

    def save(self, form, **typed):
        page = self.gm.send(form, **SAVE, **typed)
        assert page.leads_to == self.url, page
        return Creation.objects.last().key

    def do(self, action, table, key):
        url = f"{self.url}delete/" if action == "delete" else self.url
        return self.gm.post(url, action=action, table=table, entry=key)

    def upload(self, text):
        file = SimpleUploadedFile("pack.toml", text.encode())
        return self.gm.submit(f"{self.url}import/", file=file)

    def load(self, text):
        assert self.gm.send(self.upload(text).form("import/")).leads_to == self.url


@pytest.fixture
def shop(table):
    return Shop(table.campaign, table.gm)


@pytest.fixture
def zap(shop, table):
    """Alek has a home-made copy of Fira, called Zap, in its place."""
    fira = next(it for it in built_in("ffd20", kind_of("ffd20", "powers")) if it.id == "fira")
    shelves.put(table.campaign, [Piece(fira.kind, fira.data | {"id": "home-zap", "name": "Zap"})])
    hero = fresh(table.alek)
    powers = [each.replace("fira", "home-zap") for each in hero.choices["powers"]]
    hero.become(replace(hero.character, choices=hero.choices | {"powers": powers})).save()
    assert not hero.sheet.problems
    return hero


def stored():
    return list(Creation.objects.values_list("key", "data", "on"))


@pytest.mark.parametrize(("system", "kind"), SAMPLE, ids=ids(SAMPLE))
def test_a_copy_is_saved_as_its_original_stands(system, kind):
    seat = MembershipFactory(
        campaign=CampaignFactory(system=system), user=AccountFactory(), is_gm=True
    )
    shop, original = Shop(seat.campaign, Browser(seat.user)), built_in(system, kind)[-1]
    shop.save(shop.new(kind.table, copy=original.id), name=original.name)
    cards = {it.entry.id: it.card for it in fresh(seat.campaign).game.content()[kind.key]}
    assert cards[Creation.objects.get().key] == replace(cards[original.id], origin="home-made")


def test_the_card_follows_what_is_typed_and_nothing_is_stored(shop):
    page = shop.gm.send(shop.new("monster"), name='<b>Cid</b> "=1+1"', hp="77")
    assert '<b>Cid</b> "=1+1" home-made' in page
    assert ("77 HP" in page, "<b>Cid" in page.html, stored()) == (True, False, [])


def test_parts_are_added_and_removed_without_a_script(shop):
    form = shop.new("monster")
    page = shop.gm.submit(form.url, **form.values, **{"@add": "powers.0.hit"})
    assert "is dazed" in page
    assert "is dazed" not in shop.gm.submit(
        form.url, **form_of(page).values, **{"@remove": "powers.0.hit.0"}
    )


def test_a_refused_form_keeps_what_was_typed(shop):
    page = shop.gm.send(shop.new("monster"), name="Imp", hp="many", **SAVE)
    assert (page.status, stored(), form_of(page).values["name"]) == (422, [], ["Imp"])
    assert "Hit points It must be a whole number from 1 to 9,999, not “many”." in page


def test_no_spoilt_field_gives_a_server_error(shop):
    form = shop.new("feat")
    spoilt = [{name: "9" * 5000 for name in form.values if name != "token"}, {"name": "1\x00"}]
    spoilt += [{"needs": "x", "bonuses.x.to": "y", "name.0": "z", "bonuses.0": ""}]
    spoilt += [
        {"@add": "name"},
        {"@remove": "needs"},
        {"needs.feat": "nope"},
        {"needs.races.0": "\x00"},
    ]
    for typed in spoilt:
        with then_forgotten():
            assert shop.gm.send(form, **SAVE, **typed).status in (200, 422)
    assert shop.gm.get(f"{shop.url}new/feat/", copy="nope").status == 404
    assert shop.gm.get(f"{shop.url}new/class/").status == 404
    assert shop.gm.post(f"{shop.url}import/", pack="é", seen="x").status == 422


def test_a_double_tap_saves_once_and_a_new_name_keeps_the_id(shop):
    form = shop.new("skill")
    shop.save(form, name="Chocobo Riding")
    key = shop.save(form, name="Chocobo Riding")
    shop.save(shop.edit("skill", key), name="Riding")
    assert [(it.key, str(it)) for it in Creation.objects.all()] == [(key, "Riding")]


def test_an_edit_from_an_old_page_must_be_sent_twice(shop):
    key = shop.save(shop.new("skill"), name="Lore")
    old = shop.edit("skill", key)
    shop.save(old, name="First")
    page = shop.gm.send(old, name="Second", **SAVE)
    assert (page.status, str(Creation.objects.get())) == (409, "First")
    shop.save(form_of(page))
    assert str(Creation.objects.get()) == "Second"


def test_a_hero_outlasts_a_power_that_is_switched_off_and_gets_it_back(shop, table, zap):
    assert "Alek now has a problem to fix." in shop.do("off", "power", "home-zap")
    assert "There is no power “Zap”." in table.bob.get(zap.get_absolute_url())
    form = table.bob.get(zap.builder_url("details")).form(pick="@name")
    assert table.bob.send(form, text="Alexander").status == 200
    shop.do("on", "power", "home-zap")
    assert (fresh(zap).name, fresh(zap).sheet.problems) == ("Alexander", ())
    assert "Zap home-made" in table.bob.get(zap.get_absolute_url())


def test_a_copy_of_a_hero_keeps_its_home_made_power(table, zap):
    assert "Zap home-made" in table.bob.submit(f"{zap.get_absolute_url()}duplicate/")


def test_a_battle_keeps_what_it_began_with(shop, table, zap):
    shop.load(IMPS)
    table.prepare(seen={"frost-imp": 1})
    table.begin(zap.code, table.kiera.code, "frost-imp-1")
    for entry in (("power", "home-zap"), ("encounter", "the-ice-house"), ("monster", "frost-imp")):
        assert "is deleted" in shop.do("delete", *entry)
    table.do(table.gm, "add", monster="frost-imp", count=1)
    assert "Zap" in table.bob.get(table.url)
    assert (table.hit_points("frost-imp-2"), fresh(zap).sheet.problems) == (28, ())
    table.end_battle()
    assert "“Zap”" in fresh(zap).sheet.unready


def test_a_saved_encounter_outlasts_its_monster(shop, table):
    key = shop.save(shop.new("monster"), name="Imp")
    plan = table.plan(Foes(key, 2))
    assert "Imp" in table.gm.get(plan.get_absolute_url())
    shop.do("off", "monster", key)
    assert "Imp This monster no longer exists" in table.gm.get(plan.get_absolute_url())
    assert table.gm.get(f"{table.url}battle/prepare/").status == 200


def test_a_called_check_outlasts_its_skill(shop, table):
    key = shop.save(shop.new("skill"), name="Lore")
    call = {"stat": f"skill.{key}", "dc": 15, "shown": "all", "heroes": table.alek.code}
    assert table.gm.post(f"{table.url}call/", action="plain", **call).status == 200
    form = table.bob.get(table.url).form("answer/")
    shop.do("off", "skill", key)
    assert [each.get(table.url).status for each in (table.gm, table.bob)] == [200, 200]
    assert table.bob.send(form).status == 422


@pytest.mark.parametrize("action", ["off", "delete"])
def test_what_another_entry_needs_stays(shop, action):
    shop.load(IMPS)
    before, page = stored(), shop.do(action, "monster", "frost-imp")
    assert (page.status, stored()) == (422, before)
    assert "Frost Imp is needed by the encounter “The Ice House”." in page


def test_editions_that_nothing_uses_are_deleted(shop, table):
    key = shop.save(shop.new("skill"), name="Lore")
    table.ann.post(f"{table.url}party/", action="dismiss", hero=table.kiera.code)
    for name in ("Old Lore", "Older Lore"):
        shop.save(shop.edit("skill", key), name=name)
    kept = {fresh(table.kiera).edition_id, fresh(table.campaign).edition_id}
    assert (set(Edition.objects.values_list("pk", flat=True)), len(kept)) == (kept, 2)


def test_players_neither_see_nor_hear_of_monsters_and_encounters(shop, table, waking):
    with waking() as woken:
        shop.load(IMPS)
    assert woken == {"Gwen"}
    with waking() as woken:
        shop.save(shop.new("item"), name="Lucky Boot")
    assert woken == {"Gwen", "Ann", "Bob"}
    for reader, secrets in ((table.gm, True), (table.ann, False)):
        page = reader.get(f"{table.url}reference/", origin="home-made")
        assert ("Lucky Boot" in page, "Frost Imp" in page, "Ice House" in page) == (
            True,
            secrets,
            secrets,
        )
    assert "Lucky Boot" not in table.gm.get("/rules/ffd20/items/")


def test_an_import_says_what_it_will_do_before_it_does_it(shop):
    shop.load(IMPS)
    before = stored()
    skill = '[[skill]]\nid = "lore"\nname = "Lore"\ntext = "Old tales."\nability = "int"'
    page = shop.upload(IMPS.replace("hp = 28", "hp = 40") + skill)
    assert (
        "To add (1) Lore Skill To change (1) Frost Imp Monster · differs in: Hit points "
        "Here already (1) The Ice House"
    ) in page
    assert stored() == before
    shop.gm.send(page.form("import/"))
    assert [it.piece.data.get("hp") for it in Creation.objects.all()] == [40, None, None]


def test_an_import_asks_again_if_the_workshop_has_changed(shop):
    form = shop.upload(IMPS).form("import/")
    shop.load(IMPS.replace("hp = 28", "hp = 40"))
    page = shop.gm.send(form)
    assert (page.status, Creation.objects.first().piece.data["hp"]) == (409, 40)
    assert "To change (1) Frost Imp" in page


def test_a_bad_pack_changes_nothing(shop):
    page = shop.upload(IMPS.replace('"goblin"', '"gobbo"'))
    assert (page.status, stored(), Edition.objects.count()) == (422, [], 0)
    assert "“The Ice House” (the-ice-house), foes: there is no “gobbo”." in page


def test_an_export_gives_another_campaign_the_same_content(shop, table, zap):
    shop.load(IMPS)
    seat = MembershipFactory(user=table.gm.user, is_gm=True)
    Shop(seat.campaign, table.gm).load(shop.gm.get(f"{shop.url}export/").html)
    assert fresh(seat.campaign).edition_id == fresh(table.campaign).edition_id
