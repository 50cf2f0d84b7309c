"""What a combatant can do when its token is next, with the odds that the viewer may know."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.shapes.actions import ONWARD, Action, Choice, Command, Field, Viewer
from rules.shapes.stats import percent
from rules.shapes.words import counted
from rules.systems.destiny import cards, describe, pools
from rules.systems.destiny.battle import board, plans
from rules.systems.destiny.battle.plans import Blow
from rules.systems.destiny.battle.state import Combatant, State, taken
from rules.systems.destiny.deeds import Deed, modified
from rules.systems.destiny.schema.effects import Amount
from rules.systems.destiny.terms import Ailment

DEEDS, ITEMS, OTHER = "Attacks and spells", "Items", "Move, guard or flee"
USE = "use:"
# What a player's odds are shown against while a monster's own pool is the GM's secret.
USUAL_POOL = 3
RECOVERIES = {"step": 2, "flip": 2, "guard": 3, "gather": 4, "flee": 2, "surrender": 4, "stir": 5}


def tick_text(tick: int) -> str:
    return str(tick).replace("-", "−")


def square_field(state: State, it: Combatant, allowed: list[board.Square], reason: str) -> Field:
    """Every square is a choice, so that a wrong one is refused with its own reason."""
    holders = {each.square: each for each in state.present if not each.square.is_escape}
    choices = []
    for square in board.SQUARES.values():
        closed = "" if square in allowed else reason
        if square in holders:
            closed = f"{holders[square].name} is on that square."
        choices.append(Choice(square.key, square.name.capitalize(), closed=closed))
    return Field(
        "square", "Square", "menu", tuple(choices), unknown="That square is off the board."
    )


def offers(state: State, it: Combatant, viewer: Viewer, draft: Command | None) -> Iterator[Action]:
    if not state.begun and it.tick is None and it.present:
        name = f"Roll initiative: 1d6 + {it.stat('quickness').value}"
        yield Action("initiative", name, ONWARD, dice="a d6", timeless=True)
    if it not in state.up:
        return
    if Ailment.SLEEP not in it.ailments:
        for deed in it.block.deeds:
            mine = draft if draft and (draft.who, draft.action) == (it.id, USE + deed.id) else None
            yield Aiming(state, it, deed, viewer, mine).action()
    yield from plain_offers(state, it)


def _lands(state: State, it: Combatant, tick: int) -> str:
    """Where the token would go, and who would then be just ahead of it."""
    earlier = [
        each
        for each in state.present
        if each.id != it.id and (each.tick or 0, not each.hero) <= (tick, not it.hero)
    ]
    last = max(earlier, key=lambda each: (each.tick or 0, not each.hero), default=None)
    return (
        f"Next at tick {tick_text(tick)}, {f'after {last.name}' if last else 'before anyone else'}"
    )


def _plain(
    state: State, it: Combatant, key: str, name: str, text: str = "", closed: str = ""
) -> Action:
    ticks = plans.recovery(it, RECOVERIES[key])
    tags = (text, f"Recovery {ticks}", _lands(state, it, state.now + ticks))
    marks = str(state.now + ticks)
    return Action(
        key, name, OTHER, tuple(filter(None, tags)), closed=closed, marks=marks, dice=_ward_dice(it)
    )


def _ward_dice(it: Combatant) -> str:
    return "your Ward dice for each ailment" if it.ailments.keys() - {Ailment.POISON} else ""


def plain_offers(state: State, it: Combatant) -> Iterator[Action]:
    if Ailment.SLEEP in it.ailments:
        yield replace(_plain(state, it, "stir", "Stir, and try to wake"), group=ONWARD)
        return
    bound = f"{it.name} is bound." if Ailment.BIND in it.ailments else ""
    occupied = taken(state.combatants)
    near = [each for each in board.SQUARES.values() if each.touches(it.square)]
    boxed = "" if set(near) - occupied else "There is no free square to step to."
    field = square_field(state, it, near, "A step goes to a square that touches yours.")
    yield replace(_plain(state, it, "step", "Step", closed=bound or boxed), fields=(field,))
    yield _plain(state, it, "flip", "Turn round", closed=bound)
    yield _plain(state, it, "guard", "Guard", "+2 Defense and Ward dice for 8 ticks")
    full = "Focus is full." if it.focus >= it.most("focus") else ""
    yield _plain(state, it, "gather", "Gather Focus", "+1 Focus", full)
    away = "" if it.square.is_escape else "Only from an Escape area."
    yield replace(_plain(state, it, "flee", "Flee", closed=away or bound), tags=(), marks="")
    yield _plain(state, it, "surrender", "Offer to surrender", "The other side may accept")


def why_not_pay(it: Combatant, mp: int, focus: int) -> str:
    if mp > it.mp:
        return f"It takes {mp} mp and {it.name} has {it.mp}."
    if focus > it.focus:
        return f"It takes {focus} Focus and {it.name} has {it.focus}."
    return ""


@dataclass(frozen=True)
class Aiming:
    """A deed's form, worked out for the modification, Focus and target that `draft` has chosen."""

    state: State
    user: Combatant
    plain: Deed
    viewer: Viewer
    draft: Command | None

    def chosen(self, name: str) -> str:
        return self.draft.one(name) if self.draft else ""

    @property
    def deed(self) -> Deed:
        mods = self.user.block.mods if self.plain.sort == "attack" else ()
        mod = next((each for each in mods if each.id == self.chosen("mod")), None)
        return modified(self.plain, mod) if mod else self.plain

    @property
    def focus(self) -> int:
        bought = self.draft.number("focus") if self.draft and self.plain.pool else 0
        return min(max(bought, 0), self.user.focus)

    def action(self) -> Action:
        it, deed = self.user, self.deed
        group = ITEMS if deed.sort == "item" else DEEDS
        action = Action(USE + deed.id, self.plain.name, group, tone=cards.TONES.get(deed.sort, ""))
        fields = tuple(self._fields())
        if closed := self._why_not() or self._nobody(fields):
            return replace(action, closed=closed)
        tick = self.state.now + self._recovery(deed)
        left = [f"{deed.owned - it.used.get(deed.id, 0)} left"] if deed.owned else []
        _, *costs = describe.tags(deed.art)
        return replace(
            action,
            tags=(*left, f"Recovery {tick - self.state.now}", *costs, _lands(self.state, it, tick)),
            lines=(*describe.lines(deed.art, deed.table), *self._haste_line()),
            stats=(deed.pool,) if deed.pool else (),
            fields=fields,
            button={"spell": "Cast", "attack": "Attack"}.get(deed.sort, "Use"),
            dice=self._dice_hint(),
            forecast=True,
            marks=str(tick),
        )

    def _why_not(self) -> str:
        it, deed = self.user, self.plain
        if deed.owned and it.used.get(deed.id, 0) >= deed.owned:
            return "None left."
        if deed.sort == "spell" and Ailment.SILENCE in it.ailments:
            return f"{it.name} is silenced."
        if deed.art.needs == "low" and it.hp > it.most("hp") // 2:
            return "Only at half hp or less."
        return why_not_pay(it, deed.art.mp, deed.art.focus)

    def _nobody(self, fields: tuple[Field, ...]) -> str:
        """An attack stays open while a modification could give it the reach."""
        targets = next((each for each in fields if each.name == "target"), None)
        if not targets or any(not each.closed for each in targets.choices):
            return ""
        mods = (each.how for each in self.user.block.mods if self.plain.sort == "attack")
        if targets.choices and any(
            it.ranged and not why_not_pay(self.user, it.mp, it.focus) for it in mods
        ):
            return ""
        return (
            "Nobody is in reach."
            if self.plain.art.aim == "foe"
            else "There is nobody to use it on."
        )

    def _recovery(self, deed: Deed) -> int:
        target, advance = self.state.find(self.chosen("target")), 0
        if target and target.present and target.hero != self.user.hero:
            found = plans.approach(self.user, deed, target, self.state.present)
            advance = 0 if isinstance(found, str) else found[1]
        own = [it for it in deed.art.effect if it.to in ("self", "party") or deed.art.aim == "self"]
        shift = sum(
            it.amount
            for it in own
            if isinstance(it, Amount) and it.do == "delay" and it.to != "allies"
        )
        return max(plans.recovery(self.user, deed.art.recovery, advance) + shift, 1)

    def _haste_line(self) -> list[str]:
        haste = plans.haste(self.user)
        return [f"Quickness: {haste} in 6 to recover a tick sooner."] if haste else []

    def _dice_hint(self) -> str:
        if not self.plain.pool:
            return _ward_dice(self.user)
        return "your pool of d6s, then the defender's" if self.viewer.gm else "your pool of d6s"

    def _fields(self) -> Iterator[Field]:
        it, deed = self.user, self.deed
        if deed.art.aim != "self":
            yield self._targets(deed)
        if deed.sort == "attack" and it.block.mods:
            mods = (
                Choice(
                    mod.id,
                    mod.name,
                    " ".join(describe.modification(mod.how)),
                    why_not_pay(it, mod.how.mp, mod.how.focus),
                )
                for mod in it.block.mods
            )
            choices = (Choice("", "None", ticked=True), *mods)
            yield Field(
                "mod",
                "Modification",
                "pick",
                choices,
                0,
                too_many="An attack takes one modification.",
            )
        if deed.pool and it.focus:
            dice = tuple(
                Choice(str(n), describe.dice(n) if n else "None") for n in range(it.focus + 1)
            )
            yield Field("focus", "Buy dice with Focus", "menu", dice, least=0)

    def _targets(self, deed: Deed) -> Field:
        it, aim = self.user, deed.art.aim
        side = [each for each in self.state.combatants if (each.hero == it.hero) == (aim != "foe")]
        fallen = [
            each for each in side if each.out == "defeated" and not (each.dead or each.hidden)
        ]
        choices = [
            self._target(deed, each)
            for each in (fallen if aim == "fallen" else side)
            if aim == "fallen" or each.present
        ]
        if len(reachable := [each for each in choices if not each.closed]) == 1:
            choices = [replace(each, ticked=each is reachable[0]) for each in choices]
        return Field("target", "Target", "pick", tuple(choices))

    def _target(self, deed: Deed, target: Combatant) -> Choice:
        found = plans.approach(self.user, deed, target, self.state.present)
        if isinstance(found, str):
            return Choice(target.id, target.name, closed=found)
        square, advance = found
        notes = [f"Advance {advance} (+{counted(advance, 'tick')})."] if advance else []
        if more := len(plans.caught(deed, target, self.state.present)) - 1:
            notes.append(f"Takes in {more} more.")
        if deed.pool:
            notes += self._odds(
                Blow(self.user, deed, target, plans.is_behind(square, target), self.focus)
            )
        elif self.viewer.gm or not target.secret:
            notes.append(f"{target.hp}/{target.most('hp')} HP")
        return Choice(target.id, target.name, " ".join(notes))

    def _odds(self, blow: Blow) -> Iterator[str]:
        ours, known = pools.size(blow.pool()), self.viewer.gm or not blow.target.secret
        theirs = pools.size(blow.guard()) if known else USUAL_POOL
        behind = " from behind" if blow.behind else ""
        yield (
            f"{describe.dice(ours)}{behind} against {theirs}:"
            if known
            else f"{describe.dice(ours)}{behind}. If it rolls {theirs}:"
        )
        miss, *rows = pools.row_chances(ours, theirs)
        yield f"miss {percent(miss)}"
        for row, chance in enumerate(rows, 1):
            damage = f" ({blow.damage(row).value})" if known and blow.deed.bonus else ""
            yield f"· by {row}{'+' if row == pools.ROWS else ''}{damage} {percent(chance)}"
