"""The state of a battle: one immutable document, stored as JSON after every command."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from rules.core.combat.battle import Beaten
from rules.core.combat.events import Who
from rules.core.combat.storage import StoredOnce
from rules.core.combat.working_state import Fighter
from rules.core.house import USUAL, House
from rules.systems.wizardry.battle.events import MonsterWho
from rules.systems.wizardry.profiles import Ability, Profile, profile_of
from rules.systems.wizardry.stat_blocks import AbilityRules, ActiveEffect, Block, EffectRules
from rules.systems.wizardry.terms import Rank

PARRY, RUN, SHIFT = "parry", "run", "change-rank"
PARRYING = "parrying"


@dataclass(frozen=True, slots=True)
class Declaration:
    """What one will do this round. `target` is a combatant's id or a group.

    `faces` are real dice as (sides, face), laid out as `real_dice` says, for the ids in `struck`
    if it strikes several, and for the `count` of dice that the ability then had. `initiative` is a
    real d10. A face of 0 was left to the app.
    """

    key: str
    target: str = ""
    faces: tuple[tuple[int, int], ...] = ()
    initiative: int = 0
    struck: tuple[str, ...] = ()
    count: int = 0


@dataclass(frozen=True)
class Combatant(Fighter):
    """`used` counts supplies and talents, by the ability's key. `last` is what it last declared.

    A hero who `came_round` was down when the battle ended.
    """

    block: StoredOnce[Block]
    hp: int
    mp: int = 0
    rank: Rank = "front"
    out: Literal["", "fallen", "fled"] = ""
    effects: tuple[ActiveEffect, ...] = ()
    used: dict[str, int] = field(default_factory=dict)
    declared: Declaration | None = None
    last: Declaration | None = None
    came_round: bool = False

    @cached_property
    def profile(self) -> Profile:
        return profile_of(self.block, self.effects)

    @property
    def who(self) -> Who:
        if self.hero:
            return Who(self.id, self.name, hero=True)
        return MonsterWho(
            self.id, self.name, False, self.hidden, self.secret, self.kind, self.block.plural
        )

    @property
    def present(self) -> bool:
        return not (self.hidden or self.out)

    @property
    def spoils(self) -> tuple[Beaten, ...]:
        if self.hero or self.out != "fallen":
            return ()
        return (Beaten(self.name, self.kind, self.block.xp, self.block.boss, self.hidden),)

    @property
    def group(self) -> str:
        """Monsters of one kind are a group, and so is each rank of the party."""
        return self.rank if self.hero else self.kind

    @property
    def group_name(self) -> str:
        return f"{self.rank} rank" if self.hero else self.block.plural

    @property
    def most_hp(self) -> int:
        return self.profile.most_hp

    @property
    def most_mp(self) -> int:
        return self.profile.most_mp

    @property
    def wounded(self) -> bool:
        return self.hp <= self.most_hp // 2

    @property
    def able(self) -> bool:
        return self.present and "helpless" not in self.profile.flags

    @property
    def other_rank(self) -> Rank:
        return "back" if self.rank == "front" else "front"

    def ability(self, key: str) -> Ability | None:
        return self.profile.abilities.get(key)

    def left(self, ability: AbilityRules) -> int:
        return max(ability.uses - self.used.get(ability.key, 0), 0)


@dataclass(frozen=True, slots=True)
class State:
    """`round` is the one being declared. `effects` has the rules of those that it may need."""

    house: House = USUAL
    combatants: tuple[Combatant, ...] = ()
    effects: dict[str, StoredOnce[EffectRules]] = field(default_factory=dict)
    round: int = 1
    ending: str = ""
    counted: tuple[str, ...] = ()
    removed: tuple[Beaten, ...] = ()

    def find(self, who: str) -> Combatant | None:
        return next((each for each in self.combatants if each.id == who), None)

    @property
    def undecided(self) -> list[Combatant]:
        everyone = () if self.ending else self.combatants
        return [each for each in everyone if each.hero and not each.declared and each.able]
