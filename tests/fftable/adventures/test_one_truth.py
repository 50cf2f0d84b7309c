"""A run's key items and quests are those of the campaign's own lists."""

import pytest

from tests.fftable.evenings import Evening


@pytest.fixture
def evening():
    evening = Evening()
    evening.read_on()
    return evening


def by_hand(evening, action, row=None, **values):
    page = evening.gm.post(
        f"{evening.url}remember/", action=action, who=row.key if row else "", htmx=False, **values
    )
    assert page.status == 302


def test_a_key_item_given_up_in_the_list_leaves_the_run(evening):
    evening.do(evening.gm, "mark", mark="give:sluice-key")
    by_hand(evening, "key_items:give-up", evening.campaign.key_items.get())
    assert evening.run.state.key_items == ()


def test_a_key_item_given_by_its_name_is_the_adventures_own(evening):
    by_hand(evening, "add-item", name="sluice  KEY")
    evening.do(evening.gm, "mark", mark="take:sluice-key")
    assert not evening.campaign.key_items.exists()


def test_a_quest_done_in_the_list_is_done_in_the_run(evening):
    by_hand(evening, "quests:done", evening.campaign.quests.get())
    assert evening.run.state.quests == {"fetch": "done"}


def test_a_second_run_begins_without_the_firsts_key_items_until_it_is_undone(evening):
    evening.do(evening.gm, "mark", mark="give:sluice-key")
    evening.post(evening.gm, "adventure/put-away")
    evening.gm.post(f"{evening.url}adventure/start/", adventure=evening.data["id"])
    assert evening.run.state.key_items == ()
    evening.undo()
    assert evening.campaign.key_items.get().name == "Sluice key"
