"""Every power in the content that depends on position can be used on a map, and does its part.

The `Stage` of the mapless tests is put on open ground. The user stands between its foe and its
friend, and the rival is too far off for anything but a long shot.
"""

from dataclasses import replace

import pytest

from rules.core.actions import GM
from rules.grid.squares import distance
from rules.systems.ffd20.battle import roster
from rules.systems.ffd20.battle.battle import Battle
from rules.systems.ffd20.battle.mapped import areas, events
from rules.systems.ffd20.battle.mapped.board import Board
from tests.rules.ffd20.battle.stage import Stage, blow
from tests.rules.ffd20.battle.table import Loaded, command
from tests.rules.ffd20.battle.test_every_entry import bearer_of, hero_with, master_of
from tests.rules.ffd20.game import LIBRARY
from tests.rules.grid.samples import drawn

FIELD = Board(drawn(*["." * 30] * 16))
SQUARES = {"user": (8, 8), "foe": (9, 8), "friend": (8, 9), "pet": (7, 8), "rival": (29, 0)}
MOVING = ("push", "pull", "slide", "shift", "teleport")
LAID = ("zone", "aura", "wall")


class MappedStage(Stage):
    def __init__(self, *moves, **traits):
        super().__init__(*moves, **traits)
        for who, square in SQUARES.items():
            self.change(who, at=square)

    def arrange(self, when, target, element):
        if when == "target-flanked":
            self.change("friend", at=(10, 8))
        elif when == "charging":
            self.change("user", at=(4, 4))
        super().arrange(when, target, element)

    def take(self, progress):
        super().take(progress)
        self.happened = [*getattr(self, "happened", ()), *self.events]
        return self

    def play(self, who, action, face=None, **fields):
        self.battle = Battle(replace(self.battle.state, board=FIELD), LIBRARY)
        fields.pop("ticks", None)
        if action == "move":
            fields["square"] = "10,8"
        elif self.ticks and who == "user" and action.startswith("use:"):
            fields["targets"] = "charge:foe"
        return self.take(
            self.battle.apply(command(who, action, **fields), Loaded(face or self.face))
        )

    def check(self, effect, source="user"):
        """That an effect has moved somebody, offered them a move, or put something on the map."""
        if effect.do in LAID:
            assert effect.do in [each.kind for each in self.battle.view(GM).patches]
        elif effect.do in ("push", "slide"):
            moves = [it for it in self.happened if getattr(it, "manner", "") == effect.do]
            assert moves or any(it.on == "slide" for it in self[source].openings)
            assert all(len(it.path) - 1 <= effect.squares for it in moves)
        elif effect.do == "pull":
            was = distance(self.cast[source].space, self.cast["foe"].space)
            assert distance(self[source].space, self["foe"].space) == max(was - effect.squares, 1)
        elif effect.do in MOVING:
            offered = [it.squares for it in self.happened if isinstance(it, events.MoveOffered)]
            assert effect.squares in (*offered, *(it.squares for it in self[source].openings))


def owners():
    """Each stat block with the entry that gives it its powers and triggers."""
    for key, job in LIBRARY.jobs.items():
        yield key, lambda key=key: master_of(key).block
        if job.signature.companion:
            yield f"{key}-companion", lambda key=key: hero_with(key)[1][1].block
    for key in LIBRARY.races:
        yield key, lambda key=key: hero_with(race=key)[0].block
    for key, feat in LIBRARY.feats.items():
        if feat.powers or feat.triggers:
            yield key, lambda key=key: hero_with(feats=[key])[0].block
    for key, item in LIBRARY.items.items():
        if item.powers or item.triggers:
            yield key, lambda item=item: bearer_of(item).block
    for key, monster in LIBRARY.monsters.items():
        yield key, lambda monster=monster: roster.block_of(monster, monster.name, "")


OWNERS = dict(owners())
PLAIN = {each.id for each in hero_with()[0].block.moves}


def positional(effects):
    return [each for each in effects if each.do in (*MOVING, *LAID)]


def try_power(move, bows):
    how = move.how
    stage = MappedStage(move, *bows)
    target = "foe" if move.hostile else "friend"
    effects = positional((*how.hit, *how.effect))
    if any(each.do == "pull" for each in effects) and not (move.melee or how.on or how.burst == 1):
        stage.change("foe", at=(10, 8) if how.burst else (11, 8))
    for circumstance in {how.requires, *(each.when for each in effects)}:
        stage.arrange(circumstance, target, how.damage and how.damage.element)
    stage.focus(how.focus)
    stage.befall(how.on, blow()) if how.on else stage.open()
    aim = {"square": "10,8"} if areas.needs_square(move) else {}
    stage.play("user", f"use:{move.id}", targets=target, ally="friend", **aim)
    if move.attack:
        struck = {each.target.id for each in stage.events if hasattr(each, "outcome")}
        assert ("foe" in struck, "rival" in struck) == (True, False), move.id
    for each in effects:
        stage.check(each)


@pytest.mark.parametrize("key", OWNERS)
def test_its_powers_and_triggers_work_on_a_map(key):
    block = OWNERS[key]()
    bows = [each for each in block.moves if each.basic and each.how.shoots]
    for move in block.moves:
        if key == "fighter" or move.id not in PLAIN:
            try_power(move, bows)
    for reaction in block.reactions:
        trigger = reaction.trigger
        for each in positional(trigger.effects):
            stage, weapon = MappedStage(reactions=(reaction,)), blow(trigger.only, trigger.element)
            stage.arrange(each.when, "foe", weapon.how.damage.element)
            stage.befall(trigger.on, weapon).check(each)
