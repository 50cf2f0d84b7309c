"""Which commands are open to whoever's turn it is, and why the others are not."""

from collections.abc import Iterable, Iterator

from rules.core.actions import Choice, Command, Field, Viewer
from rules.core.words import counted
from rules.systems.ffviii.battle.state import Combatant, State
from rules.systems.ffviii.moves import Move
from rules.systems.ffviii.terms import MAX_STOCK, Menu, Status, limit_opens_at

DRAW, DRAW_CAST, GUARD, FLEE = "draw:stock", "draw-cast:", "guard", "flee"
GUARD_BONUS = 4
# The aims that take a chosen target.
SINGLE = ("foe", "ally", "fallen")
NOBODY_FALLEN = "No ally is knocked out."

_STOPPED_BY_SILENCE = frozenset((Menu.MAGIC, Menu.DRAW, Menu.GF))


def candidates(user: Combatant, move: Move, everyone: Iterable[Combatant]) -> list[Combatant]:
    aim = move.art.aim
    if aim == "self":
        return [user]
    side = (it for it in everyone if it.hero == (user.hero != move.art.hostile))
    return [it for it in side if (it.fallen if aim == "fallen" else it.present)]


def flight_difficulty(state: State, it: Combatant) -> int:
    return 3 + sum(each.present and each.hero != it.hero for each in state.combatants)


def source_words(monster: Combatant) -> str:
    return f"{monster.name} ({counted(monster.draws_left, 'draw')} left)"


def targeting(choices: tuple[Choice, ...]) -> Field:
    return Field("target", "Target", "pick", choices, unknown="That is not a target for it.")


def draw_field(choices: tuple[Choice, ...]) -> Field:
    return Field("target", "Draw", "pick", choices, unknown="That cannot be drawn.")


class Commands:
    def __init__(self, state: State, it: Combatant, viewer: Viewer) -> None:
        self.state, self.it, self.viewer = state, it, viewer

    def move(self, key: str) -> Move | None:
        """One of its own, or a spell of which it has or had a stock."""
        if found := self.it.block.by_key.get(key):
            return found
        menu, _, spell = key.partition(":")
        return self.state.spells[spell] if menu == "magic" and spell in self.it.stock else None

    def objection(self, command: Command) -> str | None:
        """What the menu would say to it, without working out any odds. None if it is not there."""
        key = command.action
        if move := self.move(key):
            return self.why_not(move) or self._bad_target(move, command)
        if key in (GUARD, FLEE):
            return ""
        if self.it.hero and key == DRAW:
            choices = tuple(choice for choice, _ in self.drawable())
            chosen = command.many("target")
            return self.why_not_draw(choices) or draw_field(choices).objection(chosen)
        spell = key.removeprefix(DRAW_CAST)
        if self.it.hero and spell != key and spell in self.sources():
            return self.silenced(Menu.DRAW) or self._bad_target(self.state.spells[spell], command)
        return None

    def _bad_target(self, move: Move, command: Command) -> str:
        if move.art.aim not in SINGLE:
            return ""
        targets = candidates(self.it, move, self.state.combatants)
        choices = tuple(Choice(each.id, each.name) for each in targets)
        return targeting(choices).objection(command.many("target")) if choices else NOBODY_FALLEN

    def _reads(self, monster: Combatant) -> bool:
        return self.viewer.gm or self.state.shows_spells(monster)

    def sources(self) -> dict[str, Combatant]:
        """Each spell that the viewer knows can be drawn, with the first monster to give it."""
        found: dict[str, Combatant] = {}
        for monster in self.state.combatants:
            if not monster.hero and monster.present and monster.draws_left and self._reads(monster):
                for spell in monster.block.holds:
                    found.setdefault(spell, monster)
        return found

    def drawable(self) -> Iterator[tuple[Choice, Move | None]]:
        """What can be drawn to stock, each with its spell if the viewer knows it.

        Monsters of one kind hold the same spells, so the first that has not run dry stands for all
        whose are known.
        """
        kinds = set()
        monsters = (each for each in self.state.combatants if each.present and not each.hero)
        for monster in sorted(monsters, key=lambda each: not each.draws_left):
            if not self._reads(monster):
                yield Choice(f"{monster.id}:", monster.name, "Whatever it holds"), None
            elif monster.kind not in kinds:
                kinds.add(monster.kind)
                yield from (self._draw_choice(monster, key) for key in monster.block.holds)

    def _draw_choice(self, monster: Combatant, key: str) -> tuple[Choice, Move]:
        spell, held = self.state.spells[key], self.it.stock.get(key, 0)
        note = f"From {source_words(monster)} · you have {held}"
        full = f"The stock of {spell.name} is full." if held >= MAX_STOCK else ""
        dry = "" if monster.draws_left else f"{monster.name} has no magic left to draw."
        return Choice(f"{monster.id}:{key}", spell.name, note, dry or full), spell

    def why_not_draw(self, drawable: tuple[Choice, ...]) -> str:
        if (muted := self.silenced(Menu.DRAW)) or not all(each.closed for each in drawable):
            return muted
        if self.sources():
            return "Every stock that could be drawn is full."
        return "No foe in sight has any magic left to draw."

    def silenced(self, menu: Menu) -> str:
        muted = menu in _STOPPED_BY_SILENCE and self.it.under(Status.SILENCE)
        return f"{self.it.name} is silenced." if muted else ""

    def why_not(self, move: Move) -> str:
        it = self.it
        if move.menu == Menu.MAGIC and it.hero and not it.stock[move.id]:
            return f"{it.name} has no {move.name} in stock."
        if move.menu == Menu.LIMIT and not it.at_limit:
            return f"A Limit Break opens at {limit_opens_at(it.most_hp)} HP or less."
        if it.left(move) == 0 and move.menu == Menu.GF:
            when = "in the next battle" if self.state.fresh_summons else "after a rest"
            return f"{move.name} will answer again {when}."
        if it.left(move) == 0 and move.menu == Menu.LIMIT:
            return f"{move.name} is spent for this battle."
        return "None is left." if it.left(move) == 0 else self.silenced(move.menu)
