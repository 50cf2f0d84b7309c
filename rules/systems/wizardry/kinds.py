"""What a table can make for itself. Talents are this game's feats and powers."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rules.adventures.schema.adventure import KIND as ADVENTURES
from rules.core.character.stored import JsonObject
from rules.core.content.entries import Encounter
from rules.core.content.kinds import Kind, Objection
from rules.systems.wizardry.schema import Condition, Item, Job, Magic, Monster, Race, Spell, Talent

_MONSTER: JsonObject = {
    "level": 1, "size": "medium", "family": "beast", "hp": 10, "skill": 6,
    "bonuses": {"active_defense": 4, "resistance": 2},
    "moves": [{"id": "bite", "name": "Bite", "art": {"does": "strike", "range": 1}}],
}  # fmt: skip
_ITEM: JsonObject = {"kind": "charm", "price": 50}
_SPELL: JsonObject = {"school": "arcane", "circle": 1, "art": {"does": "damage", "die": 8}}
_TALENT: JsonObject = {"owner": "fighter"}


def _objections(part: object) -> Iterator[Objection]:
    if isinstance(part, Job | Magic) and not part.die:
        yield "die", "each level rolls it, so it cannot be 0"


_kind = partial(Kind, Path(__file__).with_name("wording.toml"), objections=_objections)

KINDS: tuple[Kind, ...] = (
    _kind("monsters", "monster", Monster, "monster", _MONSTER),
    _kind("items", "item", Item, "item", _ITEM),
    _kind("spells", "spell", Spell, "spell", _SPELL),
    _kind("talents", "talent", Talent, "talent", _TALENT),
    _kind("effects", "effect", Condition, "active effect", {"flags": []}),
    _kind("races", "race", Race, "race"),
    _kind("classes", "class", Job, "class"),
    _kind("encounters", "encounter", Encounter, "encounter"),
    ADVENTURES,
)
