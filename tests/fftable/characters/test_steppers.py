"""Plus and minus count every tap, however old the page that it was made on."""

import pytest

from tests.fftable.factories import HeroFactory
from tests.fftable.tables import fresh

# The game, its step, the row, choices that leave room for the taps, and the figure after them.
STEPPERS = [
    ("ffd20", "abilities", "score:str", {"abilities": {"method": "point-buy"}}, 6, 16),
    ("destiny", "traits", "trait:courage", {}, 3, 4),
    ("wizardry", "attributes", "score:str", {"race": "human"}, 6, 14),
    ("ffviii", "attributes", "attribute:luck", {}, 6, 9),
    ("ffviii", "skills", "skill:dodge", {}, 6, 6),
]
every_stepper = pytest.mark.parametrize(
    ("system", "step", "row", "choices", "taps", "figure"), STEPPERS
)


def shown(hero, step, row):
    hero = fresh(hero)
    rows = (it for each in hero.game.builder.questions(hero.character, step) for it in each.options)
    return int(next(it.value for it in rows if it.id == row.partition(":")[2]))


@every_stepper
def test_taps_on_a_page_that_was_not_redrawn_all_count(
    cid, system, step, row, choices, taps, figure
):
    hero = HeroFactory(owner=cid.user, system=system, choices=choices)
    form = cid.get(hero.builder_url(step)).form(pick=f"{row}:more")
    for tap in range(taps):
        cid.send(form, pick=f"{row}:more", token=f"more-{tap}")
    assert shown(hero, step, row) == figure
    for tap in range(2):
        cid.send(form, pick=f"{row}:fewer", token=f"fewer-{tap}")
    assert shown(hero, step, row) == figure - 2


@every_stepper
def test_one_tap_sent_twice_counts_once(cid, system, step, row, choices, taps, figure):
    hero = HeroFactory(owner=cid.user, system=system, choices=choices)
    form = cid.get(hero.builder_url(step)).form(pick=f"{row}:more")
    cid.send(form, pick=f"{row}:more")
    cid.send(form, pick=f"{row}:more")
    assert shown(hero, step, row) == figure - taps + 1
