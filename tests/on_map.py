"""The sample party on a map of a test's own, set up through the real server."""

import json
import re

from tests.visitor import act, sample_table


def table_on_map(gm, document, foes, *, start="fight"):
    """`foes` are monsters with their squares. Gives the table, and the heroes' codes in order."""
    table = sample_table(gm)
    act(gm, table, action="end", ending="over")
    gm.post(f"{table}battle/finish/")
    return table, start_on_map(gm, table, document, foes, start=start)


def start_on_map(gm, table, document, foes, *, start="fight"):
    plan = gm.post(f"{table}battle/prepare/", make="").location
    editor = gm.upload(
        f"{plan}maps/",
        json.dumps({"format": 1, "kind": "map", "name": "Cellar"} | document).encode(),
        "upload",
    ).location
    for monster, (x, y) in foes:
        stroke = {"tool": f"monster:{monster}", "points": f"{x}50,{y}50"}
        assert gm.post(editor, htmx=True, action="draw", **stroke).status == 200
    assert gm.post(editor, action=start).location == table
    squares = {at: who for who, at in tokens_in(gm.get(table).text).items()}
    return [squares[tuple(each)] for each in document["start"]]


def tokens_in(html):
    found = re.findall(r'class="map-token[^>]*data-key="([^"]*)"[^>]*"(\d+)" data-y="(\d+)"', html)
    return {who: (int(x), int(y)) for who, x, y in found}


def tap_square(page, x, y):
    """In the middle of a square, or with halves on its edge. The map is panned there if need be."""
    place = page.evaluate(
        """([x, y]) => {
            const port = document.querySelector(".viewport");
            const ground = port.querySelector(".ground");
            const at = () => new DOMPoint(x + 0.5, y + 0.5).matrixTransform(ground.getScreenCTM());
            const box = port.getBoundingClientRect();
            if (!port.contains(document.elementFromPoint(at().x, at().y)))
                port.scrollBy(at().x - box.x - box.width / 2, at().y - box.y - box.height / 2);
            return [at().x, at().y];
        }""",
        [x, y],
    )
    page.mouse.click(*place)
