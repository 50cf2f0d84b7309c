"""A battle to play through, with loaded dice."""

import json
from dataclasses import replace

from rules import systems
from rules.core.actions import GM, Command, Refusal, Viewer
from rules.core.combat.battle import Foes
from rules.core.content.packs import Pack
from rules.dice.sources import Nameless
from tests.rules.playing import in_boxes
from tests.rules.wizardry.heroes import plain, wizardry

ADA = Viewer(heroes=frozenset({"ada"}))


class Loaded(Nameless):
    """Each die shows its listed faces in turn, and then the last for ever.

    Unlisted, a d20 shows 18, which hits and fails a save or a Damage Resistance roll. Any other
    die shows 3, or 1 if it is only picking a target.
    """

    def __init__(self, **faces):
        self.faces = {int(key[1:]): list(it) for key, it in faces.items()}

    def roll(self, sides):
        queue = self.faces.get(sides) or [{20: 18}.get(sides, 3 if sides > 3 else 1)]
        return queue.pop(0) if queue[1:] else queue[0]


def waived(game, hero):
    """So that any hero may carry any spell."""
    found = game.sheet(hero).problems
    return replace(hero, waivers=tuple(each.message for each in found))


def homemade(table, **entry):
    words = {"id": "made", "name": "Made", "origin": "house", "text": "Home-made."}
    return systems.game("wizardry", Pack(json.dumps({table: [words | entry]})))


class Table:
    """Heroes are named for their ids. Ada is a level 1 Fighter with a sword unless given."""

    def __init__(self, *foes, game=wizardry, **party):
        self.game = game
        party = party or {"ada": plain(equipment=["sword"])}
        self.party = {who: waived(game, replace(it, name=who.title())) for who, it in party.items()}
        foes = [each if isinstance(each, Foes) else Foes(each) for each in foes or ["ogre"]]
        self._keep(game.combat.start(self.party, foes, Loaded()))

    def _keep(self, progress):
        assert not isinstance(progress, Refusal), progress
        self.battle, self.events, self.lines = progress.battle, progress.events, progress.lines
        return self

    def __getitem__(self, who):
        return self.battle.find(who)

    @property
    def log(self):
        return [each.text for each in self.lines]

    def lost(self, who):
        return self[who].most_hp - self[who].hp

    def effects(self, who):
        return [each.effect.id for each in self[who].effects]

    def send(self, who, action, by=GM, dice=None, **values):
        command = Command(action, who, tuple((k, str(v)) for k, v in values.items()), by)
        return self.battle.apply(command, dice or Loaded())

    def do(self, who, action, **values):
        return self._keep(self.send(who, action, **values))

    def key(self, who, key):
        return f"{'' if self[who].hero else 'order:'}{key}-in-round-{self.battle.state.round}"

    def offer(self, who, key, by=GM):
        return next(it for it in self.battle.actions(who, by) if it.key == self.key(who, key))

    def declare(self, who, key, target="", faces=()):
        """`faces` go into the form's boxes in order, with 0 for one left empty."""
        command = Command(self.key(who, key), who, (("target", target),))
        dice = in_boxes(self.battle, command, *faces) if faces else None
        return self.do(who, command.action, dice=dice, target=target)

    def refusal(self, who, key, target=""):
        return self.send(who, self.key(who, key), target=target).reason

    def set(self, who, **numbers):
        for key, value in numbers.items():
            name = key if key in ("hp", "mp") else f"stat:{key.removeprefix('full_')}"
            self.do(who, "set:number", number=name, value=value)
        return self

    def give(self, who, effect, rounds=0):
        return self.do(who, "set:effect", effect=effect, rounds=rounds)

    def dummy(self, *ids):
        """Each has 500 hp and no defences, and does nothing."""
        for who in ids:
            self.set(who, full_hp=500, active_defense=0, magic_defence=0, resistance=0)
            self.give(who, "stunned")
        return self

    def play(self, **faces):
        return self.do("", f"play-round-{self.battle.state.round}", dice=Loaded(**faces))

    def sheet(self, who):
        return self.game.sheet(self.battle.settle(who, self.party[who]))
