"""What a table can make for itself."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rules.adventures.schema.adventure import KIND as ADVENTURES
from rules.core.character.stored import JsonObject
from rules.core.content.kinds import Kind, Objection
from rules.core.content.mapped import MappedEncounter
from rules.systems.ffd20.advancement import POWER_SLOTS
from rules.systems.ffd20.schema.entries import Monster
from rules.systems.ffd20.schema.heroes import Benefits, Feat, Item, Job, Race, Skill
from rules.systems.ffd20.schema.powers import Power, Technique
from rules.systems.ffd20.terms import Usage

_BITE: JsonObject = {
    "id": "bite", "name": "Bite", "usage": "at-will", "reach": "melee",
    "attack": {"vs": "ac", "bonus": 6}, "damage": {"dice": "1d8", "amount": 4},
}  # fmt: skip
_MONSTER: JsonObject = {
    "level": 1, "role": "soldier", "hp": 30, "ac": 15, "fortitude": 13, "reflex": 13, "will": 13,
    "initiative": 2, "speed": 6, "powers": [_BITE],
}  # fmt: skip
_ITEM: JsonObject = {"kind": "gear", "price": 50}
_POWER: JsonObject = {
    "class": "fighter", "level": 1, "usage": "encounter", "reach": "melee", "tool": "weapon",
    "attack": {"vs": "ac", "ability": "str"}, "damage": {"weapon": 2, "ability": "str"},
}  # fmt: skip
_FEAT: JsonObject = {"topic": "Training"}


def _objections(part: object) -> Iterator[Objection]:
    if isinstance(part, Technique) and part.attack and part.side != "foe":
        yield "side", "a power with an attack roll is aimed at foes"
    if isinstance(part, Benefits) and not isinstance(part, Item):
        spent = (each for each in part.powers if each.usage is Usage.CONSUMABLE)
        yield from (("powers", f"{it.name} is used up, as only an item can be") for it in spent)
    if isinstance(part, Power) and part.usage in (Usage.RECHARGE, Usage.CONSUMABLE):
        yield "usage", "a hero's power is at-will, encounter or daily"
    if isinstance(part, Power) and all(it.level != part.level for it in POWER_SLOTS):
        yield "level", f"heroes pick no power at level {part.level}"


_kind = partial(Kind, Path(__file__).with_name("wording.toml"), objections=_objections)

KINDS: tuple[Kind, ...] = (
    _kind("monsters", "monster", Monster, "monster", _MONSTER),
    _kind("items", "item", Item, "item", _ITEM),
    _kind("powers", "power", Power, "power", _POWER),
    _kind("feats", "feat", Feat, "feat", _FEAT),
    _kind("skills", "skill", Skill, "skill", {"ability": "int"}),
    _kind("races", "race", Race, "race"),
    _kind("classes", "class", Job, "class"),
    _kind("encounters", "encounter", MappedEncounter, "encounter"),
    ADVENTURES,
)
