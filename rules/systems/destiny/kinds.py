"""What a table can make for itself. A class comes with its two charts."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rules.adventures.schema.adventure import KIND as ADVENTURES
from rules.core.character.stored import JsonObject
from rules.core.content.kinds import Kind, Objection
from rules.systems.destiny.schema.entries import (
    INNER_RINGS,
    STATS,
    Benefits,
    Item,
    Job,
    Monster,
    Node,
    Scenario,
    Spell,
)

# The most that an entry adds to anything but hp and mp. Many stats are pools of dice.
MAX_BONUS = 30

_BITE: JsonObject = {
    "id": "bite", "name": "Bite", "recovery": 6, "reach": "melee", "roll": "attack", "dice": 5,
    "damage": [7, 9, 12, 15],
}  # fmt: skip
_MONSTER: JsonObject = {
    "level": 1,
    "bonuses": {"hp": 30, "defense": 3, "ward": 2, "armour": 0, "resistance": 0, "quickness": 2},
    "arts": [_BITE],
}
_ITEM: JsonObject = {"kind": "charm", "price": 50}
_SPELL: JsonObject = {
    "school": "black",
    "cores": 1,
    "art": {"recovery": 7, "mp": 3, "roll": "magic", "damage": [8, 10, 13, 16]},
}


def _objections(part: object) -> Iterator[Objection]:
    for key, amount in part.bonuses.items() if isinstance(part, Benefits) else ():
        if key not in ("hp", "mp") and abs(amount) > MAX_BONUS:
            yield "bonuses", f"{STATS[key]} can be from −{MAX_BONUS} to {MAX_BONUS}, not {amount}"
    if isinstance(part, Monster | Job) and part.bonuses.get("hp", 0) < 1:
        yield "bonuses", "it needs hp of 1 or more"
    if isinstance(part, Node) and not 1 <= part.at[0] <= INNER_RINGS + 1:
        yield "at", f"it must be on a ring from 1 to {INNER_RINGS + 1}"
    if isinstance(part, Job):
        yield from _clashes(part)


def _clashes(job: Job) -> Iterator[Objection]:
    ids = ["start", "wheel", "web"]
    for field, chart in (("wheel", job.wheel), ("web", job.web)):
        places = [node.at for node in chart.nodes]
        for node in chart.nodes:
            if node.id in ids or places.count(node.at) > 1:
                yield field, f"{node.id} has the id or the place of another node"
            ids.append(node.id)


_kind = partial(Kind, Path(__file__).with_name("wording.toml"), objections=_objections)

KINDS: tuple[Kind, ...] = (
    _kind("monsters", "monster", Monster, "monster", _MONSTER),
    _kind("items", "item", Item, "item", _ITEM),
    _kind("spells", "spell", Spell, "spell", _SPELL),
    _kind("classes", "class", Job, "class"),
    _kind("encounters", "encounter", Scenario, "encounter"),
    ADVENTURES,
)
