"""Home-made content reaches the library and a battle, and goes with its pack."""

import json

from rules.core.combat.battle import Foes
from rules.core.content.packs import Pack, using
from rules.dice import Faces
from rules.systems import ffd20
from rules.systems.ffd20.library import library


def pack_of(table, entry, **changes):
    raw = entry.model_dump(mode="json", by_alias=True, exclude_unset=True) | changes
    return Pack(json.dumps({table: [raw]}))


def goblins_hp():
    party = {"cid": ffd20.sample_party(1)[0]}
    return ffd20.start(party, [Foes("goblin")], Faces()).battle.find("goblin-1").vitals.hp


def test_a_home_made_power_belongs_to_its_own_class_alone():
    with using(pack_of("power", library().powers["fire"], id="embers")):
        owners = [job for job in library().jobs if "embers" in library().powers_of(job)]
        assert owners == ["black-mage"]
        assert "embers" in [each.entry.id for each in ffd20.content()["powers"]]
    assert "embers" not in library().powers


def test_a_changed_monster_fights_only_while_its_pack_is_in_use():
    usual = goblins_hp()
    with using(pack_of("monster", library().monsters["goblin"], hp=usual + 7)):
        assert goblins_hp() == usual + 7
    assert goblins_hp() == usual
