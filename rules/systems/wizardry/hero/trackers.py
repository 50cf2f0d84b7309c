"""Hp, mp, gold, spells, supplies and effects between battles."""

from collections.abc import Iterator

from rules.core.actions import Action, Command, Field, Refusal, menu
from rules.core.amounts import heals
from rules.core.character.belongings import MAX_COIN
from rules.core.character.tracking import (
    HEAL,
    TAKE_DAMAGE,
    gains_or_spends,
    signed_amount,
    takes,
)
from rules.systems.wizardry.hero import camp
from rules.systems.wizardry.hero.choices import Play
from rules.systems.wizardry.hero.hero import Hero, as_stored
from rules.systems.wizardry.hero.numbers import HeroStatus
from rules.systems.wizardry.stat_blocks import between_rounds, with_effect

ROUNDS = Field("rounds", "Rounds of battle (0 for no limit)", "number", (), 0, 99, "3")

_CHANGE = signed_amount("Gained, or spent with a minus")

Tracked = tuple[Play, str]


def offers(hero: Hero, it: HeroStatus) -> Iterator[Action]:
    yield TAKE_DAMAGE
    yield HEAL
    if it.most_mp:
        yield Action("mp", "Gain or spend mp", fields=(_CHANGE,))
    yield Action("gold", "Gain or spend gold", fields=(_CHANGE,))
    yield from (camp.offer(hero, it, each) for each in camp.at_hand(hero, it))
    names = {key: each.name for key, each in hero.library.effects.items()}
    yield Action("effect", "Gain an effect", fields=(menu("effect", "Effect", names), ROUNDS))
    if held := {each.effect.id: each.effect.name for each in hero.effects}:
        yield Action("end", "End an effect", fields=(menu("effect", "Effect", held),))


def tracked(hero: Hero, it: HeroStatus, command: Command) -> Tracked | Refusal:
    play, amount = hero.play, command.number("amount")
    match command.action:
        case "damage":
            return play.but(wounds=it.most_hp - max(it.hp - amount, 0)), takes(amount, it.hp)
        case "heal":
            gained = min(amount, it.most_hp - it.hp)
            return play.but(wounds=it.most_hp - it.hp - gained), heals(gained)
        case "mp" if -amount > it.mp:
            return Refusal(f"That is {-amount:,} mp and you have {it.mp}.")
        case "mp":
            change = min(amount, it.most_mp - it.mp)
            return play.but(mp_spent=it.most_mp - it.mp - change), gains_or_spends(change, "mp")
        case "gold" if -amount > max(hero.gold, 0) or hero.gold + amount > MAX_COIN:
            return Refusal(f"The purse has {hero.gold:,} gold, and holds 0 to {MAX_COIN:,}.")
        case "gold":
            return play.but(gold=play.gold + amount), gains_or_spends(amount, "gold")
    return _effect(hero, it, command)


def _effect(hero: Hero, it: HeroStatus, command: Command) -> Tracked | Refusal:
    effect, rounds = hero.library.effects[command.one("effect")], command.number("rounds")
    name = effect.name.lower()
    if command.action == "end":
        rest = (each for each in hero.effects if each.effect.id != effect.id)
        return hero.play.but(effects=as_stored(rest)), f"is no longer {name}"
    if effect.id in it.block.immune:
        return Refusal(f"{hero.character.called} cannot be {name}.")
    new = between_rounds(effect, "the table", rounds)
    return hero.play.but(effects=as_stored(with_effect(hero.effects, new))), f"is {name}"
