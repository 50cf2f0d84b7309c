"""The state of a battle: one immutable document, stored as JSON after every command."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from rules.core.combat.battle import Beaten
from rules.core.combat.storage import StoredOnce
from rules.core.combat.working_state import Fighter
from rules.core.house import USUAL, House
from rules.systems.wizardry import figures
from rules.systems.wizardry.figures import Block, Deed, Lasting
from rules.systems.wizardry.profiles import Knack, Profile, profile_of
from rules.systems.wizardry.terms import Rank

PARRY, RUN, SHIFT = "parry", "run", "change-rank"
ENDINGS = {
    "victory": "Victory!",
    "escape": "The party gets away.",
    "defeat": "The party has fallen.",
    "over": "The battle is over.",
}


@dataclass(frozen=True, slots=True)
class Plan:
    """A declaration. `target` is a combatant's id or a group.

    `faces` are real dice as (sides, face), laid out as `real_dice` says, for the ids in `struck`
    if it strikes several, and for the `count` of dice that the deed then had. `initiative` is a
    real d10. A face of 0 was left to the app.
    """

    key: str
    target: str = ""
    faces: tuple[tuple[int, int], ...] = ()
    initiative: int = 0
    struck: tuple[str, ...] = ()
    count: int = 0


@lru_cache(maxsize=256)
def plan_for(key: str, target: str = "") -> Plan:
    """One without real dice. The same few are made round after round."""
    return Plan(key, target)


@dataclass(frozen=True, slots=True)
class Combatant(Fighter):
    """`used` counts supplies and talents, by the deed's key. `last` is the last round's plan.

    A hero who `came_round` was down when the battle ended.
    """

    block: StoredOnce[Block]
    hp: int
    mp: int = 0
    rank: Rank = "front"
    out: Literal["", "fallen", "fled"] = ""
    lasting: tuple[Lasting, ...] = ()
    used: dict[str, int] = field(default_factory=dict)
    plan: Plan | None = None
    last: Plan | None = None
    came_round: bool = False

    @property
    def profile(self) -> Profile:
        plain = None if self.lasting else self.block.profiles.get(())
        return plain or profile_of(self.block, self.lasting)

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
        return f"the {self.rank} rank" if self.hero else f"the {self.block.plural}"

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
        return not (self.hidden or self.out or "helpless" in self.profile.flags)

    def knack(self, key: str) -> Knack | None:
        return self.profile.knacks.get(key)

    def left(self, deed: Deed) -> int:
        return max(deed.uses - self.used.get(deed.key, 0), 0)


@dataclass(frozen=True, slots=True)
class State:
    """`round` is the one being declared. `effects` has the rules of those that its deeds name."""

    house: House = USUAL
    combatants: tuple[Combatant, ...] = ()
    effects: dict[str, StoredOnce[figures.Active]] = field(default_factory=dict)
    round: int = 1
    ending: str = ""
    counted: tuple[str, ...] = ()
    # The monsters that the GM removed once they were beaten.
    removed: tuple[Beaten, ...] = ()

    def find(self, who: str) -> Combatant | None:
        for each in self.combatants:
            if each.id == who:
                return each
        return None

    @property
    def undecided(self) -> list[Combatant]:
        everyone = () if self.ending else self.combatants
        return [each for each in everyone if each.hero and not each.plan and each.able]
