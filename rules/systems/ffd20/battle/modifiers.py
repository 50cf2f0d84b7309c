"""How conditions, effects and circumstances change the numbers of an attack."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.shapes.stats import Part, Stat
from rules.systems.ffd20.battle.state import Combatant
from rules.systems.ffd20.moves import Edge, Move
from rules.systems.ffd20.schema.effects import Ongoing, Resist
from rules.systems.ffd20.terms import Condition, Defense, Element

C = Condition
CIRCUMSTANCES = {
    "advantage": Part("Combat advantage", 2),
    "charge": Part("Charge", 1),
    "cover": Part("Cover", -2),
    "superior-cover": Part("Superior cover", -5),
    "concealment": Part("Concealment", -2),
    "total-concealment": Part("Total concealment", -5),
}
_GRANT_ADVANTAGE = (C.BLINDED, C.DAZED, C.HELPLESS, C.RESTRAINED, C.STUNNED, C.EXPOSED)
_ATTACK_PENALTIES = {C.BLINDED: -5, C.PRONE: -2, C.RESTRAINED: -2}


def effects_on(combatant: Combatant, *stats: str) -> list[Part]:
    return [
        Part(name, effect.amount, "" if effect.untyped else "power")
        for name, effect in combatant.modifiers(*stats)
    ]


def defense(combatant: Combatant, which: Defense) -> Stat:
    helpless = [Part("Unconscious", -5)] if combatant.unconscious else []
    base = combatant.block.defenses[list(Defense).index(which)]
    return base.plus(*effects_on(combatant, "defenses", which), *helpless)


def speed(combatant: Combatant) -> Stat:
    stat = combatant.block.speed.plus(*effects_on(combatant, "speed"))
    for condition, most in ((C.IMMOBILIZED, 0), (C.RESTRAINED, 0), (C.SLOWED, 2)):
        if combatant.has(condition) and stat.value > most:
            stat = stat.plus(Part(condition.capitalize(), most - stat.value))
    return replace(stat, parts=never_below_zero(stat.parts))


def never_below_zero(parts: Sequence[Part], rolled: int = 0) -> tuple[Part, ...]:
    total = rolled + Stat(tuple(parts)).value
    return (*parts, Part("Never below 0", -total)) if total < 0 else tuple(parts)


def why_not_move(combatant: Combatant) -> str:
    stuck = next((it for it in (C.IMMOBILIZED, C.RESTRAINED, C.PRONE) if combatant.has(it)), None)
    return f"{combatant.name} is {stuck}." if stuck else ""


def resistances(target: Combatant, element: Element, *, pierce: bool = False) -> list[Part]:
    """The highest resistance and the highest vulnerability that apply."""
    amounts = [each.amount for each in target.block.resist if each.element is element]
    for each in target.lasting:
        if isinstance(each.effect, Resist) and each.effect.element in (None, element):
            amounts.append(each.effect.amount * (1 if each.effect.do == "resist" else -1))
    resists, suffers = max([0, *amounts]), -min([0, *amounts])
    parts = (
        Part("Vulnerability", suffers),
        Part("Resistance", -resists, struck="pierced" if pierce else ""),
    )
    return [part for part in parts if part.value]


def protector(everyone: Mapping[str, Combatant], target: Combatant, aimed: tuple[str, ...]) -> str:
    """Who takes an attack aimed at `target`: its protector if it is covered, or else itself."""
    guard = everyone.get(target.source_of(C.COVERED))
    able = guard and not (guard.inert or guard.hidden or guard.has(C.AIRBORNE) or guard.id in aimed)
    return guard.id if guard and able and guard.friendly == target.friendly else target.id


@dataclass(frozen=True, slots=True)
class Shot:
    """One attack on one target. `aimed` is everyone chosen, before any protector steps in."""

    user: Combatant
    move: Move
    target: Combatant
    aimed: tuple[str, ...]
    ticks: tuple[str, ...]
    round: int

    @property
    def advantage(self) -> bool:
        target = self.target
        floored = target.has(C.PRONE) and self.move.how.reach == "melee"
        granted = floored or target.unconscious or target.has(*_GRANT_ADVANTAGE)
        return granted or "advantage" in self.ticks or self.user.has(C.UNSEEN)

    @property
    def defies_mark(self) -> bool:
        marker = self.user.source_of(C.MARKED)
        return self.user.has(C.MARKED) and marker not in self.aimed

    def edges(self) -> list[Edge]:
        """The riders that apply. None depends on the roll, or on a secret."""
        return [
            each
            for each in (*self.move.edges, *self.user.block.edges)
            if self.move.how.is_style(each.rider.only)
            and not (each.rider.once_per_turn and rider_key(each) in self.user.this_turn)
            and self._holds(each.rider.when)
        ]

    def _holds(self, when: str) -> bool:
        user, target, damage = self.user, self.target, self.move.how.damage
        match when:
            case "advantage":
                return self.advantage
            case "charging":
                return "charge" in self.ticks
            case "airborne":
                return user.has(C.AIRBORNE)
            case "first-round":
                return self.round == 1
            case "lone-target":
                return len(self.aimed) == 1
            case "new-element":
                old = (Element.PHYSICAL, user.last_element)
                return bool(damage and user.last_element and damage.element not in old)
            case "self-bloodied" | "target-bloodied":
                return (user if when == "self-bloodied" else target).vitals.bloodied
            case "target-marked":
                return target.source_of(C.MARKED) == user.id
            case "target-quarry":
                return any(it.is_(C.QUARRY) and it.source == user.id for it in target.lasting)
            case "target-hindered":
                return target.has(C.SLOWED, C.IMMOBILIZED, C.RESTRAINED, C.PRONE)
            case "target-suffering":
                return any(isinstance(it.effect, Ongoing) for it in target.lasting)
        return when == "always"

    def attack(self) -> Stat:
        assert self.move.attack, "only a move with an attack is shot"
        riders = (Part(each.name, each.rider.attack) for each in self.edges() if each.rider.attack)
        return self.move.attack.plus(*effects_on(self.user, "attack"), *riders, *self._situation())

    def defense(self) -> Stat:
        assert self.move.how.attack, "only a move with an attack is shot"
        return defense(self.target, self.move.how.attack.vs)

    def _situation(self) -> Iterator[Part]:
        for condition, penalty in _ATTACK_PENALTIES.items():
            if self.user.has(condition):
                yield Part(condition.capitalize(), penalty)
        if self.defies_mark:
            yield Part("Marked", -2)
        ticks = set(self.ticks)
        if self.advantage:
            ticks.add("advantage")
        if self.target.has(C.CONCEALED):
            ticks.add("concealment")
        for key, part in CIRCUMSTANCES.items():
            outdone = f"superior-{key}" in ticks or f"total-{key}" in ticks
            if key in ticks:
                yield replace(part, struck="only the worse counts") if outdone else part


def rider_key(edge: Edge) -> str:
    return f"{edge.name}/{edge.rider.when}"
