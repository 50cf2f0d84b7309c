"""A roll is explained with the junctions as they stand."""

from tests.rules.ffviii.battle.table import A, Table, ann

PUNCH = "attack:bare-hands"


def with_fire(table, count):
    return table.do("set:stock", "ann", spell="fire", count=count)


def junctioned():
    """Fire suits Strength, so it gives +2 from a stock of 8 and +3 only from one of 12."""
    return Table(ann(guardian="ifrit", spells=["fire"], junctions={"strength": "fire"}))


def test_the_log_names_the_stock_of_the_moment_and_its_parts_add_up():
    table = junctioned()
    for count, bonus in ((8, 2), (11, 2), (12, 3)):
        with_fire(table.until("ann"), count).act(PUNCH, target=A)
        attack, _, damage = table.lines[0].rolls
        # Base 2 + Strength 6 + a margin of 8 − Vitality 4, with the junction in two of them.
        assert (attack.total, damage.total) == (12 + bonus, 12 + 2 * bonus)
        for rolled in (attack, damage):
            assert sum(part.value for part in rolled.parts) == rolled.total
            assert f"Junction: Fire ×{count}" in [part.label for part in rolled.parts]
