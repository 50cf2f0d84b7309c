"""A goblin to hit, as a counter of what has been done."""

import re
from concurrent.futures import ThreadPoolExecutor

from tests.visitor import act, sample_table


def table_with_goblin(gm, hp):
    table = sample_table(gm)
    act(gm, table, action="begin")
    act(gm, table, action="set:number", who="goblin-1", number="most_hp", value=hp)
    act(gm, table, action="set:number", who="goblin-1", number="hp", value=hp)
    return table


def logged_hits(gm, table):
    """The damage of each hit on the goblin, from every page of the log."""
    found = []
    for page in range(1, 100):
        text = gm.get(f"{table}log/?page={page}").text
        found += map(int, re.findall(r"Goblin 1 takes (\d+) damage", text))
        if "Older" not in text:
            return found
    raise AssertionError("The log has no end.")


def damage(gm, table, amount, who="goblin-1", **fields):
    fields |= {"action": "set:damage", "who": who, "amount": amount}
    return gm.another_window().post(f"{table}battle/act/", htmx=True, **fields).status


def hit_points(visitor, table, who="goblin-1"):
    page = visitor.get(table).text
    return int(
        re.search(rf'<li [^>]*data-key="{who}".*?<progress[^>]* value="(-?\d+)"', page, re.S)[1]
    )


def together(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return [each.result() for each in [pool.submit(call) for call in calls]]
