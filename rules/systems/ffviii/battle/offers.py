"""The command menu of whoever's turn it is, with the odds that the viewer may know."""

from dataclasses import replace

from rules.core.actions import Action, Choice
from rules.core.checks import Outcome
from rules.core.stats import percent
from rules.core.words import listed
from rules.dice import under
from rules.systems.ffviii import describe, rolls
from rules.systems.ffviii.battle import drawing
from rules.systems.ffviii.battle.commands import (
    DRAW,
    DRAW_CAST,
    FLEE,
    GUARD,
    GUARD_BONUS,
    NOBODY_FALLEN,
    SINGLE,
    Commands,
    candidates,
    draw_field,
    flight_difficulty,
    source_words,
    targeting,
)
from rules.systems.ffviii.battle.state import Combatant
from rules.systems.ffviii.moves import Move
from rules.systems.ffviii.numbers import total
from rules.systems.ffviii.terms import Menu, draw_difficulty

_BUTTONS = {Menu.MAGIC: "Cast", Menu.GF: "Summon", Menu.ITEM: "Use", Menu.LIMIT: "Unleash"}
_GUARDING = f"+{GUARD_BONUS} to both defences until your next turn is over."
_GUARD = Action(GUARD, "Guard", Menu.OTHER.value, lines=(_GUARDING,))


def _chance(value: int, goal: int) -> str:
    return percent(rolls.chance(value, goal))


def _odds(value: int, goal: int, harsh: bool, word: str) -> tuple[tuple[str, str], ...]:
    found = rolls.odds(value, goal, harsh)
    return (
        (word, _chance(value, goal)),
        ("critical", percent(found[Outcome.CRITICAL_SUCCESS])),
        ("critical failure", percent(found[Outcome.CRITICAL_FAILURE])),
    )


def _on_stage(choice: Choice, who: str) -> Choice:
    return replace(choice, aims=(who,), chance=choice.odds[0][1] if choice.odds else "")


def _guesses(value: int) -> str:
    """In place of the odds against a secret defence, those against a few that it might be."""
    middle = max(value // 5 * 5, 10)
    defences = (middle - 5, middle, middle + 5)
    chances = (f"{_chance(value, each + 1)} against {each}" for each in defences)
    return f"An unscanned foe's defence is secret. You would hit {listed(chances)}."


class CommandMenu(Commands):
    def all(self) -> list[Action]:
        it = self.it
        moves = (*it.block.moves, *(self.state.spells[key] for key in it.stock))
        found = [(move.menu, self._use(move)) for move in moves]
        if it.hero:
            found.append((Menu.DRAW, self._draw()))
            found += [(Menu.DRAW, self._draw_cast(*each)) for each in self.sources().items()]
        found += [(Menu.OTHER, _GUARD), (Menu.OTHER, self._flee())]
        return [action for menu in Menu for under_menu, action in found if under_menu == menu]

    def _use(self, move: Move) -> Action:
        if reason := self.why_not(move):
            # A Limit Break has a place of its own in the menu only while it is open.
            group = Menu.OTHER if move.menu == Menu.LIMIT else move.menu
            return Action(move.key, move.name, group.value, closed=reason)
        left = self.it.stock.get(move.id) if move.menu == Menu.MAGIC else self.it.left(move)
        tags = [f"×{left}"] if left and move.menu != Menu.GF else []
        for link in self.it.block.junctions if move.menu == Menu.MAGIC and left else ():
            if link.spell == move.id and left and link.bonus(left - 1) < link.bonus(left):
                tags.append(f"costs 1 {link.attribute.capitalize()}")
        return replace(self._aimed(move), tags=tuple(tags))

    def _aimed(self, move: Move) -> Action:
        art, targets = move.art, candidates(self.it, move, self.state.combatants)
        group, button = str(move.menu), _BUTTONS.get(move.menu, "")
        if not targets:
            return Action(move.key, move.name, group, button=button, closed=NOBODY_FALLEN)
        value = self.it.stats.action_value(move) if move.rolled else None
        choices = tuple(_on_stage(self._target(move, each), each.id) for each in targets)
        side = (f"{describe.AIMS[art.aim]}.",) if art.aim in ("foes", "allies") else ()
        lines = [" ".join((*side, *describe.art(art)))]
        if value and not all(each.odds for each in choices):
            lines.append(_guesses(value.value))
        if art.aim not in SINGLE:
            lines += (f"{it.label}: {it.odds[0][1]} · {it.note}" for it in choices if it.odds)
        return Action(
            move.key,
            move.name,
            group,
            lines=tuple(lines),
            stats=(value,) if value else (),
            fields=(targeting(choices),) if art.aim in SINGLE else (),
            button=button,
            dice=rolls.strikes_wanted(art.strikes) if value else (),
        )

    def _target(self, move: Move, target: Combatant) -> Choice:
        if target.secret and not self.viewer.gm:
            return Choice(target.id, target.name, target.condition.capitalize())
        note = f"{target.hp}/{target.most_hp} HP"
        if not move.rolled:
            return Choice(target.id, target.name, note)
        if target.stats.flies_clear_of(move):
            return Choice(target.id, target.name, "Flying", odds=(("to hit", "0%"),))
        user, defence = self.it.stats, target.stats.defence_against(move)
        note += f" · {defence.label} {defence.value}"
        if move.art.power:
            note += f" · {total(user.damage(move, target.stats, 1))}+ damage"
        odds = _odds(user.action_value(move).value, defence.value + 1, self.state.harsh, "to hit")
        return Choice(target.id, target.name, note, odds=odds)

    def _with_odds(self, choice: Choice, spell: Move | None) -> Choice:
        if not spell:
            return choice
        value, difficulty = self.it.stats.drawing.value, draw_difficulty(spell.tier)
        return replace(choice, odds=_odds(value, difficulty, self.state.harsh, "to draw"))

    def _draw(self) -> Action:
        value = self.it.stats.drawing
        drawable = (self._with_odds(*each) for each in self.drawable())
        choices = tuple(_on_stage(each, each.value.partition(":")[0]) for each in drawable)
        lines = [f"Stocks {drawing.FEWEST} to {drawing.MOST} of a spell, by the margin."]
        if not all(each.odds for each in choices):
            chances = (_chance(value.value, draw_difficulty(tier)) for tier in (1, 2, 3))
            lines.append(f"A blind draw works {listed(chances, 'or')} of the time, by tier.")
        return Action(
            DRAW,
            "Draw and stock",
            Menu.DRAW.value,
            lines=tuple(lines),
            stats=(value,),
            fields=(draw_field(choices),),
            dice=rolls.THROW,
            closed=self.why_not_draw(choices),
        )

    def _draw_cast(self, key: str, source: Combatant) -> Action:
        spell = self.state.spells[key]
        action = self._aimed(spell)
        chance = _chance(self.it.stats.drawing.value, draw_difficulty(spell.tier))
        first, *rest = action.lines or ("",)
        return replace(
            action,
            key=DRAW_CAST + key,
            name=f"Draw and cast {spell.name}",
            group=Menu.DRAW.value,
            tags=(f"{chance} to draw",),
            lines=(f"From {source_words(source)}. {first}", *rest),
            dice=(*under(drawing.DRAWING, rolls.THROW), *under(drawing.CASTING, action.dice)),
            closed=self.silenced(Menu.DRAW) or action.closed,
        )

    def _flee(self) -> Action:
        speed = self.it.stats.speed
        difficulty = flight_difficulty(self.state, self.it)
        line = f"Speed, needing {difficulty}: {_chance(speed.value, difficulty)}."
        return Action(
            FLEE, "Flee", Menu.OTHER.value, lines=(line,), stats=(speed,), dice=rolls.THROW
        )
