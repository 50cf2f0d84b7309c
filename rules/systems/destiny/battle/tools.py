"""What can be done to one combatant at any time: by the GM, and a little by its player."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import get_args

from rules.core.actions import Action, Command, Field, Refusal, Viewer, menu
from rules.core.combat import gm_tools
from rules.core.combat.events import HP
from rules.core.combat.forms import DAMAGE, HEAL, set_to, tool
from rules.core.combat.gm_tools import Settable
from rules.systems.destiny import describe
from rules.systems.destiny.battle import (
    board,
    borrowing,
    conditions,
    effects,
    events,
    roster,
    track,
)
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.legality import square_field
from rules.systems.destiny.battle.state import ActiveEffect, Combatant, State
from rules.systems.destiny.schema.effects import Boost
from rules.systems.destiny.terms import Ailment

FURTHEST = 99

_STATS = {f"stat:{key}": Settable(label, 0, 99) for key, label in roster.LABELS.items()}
_STATS |= {"stat:hp": Settable("Most HP", 1, 9999), "stat:mp": Settable("Most MP", 0, 9999)}
_AILMENT = menu("ailment", "Ailment", {each.value: each.capitalize() for each in Ailment})
_POTENCY = Field("potency", "Potency", "number", most=12, value="3")
_BOOST = (
    Field("amount", "Bonus or penalty", "number", least=-30, most=30),
    menu(
        "stat",
        "To",
        {it: describe.BOOSTED[it] for it in get_args(Boost.model_fields["stat"].annotation)},
    ),
    Field("ticks", "For how many ticks", "number", most=999, value="20"),
)
_ON_THE_BOARD = (
    tool("flip", "Turn it round"),
    tool("afflict", "Add an ailment", _AILMENT, _POTENCY),
    tool("boost", "Add a bonus or penalty", *_BOOST),
)
_DIE = replace(
    tool("die", "End this hero's story", Field("sure", "Type the word end", "text", most=10)),
    lines=("Defeat is not death, unless you choose it.",),
)


def places(state: State, it: Combatant, viewer: Viewer) -> list[board.Square]:
    """The GM moves anyone anywhere. Before the battle, a player places their own hero."""
    if not it.present or (state.begun and not viewer.gm):
        return []
    zones = ("heroes", "behind") if roster.may_start_behind(it, state.setup) else ("heroes",)
    return [at for at in board.SQUARES.values() if viewer.gm or board.ZONES[at.column] in zones]


class Tools(gm_tools.Tools[Combatant]):
    fight: Fight

    def own_offers(self, viewer: Viewer) -> Iterator[Action]:
        it, state = self.it, self.fight.base
        yield from (DAMAGE,) if it.out else (DAMAGE, HEAL)
        if allowed := places(state, it, viewer):
            field = square_field(state, allowed, f"{it.name} cannot start there in this set-up.")
            yield tool("place", "Move to a square", field, timeless=not state.begun)
        if it.present and state.begun:
            withdraw = tool("war", "Withdraw from the truce")
            yield withdraw if it.truce else tool("truce", "Propose a truce")
        if it.hero and it.can_be_revived:
            yield _DIE
        if viewer.gm:
            yield from self._gm_offers()

    def _gm_offers(self) -> Iterator[Action]:
        it = self.it
        if it.present:
            yield from _ON_THE_BOARD
        held = {each.value: each.capitalize() for each in it.ailments}
        held |= {str(at): describe.timed_effect(each.effect) for at, each in enumerate(it.effects)}
        if held:
            yield tool("end", "End an effect", menu("effect", "Effect", held))
        if it.out:
            yield tool("return", "Bring back to the board")

    def perform_own(self, key: str, command: Command) -> Refusal | None:
        fight, it = self.fight, self.it
        match key:
            case "damage":
                effects.harm(fight, it.id, command.number("amount"))
            case "heal":
                effects.heal(fight, it.id, command.number("amount"))
            case "place":
                self._place(board.SQUARES[command.one("square")])
            case "afflict":
                ailment = Ailment(command.one("ailment"))
                conditions.afflict(fight, it.id, ailment, command.number("potency"))
            case "boost":
                return self._boost(command)
            case "end":
                self._end_effect(command.one("effect"))
            case "flip":
                fight.put(replace(it, facing=-it.facing))
                fight.record(events.Turned(it.who, "gm"))
            case "truce" | "war":
                fight.put(replace(it, truce=key == "truce"))
                fight.record(events.TruceChanged(it.who, "withdrawn" if it.truce else "proposed"))
            case "die":
                return self._die(command.one("sure"))
            case "return":
                effects.rise(fight, it.id)
        return None

    def _place(self, square: board.Square) -> None:
        it, facing = self.it, self.it.facing
        if it.hero and not self.fight.base.begun:
            facing = board.RIGHT if square.column <= board.COLUMNS // 2 else board.LEFT
        self.fight.put(replace(it, square=square, facing=facing))
        self.fight.record(events.Placed(it.who, square.key))

    def _boost(self, command: Command) -> Refusal | None:
        amount, ticks, who = command.number("amount"), command.number("ticks"), self.it.id
        if not amount:
            return Refusal("A bonus or penalty cannot be 0.")
        given = {"do": "boost", "stat": command.one("stat"), "amount": amount, "ticks": ticks}
        boost = ActiveEffect(
            conditions.GM, Boost.model_validate(given), who, self.fight.now + ticks
        )
        conditions.attach(self.fight, who, boost)
        return None

    def _end_effect(self, which: str) -> None:
        """`which` is an ailment, or the place of a timed effect."""
        if which.isdecimal():
            ended = self.it.effects[int(which)]
            self.fight.record(events.EffectRemoved(self.it.who, ended.effect))
            conditions.end_effects(self.fight, self.it.id, ended)
        else:
            conditions.cure(self.fight, self.it.id, (Ailment(which),))

    def _die(self, typed: str) -> Refusal | None:
        if typed.casefold() != "end":
            return Refusal("Type the word end if you mean it.")
        self.fight.put(replace(self.it, dead=True))
        self.fight.record(events.Died(self.it.who))
        return None

    def numbers(self) -> Mapping[str, Settable]:
        it, state = self.fight[self.it.id], self.fight.base
        earliest = state.now if state.begun else -FURTHEST
        return {
            HP: Settable("HP", 0, it.most("hp")),
            "mp": Settable("MP", 0, it.most("mp")),
            "focus": Settable("Focus", 0, it.most("focus")),
            "tick": Settable("Next tick", earliest, state.now + FURTHEST),
            **_STATS,
        }

    def put_number(self, key: str, value: int) -> None:
        fight, it = self.fight, self.fight[self.it.id]
        match key:
            case "hp":
                fight.put(replace(it, hp=value, borrowed_hp=0))
                if value and it.out == "defeated":
                    effects.rise(fight, it.id)
                elif not value and it.out != "defeated":
                    effects.defeat(fight, it.id)
            case "mp":
                fight.put(replace(it, mp=value, borrowed_mp=0))
            case "focus":
                fight.put(replace(it, focus=value))
            case "tick":
                fight.put(replace(it, tick=value))
            case _:
                self._put_stat(key.removeprefix("stat:"), value)

    def _put_stat(self, key: str, value: int) -> None:
        """One that is unhurt stays so under a new maximum."""
        it = self.it
        passing = sum(each.value for each in it.boosts(key))
        stats = it.block.stats | {key: set_to(it.block.stats[key], value - passing)}
        new = replace(it, block=replace(it.block, stats=stats))
        mp, focus = min(it.mp, new.most("mp")), min(it.focus, new.most("focus"))
        self.fight.put(replace(borrowing.with_mp(new, mp), focus=focus))
        hp = new.most("hp") if it.hp == it.most("hp") else min(it.hp, new.most("hp"))
        if hp != it.hp:
            self.set_number(HP, hp)

    def hide(self) -> None:
        """Its poison waits for it to appear, since an Event on the track would betray it."""
        super().hide()
        conditions.unschedule_poison(self.fight, self.it.id)

    def reveal(self) -> None:
        track.reveal(self.fight, self.it.id)

    def remove(self) -> None:
        super().remove()
        conditions.unschedule_poison(self.fight, self.it.id)
