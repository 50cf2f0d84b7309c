"""The working copy on which one command is played out."""

from collections.abc import Callable
from dataclasses import replace

from rules.core.combat.events import Appeared, EffectEnded
from rules.core.combat.working_state import WorkingState
from rules.dice import Dice
from rules.systems.ffd20.battle import events
from rules.systems.ffd20.battle.mapped.field import Mapped
from rules.systems.ffd20.battle.positions import Mapless, Positions
from rules.systems.ffd20.battle.state import ActiveEffect, Combatant, State
from rules.systems.ffd20.library import Library


class Fight(WorkingState[Combatant]):
    def __init__(self, state: State, dice: Dice, library: Library) -> None:
        super().__init__(state.order, state, dice)
        self.library = library
        self.round, self.turn, self.ending = state.round, state.turn, state.ending
        self.surprise, self.board = state.surprise, state.board
        # The triggers that cannot fire again in this command: those under way, or used up.
        self.firing: set[tuple[str, str, str]] = set()
        self.fallen: set[str] = set()

    def state(self) -> State:
        order = tuple(self.all.values())
        return State(
            order,
            self.round,
            self.turn,
            self.ending,
            self.counted,
            self.surprise,
            self.removed,
            self.board,
        )

    @property
    def positions(self) -> Positions:
        return self.field if self.board else Mapless(self.all.values())

    @property
    def field(self) -> Mapped:
        """As things stand, so it is not to be kept past a change."""
        assert self.board, "only a battle on a map has a field"
        return Mapped(self.board, self.all.values())

    def move_away(self, who: str) -> None:
        for each in self.positions.after_moving(self[who]):
            self.put(each)

    def change_row(self, who: str) -> None:
        it = self[who]
        self.put(replace(it, behind=not it.behind))
        self.record(events.Manoeuvred(it.who, "front" if it.behind else "back"))
        self.move_away(who)

    def close_in(self, who: str, targets: tuple[str, ...]) -> None:
        for each in self.positions.after_melee(self[who], targets):
            self.put(each)

    def sort(self) -> None:
        self.all = {each.id: each for each in sorted(self.all.values(), key=_place)}

    def unhide(self, who: str) -> str:
        """Under a new id it keeps its place in the order, and is the source of the same effects."""
        order = list(self.all)
        self.put(replace(self[who], unspotted=False))
        new = super().unhide(who)
        self.all = {it.id: it for it in (self[new if each == who else each] for each in order)}
        self.revise_effects(lambda _, each: each.source == who, lambda it: replace(it, source=new))
        return new

    def reveal(self, who: str) -> str:
        """Returns its id, which is new if the players have never seen it."""
        if self[who].hidden:
            who = self.unhide(who)
            self.record(Appeared(self[who].who))
        return who

    def bearers(self, fits: Callable[[ActiveEffect], bool]) -> list[str]:
        """The ids of those who have such an effect."""
        found = [it.id for it in self.all.values() for each in it.effects if fits(each)]
        return list(dict.fromkeys(found))

    def revise_effects(
        self,
        fits: Callable[[Combatant, ActiveEffect], bool],
        change: Callable[[ActiveEffect], ActiveEffect],
    ) -> None:
        """Anyone's effects that fit are changed, and go on. `fits` is given the bearer too."""
        for it in self.all.values():
            if chosen := [each for each in it.effects if fits(it, each)]:
                held = tuple(change(each) if each in chosen else each for each in it.effects)
                self.put(replace(it, effects=held))

    def drop_effects(self, who: str, ends: Callable[[ActiveEffect], bool]) -> list[ActiveEffect]:
        """For those that are used up, or that give way to something else. Returns them."""
        it = self[who]
        if ended := [each for each in it.effects if ends(each)]:
            self.put(replace(it, effects=tuple(each for each in it.effects if not ends(each))))
        for each in ended:
            self.record(EffectEnded(it.who, each.label))
        return ended

    def expire_effects(self, who: str, ends: Callable[[ActiveEffect], bool]) -> list[ActiveEffect]:
        """For those whose time is up. A condition is over unless something else keeps it up."""
        ended = self.drop_effects(who, ends)
        gone = [each.effect.condition for each in ended if each.effect.do == "condition"]
        if over := [each for each in dict.fromkeys(gone) if not self[who].has(each)]:
            self.record(events.Freed(self[who].who, tuple(over)))
        return ended

    def end_effects(self, who: str, ends: Callable[[ActiveEffect], bool]) -> None:
        """For those that something ends before their time."""
        ended = self.expire_effects(who, ends)
        if others := [(it.effect, it.name) for it in ended if it.effect.do != "condition"]:
            self.record(events.EffectsRemoved(self[who].who, tuple(others)))


def _place(it: Combatant) -> tuple[int, int, int, bool]:
    """The unrolled come last."""
    if it.initiative is None:
        return 1, 0, 0, not it.friendly
    return 0, -it.initiative, *it.tie_breaker
