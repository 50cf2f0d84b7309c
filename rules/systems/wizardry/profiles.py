"""What `figures` says of one block under one set of effects, worked out once and kept."""

from __future__ import annotations

from functools import cached_property

from rules.shapes.stats import Part, Stat
from rules.systems.wizardry import figures
from rules.systems.wizardry.figures import Block, Deed, Lasting

_MOST_KEPT = 256


class Profile:
    """`flags` has an effect that gives each, and `ticks` are the percentages of hp each round."""

    def __init__(self, block: Block, lasting: tuple[Lasting, ...]) -> None:
        self.block, self.lasting = block, lasting
        effects = figures.effects(self)
        self.values = figures.values(self)
        self.flags = {flag: each for each in reversed(effects) for flag in each.flags}
        self.ticks = [each.each_round for each in effects if each.each_round]
        self.ailing = any(each.effect.save for each in lasting)
        self.held = {each.id for each in effects}
        self.most_hp, self.most_mp = figures.full(self, "hp"), figures.full(self, "mp")
        self.knacks = {deed.key: Knack(self, deed) for deed in block.deeds}

    @cached_property
    def initiative(self) -> tuple[Part, ...]:
        return figures.parts(self, "initiative")

    @cached_property
    def resistance(self) -> str:
        return figures.stat(self, "resistance").text


class Knack:
    """A deed with its user's numbers. `skill` is the bonus to hit and `force` is Z."""

    def __init__(self, user: Profile, deed: Deed) -> None:
        values, art = user.values, deed.art
        self.user, self.deed, self.art, self.key = user, deed, art, deed.key
        self.aim, self.does, self.hostile, self.attacks = (
            art.aim,
            art.does,
            art.hostile,
            art.attacks,
        )
        self.count, self.reach = deed.count_with(values), deed.reach_with(values)
        self.skill = values[deed.skill] + deed.own_aim.value
        self.force = (values[deed.fed_by] if deed.fed_by else 0) + deed.own_force.value

    @cached_property
    def to_hit(self) -> Stat:
        return figures.to_hit(self.user, self.deed)

    @cached_property
    def amount(self) -> Stat:
        return figures.amount(self.user, self.deed)

    @cached_property
    def formula(self) -> str:
        return self.amount.text

    @cached_property
    def initiative(self) -> tuple[Part, ...]:
        own = (Part(self.deed.name, self.deed.initiative),) if self.deed.initiative else ()
        return own + self.user.initiative


def profile_of(block: Block, lasting: tuple[Lasting, ...]) -> Profile:
    """A kept profile holds on to its effects, so their ids are never given to others."""
    key: tuple[object, ...] = ()
    for each in lasting:
        key += (id(each.effect), each.source)
    kept = block.profiles
    if key not in kept and len(kept) >= _MOST_KEPT:
        kept.clear()
    return kept.get(key) or kept.setdefault(key, Profile(block, lasting))
