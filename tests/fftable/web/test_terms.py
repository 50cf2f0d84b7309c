"""Wherever rules text is shown, a term is a link to its meaning."""

import re

import pytest

from rules import systems

MINOR = '<a class="term" href="/rules/ffd20/glossary/#minor-action">'


def test_the_sheet_builder_reference_and_battle_link_their_terms(table):
    kiera = table.kiera
    pages = [kiera.get_absolute_url(), kiera.builder_url("powers"), "/rules/ffd20/powers/"]
    assert [each for each in pages if MINOR not in table.ann.get(each).html] == []
    table.prepare(seen={"goblin": 1})
    table.begin(kiera.code, "goblin-1", table.alek.code)
    assert f"{MINOR}Minor action</a>" in table.ann.get(table.url).html


def test_the_glossary_has_the_meaning_where_the_link_leads(table):
    entry = '<div id="minor-action"><dt>Minor action</dt><dd>A quick extra in your turn'
    assert entry in table.ann.get("/rules/ffd20/glossary/").html


@pytest.mark.parametrize("key", systems.KEYS)
def test_no_term_shares_its_id_with_a_part_of_the_glossarys_page(table, key):
    ids = re.findall(r' id="([^"]*)"', table.ann.get(f"/rules/{key}/glossary/").html)
    assert "house" in ids
    assert len(ids) == len(set(ids))


def test_a_rulings_own_text_is_marked(table):
    assert f"{MINOR}minor action</a>" in table.ann.get("/rules/ffd20/rulings/").html


def test_what_a_player_says_is_not_marked(table):
    table.ann.post(f"{table.url}chat/", text="I am dazed and bloodied")
    assert "I am dazed and bloodied" in table.ann.get(table.url).html
