"""A hero's deeds sorted for choosing, with the estimates that have been made of them."""

from functools import lru_cache

from rules.systems.wizardry.policy import estimates
from rules.systems.wizardry.policy.estimates import Blow, Effects
from rules.systems.wizardry.profiles import Knack, Profile

# What a deed is worth, the deed, and its target.
Option = tuple[float, Knack, str]

_MOST_KEPT = 256


class Kit:
    """`attacks` are on foes. `boons` do nothing but grant an effect, and `aids` are the rest.

    `means` is the average of each helpful deed's dice, and `dearest` the highest cost in mp.
    """

    def __init__(self, profile: Profile) -> None:
        knacks = profile.knacks.values()
        self.attacks = [each for each in knacks if each.hostile]
        helps = [each for each in knacks if not each.hostile]
        self.aids = [each for each in helps if each.does or each.cures]
        self.boons = [each for each in helps if each not in self.aids]
        self.means = {each.key: estimates.mean(each) for each in helps}
        self.dearest = max([each.cost for each in knacks])
        self._blows: dict[Profile, dict[str, Blow]] = {}
        self._sways: dict[str, float] = {}
        self._profile = profile

    def blows(self, foe: Profile, effects: Effects) -> dict[str, Blow]:
        """By the key of the attack."""
        if found := self._blows.get(foe):
            return found
        if len(self._blows) >= _MOST_KEPT:
            self._blows.clear()
        found = {each.key: estimates.blow(each, foe, effects) for each in self.attacks}
        return self._blows.setdefault(foe, found)

    def gain(self, key: str, effects: Effects) -> float:
        """The share by which being granted an effect makes it stronger."""
        if key not in self._sways:
            effect, profile = effects[key], self._profile
            gain = estimates.sway(profile, effect) + effect.each_round * estimates.HORIZON / 200
            self._sways[key] = 0 if key in profile.held or key in profile.block.immune else gain
        return self._sways[key]


@lru_cache(maxsize=512)
def kit_of(profile: Profile) -> Kit:
    return Kit(profile)
