"""A small floor with one of everything near its entrance."""

PLAN = """
+--+--+--+--+--+--+
|Up    a D     |Ch|
+  +SS+--+  +  +LL+
|Fi|Wa|Dn         |
+--+--+--+  +--+--+
|##|##|##|::|##|##|
+--+--+--+--+--+--+
"""


def maze_data(plan=PLAN, **floor):
    floor = {"name": "The Gaol", "facing": "east", "wandering": 0, "plan": plan} | floor
    floor.setdefault("features", [{"kind": "message", "on": "a", "text": "Mind the <b>step</b>."}])
    steps = [
        {"id": "gaol", "kind": "maze", "title": "Gaol", "map": floor, "up": "end", "down": "end"},
        {"id": "end", "kind": "scene", "title": "Out", "ending": "good"},
    ]
    return {"id": "home-gaol", "name": "The Gaol", "level": 1, "text": "A maze.", "steps": steps}
