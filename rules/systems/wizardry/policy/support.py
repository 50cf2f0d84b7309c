"""What help is worth: the share of the party's strength that it should save or add."""

from math import sqrt

from rules.systems.wizardry.battle.state import Combatant, State
from rules.systems.wizardry.policy import estimates
from rules.systems.wizardry.policy.estimates import HORIZON
from rules.systems.wizardry.policy.kits import Option, kit_of
from rules.systems.wizardry.profiles import Knack

# What a round of spells is worth to a caster who could not otherwise pay for it.
_REFILL = 0.12


def in_need(it: Combatant) -> bool:
    """Fallen, wounded, short of mp or ailing."""
    profile = it.profile
    return it.hp * 2 <= profile.most_hp or it.mp * 4 < profile.most_mp or profile.ailing


class Party:
    """The heroes. `coming` is the hp that the declarations so far should give each."""

    def __init__(self, state: State) -> None:
        self.effects = state.effects
        self.heroes = [it for it in state.combatants if it.hero and it.out != "fled"]
        self.coming: dict[str, float] = {}
        self.granted: set[tuple[str, str | None]] = set()
        for it in self.heroes:
            knack = it.plan and it.profile.knacks.get(it.plan.key)
            if it.plan and knack and not knack.hostile:
                self._expect(it, knack, it.plan.target)

    def _expect(self, user: Combatant, knack: Knack, target: str) -> None:
        hp = estimates.mean(knack) if knack.art.does in ("heal", "revive") else 0
        for it in self._within(user, knack):
            if target in ("", it.id):
                self.coming[it.id] = self.coming.get(it.id, 0) + hp
                self.granted.add((it.id, knack.art.grants))

    def _within(self, user: Combatant, knack: Knack) -> list[Combatant]:
        if knack.art.aim == "self":
            return [user]
        out = "fallen" if knack.art.aim == "fallen" else ""
        return [it for it in self.heroes if it.out == out]

    def option(self, user: Combatant, knack: Knack, needy: list[Combatant]) -> Option:
        """The deed on its best target."""
        if knack.aim in ("self", "party"):
            worth = sum([self._worth(knack, it) for it in self._within(user, knack)])
            return worth / len(self.heroes), knack, ""
        most, chosen, out = 0.0, "", "fallen" if knack.aim == "fallen" else ""
        for it in self.heroes if knack.art.grants else needy:
            if it.out == out and (worth := self._worth(knack, it)) > most:
                most, chosen = worth, it.id
        return most / len(self.heroes), knack, chosen

    def _worth(self, knack: Knack, it: Combatant) -> float:
        art, worth = knack.art, 0.0
        if art.only and art.only != it.block.family:
            return 0
        if art.does == "mana":
            worth = _refill(it, estimates.mean(knack))
        elif art.does and not (it.out and it.id in self.coming):
            worth = self._healing(it, estimates.mean(knack))
        if art.grants and (it.id, art.grants) not in self.granted:
            rounds = min(art.rounds or HORIZON, HORIZON - 1)
            worth += kit_of(it.profile).gain(art.grants, self.effects) * rounds / HORIZON
        if art.cures and it.lasting:
            worth += _relief(it, art.cures)
        return worth

    def _healing(self, it: Combatant, amount: float) -> float:
        """A hit point is worth more the fewer there are, and little to the unwounded."""
        most, hp = it.profile.most_hp, it.hp + self.coming.get(it.id, 0)
        gain = sqrt(min((hp + amount) / most, 1)) - sqrt(min(hp / most, 1))
        return gain if hp <= most / 2 else gain / 2


def _refill(it: Combatant, amount: float) -> float:
    dearest = max(deed.cost for deed in it.block.deeds)
    return _REFILL if it.mp < dearest <= it.mp + amount else 0


def _relief(it: Combatant, cures: tuple[str, ...]) -> float:
    worth = 0.0
    for each in it.lasting:
        if each.effect.id in cures:
            rounds = HORIZON - 1 if each.rounds is None else min(each.rounds, HORIZON - 1)
            loss = estimates.sway(it.profile, each.effect) / HORIZON + each.effect.each_round / 200
            worth -= loss * rounds
    return worth
