"""The command menu of whoever's turn it is, with the odds that the viewer may know."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from rules.shapes.actions import Action, Choice, Field, Viewer
from rules.shapes.checks import Outcome
from rules.shapes.stats import Stat, percent
from rules.shapes.words import listed
from rules.systems.ffviii import describe, rolls
from rules.systems.ffviii.battle import drawing
from rules.systems.ffviii.battle.attacks import candidates
from rules.systems.ffviii.battle.blows import Blow, action_value
from rules.systems.ffviii.battle.state import Combatant, State
from rules.systems.ffviii.deeds import Deed
from rules.systems.ffviii.numbers import total
from rules.systems.ffviii.terms import (
    MAX_STOCK,
    Attribute,
    Menu,
    Status,
    draw_difficulty,
    limit_opens_at,
)

DRAW, DRAW_CAST, GUARD, FLEE = "draw:stock", "draw-cast:", "guard", "flee"
GUARD_BONUS = 4
PAIR = "the plus die, the minus die, then any re-rolls"

_VOICED = (Menu.MAGIC, Menu.DRAW, Menu.GF)
_BUTTONS = {Menu.MAGIC: "Cast", Menu.GF: "Summon", Menu.ITEM: "Use", Menu.LIMIT: "Unleash"}


@lru_cache(maxsize=2048)
def _odds(value: int, goal: int, harsh: bool, word: str) -> tuple[tuple[str, str], ...]:
    found = rolls.odds(value, goal, harsh)
    return (
        (word, percent(rolls.chance(value, goal))),
        ("critical", percent(found[Outcome.CRITICAL_SUCCESS])),
        ("critical failure", percent(found[Outcome.CRITICAL_FAILURE])),
    )


@lru_cache(maxsize=256)
def _guesses(value: int) -> str:
    """In place of the odds against a secret defence, those against a few that it might be."""
    middle = max(value // 5 * 5, 10)
    defences = (middle - 5, middle, middle + 5)
    chances = (f"{percent(rolls.chance(value, each + 1))} against {each}" for each in defences)
    return f"An unscanned foe's defence is secret. You would hit {listed(chances)}."


def flight_difficulty(state: State, it: Combatant) -> int:
    return 3 + sum(each.present and each.hero != it.hero for each in state.combatants)


@dataclass(frozen=True, slots=True)
class Commands:
    state: State
    it: Combatant
    viewer: Viewer

    @property
    def deeds(self) -> list[Deed]:
        return [*self.it.block.deeds, *(self.state.spells[key] for key in self.it.stock)]

    def _makers(self) -> Iterator[tuple[str, Menu, Callable[[], Action]]]:
        """So that checking one command does not work out the odds of all the others."""
        for deed in self.deeds:
            yield deed.key, deed.menu, partial(self._use, deed)
        if self.it.hero:
            yield DRAW, Menu.DRAW, self._draw
            for spell, source in self.sources().items():
                yield DRAW_CAST + spell, Menu.DRAW, partial(self._draw_cast, spell, source)
        yield GUARD, Menu.OTHER, self._guard
        yield FLEE, Menu.OTHER, self._flee

    def all(self) -> list[Action]:
        order = list(Menu)
        makers = sorted(self._makers(), key=lambda each: order.index(each[1]))
        return [make() for _, _, make in makers]

    def one(self, key: str) -> Action | None:
        return next((make() for each, _, make in self._makers() if each == key), None)

    def _foes(self) -> list[Combatant]:
        return [each for each in self.state.combatants if each.present and not each.hero]

    def _reads(self, monster: Combatant) -> bool:
        return self.viewer.gm or self.state.shows_spells(monster)

    def sources(self) -> dict[str, Combatant]:
        """Each spell that the viewer knows can be drawn, with the first monster that holds it."""
        found: dict[str, Combatant] = {}
        for monster in filter(self._reads, self._foes()):
            for spell in monster.block.holds:
                found.setdefault(spell, monster)
        return found

    def _silenced(self, menu: Menu) -> str:
        muted = menu in _VOICED and self.it.under(Status.SILENCE)
        return f"{self.it.name} is silenced." if muted else ""

    def _why_not(self, deed: Deed) -> str:
        it = self.it
        if deed.menu == Menu.MAGIC and it.hero and not it.stock[deed.id]:
            return f"{it.name} has no {deed.name} in stock."
        if deed.menu == Menu.LIMIT and not it.at_limit:
            return f"A Limit Break opens at {limit_opens_at(it.most_hp)} HP or less."
        if it.left(deed) == 0 and deed.menu == Menu.GF:
            when = "in the next battle" if self.state.fresh_summons else "after a rest"
            return f"{deed.name} will answer again {when}."
        return "None is left." if it.left(deed) == 0 else self._silenced(deed.menu)

    def _use(self, deed: Deed) -> Action:
        if reason := self._why_not(deed):
            # A Limit Break has a place of its own in the menu only while it is open.
            group = Menu.OTHER if deed.menu == Menu.LIMIT else deed.menu
            return Action(deed.key, deed.name, group.value, closed=reason)
        left = self.it.stock.get(deed.id) if deed.menu == Menu.MAGIC else self.it.left(deed)
        tags = [f"×{left}"] if left and deed.menu != Menu.GF else []
        for link in self.it.block.junctions if deed.menu == Menu.MAGIC and left else ():
            if link.spell == deed.id and left and link.bonus(left - 1) < link.bonus(left):
                tags.append(f"costs 1 {link.attribute.capitalize()}")
        return replace(self._aimed(deed), tags=tuple(tags))

    def _aimed(self, deed: Deed) -> Action:
        art, targets = deed.art, candidates(self.it, deed, self.state.combatants)
        action = Action(deed.key, deed.name, deed.menu.value, button=_BUTTONS.get(deed.menu, ""))
        if not targets:
            return replace(action, closed="No ally is knocked out.")
        value = None if art.roll == "none" else action_value(self.it, deed)
        choices = tuple(self._target(deed, value, each) for each in targets)
        reach = (f"{describe.AIMS[art.aim]}.",) if art.aim in ("foes", "allies") else ()
        lines: tuple[str, ...] = (" ".join((*reach, *describe.art(art))),)
        if value and not all(each.odds for each in choices):
            lines += (_guesses(value.value),)
        if art.aim in ("foes", "allies", "self"):
            lines += tuple(f"{it.label}: {it.odds[0][1]} · {it.note}" for it in choices if it.odds)
        else:
            gone = "That is not a target for it."
            action = replace(
                action, fields=(Field("target", "Target", "pick", choices, unknown=gone),)
            )
        if not value:
            return replace(action, lines=lines)
        dice = PAIR if art.strikes == 1 else f"for each attack, {PAIR}"
        return replace(action, lines=lines, stats=(value,), dice=dice)

    def _target(self, deed: Deed, value: Stat | None, target: Combatant) -> Choice:
        if target.secret and not self.viewer.gm:
            return Choice(target.id, target.name, target.condition.capitalize())
        health = f"{target.hp}/{target.most_hp} HP"
        if not value:
            return Choice(target.id, target.name, health)
        blow = Blow(self.it, deed, target)
        if blow.passes_under:
            return Choice(target.id, target.name, "Flying", odds=(("to hit", "0%"),))
        defence = blow.defence()
        notes = [health, f"{defence.label} {defence.value}"]
        notes += [f"{total(blow.damage(1))}+ damage"] if deed.art.power else []
        odds = _odds(value.value, defence.value + 1, self.state.harsh, "to hit")
        return Choice(target.id, target.name, " · ".join(notes), odds=odds)

    def _drawable(self, value: int) -> Iterator[Choice]:
        """Monsters of one kind hold the same spells, so one stands for all whose are known."""
        kinds = set()
        for monster in self._foes():
            if not self._reads(monster):
                yield Choice(f"{monster.id}:", monster.name, "Whatever it holds")
            elif monster.kind not in kinds:
                kinds.add(monster.kind)
                yield from (self._draught(value, monster, spell) for spell in monster.block.holds)

    def _draught(self, value: int, monster: Combatant, key: str) -> Choice:
        spell, held = self.state.spells[key], self.it.stock.get(key, 0)
        difficulty = draw_difficulty(spell.tier)
        return Choice(
            f"{monster.id}:{key}",
            spell.name,
            f"From {monster.name} · you have {held}",
            f"The stock of {spell.name} is full." if held >= MAX_STOCK else "",
            odds=_odds(value, difficulty, self.state.harsh, "to draw"),
        )

    def _draw(self) -> Action:
        value = drawing.action_value(self.it)
        choices = tuple(self._drawable(value.value))
        full = (
            "Every stock that could be drawn is full." if all(it.closed for it in choices) else ""
        )
        lines = [f"Stocks {drawing.FEWEST} to {drawing.MOST} of a spell, by the margin."]
        if not all(each.odds for each in choices):
            chances = (percent(rolls.chance(value.value, draw_difficulty(n))) for n in (1, 2, 3))
            lines.append(f"A blind draw works {listed(chances, 'or')} of the time, by tier.")
        return Action(
            DRAW,
            "Draw and stock",
            Menu.DRAW.value,
            lines=tuple(lines),
            stats=(value,),
            fields=(Field("target", "Draw", "pick", choices, unknown="That cannot be drawn."),),
            dice=PAIR,
            closed=self._silenced(Menu.DRAW) or full,
        )

    def _draw_cast(self, key: str, source: Combatant) -> Action:
        spell, value = self.state.spells[key], drawing.action_value(self.it)
        action, chance = self._aimed(spell), rolls.chance(value.value, draw_difficulty(spell.tier))
        first, *rest = action.lines or ("",)
        return replace(
            action,
            key=DRAW_CAST + key,
            name=f"Draw and cast {spell.name}",
            group=Menu.DRAW.value,
            tags=(f"{percent(chance)} to draw",),
            lines=(f"From {source.name}. {first}", *rest),
            dice=f"for the draw and then the spell, {PAIR}" if action.dice else PAIR,
            closed=self._silenced(Menu.DRAW) or action.closed,
        )

    def _guard(self) -> Action:
        line = f"+{GUARD_BONUS} to both defences until your next turn is over."
        return Action(GUARD, "Guard", Menu.OTHER.value, lines=(line,))

    def _flee(self) -> Action:
        speed = self.it.numbers.attribute(Attribute.SPEED)
        difficulty = flight_difficulty(self.state, self.it)
        line = f"Speed, needing {difficulty}: {percent(rolls.chance(speed.value, difficulty))}."
        return Action(FLEE, "Flee", Menu.OTHER.value, lines=(line,), stats=(speed,), dice=PAIR)
