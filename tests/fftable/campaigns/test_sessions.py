"""Play sessions, and searching the log."""

import pytest

from fftable.campaigns import log, search
from rules.core.log import LogLine, Rolled


def session(table, verb, **values):
    form = table.gm.get(table.url).form("session/", action=f"{verb}-session")
    return table.gm.send(form, **values)


def say(table, text):
    log.announce(table.campaign, text)


def matches(table, reader, query):
    return search.found(table.seat_of(reader), query).count()


def test_each_session_has_its_own_log_and_a_search_spans_one_or_all(table):
    for title, line in (("The Mine", "A red dragon"), ("The Tower", "A blue dragon")):
        assert title in session(table, "begin", title=title)
        table.ann.post(f"{table.url}chat/", text=line, htmx=False)
        session(table, "end")
    table.ann.post(f"{table.url}chat/", text="A green dragon", htmx=False)

    def colours(**query):
        page = table.bob.get(f"{table.url}log/", **query)
        return [each for each in ("red", "blue", "green") if f"A {each}" in page]

    assert [colours(session=each) for each in (1, 2, 0)] == [["red"], ["blue"], ["green"]]
    assert colours(q="dragon") == ["red", "blue", "green"]
    assert colours(q="dragon", session=2) == ["blue"]


def test_a_session_needs_a_title_which_can_be_changed(table):
    assert "Title takes 1 to 80" in session(table, "begin", title=" ")
    session(table, "begin", title="The Mine")
    session(table, "rename", title="The Pit")
    assert "Session 1: The Pit" in table.ann.get(table.url)


def test_an_old_page_cannot_end_the_next_session(table):
    old = session(table, "begin", title="One").form(action="end-session")
    session(table, "end")
    session(table, "begin", title="Two")
    assert table.gm.send(old).status == 409


def test_a_line_matches_only_by_what_its_reader_sees(table):
    rolls = (Rolled("Longbow", 12), Rolled("Stealth", 19, secret=True))
    shot = LogLine("Kiera shoots.", True, rolls=rolls, aside="Armour 15")
    log.write(table.campaign, [shot, LogLine("A bomb lurks.")])
    table.ann.post(f"{table.url}roll/", expression="1d20 pickpocket", secret="on", htmx=False)
    bob = table.seat_of(table.bob).pk
    table.ann.post(f"{table.url}whisper/", hearer=bob, whisper="Mutiny", htmx=False)
    readers = {
        "shoots longbow": ["gm", "ann", "bob"],
        "armour": ["gm"],
        "stealth": ["gm"],
        "shoots bomb": ["gm"],
        "pickpocket": ["gm", "ann"],
        "mutiny": ["ann", "bob"],
        "public": [],
    }
    for query, expected in readers.items():
        found = [it for it in ("gm", "ann", "bob") if matches(table, getattr(table, it), query)]
        assert found == expected, query


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("EOWYN’S", 1),
        ("ЗМЕЙ", 1),
        ("sword eowyn", 1),
        ('"sword eowyn"', 0),
        ("50%", 1),
        ("s_ord", 0),
    ],
)
def test_a_search_ignores_case_and_accents_and_has_no_wildcards(table, query, count):
    say(table, "Éowyn's sword hits Змей 50% of the time.")
    assert matches(table, table.ann, query) == count


def test_older_matches_keep_the_search(table):
    for number in range(log.PAGE + 1):
        say(table, f"Kupo {number}.")
        say(table, "Wark.")
    [older] = table.ann.get(f"{table.url}log/", q="kupo").links("page=2")
    page = table.ann.get(f"{table.url}log/{older}")
    assert ("Kupo 0." in page, "Wark" in page, "Older" in page) == (True, False, False)


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ({"q": "x" * 201}, "takes 200 characters"),
        ({"q": "a " * 13}, "takes 12 words"),
        ({"q": '\x00"', "session": "-999999999"}, "Newest first"),
    ],
)
def test_a_bad_search_is_answered(table, query, answer):
    assert answer in table.ann.get(f"{table.url}log/", **query)
