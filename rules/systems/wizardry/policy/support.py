"""What help is worth: the share of the party's strength that it should save or add."""

from math import sqrt

from rules.systems.wizardry.battle.state import Combatant, State
from rules.systems.wizardry.policy import estimates
from rules.systems.wizardry.policy.estimates import HORIZON
from rules.systems.wizardry.policy.kits import Option, kit_of
from rules.systems.wizardry.profiles import Knack

# What a round of spells is worth to a caster who could not otherwise pay for it.
_REFILL = 0.12


def in_need(state: State) -> list[str]:
    """The heroes who are fallen, wounded, short of mp or ailing."""
    found = []
    for it in state.combatants:
        if it.hero:
            profile = it.profile
            if it.hp * 2 <= profile.most_hp or it.mp * 4 < profile.most_mp or profile.ailing:
                found.append(it.id)
    return found


class Ally:
    """A hero as it should be after the help declared so far: its `hp`, and what is `granted`."""

    __slots__ = ("granted", "hp", "it", "profile")

    def __init__(self, it: Combatant) -> None:
        self.it, self.profile = it, it.profile
        self.hp: float = it.hp
        self.granted: tuple[str | None, ...] = ()


class Party:
    """The heroes who have not run away."""

    def __init__(self, state: State, needy: list[str]) -> None:
        self.effects, self.needy = state.effects, needy
        self.heroes = [Ally(it) for it in state.combatants if it.hero and it.out != "fled"]
        for each in self.heroes:
            plan = each.it.plan
            if plan and (knack := each.profile.knacks.get(plan.key)) and not knack.hostile:
                self._expect(each.it.id, knack, plan.target)

    def _expect(self, user: str, knack: Knack, target: str) -> None:
        hp = kit_of(knack.user).means[knack.key] if knack.does in ("heal", "revive") else 0
        for each in self._within(user, knack):
            if target in ("", each.it.id):
                each.hp += hp
                each.granted += (knack.grants,)

    def _within(self, user: str, knack: Knack) -> list[Ally]:
        if knack.aim == "self":
            return [each for each in self.heroes if each.it.id == user]
        out = "fallen" if knack.aim == "fallen" else ""
        return [each for each in self.heroes if each.it.out == out]

    def options(self, user: Combatant, knacks: list[Knack]) -> list[Option]:
        """Each deed that is of any use, on its best target."""
        means, found = kit_of(user.profile).means, []
        needy = [each for each in self.heroes if each.it.id in self.needy]
        for knack in knacks:
            most, chosen, amount = 0.0, "", means[knack.key]
            if knack.takes_target:
                out = "fallen" if knack.aim == "fallen" else ""
                for each in self.heroes if knack.grants else needy:
                    if each.it.out == out and (worth := self._worth(knack, amount, each)) > most:
                        most, chosen = worth, each.it.id
            else:
                for each in self._within(user.id, knack):
                    most += self._worth(knack, amount, each)
            if most:
                found.append((most / len(self.heroes), knack, chosen))
        return found

    def _worth(self, knack: Knack, amount: float, ally: Ally) -> float:
        it, worth = ally.it, 0.0
        if knack.only and knack.only != it.block.family:
            return 0
        if knack.does == "mana":
            worth = _REFILL if it.mp < kit_of(ally.profile).dearest <= it.mp + amount else 0.0
        elif knack.does and not (it.out and ally.hp):
            worth = _healing(ally, amount)
        if knack.grants and knack.grants not in ally.granted:
            rounds = min(knack.art.rounds or HORIZON, HORIZON - 1)
            worth += kit_of(ally.profile).gain(knack.grants, self.effects) * rounds / HORIZON
        if knack.cures and it.lasting:
            worth += _relief(it, knack.cures)
        return worth


def _healing(ally: Ally, amount: float) -> float:
    """A hit point is worth more the fewer there are, and little to the unwounded."""
    most, hp = ally.profile.most_hp, ally.hp
    if hp >= most:
        return 0.0
    gain = (sqrt((hp + amount) / most) if hp + amount < most else 1.0) - sqrt(hp / most)
    return gain if hp <= most / 2 else gain / 2


def _relief(it: Combatant, cures: tuple[str, ...]) -> float:
    worth = 0.0
    for each in it.lasting:
        if each.effect.id in cures:
            rounds = HORIZON - 1 if each.rounds is None else min(each.rounds, HORIZON - 1)
            loss = estimates.sway(it.profile, each.effect) / HORIZON + each.effect.each_round / 200
            worth -= loss * rounds
    return worth
