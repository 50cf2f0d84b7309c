import random

import pytest

from fftable.journal.merging import END, THEIRS, YOURS, merge


@pytest.mark.parametrize(
    ("base", "theirs", "yours", "both"),
    [
        ("abc", "Abc", "abC", "AbC"),
        ("ab", "abX", "abY", "abXY"),
        ("ab", "aB", "abY", "aBY"),
        ("ab", "abX", "aB", "aBX"),
        ("abc", "bc", "abcY", "bcY"),
        ("ab", "aX", "aX", "aX"),
        ("", "X", "Y", "XY"),
        ("abc", "Abc", "aBc", "ABc"),
        ("abc", "aBc", "Abc", "ABc"),
        ("abcd", "AbCd", "aBcD", "ABCD"),
        ("abc", "ac", "abC", "aC"),
        ("abc", "aXbc", "aBc", "aXBc"),
        ("abc", "ABc", "aBC", "ABC"),
    ],
)
def test_changes_to_different_lines_are_both_made(base, theirs, yours, both):
    merged = merge(*map("\n".join, (base, theirs, yours)))
    assert (merged.text, merged.clash) == ("\n".join(both), False)


@pytest.mark.parametrize(
    ("theirs", "yours", "marked"),
    [
        ("aXc", "aYc", ["a", THEIRS, "X", YOURS, "Y", END, "c"]),
        ("ac", "aYc", ["a", THEIRS, YOURS, "Y", END, "c"]),
    ],
)
def test_different_changes_to_one_line_clash(theirs, yours, marked):
    merged = merge(*map("\n".join, ("abc", theirs, yours)))
    assert (merged.text.split("\n"), merged.clash) == (marked, True)


def test_no_line_that_either_wrote_is_ever_lost():
    chance = random.Random(1)

    def edited(lines, mark):
        kept = [each for each in lines if chance.random() < 0.8]
        for number in range(chance.randrange(4)):
            kept.insert(chance.randint(0, len(kept)), f"{mark}{number}")
        return kept

    for _ in range(500):
        base = chance.choices(["a", "b", "c", "d", ""], k=6)
        theirs, yours = edited(base, "their"), edited(base, "your")
        merged = merge(*map("\n".join, (base, theirs, yours)))
        assert {*theirs, *yours} - {*base} <= set(merged.text.split("\n"))
