"""What an attack is worth: the share of the monsters' threat that it should take away."""

from rules.systems.wizardry.battle.state import Combatant, State
from rules.systems.wizardry.policy import estimates
from rules.systems.wizardry.policy.estimates import Blow
from rules.systems.wizardry.policy.kits import Kit, Option, kit_of
from rules.systems.wizardry.profiles import Knack, Profile
from rules.systems.wizardry.terms import Rank

# How much of its threat a monster keeps while it sleeps, or once enough is aimed at it.
_ASLEEP, _DOOMED = 0.3, 0.2


class Quarry:
    """A monster as it should be after the attacks declared so far, and `count` - 1 just like it."""

    __slots__ = ("count", "hp", "id", "kind", "profile", "rank", "threat")

    def __init__(self, it: Combatant) -> None:
        self.id, self.kind, self.rank = it.id, it.kind, it.rank
        self.count = 1
        self.hp: float = it.hp
        self.profile = profile = it.profile
        self.threat = estimates.output(profile) * (_ASLEEP if "wakes" in profile.flags else 1)


class Field:
    """The monsters in sight. `threat` is that of them all."""

    __slots__ = ("effects", "foes", "threat")

    def __init__(self, state: State) -> None:
        self.effects = state.effects
        monsters, declared, picked = [], [], []
        for it in state.combatants:
            if not (it.hero or it.out or it.hidden):
                monsters.append(it)
            elif it.hero and it.plan:
                declared.append((it.profile, it.plan))
                picked.append(it.plan.target)
        self._gather(monsters, picked)
        for user, plan in declared:
            self._expect(user, plan.key, plan.target)

    def _gather(self, monsters: list[Combatant], picked: list[str]) -> None:
        """Neighbours that are alike, and that nobody has picked out, are weighed only once."""
        self.foes: list[Quarry] = []
        self.threat, last = 0.0, None
        for it in monsters:
            alone = it.id in picked
            if last and not alone and it.hp == last.hp and _alike(it, last):
                self.foes[-1].count += 1
            else:
                self.foes.append(Quarry(it))
            self.threat += self.foes[-1].threat
            last = None if alone else it

    def _expect(self, user: Profile, key: str, target: str) -> None:
        knack = user.knacks.get(key)
        if not (knack and knack.hostile):
            return
        for foe in self.foes:
            if target in (foe.id, foe.kind, ""):
                damage = kit_of(user).blows(foe.profile, self.effects)[key].damage
                if damage < foe.hp:
                    foe.hp -= damage
                else:
                    foe.threat *= _DOOMED

    def options(self, kit: Kit, rank: Rank, attacks: list[Knack]) -> list[Option]:
        """Each attack that is of any use, on its best target."""
        found, foes = [], []
        for foe in self.foes:
            foes.append((foe, kit.blows(foe.profile, self.effects)))
        for knack in attacks:
            key, aim, ranks = knack.key, knack.aim, knack.ranks[rank]
            most, chosen = 0.0, ""
            sums: dict[str, float] = {}
            for foe, blows in foes:
                if foe.rank not in ranks:
                    continue
                worth, target = _worth(foe, blows[key]), foe.id
                if aim != "foe":
                    target = foe.kind if aim == "group" else ""
                    worth = sums[target] = sums.get(target, 0.0) + worth * foe.count
                if worth > most:
                    most, chosen = worth, target
            if most:
                found.append((most / self.threat, knack, chosen))
        return found


def _alike(it: Combatant, other: Combatant) -> bool:
    return it.block is other.block and it.rank == other.rank and it.lasting == other.lasting


def _worth(foe: Quarry, blow: Blow) -> float:
    """Damage counts for more the less hp is left, which is what focuses the attacks."""
    gone = blow.damage / (foe.hp + blow.damage / 2.0)
    if gone >= 1.0:
        return foe.threat
    if blow.slays and foe.hp - blow.damage <= foe.profile.most_hp / 2:
        gone += (1.0 - gone) * blow.slays
    return foe.threat * (gone + (1.0 - gone) * blow.hobbles)
