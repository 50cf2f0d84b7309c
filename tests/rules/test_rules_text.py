"""Generated rules text reads as English, and its terms lead to their meanings."""

import re
from functools import cache

import pytest

from rules import systems
from rules.core.glossary import Reading
from rules.systems.ffd20.terms import Condition
from tests.rules.playing import sample_party

FAULTS = {
    "brackets": (r"\[(?!W\])", "gets this trait [on any miss]."),
    "nested colons": (r"(?<!\)): [^.]*: ", "Hit: on a miss: 2 damage."),
    "parentheses in a row or in each other": (r"\) ?\(|\([^)]* \(", "Slowed (twice) (save ends)."),
    "a doubled word": (r"(?i)\b([a-z]+) \1\b", "Hits the the target."),
    "a plural after 1": (
        r"(?<![\d,./] )(?<![\d,])1 (\w+ )?(dice|(square|tick|turn|round|point|use|spell)s)\b",
        "For 1 ticks.",
    ),
    "a singular after more": (
        r"(?<![\dd])[2-9] (more )?(die|square|tick|turn|round|use)\b",
        "For 2 tick.",
    ),
    "the wrong article": (
        r"\b[Aa] (?!one|use)[aeiou]|\b[Aa]n [b-df-gj-np-tv-z]",
        "Makes a ice attack.",
    ),
    "stray spaces or marks": (r"  | [,.;:)]|[,;:.][,;:.]|\( |^ ", "Deals  2 damage ."),
    "no capital": (r"(^|\. )[a-z]", "Slowed. then dazed."),
    "no full stop": (r"[^.]$", "5 × Kobold"),
    "a hyphen for a minus": (r"(?<!\w)-\d", "Gets -2 to AC."),
    "a programmer's word": (r"[_{}]|\bNone\b", "Gets +1 to magic_defence."),
    "a sign before a word": (r"[+−][A-Z][a-z]", "Gets +Wisdom bonus to AC."),
}


@cache
def cards(key):
    content = systems.game(key).content()
    return [it.card for kind in content.keys() - {"rulings"} for it in content[kind]]


@pytest.mark.parametrize("key", systems.KEYS)
@pytest.mark.parametrize("fault", FAULTS)
def test_no_line_has_the_fault(key, fault):
    pattern, example = FAULTS[fault]
    lines = [example, *sorted({line for card in cards(key) for line in card.lines})]
    assert [line for line in lines if re.search(pattern, line)] == [example]


def marked(key, *texts, label=False):
    reading = Reading(systems.glossary(key), "")
    return [words for it in texts for words, term in reading.split(it, label=label) if term]


@pytest.mark.parametrize(
    ("key", "text", "words"),
    [
        (
            "ffd20",
            "Hit: 2[W] damage; the target is dazed (save ends).",
            ["[W]", "dazed", "save ends"],
        ),
        ("ffd20", "Dazed, and then dazed again.", ["Dazed"]),
        ("ffd20", "Equipment: Focus crystal, Charge Blade and Iron Will.", []),
        ("ffd20", "The table applies: the dazed lose focus.", ["The table applies"]),
        ("ffd20", "The user heals 3 hit points.", []),
        ("destiny", "The user gains 1 Focus and acts 2 ticks sooner.", ["Focus", "ticks"]),
        ("wizardry", "Deals X(d8+Z) damage, unless it is asleep.", ["X", "asleep"]),
        ("ffviii", "Makes an attack against Magic defence.", ["Magic defence"]),
    ],
)
def test_a_line_has_its_terms_marked_and_no_other_word(key, text, words):
    assert marked(key, text) == words


def test_an_everyday_word_is_marked_in_a_tag():
    assert marked("ffd20", "Melee", "house", label=True) == ["Melee", "house"]


@pytest.mark.parametrize("key", systems.KEYS)
def test_marking_loses_no_text(key):
    reading = Reading(systems.glossary(key), "")
    lines = [line for card in cards(key) for line in card.lines]
    assert ["".join(words for words, _ in reading.split(it)) for it in lines] == lines


@pytest.mark.parametrize("key", systems.KEYS)
def test_every_number_that_a_sheet_leads_with_is_explained(key):
    game = systems.game(key)
    sheet = game.sheet(sample_party(game, 1)[0])
    tiles = (stat for section in sheet.sections if section.tiles for stat in section.stats)
    labels = [each.label for each in (*sheet.gauges, *tiles)]
    assert [each for each in labels if not marked(key, each, label=True)] == []


def test_a_condition_has_the_meaning_that_the_engine_gives_it():
    assert systems.glossary("ffd20").terms["dazed"].meaning == Condition.DAZED.meaning
