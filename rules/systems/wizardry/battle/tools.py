"""What can be done to one combatant at any time: by the GM, and a little by its player."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.core.actions import Action, Command, Refusal, Viewer, menu
from rules.core.combat.events import HP, Damaged, NumbersShown
from rules.core.combat.forms import DAMAGE, HEAL, set_to, tool
from rules.core.combat.gm_tools import Settable, Tools
from rules.core.stats import Stat
from rules.systems.wizardry.battle import changes, roster, rounds
from rules.systems.wizardry.battle.events import Revived
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import Combatant
from rules.systems.wizardry.hero.trackers import ROUNDS
from rules.systems.wizardry.profiles import MOST_DICE
from rules.systems.wizardry.stat_blocks import between_rounds
from rules.systems.wizardry.terms import LABELS, Key

_STAT_KEYS: dict[str, Key] = {f"stat:{key}": key for key in LABELS}
_STATS = {name: Settable(LABELS[key], -99, 99) for name, key in _STAT_KEYS.items()} | {
    "stat:hp": Settable("Full HP", 1, 9999),
    "stat:mp": Settable("Full MP", 0, 9999),
    "stat:attacks": Settable(LABELS["attacks"], 1, MOST_DICE),
    "stat:spell_dice": Settable(LABELS["spell_dice"], 1, MOST_DICE),
}


class WizardryTools(Tools[Combatant]):
    fight: Fight

    def own_offers(self, viewer: Viewer) -> Iterator[Action]:
        it = self.it
        if not it.out:
            yield from (DAMAGE, HEAL)
        if not viewer.gm:
            return
        if it.out:
            yield tool("return", "Bring back to the fight")
        else:
            names = {key: each.name for key, each in self.fight.library.effects.items()}
            yield tool("effect", "Add an effect", menu("effect", "Effect", names), ROUNDS)
            yield tool("rank", f"Move {'' if it.hero else 'its group '}to the {it.other_rank} rank")
        if held := {each.effect.id: each.effect.name for each in it.effects}:
            yield tool("end", "End an effect", menu("effect", "Effect", held))

    def perform(self, command: Command) -> Refusal | None:
        fight = self.fight
        if refusal := super().perform(command):
            return refusal
        roster.close_ranks(fight)
        after = fight.all.get(self.it.id)
        # Nothing that is done to the hidden may show, unless it leaves no monster at all.
        left = any(not (each.hero or each.out) for each in fight.everyone)
        if (not after or after.out) and (self.it.present or not left):
            rounds.conclude(fight)
        return None

    def perform_own(self, key: str, command: Command) -> None:
        fight, it = self.fight, self.it
        match key:
            case "damage":
                changes.hurt(fight, Damaged(it.who, None, command.number("amount")))
            case "heal":
                changes.heal(fight, it.id, command.number("amount"))
            case "effect":
                effect = fight.library.effects[command.one("effect")]
                new = between_rounds(effect, "the GM", command.number("rounds"))
                changes.add_effect(fight, it.id, new)
            case "end":
                changes.end_effects(fight, it.id, lambda each: each.id == command.one("effect"))
            case "rank":
                for each in self._group():
                    roster.move(fight, each, it.other_rank)
            case "return":
                if it.out == "fallen":
                    changes.heal(fight, it.id, 1, Revived)
                roster.bring_back(fight, it.id)

    def _group(self) -> list[Combatant]:
        it = self.it
        return self.fight.group_of(it) if it.present and not it.hero else [it]

    def numbers(self) -> Mapping[str, Settable]:
        it = self.fight[self.it.id]
        return {HP: Settable("HP", 0, it.most_hp), "mp": Settable("MP", 0, it.most_mp)} | _STATS

    def put_number(self, key: str, value: int) -> None:
        if key == HP:
            self._put_hp(value)
        elif key == "mp":
            self.fight.put(replace(self.it, mp=value))
        else:
            self._put_stat(_STAT_KEYS[key], value)

    def _put_hp(self, hp: int) -> None:
        fight, it = self.fight, self.fight[self.it.id]
        fight.put(replace(it, hp=hp))
        if hp and it.out == "fallen":
            roster.bring_back(fight, it.id)
        elif not hp and it.out != "fallen":
            changes.fall(fight, it.id)

    def _put_stat(self, key: Key, value: int) -> None:
        """The number as it shows now, so when an effect on it ends it moves by that much."""
        it = self.it
        own = Stat(it.block.parts.get(key, ()))
        parts = set_to(own, value - it.profile.values[key] + own.value).parts
        new = replace(it, block=replace(it.block, parts=it.block.parts | {key: parts}))
        self.fight.put(replace(new, mp=min(it.mp, new.most_mp)))
        hp = new.most_hp if it.hp == it.most_hp else min(it.hp, new.most_hp)
        if hp != it.hp:
            self.set_number(HP, hp)

    def hide(self) -> None:
        super().hide()
        self.fight.put(replace(self.fight[self.it.id], declared=None))

    def reveal(self) -> None:
        roster.reveal(self.fight, [self.it.id])

    def show_numbers(self, *, shown: bool) -> None:
        for each in self._group():
            self.fight.put(replace(each, known=shown))
            self.fight.record(NumbersShown(self.fight[each.id].who, shown))
