import pytest

from rules.core.searching import folded, spellings

PAIRS = """
armour/armor unarmoured/unarmored defence/defense defenc/defens colour/color paralysed/paralyzed
specialisation/specialization authorise/authorize spectre/specter sabres/sabers centred/centered
manoeuvre/maneuver traveller/traveler jewellery/jewelry wilful/willful mould/mold grey/gray
draught/draft artefact/artifact sulphur/sulfur judgement/judgment chimaera/chimera
"""


@pytest.mark.parametrize("pair", PAIRS.split())
def test_each_spelling_finds_the_other(pair):
    british, american = pair.split("/")
    assert (american in spellings(british), british in spellings(american)) == (True, True)


@pytest.mark.parametrize("word", ["for", "four", "hour", "axe", "fire", "size", "ally"])
def test_a_short_word_is_not_turned_into_another(word):
    assert spellings(word) == {word}


@pytest.mark.parametrize(
    ("text", "plain"),
    [("Éowyn", "eowyn"), ("Ærø", "aero"), ("Straße", "strasse"), ("ＦＦ", "ff"), ("İz", "iz")],
)
def test_case_and_accents_are_folded(text, plain):
    assert folded(text) == plain
