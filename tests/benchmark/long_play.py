"""A campaign after a year of play, against a new one."""

from statistics import median

from tests.benchmark.battles import ask
from tests.benchmark.figures import at_most, timed
from tests.live_server.goblin import table_with_goblin
from tests.visitor import guest

LINES = 50_000
ACTIONS = 2000
# A page shows this many lines of the log, so even the new campaign needs as many.
SHOWN = 40


def _hit(gm, table, **more):
    return gm.post(f"{table}battle/act/", action="set:damage", who="goblin-1", amount=1, **more)


def _table(gm, actions):
    table = table_with_goblin(gm, 9999)
    player = guest(gm, table, "Ada")
    for _ in range(actions):
        assert _hit(gm, table).status == 302
    return table, player


def _repeat_the_log(server):
    """Of the campaign that last wrote to it."""
    (campaign,) = ask(server, "SELECT campaign_id FROM campaigns_entry ORDER BY id DESC")
    names = "SELECT group_concat(name) FROM pragma_table_info('campaigns_entry') WHERE NOT pk"
    (columns,), own = ask(server, names), f"FROM campaigns_entry WHERE campaign_id = {campaign}"
    while lacking := LINES - ask(server, f"SELECT count(*) {own}")[0]:
        copies = f"SELECT {columns} {own} ORDER BY id LIMIT {lacking}"
        ask(server, f"INSERT INTO campaigns_entry ({columns}) {copies}")


def figures(server, gm):
    new, old = _table(gm, SHOWN), _table(gm, ACTIONS)
    _repeat_the_log(server)
    requests = {
        "an action": lambda table, _: _hit(gm, table, htmx=True),
        "a player's page": lambda table, player: player.get(table),
        "the log": lambda table, player: player.get(f"{table}log/"),
    }
    for name, request in requests.items():
        pairs = [[timed(request, *each)[0] for each in (new, old)] for _ in range(60)]
        short, long = (median(each) for each in zip(*pairs, strict=True))
        yield at_most(f"after long play: {name}", long / short, 1.5, detail=f"{long * 1000:.1f} ms")
