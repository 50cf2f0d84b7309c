"""What `figures` says of one block under one set of effects, worked out once and kept."""

from __future__ import annotations

from functools import cached_property

from rules.core.stats import Part, Stat
from rules.systems.wizardry import figures
from rules.systems.wizardry.figures import Block, Deed, Lasting
from rules.systems.wizardry.terms import RANKS, Key, Rank, apart

_MOST_KEPT = 256
_WITHIN: dict[int, dict[Rank, tuple[Rank, ...]]] = {
    reach: {ours: tuple(it for it in RANKS if apart(ours, it) <= reach) for ours in RANKS}
    for reach in range(1, figures.FURTHEST + 1)
}


class Profile:
    """`flags` has an effect that gives each, and `ticks` are the percentages of hp each round.

    `habits` has, for each round of a monster's pattern, its deeds in the order that it tries them.
    """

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
        knacks = list(self.knacks.values())
        due = ([each for each in knacks if each.deed.id == key] for key in block.pattern)
        self.habits = [first + knacks for first in due] or [knacks]
        self._stats: dict[Key, Stat] = {}

    def stat(self, key: Key) -> Stat:
        return self._stats.get(key) or self._stats.setdefault(key, figures.stat(self, key))


class Knack:
    """A deed with its user's numbers. `skill` is the bonus to hit and `force` is Z.

    `ranks` is the foes' ranks that it reaches, by its user's rank. `hush` is the effect that keeps
    it from being cast, and a `free` one can be done whatever its user has spent.
    """

    def __init__(self, user: Profile, deed: Deed) -> None:
        values, art = user.values, deed.art
        self.user, self.deed, self.art, self.key = user, deed, art, deed.key
        self.aim, self.does, self.only, self.drains = art.aim, art.does, art.only, art.drains
        self.hostile, self.attacks = art.hostile, art.attacks
        self.takes_target, self.has_riders = art.takes_target, art.has_riders
        self.element, self.grants, self.cures = art.element, art.grants, art.cures
        self.die, self.cost, self.uses = deed.die, deed.cost, deed.uses
        self.count, self.reach = deed.count_with(values), deed.reach_with(values)
        self.ranks = _WITHIN[self.reach]
        self.skill = values[deed.skill] + deed.own_aim.value
        self.force = (values[deed.fed_by] if deed.fed_by else 0) + deed.own_force.value
        self.speed = values["initiative"] + deed.initiative
        self.hush = user.flags.get("silenced") if deed.kind == "spell" else None
        self.free = not (self.hush or self.cost or self.uses)

    @cached_property
    def to_hit(self) -> Stat:
        return figures.to_hit(self.user, self.deed)

    @cached_property
    def amount(self) -> Stat:
        return figures.amount(self.user, self.deed)

    @cached_property
    def shown(self) -> tuple[Stat, ...]:
        return figures.shown(self.user, self.deed)

    @cached_property
    def formula(self) -> str:
        return self.amount.text

    @cached_property
    def initiative(self) -> tuple[Part, ...]:
        own = (Part(self.deed.name, self.deed.initiative),) if self.deed.initiative else ()
        return own + self.user.stat("initiative").parts


def profile_of(block: Block, lasting: tuple[Lasting, ...]) -> Profile:
    """A kept profile holds on to its effects, so their ids are never given to others."""
    key: tuple[object, ...] = ()
    for each in lasting:
        key += (id(each.effect), each.source)
    kept = block.profiles
    if found := kept.get(key):
        return found
    if len(kept) >= _MOST_KEPT:
        kept.clear()
    return kept.setdefault(key, Profile(block, lasting))
