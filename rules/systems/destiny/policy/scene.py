"""The battle as one combatant sizes it up."""

from dataclasses import dataclass
from operator import itemgetter

from rules.systems.destiny.battle.state import Combatant, State
from rules.systems.destiny.policy.kit import Move, kit_of
from rules.systems.destiny.policy.worth import Pressure

# Even a foe that deals no damage has to be beaten in the end.
LEAST_THREAT = 0.2
_FIRST = itemgetter(0)


@dataclass(slots=True)
class Plan:
    """A move on a target, and its worth for each tick."""

    score: float
    move: Move | None = None
    target: str = ""


class Scene:
    """`foes` are in the order in which to beat them: most threat for the fewest hp first.

    `danger` is the foes' threat together. `fallen` is the friends who could be revived.
    """

    __slots__ = ("_outlook", "danger", "everyone", "fallen", "foes", "friends", "it", "kit")

    def __init__(self, state: State, it: Combatant) -> None:
        self.it, self.kit, self.everyone = it, kit_of(it.block), state.combatants
        friends: list[Combatant] = []
        fallen: list[Combatant] = []
        foes, danger = [], 0.0
        for each in state.combatants:
            if each.hidden:
                continue
            if each.hero == it.hero:
                if not each.out:
                    friends.append(each)
                elif each.out == "defeated" and not each.dead:
                    fallen.append(each)
            elif not each.out:
                kit = kit_of(each.block)
                threat = kit.threat + LEAST_THREAT
                foes.append((each.hp / threat, threat, each, kit))
                danger += threat
        foes.sort(key=_FIRST)
        self.friends, self.fallen = friends, fallen
        self.foes, self.danger = foes, danger
        self._outlook: tuple[float, Pressure] | None = None

    def outlook(self) -> tuple[float, Pressure]:
        """The ticks that the foes should take to beat, and what each friend faces till then."""
        if not self._outlook:
            ours, magic, hp, heads = LEAST_THREAT, 0.0, 0, len(self.friends)
            for each in self.friends:
                ours += kit_of(each.block).threat
            for _, _, foe, kit in self.foes:
                magic += kit.magic
                hp += foe.hp
            self._outlook = hp / ours, Pressure((self.danger - magic) / heads, magic / heads)
        return self._outlook
