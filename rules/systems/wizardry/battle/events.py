"""What happens in this game's battles, beyond the events that every game has."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from rules.core.combat import events
from rules.core.combat.events import (
    CombatantEvent,
    Event,
    NumbersEvent,
    PublicEvent,
    RollEvent,
    Who,
)
from rules.core.log import Rolled

EndedBy = Literal["removal", "time", "use", "fall", "newer effects", "end of battle"]


@dataclass(frozen=True, slots=True)
class MonsterWho(Who):
    kind: str = ""
    plural: str = ""


@dataclass(frozen=True, slots=True)
class Obstacle:
    """What keeps an ability from being used: an `effect`, or having less than it `needs`."""

    lacks: Literal["voice", "mp", "supplies", "uses"]
    effect: str = ""
    needs: int = 0
    has: int = 0


@dataclass(frozen=True)
class OrdersGiven(Event):
    """For a group of monsters. With no `action` it goes back to its pattern."""

    group: str
    action: str = ""
    target: str = ""


@dataclass(frozen=True)
class TurnCame(RollEvent, events.TurnBegan):
    """Its roll is the initiative."""


@dataclass(frozen=True)
class TurnLost(CombatantEvent):
    effect: str


@dataclass(frozen=True)
class CouldNotUse(CombatantEvent):
    name: str
    obstacle: Obstacle


@dataclass(frozen=True)
class NoTargetLeft(CombatantEvent):
    name: str


@dataclass(frozen=True)
class RanAway(RollEvent, events.Fled):
    pass


class CutOff(RollEvent):
    pass


@dataclass(frozen=True, kw_only=True)
class AbilityUsed(RollEvent, events.Used):
    """Its rolls are those that serve for all of its targets."""

    spell: bool
    purpose: Literal["attack", "hinder", "help"]


class Swung(events.Attacked):
    """One attack of a strike. The first on each target has the d20s of them all."""


@dataclass(frozen=True)
class Struck(events.Damaged):
    hits: int = 1


@dataclass(frozen=True)
class Blasted(events.Damaged):
    """By a spell or the like, which does half if it `missed`."""

    missed: bool = False


class HurtByEffect(events.LostShare):
    pass


class Slain(events.LostShare):
    pass


class Capped(events.Damaged):
    """Its full hp have dropped below what it had."""

    def for_players(self) -> Self | None:
        return None if self.who.secret else super().for_players()


class HealedByEffect(events.Healed):
    pass


class Revived(events.Healed):
    pass


class CameRound(events.GotUp):
    pass


@dataclass(frozen=True)
class MpRestored(CombatantEvent):
    amount: int | None

    def for_players(self) -> Self | None:
        seen = super().for_players()
        return replace(seen, amount=None) if seen and self.who.secret else seen


@dataclass(frozen=True)
class SaveRolled(NumbersEvent):
    """That there was a roll at all tells that a monster is not immune."""

    rolls: tuple[Rolled, ...]


@dataclass(frozen=True)
class Spared(CombatantEvent):
    """An ability, or the part of it named by `of`, has done nothing."""

    of: Literal["harm", "anything", "ailment", "ailment of a hit", "death"]


@dataclass(frozen=True)
class EffectGained(events.EffectBegan):
    again: bool


class Parried(events.EffectBegan):
    pass


@dataclass(frozen=True)
class EffectLost(events.EffectEnded):
    id: str
    by: EndedBy


class ChangedRank(events.Moved):
    """By its own declaration."""


class Regrouped(events.Moved):
    """With the rest of its rank or group."""


@dataclass(frozen=True)
class RanksClosed(PublicEvent):
    heroes: bool


@dataclass(frozen=True)
class DiceUnused(NumbersEvent):
    """Real dice that were typed for a turn: each roll's name, and its faces."""

    faces: tuple[tuple[str, tuple[int, ...]], ...]


class RoundEnded(PublicEvent):
    pass
