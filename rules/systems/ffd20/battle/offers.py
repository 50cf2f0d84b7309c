"""A power as a form: whom it can be used on, with the odds that the viewer may know."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.core.actions import (
    ANY_TIME,
    ATTACK_MENU,
    ITEM_MENU,
    Action,
    Choice,
    Command,
    Field,
    Viewer,
)
from rules.core.stats import percent, signed
from rules.dice import Wanted
from rules.systems.ffd20 import describe, power_text
from rules.systems.ffd20.battle import aiming, economy, modifiers, openings, real_dice
from rules.systems.ffd20.battle.circumstances import TICKS, Situation
from rules.systems.ffd20.battle.openings import OPPORTUNITY, READIED, STRIKE, Chance
from rules.systems.ffd20.battle.positions import IN_RANGE, tick_for
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.checks import ATTACK
from rules.systems.ffd20.moves import USE, Move
from rules.systems.ffd20.terms import Usage

POWERS, ITEMS, CLOSED = "Attacks and powers", "Items", "Spent or not usable now"
OUT_OF_TURN, OTHER = "Out of turn", "Other actions"
_POWERS_MENU, REACT_MENU = "Powers", "React"
_CIRCUMSTANCES = "Charge, cover and advantage"
_TICKS = {key: Choice(key, part.label, signed(part.value)) for key, part in TICKS.items()}
_PAST_THE_FRONT = Choice(IN_RANGE, "Gets past the front row")
_PREFIXES = {OPPORTUNITY: "Opportunity attack: ", STRIKE: "Free attack: ", READIED: "Readied: "}


def in_turn(it: Combatant) -> Iterator[Chance]:
    """Attacks come first, since most turns start with one."""
    moves = sorted(it.block.moves, key=lambda move: not move.attack)
    return (Chance(USE + move.id, move) for move in moves)


@dataclass(frozen=True, slots=True)
class Offering:
    """Draws up one combatant's powers for one viewer."""

    state: State
    it: Combatant
    viewer: Viewer
    draft: Command | None = None

    def out_of_turn(self) -> list[Action]:
        """Only those that can be taken, since the rest would be noise."""
        offers = (self.offer(each, OUT_OF_TURN) for each in openings.chances(self.it))
        return [each for each in offers if not each.closed]

    def unprompted(self) -> list[Action]:
        offers = (self.offer(each, ANY_TIME) for each in openings.unprompted(self.state, self.it))
        return [each for each in offers if not each.closed]

    def bare_form(self, chance: Chance) -> Action:
        """All that a command is held to, without what helps a player to choose."""
        closed, fields = self._form(chance, notes=False)
        return Action(chance.key, chance.move.name, fields=fields, closed=closed)

    def _form(self, chance: Chance, *, notes: bool) -> tuple[str, tuple[Field, ...]]:
        closed = aiming.why_closed(self.state, self.it, chance)
        fields = () if closed else tuple(self._fields(chance, notes))
        return closed or self._why_no_target(chance, fields), fields

    def offer(self, chance: Chance, group: str = "") -> Action:
        move = chance.move
        name = _PREFIXES.get(chance.key, "") + move.name
        tone = "basic" if move.basic else move.how.usage
        menu = REACT_MENU if group else _menu(move)
        closed, fields = self._form(chance, notes=True)
        if closed:
            return Action(
                chance.key, name, CLOSED, move.tags, move.lines, closed=closed, tone=tone, menu=menu
            )
        verb = "Charge" if "charge" in self._ticked(chance, "ticks") else "Attack"
        return Action(
            chance.key,
            name,
            group or (ITEMS if move.how.usage is Usage.CONSUMABLE else POWERS),
            self._tags(chance),
            (*self._prompts(chance), *move.lines),
            move.figures,
            fields,
            verb if move.attack else "Use",
            self._dice(chance, fields),
            tone=tone,
            forecast=bool(move.attack),
            menu=menu,
        )

    def _dice(self, chance: Chance, fields: tuple[Field, ...]) -> tuple[Wanted, ...]:
        """For those who are ticked, or for all who could be until somebody is."""
        state, it, move = self.state, self.it, chance.move
        chosen = {}
        for field in fields:
            open_ones = [each.value for each in field.choices if not each.closed]
            ticked = self._ticked(chance, field.name)
            chosen[field.name] = [each for each in open_ones if each in ticked] or open_ones
        situations = self._situations(chance, chosen.get("targets", []))
        return tuple(real_dice.of_move(state, it, move, situations, chosen.get("ally", ())))

    def _situations(self, chance: Chance, chosen: list[str]) -> dict[str, Situation]:
        state, ticks = self.state, self._ticks_of(chance)
        return {
            who: aiming.situation_of(state, self.it, chance.move, state.all[who], (who,), ticks)
            for who in chosen
        }

    def _tags(self, chance: Chance) -> tuple[str, ...]:
        it, move = self.it, chance.move
        usage, cost, reach, *_ = move.tags
        left = move.uses_left(it.vitals.spent)
        if left and (left < move.how.uses or move.how.usage is Usage.CONSUMABLE):
            usage += f": {left} left"
        if chance.key in _PREFIXES:
            cost = "No action"
        elif economy.is_quickened(it, move):
            cost = "Minor action"
        return usage, cost, reach

    def _prompts(self, chance: Chance) -> Iterator[str]:
        for each in chance.openings if chance.move.how.interrupts else ():
            if victim := self.state.find(each.ally or self.it.id):
                yield f"{victim.name} took {each.dealt} from {each.power}."

    def _draft(self, chance: Chance) -> Command | None:
        draft = self.draft
        return draft if draft and (draft.who, draft.action) == (self.it.id, chance.key) else None

    def _ticked(self, chance: Chance, name: str) -> tuple[str, ...]:
        draft = self._draft(chance)
        return draft.many(name) if draft else ()

    def _ticks_of(self, chance: Chance) -> tuple[str, ...]:
        return self._ticked(chance, "ticks")

    def _why_no_target(self, chance: Chance, fields: tuple[Field, ...]) -> str:
        move = chance.move
        if not move.how.targets or any(not each.closed for each in fields[0].choices):
            return ""
        if fields[0].choices and aiming.depends_on_target(move):
            return "" if move.how.requires in aiming.TICKABLE else power_text.unmet(move.how)
        return "There is nobody to use it on."

    def _fields(self, chance: Chance, notes: bool) -> Iterator[Field]:
        move = chance.move
        if move.how.targets:
            most = chance.most_targets
            label = "Target" if most == 1 else f"Targets (up to {most})"
            yield Field("targets", label, "pick", tuple(self._targets(chance, notes)), most=most)
        if move.chooses_ally:
            yield self._ally(chance)
        yield from self._ticks(chance, notes)

    def _ticks(self, chance: Chance, notes: bool) -> Iterator[Field]:
        if chance.move.attack:
            yield self._circumstances(chance, self._ticked(chance, "targets") if notes else ())

    def _circumstances(self, chance: Chance, aimed: tuple[str, ...]) -> Field:
        """With several targets, a set for each that is `aimed` at, or for all until one is."""
        no_charge, most = aiming.why_not_charge(self.it, chance), chance.most_targets
        ticks = _TICKS | {"charge": replace(_TICKS["charge"], closed=no_charge)}
        choices = list(ticks.values())
        if most > 1:
            everyone = self._within_aim(chance)
            choices = [ticks.pop("charge")]
            choices += (
                Choice(tick_for(key, target.id, most), it.label, it.note, heading=target.name)
                for target in [each for each in everyone if each.id in aimed] or everyone
                for key, it in ticks.items()
            )
        if (
            self.viewer.gm
            and not chance.move.how.shoots
            and any(it.behind for it in self._within_aim(chance))
        ):
            choices.append(_PAST_THE_FRONT)
        return Field("ticks", _CIRCUMSTANCES, "more", tuple(choices), 0, len(choices))

    def _within_aim(self, chance: Chance) -> list[Combatant]:
        order = self.state.order
        return [each for each in order if aiming.may_aim_at(self.it, chance, each, self.viewer)]

    def _targets(self, chance: Chance, notes: bool) -> list[Choice]:
        """The only one is ticked."""
        others = self._within_aim(chance)
        choices = [choice for each in others for choice in self._choices(chance, each, notes)]
        only = len(choices) == 1 and not choices[0].closed
        return [replace(choices[0], ticked=True)] if only else choices

    def _choices(self, chance: Chance, target: Combatant, notes: bool) -> Iterator[Choice]:
        yield self._choice(chance, self.it, target, (), notes)

    def _choice(
        self, chance: Chance, user: Combatant, target: Combatant, more: tuple[str, ...], notes: bool
    ) -> Choice:
        """`more` is ticked besides what the draft has."""
        move, ticks = chance.move, (*self._ticks_of(chance), *more)
        ticked = self._ticked(chance, "targets") if move.how.targets > 1 else ()
        aimed = ticked if target.id in ticked else (*ticked, target.id)
        situation = aiming.situation_of(self.state, user, move, target, aimed, ticks)
        note, odds = self._note(situation, move) if notes else ("", "")
        if situation.target is not target:
            note += f" (covered by {situation.target.name})"
        closed = aiming.why_not_target(situation, move, target)
        return Choice(target.id, target.name, note, closed, aims=(target.id,), chance=odds)

    def _note(self, situation: Situation, move: Move) -> tuple[str, str]:
        """The note, and its chance to hit or else its bonus.

        Odds give a defence away, so a player has them only for what the GM has revealed.
        """
        if not (move.attack and move.against):
            return self._health(situation.target), ""
        edges, open_book = situation.edges(), self.viewer.gm or not situation.target.secret
        attack = modifiers.total_of((*move.attack.parts, *situation.on_attack(edges)))
        notes, odds = [signed(attack)], signed(attack)
        if open_book:
            odds = _odds(attack, modifiers.defense(situation.target, move.against).value)
            notes.append(f"{odds} to hit")
        notes += self._circumstance_words(situation)
        notes += [
            f"{each.name} +{describe.amount(each.rider.damage, None, each.rider.dice)}"
            for each in edges
            if move.damage
            and (each.rider.dice or each.rider.damage > 0)
            and (open_book or each.rider.when != "target-weak")
        ]
        return " · ".join(notes), odds

    def _circumstance_words(self, situation: Situation) -> list[str]:
        return ["advantage"] if situation.advantage() else []

    def _health(self, it: Combatant) -> str:
        if it.vitals.dead or (it.secret and not self.viewer.gm):
            return it.vitals.status
        return f"{it.vitals.hp}/{it.vitals.most_hp} HP"

    def _ally(self, chance: Chance) -> Field:
        it, move, viewer = self.it, chance.move, self.viewer
        friends = [each for each in self.state.order if aiming.may_be_ally(it, move, each, viewer)]
        struck = [each.ally for each in chance.openings]
        ruled = IN_RANGE in self._ticks_of(chance)
        far = {e.id: "" if ruled else aiming.why_not_ally(self.state, it, move, e) for e in friends}
        neediest = min(
            (each for each in friends if not far[each.id]),
            key=lambda it: (it.hidden, it.id not in struck, it.vitals.hp / it.vitals.most_hp),
        )
        choices = (
            Choice(e.id, e.name, self._health(e), far[e.id], e is neediest, aims=(e.id,))
            for e in friends
        )
        return Field("ally", "Ally", "pick", tuple(choices))


def _menu(move: Move) -> str:
    if move.how.usage is Usage.CONSUMABLE:
        return ITEM_MENU
    return ATTACK_MENU if move.attack and move.how.usage is Usage.AT_WILL else _POWERS_MENU


# Saves counting twenty faces in exact fractions for each target of each power on a page.
@lru_cache(maxsize=1024)
def _odds(attack: int, defense: int) -> str:
    return percent(ATTACK.chance(attack, defense))
