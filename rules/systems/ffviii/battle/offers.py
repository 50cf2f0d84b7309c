"""The command menu of whoever's turn it is, with the odds that the viewer may know."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rules.shapes.actions import Action, Choice, Command, Field, Viewer
from rules.shapes.checks import Outcome
from rules.shapes.records import quick, replace
from rules.shapes.stats import percent
from rules.shapes.words import listed
from rules.systems.ffviii import describe, rolls
from rules.systems.ffviii.battle import drawing
from rules.systems.ffviii.battle.attacks import candidates
from rules.systems.ffviii.battle.block import Reach
from rules.systems.ffviii.battle.blows import damage
from rules.systems.ffviii.battle.state import Combatant, State
from rules.systems.ffviii.deeds import Deed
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
# The aims that take a chosen target.
SINGLE = ("foe", "ally", "fallen")
PAIR = "the plus die, the minus die, then any re-rolls"

_VOICED = (Menu.MAGIC, Menu.DRAW, Menu.GF)
_GATED = frozenset((*_VOICED, Menu.LIMIT))
_NOBODY_FALLEN = "No ally is knocked out."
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


def _targeting(choices: tuple[Choice, ...]) -> Field:
    return Field("target", "Target", "pick", choices, unknown="That is not a target for it.")


def flight_difficulty(state: State, it: Combatant) -> int:
    return 3 + sum(each.present and each.hero != it.hero for each in state.combatants)


@quick
@dataclass(frozen=True, slots=True)
class Commands:
    state: State
    it: Combatant
    viewer: Viewer

    def all(self) -> list[Action]:
        it = self.it
        deeds = (*it.block.deeds, *(self.state.spells[key] for key in it.stock))
        found = [(deed.menu, self._use(deed)) for deed in deeds]
        if it.hero:
            found.append((Menu.DRAW, self._draw()))
            found += [(Menu.DRAW, self._draw_cast(*each)) for each in self.sources().items()]
        found += [(Menu.OTHER, self._guard()), (Menu.OTHER, self._flee())]
        order = list(Menu)
        return [action for _, action in sorted(found, key=lambda each: order.index(each[0]))]

    def deed(self, key: str) -> Deed | None:
        """One of its own, or a spell of which it has or had a stock."""
        if found := self.it.block.by_key.get(key):
            return found
        menu, _, spell = key.partition(":")
        return self.state.spells[spell] if menu == "magic" and spell in self.it.stock else None

    def objection(self, command: Command) -> str | None:
        """What `all` would say to it, without working out any odds. None if it is not there."""
        key = command.action
        if deed := self.deed(key):
            return self._why_not(deed) or self._bad_target(deed, command)
        if key in (GUARD, FLEE):
            return ""
        if self.it.hero and key == DRAW:
            refusal = self._draw().refusal(command)
            return refusal.reason if refusal else ""
        spell = key.removeprefix(DRAW_CAST)
        if self.it.hero and spell != key and spell in self.sources():
            return self.silenced(Menu.DRAW) or self._bad_target(self.state.spells[spell], command)
        return None

    def _bad_target(self, deed: Deed, command: Command) -> str:
        if deed.art.aim not in SINGLE:
            return ""
        chosen = command.many("target")
        target = self.state.find(chosen[0]) if len(chosen) == 1 else None
        if target and candidates(self.it, deed, (target,)):
            return ""
        targets = candidates(self.it, deed, self.state.combatants)
        choices = tuple(Choice(each.id, each.name) for each in targets)
        return _targeting(choices).objection(chosen) if choices else _NOBODY_FALLEN

    def _foes(self) -> list[Combatant]:
        return [each for each in self.state.combatants if each.present and not each.hero]

    def _reads(self, monster: Combatant) -> bool:
        return self.viewer.gm or self.state.shows_spells(monster)

    def sources(self) -> dict[str, Combatant]:
        """Each spell that the viewer knows can be drawn, with the first monster that holds it."""
        found: dict[str, Combatant] = {}
        for monster in self.state.combatants:
            if monster.block.holds and monster.present and self._reads(monster):
                for spell in monster.block.holds:
                    if spell not in found:
                        found[spell] = monster
        return found

    def silenced(self, menu: Menu) -> str:
        muted = menu in _VOICED and self.it.under(Status.SILENCE)
        return f"{self.it.name} is silenced." if muted else ""

    def can_use(self, deed: Deed) -> bool:
        it = self.it
        if deed.uses is not None and it.used.get(deed.key, 0) >= deed.uses:
            return False
        if deed.menu not in _GATED:
            return True
        if deed.menu is Menu.LIMIT:
            return it.at_limit
        if it.hero and deed.menu is Menu.MAGIC and not it.stock[deed.id]:
            return False
        return not (it.lasting and it.under(Status.SILENCE))

    def _why_not(self, deed: Deed) -> str:
        it = self.it
        if self.can_use(deed):
            return ""
        if deed.menu == Menu.MAGIC and it.hero and not it.stock[deed.id]:
            return f"{it.name} has no {deed.name} in stock."
        if deed.menu == Menu.LIMIT and not it.at_limit:
            return f"A Limit Break opens at {limit_opens_at(it.most_hp)} HP or less."
        if it.left(deed) == 0 and deed.menu == Menu.GF:
            when = "in the next battle" if self.state.fresh_summons else "after a rest"
            return f"{deed.name} will answer again {when}."
        return "None is left." if it.left(deed) == 0 else self.silenced(deed.menu)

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
            return replace(action, closed=_NOBODY_FALLEN)
        reach = None if art.roll == "none" else self.it.stance.reach(deed)
        value = reach.value if reach else None
        choices = tuple(self._target(reach, each) for each in targets)
        side = (f"{describe.AIMS[art.aim]}.",) if art.aim in ("foes", "allies") else ()
        lines: tuple[str, ...] = (" ".join((*side, *describe.art(art))),)
        if value and not all(each.odds for each in choices):
            lines += (_guesses(value.value),)
        if art.aim in ("foes", "allies", "self"):
            lines += tuple(f"{it.label}: {it.odds[0][1]} · {it.note}" for it in choices if it.odds)
        else:
            action = replace(action, fields=(_targeting(choices),))
        if not value:
            return replace(action, lines=lines)
        dice = PAIR if art.strikes == 1 else f"for each attack, {PAIR}"
        return replace(action, lines=lines, stats=(value,), dice=dice)

    def _target(self, reach: Reach | None, target: Combatant) -> Choice:
        if target.secret and not self.viewer.gm:
            return Choice(target.id, target.name, target.condition.capitalize())
        health = f"{target.hp}/{target.most_hp} HP"
        if not reach:
            return Choice(target.id, target.name, health)
        cover = target.stance.cover(reach.deed)
        if cover.clear:
            return Choice(target.id, target.name, "Flying", odds=(("to hit", "0%"),))
        notes = [health, f"{cover.defence.label} {cover.mark}"]
        notes += [f"{damage(reach, cover, 1)[0]}+ damage"] if reach.deed.art.power else []
        odds = _odds(reach.aim, cover.mark + 1, self.state.harsh, "to hit")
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
            closed=self.silenced(Menu.DRAW) or full,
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
            closed=self.silenced(Menu.DRAW) or action.closed,
        )

    def _guard(self) -> Action:
        line = f"+{GUARD_BONUS} to both defences until your next turn is over."
        return Action(GUARD, "Guard", Menu.OTHER.value, lines=(line,))

    def _flee(self) -> Action:
        speed = self.it.numbers.attribute(Attribute.SPEED)
        difficulty = flight_difficulty(self.state, self.it)
        line = f"Speed, needing {difficulty}: {percent(rolls.chance(speed.value, difficulty))}."
        return Action(FLEE, "Flee", Menu.OTHER.value, lines=(line,), stats=(speed,), dice=PAIR)
