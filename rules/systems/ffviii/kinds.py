"""What a table can make for itself."""

from functools import partial
from pathlib import Path

from rules.adventures.schema.adventure import KIND as ADVENTURES
from rules.core.character.stored import JsonObject
from rules.core.content.entries import Encounter
from rules.core.content.kinds import Kind
from rules.systems.ffviii.schema import Guardian, Item, Limit, Monster, Package, Skill, Spell

_MONSTER: JsonObject = {
    "level": 1, "hp": 45, "skill": 9, "dodge": 5, "willpower": 5, "holds": ["fire"],
    "attributes": {"strength": 7, "vitality": 4, "magic": 4, "spirit": 4, "speed": 6, "luck": 4},
    "tricks": [{"id": "bite", "name": "Bite", "roll": "physical", "power": 6}],
}  # fmt: skip
_ITEM: JsonObject = {"kind": "accessory", "price": 100}
_SPELL: JsonObject = {"tier": 1, "suits": "magic", "art": {"roll": "magic", "power": 8}}
_LIMIT: JsonObject = {"art": {"roll": "physical", "power": 18}}
_GUARDIAN: JsonObject = {
    "junctions": ["strength", "magic"],
    "art": {"aim": "foes", "roll": "magic", "power": 14},
}

_kind = partial(Kind, Path(__file__).with_name("wording.toml"))

KINDS: tuple[Kind, ...] = (
    _kind("monsters", "monster", Monster, "monster", _MONSTER),
    _kind("items", "item", Item, "item", _ITEM),
    _kind("spells", "spell", Spell, "spell", _SPELL),
    _kind("limits", "limit", Limit, "Limit Break", _LIMIT),
    _kind("guardians", "guardian", Guardian, "Guardian Force", _GUARDIAN),
    _kind("skills", "skill", Skill, "skill", {"attribute": "luck"}),
    _kind("classes", "package", Package, "starting package"),
    _kind("encounters", "encounter", Encounter, "encounter"),
    ADVENTURES,
)
