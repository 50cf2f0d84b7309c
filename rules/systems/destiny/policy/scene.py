"""The battle as one combatant sizes it up."""

from dataclasses import dataclass
from operator import itemgetter

from rules.shapes.records import quick
from rules.systems.destiny.battle.state import Combatant, State
from rules.systems.destiny.policy.kit import Kit, Move, kit_of
from rules.systems.destiny.policy.worth import Pressure

# Even a foe that deals no damage has to be beaten in the end.
LEAST_THREAT = 0.2


@quick
@dataclass(frozen=True, slots=True)
class Plan:
    """A move on a target, and its worth for each tick."""

    score: float
    move: Move | None = None
    target: str = ""


class Scene:
    """`foes` are in the order in which to beat them: most threat for the fewest hp first.

    `danger` is the foes' threat together, and `ticks` is how long they should take to beat.
    """

    __slots__ = ("danger", "everyone", "foes", "friends", "it", "kit", "pressure", "ticks")

    def __init__(self, state: State, it: Combatant) -> None:
        self.it, self.kit, self.everyone = it, kit_of(it.block), state.combatants
        self.friends: list[Combatant] = []
        self.foes: list[tuple[float, float, Combatant, Kit]] = []
        self.danger, magic, ours, hp = 0.0, 0.0, LEAST_THREAT, 0
        for each in state.combatants:
            if each.hidden or each.out:
                continue
            kit = kit_of(each.block)
            if each.hero == it.hero:
                self.friends.append(each)
                ours += kit.threat
            else:
                threat = kit.threat + LEAST_THREAT
                self.foes.append((each.hp / threat, threat, each, kit))
                self.danger += threat
                magic += kit.magic
                hp += each.hp
        self.foes.sort(key=itemgetter(0))
        self.ticks, heads = hp / ours, len(self.friends)
        self.pressure = Pressure((self.danger - magic) / heads, magic / heads)
