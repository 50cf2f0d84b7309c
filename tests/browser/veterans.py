"""An FFd20 table of level 10 heroes, made through the real server."""

from tests.visitor import start_with


def veterans_table(gm, jobs, foes, build=""):
    """The call for initiative, and the heroes' codes."""
    table = gm.post("/tables/new/", name="The Last Floor", system="ffd20").location
    heroes = [_veteran(gm, job, build) for job in jobs]
    for hero in heroes:
        for action in ("bring", "lend"):
            assert gm.post(f"{table}party/", htmx=True, action=action, hero=hero).status == 200
    start_with(gm, table, *foes)
    return table, heroes


def _veteran(gm, job, build):
    builder = gm.post("/heroes/new/", system="ffd20").location
    gm.post(builder, pick="@level", text=10)
    for pick in filter(None, (f"class:{job}", build and f"build:{build}", "@recommend")):
        assert gm.post(builder, htmx=True, pick=pick).status == 200, pick
    assert gm.post(builder, pick="@finish").status == 302
    return builder.split("/")[2]
