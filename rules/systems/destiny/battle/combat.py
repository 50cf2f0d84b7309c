"""Starting battles, and reading stored ones."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from rules.core import game
from rules.core.actions import Choice, Refusal
from rules.core.activity import Snapshot
from rules.core.character.stored import Character
from rules.core.combat import battle as shared
from rules.core.combat.battle import NO_SIDES, Foes, Progress
from rules.core.combat.bounty import bounty_of
from rules.core.combat.events import BattleOpened
from rules.core.combat.tactics import Staging
from rules.core.content.entries import Encounter
from rules.dice import Dice, Faces
from rules.systems.destiny import cards
from rules.systems.destiny.battle import roster, track
from rules.systems.destiny.battle.battle import Battle
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.state import State
from rules.systems.destiny.battle.storage import STORAGE
from rules.systems.destiny.library import Library
from rules.systems.destiny.schema.entries import Scenario, TrackStory


class Combat(game.Combat):
    STAGING = Staging(
        "tick",
        (
            "Nobody flees, surrenders or makes a truce.",
            "Each side knows the other's numbers and weaknesses, and plans one action at a time.",
            "An attack is chosen without regard to triggers, cover, barriers or passing boosts.",
            "Fighters move only to reach a foe. They do not circle behind one or spread out.",
            "Nobody plans for an Event. One that ends the battle is a win if a hero is standing.",
            "Hidden monsters are on the board from the start.",
            "Heroes keep nothing back for a later battle.",
        ),
        tuple(Choice(key, name) for key, (name, _) in roster.PLACES.items()),
        (
            Choice("", "As usual", "A ready encounter's own set-up, or else normal."),
            *(Choice(*each) for each in cards.SETUPS.items()),
        ),
    )

    def __init__(self, library: Library) -> None:
        self.library = library

    def start(
        self,
        party: Mapping[str, Character],
        foes: Sequence[Foes],
        dice: Dice,
        ready: Encounter | None = None,
        setup: str = "",
    ) -> Progress | Refusal:
        scenario = ready if isinstance(ready, Scenario) else None
        setup = setup or (scenario.setup if scenario else "normal")
        if setup not in cards.SETUPS:
            return Refusal(f"There is no set-up “{setup}”.")
        if not party or not foes:
            return NO_SIDES
        stories = scenario.events if scenario else ()
        return _set_up(self.library, tuple(party.items()), tuple(foes), stories, setup)

    def read_battle(self, snapshot: Snapshot) -> Battle:
        return Battle(STORAGE.read(snapshot), self.library)

    def bounty(self, battle: shared.Battle) -> int:
        return bounty_of(battle.beaten, self.library.monsters, 10)


@lru_cache(maxsize=4)
def _set_up(
    library: Library,
    party: tuple[tuple[str, Character], ...],
    foes: tuple[Foes, ...],
    stories: tuple[TrackStory, ...],
    setup: str,
) -> Progress | Refusal:
    """Nothing is rolled yet, so a simulation's runs share this, which more than halves its time."""
    fight = Fight(State(setup=setup), Faces(), library)
    if isinstance(found := roster.add(fight, dict(party), foes), Refusal):
        return found
    for story in stories:
        track.schedule(fight, story)
    fight.record(BattleOpened(tuple(each.who for each in fight.present if not each.hero)))
    return Progress(Battle(fight.state(), library), tuple(fight.events))
