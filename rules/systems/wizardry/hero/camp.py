"""Casting spells and using supplies outside a battle."""

from rules.core.actions import Action, Choice, Command, Field, Refusal
from rules.core.character.belongings import EVERYONE, Remedy
from rules.core.character.heroes import one_more
from rules.core.words import listed
from rules.systems.wizardry import describe, rolls
from rules.systems.wizardry.hero.choices import Play, with_play
from rules.systems.wizardry.hero.hero import Hero, as_stored
from rules.systems.wizardry.hero.numbers import HeroStatus
from rules.systems.wizardry.profiles import Ability
from rules.systems.wizardry.stat_blocks import between_rounds, with_effect

_WHOM = (
    Choice("self", "Myself", ticked=True),
    Choice("other", "A companion", "They enter it on their own sheet."),
)


def at_hand(hero: Hero, it: HeroStatus) -> list[Ability]:
    """The helpful spells, and the helpful supplies that are left."""
    return [
        each
        for each in it.abilities.values()
        if each.rules.kind == "spell" or (each.rules.kind == "supply" and hero.left(each.rules.id))
        if not each.art.hostile
    ]


def remedy(hero: Hero, it: HeroStatus, ability: Ability) -> Remedy:
    rules = ability.rules
    note = f"{rules.cost} mp" if rules.kind == "spell" else f"{hero.left(rules.id)} left"
    spent = with_play(hero.character, _paid_for(hero, it, ability))
    return Remedy(rules.key, rules.name, note, spent, EVERYONE if rules.art.aim == "party" else 1)


def _restored(ability: Ability) -> int:
    """In camp every die counts as its highest face."""
    each = rolls.worth(ability.rules.die, ability.amount.value)
    return ability.count * each if ability.rules.die else 0


def offer(hero: Hero, it: HeroStatus, ability: Ability) -> Action:
    rules, art = ability.rules, ability.art
    spell = rules.kind == "spell"
    closed = (
        f"{rules.name} takes {rules.cost} mp and you have {it.mp}." if rules.cost > it.mp else ""
    )
    if spell and not it.hp:
        closed = "The fallen cannot cast."
    price = f"Takes {rules.cost} mp." if spell else f"You have {hero.left(rules.id)}."
    lines = (price, *describe.of_ability(ability, hero.library.effects))
    return Action(
        ability.key,
        f"{'Cast' if spell else 'Use'} {ability.name}",
        lines=(*lines, f"In camp that is {_restored(ability)}.") if rules.die else lines,
        fields=(Field("on", "On", "pick", _WHOM),) if art.aim in ("ally", "fallen") else (),
        closed=closed,
    )


def _paid_for(hero: Hero, it: HeroStatus, ability: Ability) -> Play:
    play = hero.play.but(mp_spent=it.most_mp - it.mp + ability.rules.cost)
    if ability.rules.kind == "supply":
        return play.but(used=one_more(play.used, ability.rules.id))
    return play


def used(
    hero: Hero, it: HeroStatus, ability: Ability, command: Command
) -> tuple[Play, str] | Refusal:
    art, play, amount = ability.art, _paid_for(hero, it, ability), _restored(ability)
    on_self = art.aim in ("self", "party") or command.one("on") == "self"
    if on_self and art.does == "revive" and it.hp:
        return Refusal(f"{ability.name} is for the fallen.")
    if not art.works_on(it.block.family):
        return Refusal(f"{ability.name} helps only the {art.only}.")
    effects = hero.library.effects
    gains = [_gain_in_words(it, ability, amount, on_self=on_self)] if amount else []
    gains += [effects[art.grants].name.lower()] if art.grants else []
    gains += ["a cure"] if art.cures else []
    whom = {"party": " on the whole party"}.get(art.aim, "" if on_self else " on a companion")
    verb = "casts" if ability.rules.kind == "spell" else "uses"
    words = f"{verb} {ability.name}{whom}: {listed(gains)}"
    return received(hero, play, it, ability) if on_self else play, words


def _gain_in_words(it: HeroStatus, ability: Ability, amount: int, *, on_self: bool) -> str:
    """A sheet changes only its own hero, so what a companion gains is not known here."""
    unit, missing = "hp", it.most_hp - it.hp
    if ability.art.does == "mana":
        unit, missing = "mp", it.most_mp - it.mp + ability.rules.cost
    own, others = f"{min(amount, missing)} {unit}", f"up to {amount} {unit}"
    if ability.art.aim == "party":
        return f"{own} ({others} for each companion)"
    return own if on_self else others


def received(hero: Hero, play: Play, it: HeroStatus, ability: Ability) -> Play:
    art, amount = ability.art, _restored(ability)
    if not art.works_on(it.block.family):
        return play
    effects = tuple(each for each in hero.effects if each.effect.id not in art.cures)
    if art.grants and art.grants not in it.block.immune:
        new = between_rounds(hero.library.effects[art.grants], ability.name, art.rounds)
        effects = with_effect(effects, new)
    play = play.but(effects=as_stored(effects))
    if art.does == "mana":
        return play.but(mp_spent=max(min(play.mp_spent, it.most_mp) - amount, 0))
    return play.but(wounds=max(it.most_hp - it.hp - amount, 0))
