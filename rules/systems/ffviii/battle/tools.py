"""What can be done to one combatant at any time: by the GM, and a little by its player."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.actions import Action, Command, Field, Refusal, Viewer, menu
from rules.core.combat import forms, gm_tools
from rules.core.combat.events import HP, TurnBegan
from rules.core.combat.forms import tool
from rules.core.combat.gm_tools import Settable
from rules.core.stats import Part
from rules.systems.ffviii.battle import active_effects, effects, events, health, roster
from rules.systems.ffviii.battle.active_effects import GM, attach
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import ActiveEffect, Combatant
from rules.systems.ffviii.hero.trackers import COUNT, any_spell
from rules.systems.ffviii.numbers import DEFENCES, key_of, label_of, total
from rules.systems.ffviii.terms import Attribute, Status

_STATS = {key_of(each): label_of(each) for each in (*Attribute, *DEFENCES)}
_TURNS = Field("turns", "For how many turns", "number", most=20, value="3")
_STATUS = tool(
    "status",
    "Add a status",
    menu("status", "Status", {it.value: it.capitalize() for it in Status}),
    _TURNS,
)
_BOOST = tool(
    "boost",
    "Add a bonus or penalty",
    Field("amount", "Bonus or penalty", "number", least=-30, most=30),
    menu("stat", "To", _STATS),
    _TURNS,
)


class Tools(gm_tools.Tools[Combatant]):
    fight: Fight

    def own_offers(self, viewer: Viewer) -> Iterator[Action]:
        it = self.it
        yield from (forms.DAMAGE, forms.HEAL)
        if not viewer.gm:
            return
        if it.hero:
            yield tool("stock", "Set a stock", any_spell(self.fight.library), COUNT)
        if it.hp and not it.fled:
            yield from (_STATUS, _BOOST)
        if held := {str(at): each.label for at, each in enumerate(it.effects)}:
            yield tool("end", "End an effect", menu("effect", "Effect", held))
        if spent := {each.key: each.name for each in it.block.moves if it.used.get(each.key)}:
            yield tool("refund", "Give back a use", menu("move", "Of", spent))
        if it.present and self.fight.round and self.fight.turn != it.id:
            yield tool("turn", "Give it the turn")
        if it.fled:
            yield tool("return", "Bring back to the battle")

    def perform_own(self, key: str, command: Command) -> Refusal | None:
        fight, it = self.fight, self.it
        amount, turns = command.number("amount"), command.number("turns")
        match key:
            case "boost" if not amount:
                return Refusal("A bonus or penalty of 0 would change nothing.")
            case "boost":
                attach(fight, it.id, ActiveEffect(GM, command.one("stat"), turns, amount))
            case "status":
                attach(fight, it.id, ActiveEffect(GM, command.one("status"), turns))
            case "damage":
                health.harm(fight, it.id, amount)
            case "heal":
                health.heal(fight, it.id, amount)
            case "stock":
                self._set_stock(command.one("spell"), command.number("count"))
            case "end":
                chosen = it.effects[command.number("effect")]
                active_effects.end(fight, it.id, lambda each: each is chosen)
            case "refund":
                self._refund(command.one("move"))
            case "turn":
                self._give_turn()
            case "return":
                fight.put(replace(it, fled=False))
                fight.record(events.Returned(it.who))
        return None

    def _set_stock(self, spell: str, count: int) -> None:
        roster.learn(self.fight, [spell])
        self.fight.record(events.StockSet(self.it.who, self.fight.base.spells[spell].name, count))
        effects.restock(self.fight, self.it.id, spell, count)

    def _refund(self, key: str) -> None:
        it = self.it
        self.fight.put(replace(it, used=it.used | {key: it.used[key] - 1}))
        self.fight.record(events.UseRefunded(it.who, it.block.by_key[key].name))

    def _give_turn(self) -> None:
        fight = self.fight
        if interrupted := fight.all.get(fight.turn):
            fight.put(replace(interrupted, second_command=False))
        fight.turn = self.it.id
        fight.record(events.TurnGiven(self.it.who))
        fight.record(TurnBegan(self.it.who))

    def show_numbers(self, *, shown: bool) -> None:
        super().show_numbers(shown=shown)
        if shown and not self.it.hidden:
            self.fight.show_spells(self.it)

    def numbers(self) -> dict[str, Settable]:
        it = self.fight[self.it.id]
        skills = sorted({"dodge", "willpower", *(each.skill for each in it.block.moves)})
        skills += ["drawing"] if it.hero else []
        ranks = {f"av.{each}": f"Rank in {each.replace('-', ' ').title()}" for each in skills}
        return {
            HP: Settable("HP", 0, it.most_hp),
            "most-hp": Settable("Most HP", 1, 9999),
            "initiative": Settable("Turn order", -99, 99),
            **{key: Settable(label, 0, 99) for key, label in (_STATS | ranks).items()},
        }

    def put_number(self, key: str, value: int) -> None:
        it = self.it
        if key == HP:
            health.set_hp(self.fight, it.id, value)
        elif key == "initiative":
            self.fight.put(replace(it, initiative=value))
        elif key == "most-hp":
            self.fight.put(_overruled(it, HP, value))
            if it.hp > value or it.hp == it.most_hp:
                self.set_number(HP, value)
        else:
            self.fight.put(_overruled(it, key, value))


def _present_value(it: Combatant, key: str) -> int:
    shown = {each.key: each.value for each in it.stats.listed}
    return shown.get(key, total(it.numbers.own(key)))


def _overruled(it: Combatant, key: str, value: int) -> Combatant:
    """The GM's number is one more part, so that the stat still explains itself."""
    parts = it.block.ledger.get(key, ())
    own = tuple(part for part in parts if part.label != "GM")
    change = value - _present_value(it, key) + total(parts) - total(own)
    ledger = it.block.ledger | {key: (*own, Part("GM", change))}
    return replace(it, block=replace(it.block, ledger=ledger))
