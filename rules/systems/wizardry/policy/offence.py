"""What an attack is worth: the share of the monsters' threat that it should take away."""

from rules.systems.wizardry.battle import aiming
from rules.systems.wizardry.battle.state import Combatant, State
from rules.systems.wizardry.policy import estimates
from rules.systems.wizardry.policy.estimates import Blow
from rules.systems.wizardry.policy.kits import Option, kit_of
from rules.systems.wizardry.profiles import Knack, Profile
from rules.systems.wizardry.terms import Rank

# How much of its threat a monster keeps while it sleeps, or once enough is aimed at it.
_ASLEEP, _DOOMED = 0.3, 0.2


class Quarry:
    """A monster as it should be after the attacks declared so far."""

    __slots__ = ("hp", "id", "kind", "profile", "rank", "threat")

    def __init__(self, it: Combatant) -> None:
        self.id, self.kind, self.rank = it.id, it.kind, it.rank
        self.hp: float = it.hp
        self.profile = profile = it.profile
        self.threat = estimates.output(profile) * (_ASLEEP if "wakes" in profile.flags else 1)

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
        blows = kit_of(user).blows
        for foe in self.foes:
            if target in ("", foe.id, foe.kind):
                damage = blows(foe.profile, self.effects)[key].damage
                if damage < foe.hp:
                    foe.hp -= damage
                else:
                    foe.threat *= _DOOMED

    def options(self, user: Profile, rank: Rank, attacks: list[Knack]) -> list[Option]:
        """Each attack that is of any use, on its best target."""
        blows, found = kit_of(user).blows, []
        foes = [(foe, blows(foe.profile, self.effects)) for foe in self.foes]
        for knack in attacks:
            ranks, most, chosen = aiming.ranks_within(rank, knack.reach), 0.0, ""
            sums: dict[str, float] = {}
            for foe, each in foes:
                if foe.rank not in ranks:
                    continue
                worth, target = foe.worth(each[knack.key]), foe.id
                if knack.aim != "foe":
                    target = foe.kind if knack.aim == "group" else ""
                    worth = sums[target] = sums.get(target, 0) + worth
                if worth > most:
                    most, chosen = worth, target
            if most:
                found.append((most / self.threat, knack, chosen))
        return found
