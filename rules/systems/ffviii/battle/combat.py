"""Starting battles, and reading stored ones."""

from collections.abc import Mapping, Sequence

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
from rules.dice import Dice
from rules.systems.ffviii.battle import order, roster
from rules.systems.ffviii.battle.battle import Battle
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import State
from rules.systems.ffviii.battle.storage import STORAGE
from rules.systems.ffviii.library import Library
from rules.systems.ffviii.switches import SUMMONS, is_harsh
from rules.systems.ffviii.terms import Surprise


class Combat(game.Combat):
    STAGING = Staging(
        "round",
        (
            "Nobody flees, and nobody guards while there is anything better to do.",
            "Each side knows the other's numbers, weaknesses and spells, "
            "and plans one turn at a time.",
            "Heroes draw only for this battle's sake, and keep little back for a later one.",
        ),
        setups=(
            Choice("", "Face to face"),
            *(Choice(it.value, it.label, it.meaning) for it in Surprise),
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
        if not (party and foes):
            return NO_SIDES
        if setup and setup not in set(Surprise):
            return Refusal(f"There is no set-up “{setup}”.")
        house = next(iter(party.values())).house
        state = State(harsh=is_harsh(house), fresh_summons=SUMMONS.one(house) == "battle")
        fight = Fight(state, dice, self.library)
        if isinstance(refusal := roster.enter(fight, party, foes), Refusal):
            return refusal
        in_sight = (each.who for each in fight.all.values() if each.present and not each.hero)
        fight.record(BattleOpened(tuple(in_sight)))
        if setup:
            order.surprise_with(fight, Surprise(setup))
        return Battle(state, self.library).played_out(fight)

    def read_battle(self, snapshot: Snapshot) -> Battle:
        return Battle(STORAGE.read(snapshot), self.library)

    def bounty(self, battle: shared.Battle) -> int:
        return bounty_of(battle.beaten, self.library.monsters, 30)
