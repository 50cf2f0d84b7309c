"""What pages say in states that the tests of their features do not reach."""

from fftable.accounts.models import Host
from tests.fftable.tables import pick


def test_a_guest_is_offered_an_account_once_the_server_is_open_to_them(table, monkeypatch):
    monkeypatch.setattr(Host, "allows_accounts", lambda: True)
    assert table.ann.get("/account/").links("/sign-up/") == ["/sign-up/"]


def test_a_guest_is_warned_that_signing_in_leaves_their_seats(table):
    assert "This browser is the guest Ann" in table.ann.get("/sign-in/")


def test_a_hero_in_a_battle_cannot_be_deleted_yet(table):
    table.prepare(seen={"goblin": 1})
    page = table.ann.get(f"{table.kiera.get_absolute_url()}delete/")
    assert "can be deleted once the GM has finished it" in page


def test_a_hero_in_a_battle_has_only_a_name_and_a_story_to_edit(table):
    table.prepare(seen={"goblin": 1})
    page = table.ann.get(table.kiera.builder_url())
    assert page.form(pick="@name").values["text"] == [table.kiera.name]
    assert "Choose the rest for me" not in page


def test_the_gm_is_told_where_to_change_a_hero_who_is_in_a_battle(table):
    table.prepare(seen={"goblin": 1})
    assert "tap the hero there" in table.gm.get(table.kiera.get_absolute_url())


def test_the_gm_can_answer_a_request_for_consent_in_the_builder(table):
    pick(table.ann, table.kiera, "@ask", "her race")
    page = table.gm.get(table.kiera.builder_url())
    assert f"Ann asks to change {table.kiera}: her race Allow Decline" in page


def test_the_last_step_says_when_no_choice_is_open(table):
    pick(table.ann, table.kiera, "@recommend")
    assert "No choice is open." in table.ann.get(table.kiera.builder_url("finish"))


def test_a_campaign_that_was_never_imported_has_no_seats_waiting(table):
    assert "No seat is waiting for anyone." in table.gm.get(f"{table.url}seats/")


def test_a_search_of_the_bestiary_that_finds_nothing_says_so(table):
    page = table.gm.get(table.plan().get_absolute_url(), q="xyzzy")
    assert "No monster matches “xyzzy”." in page


def test_a_line_up_that_was_never_simulated_has_no_sample_battle(table):
    assert "There is none yet." in table.gm.get(f"{table.plan().get_absolute_url()}sample/")


def test_a_table_without_heroes_has_nobody_to_fight(table):
    table.campaign.party_members.all().delete()
    assert "No heroes are at the table yet." in table.gm.get(f"{table.url}battle/prepare/")


def test_the_journal_marks_an_entry_that_only_the_gm_reads(table):
    table.gm.submit(f"{table.url}journal/new/", title="Plot", text="", readers="gm")
    assert "Plot GM only" in table.gm.get(f"{table.url}journal/")


def test_destinys_charts_can_be_shown_as_a_list(table):
    made = table.ann.post("/heroes/new/", htmx=False, system="destiny").leads_to
    table.ann.post(made, pick="@recommend")
    charts = f"{made.partition('build/')[0]}build/charts/"
    assert "Show the charts" in table.ann.get(charts, look="list")
