"""Home-made content reaches the library and a battle of the game that was loaded with it."""

import json

from rules.core.combat.battle import Foes
from rules.core.content.packs import Pack
from rules.dice import Faces
from rules.systems import game
from tests.rules.ffd20.game import LIBRARY, ffd20


def pack_of(table, entry, **changes):
    raw = entry.model_dump(mode="json", by_alias=True, exclude_unset=True) | changes
    return Pack(json.dumps({table: [raw]}))


def goblins_hp(loaded):
    party = {"cid": ffd20.sample_party(1)[0]}
    return loaded.combat.start(party, [Foes("goblin")], Faces()).battle.find("goblin-1").vitals.hp


def test_a_home_made_power_belongs_to_its_own_class_alone():
    loaded = game("ffd20", pack_of("power", LIBRARY.powers["fire"], id="embers"))
    owners = [job for job in LIBRARY.jobs if "embers" in loaded.library.powers_of(job)]
    assert owners == ["black-mage"]
    assert "embers" in [each.entry.id for each in loaded.content()["powers"]]
    assert "embers" not in LIBRARY.powers


def test_a_changed_monster_fights_only_in_the_game_that_has_its_pack():
    goblin = LIBRARY.monsters["goblin"]
    assert goblins_hp(game("ffd20", pack_of("monster", goblin, hp=goblin.hp + 7))) == goblin.hp + 7
    assert goblins_hp(ffd20) == goblin.hp
