"""Moves on a big map with fog, through the real server."""

from functools import partial
from itertools import chain
from random import Random
from statistics import median

from rules import systems
from rules.core.actions import GM, Command
from rules.grid.squares import square_name
from tests.benchmark.battles import party_of, seated, watched
from tests.benchmark.figures import against_floor, at_most
from tests.on_map import start_on_map
from tests.visitor import act

LEVEL, MONSTERS = 10, 16


def ruin(side, walls):
    """Short walls all over, but for a clear yard in the middle where both sides begin."""
    chance, middle = Random(side), side // 2
    rows = ["".join(chance.choices(".~", (9, 1), k=side)) for _ in range(side)]
    lines = set()
    while len(lines) < walls:
        x, y = chance.randrange(side), chance.randrange(side)
        if max(abs(x - middle), abs(y - middle)) > 5:
            lines.add(chance.choice(((x, y, x + 1, y), (x, y, x, y + 1))))
    start = [(middle - 4, middle - 2 + at) for at in range(4)]
    foes = [("goblin", (middle + at % 4, middle - 4 + at // 4 * 2)) for at in range(MONSTERS)]
    return {"rows": rows, "walls": sorted(lines), "start": start, "fog": True}, foes


def _wander(chance, battle):
    """Each combatant makes one move, which is timed, and ends its turn."""
    view = battle.view(GM)
    row = next(each for each in view.rows if each.acting)
    ways = [it for it in view.plans(row.id).ways if it.action == "move" and it.destinations]
    if not ways or "move" not in row.left:
        return Command("end-turn", row.id), False
    to = chance.choice(ways[0].destinations).to
    return Command("move", row.id, (("square", square_name(to)),)), True


def _moves(server, gm, side, walls):
    game = systems.game("ffd20")
    table, heroes = party_of(gm, game, LEVEL)
    watchers = seated(gm, table, heroes)
    start_on_map(gm, table, *ruin(side, walls))
    act(gm, table, action="begin")
    return list(watched(server, gm, game, table, watchers, partial(_wander, Random(1))))


def _ratio(timings):
    least, time = (median(each) for each in zip(*(pair for pair, _ in timings), strict=True))
    return time / least


def figures(server, gm):
    timings = _moves(server, gm, 40, 500)
    yield against_floor("map: move to six watchers", [pair for pair, _ in timings], 30)
    # Only the one whose hero moved is sent commands and plans, so theirs is the largest.
    sent = [sorted(size / 1000 for size in sizes) for _, sizes in timings]
    yield at_most("map: sent to a player, median", median(chain(*sent)), 20, " kB")
    yield at_most("map: most sent to an onlooker", max(each[-2] for each in sent), 20, " kB")
    yield at_most("map: most sent to the mover", max(each[-1] for each in sent), 20, " kB")
    small, large = _moves(server, gm, 31, 300), _moves(server, gm, 98, 3000)
    yield at_most("map: ten times the squares and walls", _ratio(large) / _ratio(small), 10)
