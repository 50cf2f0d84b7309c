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
from rules.systems.wizardry.battle import roster, rounds
from rules.systems.wizardry.battle.battle import Battle
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import State
from rules.systems.wizardry.battle.storage import STORAGE
from rules.systems.wizardry.library import Library

AMBUSH, AMBUSHED = "monsters-surprised", "party-surprised"

_STAGING = Staging(
    "round",
    (
        "Nobody runs. A hero changes rank only to come forward when nothing is in reach.",
        "Heroes do not draw attacks, dispel, read minds or parry to stay alive.",
        "Monsters follow their patterns and pick targets at random, as they do without orders.",
        "Heroes know the monsters' numbers and weaknesses, and plan one round at a time.",
        "Hidden monsters fight from the start.",
        "Heroes keep nothing back for a later battle.",
    ),
    (
        Choice("", "Its usual rank"),
        Choice("front", "Front rank", "Monsters of one kind stand together."),
        Choice("back", "Back rank", "It comes forward if nobody is in front."),
    ),
    (
        Choice("", "No surprise"),
        Choice(AMBUSH, "The monsters are surprised", "They do nothing in the first round."),
        Choice(AMBUSHED, "The party is surprised", "It does nothing in the first round."),
    ),
)


class WizardryCombat(game.Combat):
    STAGING = _STAGING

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
        return _opening(self.library, tuple(party.items()), tuple(foes), setup)

    def read_battle(self, snapshot: Snapshot) -> Battle:
        return Battle(STORAGE.read(snapshot), self.library)

    def bounty(self, battle: shared.Battle) -> int:
        return bounty_of(battle.beaten, self.library.monsters, 12)


# Saves working out every hero and monster again for each run of a simulation.
@lru_cache(maxsize=16)
def _opening(
    library: Library, heroes: tuple[tuple[str, Character], ...], foes: tuple[Foes, ...], setup: str
) -> Progress | Refusal:
    """Nothing is rolled before the first round, so a line-up always opens in the same way."""
    party = dict(heroes)
    if not party or not foes:
        return NO_SIDES
    if setup not in ("", AMBUSH, AMBUSHED):
        return Refusal(f"There is no set-up “{setup}”. Use {AMBUSH} or {AMBUSHED}.")
    fight = Fight(State(heroes[0][1].house), Faces(), library)
    if isinstance(found := roster.add(fight, party, foes), Refusal):
        return found
    fight.record(BattleOpened(tuple(each.who for each in fight.side(hero=False))))
    roster.close_ranks(fight)
    if setup:
        roster.surprise(fight, hero=setup == AMBUSHED)
    if not fight.side(hero=True):
        rounds.conclude(fight)
    return Progress(Battle(fight.state(), library), tuple(fight.events))
