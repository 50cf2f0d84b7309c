from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.core.stats import Part, Stat
from rules.dice import Faces
from rules.errors import Unreadable
from rules.systems.destiny.pools import OPPOSED, rolled, row_chances


def test_five_dice_against_three_hit_163_times_in_256():
    assert OPPOSED.chance(5, 3) == Fraction(163, 256)


def test_each_4_or_more_is_a_success():
    assert OPPOSED.roll(6, 0, Faces(1, 2, 3, 4, 5, 6)).total == 3


def test_a_tie_misses():
    result = OPPOSED.roll(2, 1, Faces(6, 1, 4))
    assert (result.total, result.outcome) == (0, "failure")


@pytest.mark.parametrize("ours", [0, 1, 4, 7])
@pytest.mark.parametrize("theirs", [0, 1, 3])
def test_the_chance_of_each_row_matches_a_count_of_every_throw(ours, theirs):
    throws = list(product([0, 1], repeat=ours + theirs))
    rows = Counter(min(max(sum(it[:ours]) - sum(it[ours:]), 0), 4) for it in throws)
    assert row_chances(ours, theirs) == tuple(Fraction(rows[n], len(throws)) for n in range(5))


def test_the_odds_match_the_roll_over_every_face():
    throws = product(range(1, 7), repeat=3)
    counts = Counter(OPPOSED.roll(2, 1, Faces(*faces)).outcome for faces in throws)
    assert OPPOSED.odds(2, 1) == {outcome: Fraction(n, 216) for outcome, n in counts.items()}


def test_the_odds_of_the_largest_pools_sum_to_1():
    assert sum(OPPOSED.odds(500, 500).values()) == 1


@pytest.mark.parametrize(("ours", "theirs"), [(-1, 3), (3, -1), (501, 500), (10**9, 0)])
def test_a_pool_past_the_limits_is_refused(ours, theirs):
    with pytest.raises(Unreadable, match="1,000"):
        OPPOSED.odds(ours, theirs)
    with pytest.raises(Unreadable, match="1,000"):
        OPPOSED.roll(ours, theirs, Faces())


def test_a_pool_that_penalties_take_below_nothing_rolls_no_dice():
    assert rolled(Stat((Part("Blind", -2),)), Faces()).total == 0
