"""What an attack is worth: the share of the monsters' threat that it should take away."""

from rules.systems.wizardry.battle.state import Combatant, State
from rules.systems.wizardry.policy import estimates
from rules.systems.wizardry.policy.estimates import Blow
from rules.systems.wizardry.policy.kits import kit_of
from rules.systems.wizardry.profiles import Knack, Profile

# How much of its threat a monster keeps while it sleeps, or once enough is aimed at it.
_ASLEEP, _DOOMED = 0.3, 0.2


class Quarry:
    """A monster as it should be after the attacks declared so far."""

    __slots__ = ("back", "hp", "id", "kind", "profile", "threat")

    def __init__(self, it: Combatant) -> None:
        self.id, self.kind, self.back = it.id, it.kind, it.rank == "back"
        self.hp: float = it.hp
        self.profile = it.profile
        self.threat = estimates.output(self.profile)
        if "wakes" in self.profile.flags:
            self.threat *= _ASLEEP

    def worth(self, blow: Blow) -> float:
        """Damage counts for more the less hp is left, which is what focuses the attacks."""
        damage, hobbles, slays = blow
        gone = damage / (self.hp + damage / 2)
        if gone >= 1:
            return self.threat
        if slays and self.hp - damage <= self.profile.most_hp / 2:
            gone += (1 - gone) * slays
        return self.threat * (gone + (1 - gone) * hobbles)


class Field:
    """The monsters in sight. `threat` is that of them all."""

    def __init__(self, state: State) -> None:
        self.effects = state.effects
        self.foes = [Quarry(it) for it in state.combatants if not (it.hero or it.out or it.hidden)]
        self.threat = sum([each.threat for each in self.foes])
        for it in state.combatants:
            if it.hero and it.plan:
                self._expect(it.profile, it.plan.key, it.plan.target)

    def _expect(self, user: Profile, key: str, target: str) -> None:
        knack = user.knacks.get(key)
        if not (knack and knack.hostile):
            return
        for foe in self.foes:
            if not target or target in (foe.id, foe.kind):
                damage = kit_of(user).blows(foe.profile, self.effects)[key].damage
                if damage < foe.hp:
                    foe.hp -= damage
                else:
                    foe.threat *= _DOOMED

    def best(self, user: Profile, knacks: list[Knack], *, back: bool) -> list[tuple[float, str]]:
        """For each of the attacks, its worth on its best target, and that target."""
        kit = kit_of(user)
        foes = [(foe, kit.blows(foe.profile, self.effects)) for foe in self.foes]
        return [self._aimed(knack, foes, knack.reach - 1 - back) for knack in knacks]

    def _aimed(
        self, knack: Knack, foes: list[tuple[Quarry, dict[str, Blow]]], spare: int
    ) -> tuple[float, str]:
        """`spare` is how many ranks it reaches beyond the monsters' front."""
        aim, key, most, chosen = knack.art.aim, knack.key, 0.0, ""
        sums: dict[str, float] = {}
        for foe, blows in foes:
            if foe.back > spare:
                continue
            worth, target = foe.worth(blows[key]), foe.id
            if aim != "foe":
                target = foe.kind if aim == "group" else ""
                worth = sums[target] = sums.get(target, 0) + worth
            if worth > most:
                most, chosen = worth, target
        return most and most / self.threat, chosen
