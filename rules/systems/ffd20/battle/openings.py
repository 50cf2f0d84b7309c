"""Chances to act out of turn. Play never waits for one: it is offered until it lapses."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from rules.grid.squares import Square
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.positions import foes_in_melee
from rules.systems.ffd20.battle.state import Combatant, Opening, State
from rules.systems.ffd20.moves import USE, Move
from rules.systems.ffd20.terms import Condition

OPPORTUNITY, STRIKE, READIED = "opportunity", "strike", "readied"
PROVOKED = "provoked"
# On a map: the openings to move another, and all the openings to move.
SHOVES = ("push", "pull", "slide")
MOVES = (*SHOVES, "shift", "teleport")


@dataclass(slots=True)
class Chance:
    """A way to use a move, under an action's `key`. With no `openings` it is part of a turn."""

    key: str
    move: Move
    openings: tuple[Opening, ...] = ()

    @property
    def is_reaction(self) -> bool:
        return bool(self.openings) and self.key not in (OPPORTUNITY, STRIKE)

    @property
    def most_targets(self) -> int:
        return 1 if self.key == OPPORTUNITY else self.move.how.targets

    def concerns(self, who: str) -> bool:
        """A move with one target is tied to the foe or the ally that gave the opening."""
        move = self.move
        if not self.openings or (move.how.targets > 1 and self.key != OPPORTUNITY):
            return True
        return any((it.foe if move.hostile else it.ally) in ("", who) for it in self.openings)

    def met(self, target: Combatant) -> Combatant:
        """Where it stood as it provoked this."""
        at = next((each.at for each in self.openings if each.foe == target.id), None)
        return replace(target, at=at) if at else target

    def taken(self, chosen: tuple[str, ...]) -> Opening | None:
        """The opening that these targets answer, and of several the one that hurt most."""
        return max(
            self.openings,
            key=lambda it: (it.foe in chosen or it.ally in chosen, it.dealt),
            default=None,
        )


def _alert(it: Combatant) -> bool:
    return not (it.inert or it.has(Condition.DAZED))


def on_guard(it: Combatant) -> bool:
    """Whether leaving its side invites an attack, as far as anyone can see."""
    return _alert(it) and not it.hidden and OPPORTUNITY not in it.this_turn


def give(fight: Fight, who: str, new: Opening) -> None:
    it = fight[who]
    same = new.on, new.foe, new.ally
    kept = (each for each in it.openings if (each.on, each.foe, each.ally) != same)
    fight.put(replace(it, openings=(*kept, new)))


def answers(fight: Fight, it: Combatant, on: str) -> bool:
    """`it` is as it was just before, since an interrupt comes before the blow that it answers."""
    has_reaction = on in it.block.occasions and not it.reacted
    has_answer = has_reaction or (on == PROVOKED and it.block.melee_attack is not None)
    return has_answer and _alert(it) and not it.hidden and (it.id != fight.turn or on == "bloodied")


def notice(fight: Fight, it: Combatant, new: Opening) -> None:
    if answers(fight, it, new.on):
        give(fight, it.id, new)


def _holders(fight: Fight) -> list[Combatant]:
    return [each for each in fight.all.values() if each.openings]


def _put(fight: Fight, it: Combatant, held: list[Opening]) -> None:
    if tuple(held) != it.openings:
        fight.put(replace(it, openings=tuple(held)))


def revise(fight: Fight, victim: str, change: Callable[[Opening], Opening]) -> None:
    """Change what anyone can still take back of the hits on `victim`."""
    for it in _holders(fight):
        held = [change(e) if e.dealt and (e.ally or it.id) == victim else e for e in it.openings]
        _put(fight, it, held)


def provoke(fight: Fight, who: str, leaving: Square | None = None) -> None:
    """Of several squares that it leaves in one turn, the first counts.

    One who has answered it in this turn is not given a second opening to keep for the next.
    """
    for each in foes_in_melee(fight.positions, fight[who]):
        if _answered(who) not in each.this_turn and not any(
            it.foe == who and it.at and it.on == PROVOKED and not it.fading for it in each.openings
        ):
            notice(fight, each, Opening(PROVOKED, who, at=leaving))


def _answered(foe: str) -> str:
    return f"{OPPORTUNITY}:{foe}"


def drop(fight: Fight, lapses: Callable[[Opening], bool]) -> None:
    for it in _holders(fight):
        _put(fight, it, [each for each in it.openings if not lapses(each)])


def keep(fight: Fight, who: str, *kinds: str) -> None:
    """All its openings but these lapse."""
    _put(fight, fight[who], [each for each in fight[who].openings if each.on in kinds])


def fade(fight: Fight) -> None:
    """As a turn ends. An opening outlasts the turn in which it came by one, to give time."""
    for it in _holders(fight):
        aged = [replace(each, fading=each.on != READIED) for each in it.openings if not each.fading]
        _put(fight, it, aged)


def chances(it: Combatant) -> Iterator[Chance]:
    if not it.openings or it.vitals.dead:
        return
    by_occasion: dict[str, tuple[Opening, ...]] = {}
    for each in it.openings:
        by_occasion[each.on] = (*by_occasion.get(each.on, ()), each)
    if not it.reacted:
        yield from _reactions(it, by_occasion)
    if PROVOKED in by_occasion:
        yield from _opportunity(it, by_occasion[PROVOKED])
    if STRIKE in by_occasion and it.block.basic_attacks and not it.inert:
        yield Chance(STRIKE, it.block.basic_attacks[0], by_occasion[STRIKE])


def _reactions(it: Combatant, by_occasion: dict[str, tuple[Opening, ...]]) -> Iterator[Chance]:
    for move in it.block.moves:
        if move.how.on and move.how.on in by_occasion and (_alert(it) or move.how.interrupts):
            yield Chance(USE + move.id, move, by_occasion[move.how.on])
    for each in by_occasion.get(READIED, ()):
        if (readied := it.block.moves_by_key.get(USE + each.power)) and _alert(it):
            yield Chance(READIED, readied, (each,))


def _opportunity(it: Combatant, provoked: tuple[Opening, ...]) -> list[Chance]:
    move = it.block.melee_attack
    able = _alert(it) and OPPORTUNITY not in it.this_turn
    return [Chance(OPPORTUNITY, move, provoked)] if provoked and move and able else []


def unprompted(state: State, it: Combatant) -> list[Chance]:
    """The table may see an opportunity against the foe whose turn it is, where the app does not."""
    current = state.find(state.turn)
    if not current or current.friendly == it.friendly:
        return []
    return _opportunity(it, (Opening(PROVOKED, current.id),))


def use_up(it: Combatant, chance: Chance, opening: Opening) -> Combatant:
    left = tuple(each for each in it.openings if each != opening)
    if chance.is_reaction:
        return replace(it, openings=left, reacted=True)
    timely = [_answered(opening.foe)] if chance.key == OPPORTUNITY and not opening.fading else []
    return replace(it, openings=left, this_turn=(*it.this_turn, chance.key, *timely))
