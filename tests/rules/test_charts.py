import pytest

from rules.core.odds_chart import HEIGHT, MAX_BARS, WIDTH, chart
from rules.errors import Unreadable


def test_each_total_has_a_bar_with_its_chance():
    bars = {bar.totals: (bar.chance, bar.at_least) for bar in chart("2d6").bars}
    assert list(bars) == [str(total) for total in range(2, 13)]
    assert (bars["2"], bars["7"], bars["12"]) == (
        ("2.8%", "100%"),
        ("16.7%", "58.3%"),
        ("2.8%", "2.8%"),
    )


def test_heights_are_in_proportion_and_the_likeliest_fills_the_chart():
    assert [bar.height / HEIGHT for bar in chart("2d2").bars] == [0.5, 1, 0.5]


@pytest.mark.parametrize(
    ("roll", "mean"), [("1d20", "10.5"), ("4d6kh3", "12.24"), ("1d19", "10"), ("1d3-2", "0")]
)
def test_the_mean_has_no_needless_digits(roll, mean):
    assert chart(roll).mean == mean


def test_a_total_that_cannot_come_up_is_a_gap():
    assert [bar.chance for bar in chart("1d2*2").bars] == ["50%", "0%", "50%"]


def test_too_many_totals_share_bars_and_none_is_lost():
    bars = chart("1d100").bars
    assert (bars[0].totals, bars[0].chance) == ("1 to 3", "3%")
    assert (bars[-1].totals, bars[-1].chance) == ("100", "1%")


def test_a_long_shot_is_never_shown_as_impossible():
    assert chart("8d6").bars[0].chance == "under 0.1%"


@pytest.mark.parametrize("roll", ["5", "1d20-30", "1d41", "1d1000", "20d6", "1d6*1000000"])
def test_every_bar_lies_within_the_chart(roll):
    bars = chart(roll).bars
    assert len(bars) <= MAX_BARS
    assert all(0 <= bar.x <= WIDTH - bar.width and 0 <= bar.y <= HEIGHT for bar in bars)


def test_a_roll_that_would_take_too_long_is_refused():
    with pytest.raises(Unreadable):
        chart("500d100")
