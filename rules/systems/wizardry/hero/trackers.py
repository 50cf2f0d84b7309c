"""Hp, mp, gold, spells, supplies and effects between battles, and rest."""

from collections.abc import Iterator

from rules.shapes.actions import Action, Choice, Command, Field, Refusal, Viewer, menu
from rules.shapes.character import Character
from rules.shapes.clock import HOUR, Rest
from rules.shapes.events import Changed, Event
from rules.shapes.referee import unoffered
from rules.shapes.tools import AMOUNT
from rules.shapes.words import listed
from rules.systems.wizardry import describe, figures, rolls
from rules.systems.wizardry.figures import Deed, Lasting
from rules.systems.wizardry.hero.choices import Play, with_play
from rules.systems.wizardry.hero.hero import Hero, as_held, hero_of
from rules.systems.wizardry.hero.numbers import Fettle, fettle
from rules.systems.wizardry.library import library

CAMP = Rest("camp", "Night in camp", 8 * HOUR)
MAX_GOLD = 9_999_999
ROUNDS = Field("rounds", "Rounds of battle (0 until it is ended)", "number", (), 0, 99, "3")

_CHANGE = Field("amount", "Gained, or spent with a minus", "number", (), -MAX_GOLD, MAX_GOLD)
_WHOM = (
    Choice("self", "Myself", ticked=True),
    Choice("other", "A companion", "They enter it on their own sheet."),
)

Outcome = tuple[Play, str]


def trackers(character: Character, viewer: Viewer) -> tuple[Action, ...]:
    hero = hero_of(character)
    it = fettle(hero)
    return tuple(_offers(hero, it)) if it else ()


def _offers(hero: Hero, it: Fettle) -> Iterator[Action]:
    yield Action("damage", "Take damage", fields=(AMOUNT,))
    yield Action("heal", "Heal", fields=(AMOUNT,))
    if it.most_mp:
        yield Action("mp", "Gain or spend mp", fields=(_CHANGE,))
    yield Action("gold", "Gain or spend gold", fields=(_CHANGE,))
    for deed in it.block.deeds:
        at_hand = deed.kind == "spell" or (deed.kind == "supply" and hero.left(deed.id))
        if at_hand and not deed.art.hostile:
            yield _use(hero, it, deed)
    names = {key: each.name for key, each in library().effects.items()}
    yield Action("effect", "Gain an effect", fields=(menu("effect", "Effect", names), ROUNDS))
    if held := {each.effect.id: each.effect.name for each in it.lasting}:
        yield Action("end", "End an effect", fields=(menu("effect", "Effect", held),))


def _restored(it: Fettle, deed: Deed) -> int:
    """In camp every die counts as its highest face."""
    each = rolls.worth(deed.die, figures.amount(it, deed).value)
    return figures.count(it, deed) * each if deed.die else 0


def _use(hero: Hero, it: Fettle, deed: Deed) -> Action:
    spell, art = deed.kind == "spell", deed.art
    closed = f"{deed.name} takes {deed.cost} mp and you have {it.mp}." if deed.cost > it.mp else ""
    if spell and not it.hp:
        closed = "The fallen cannot cast."
    price = f"Takes {deed.cost} mp." if spell else f"You have {hero.left(deed.id)}."
    lines = (price, *describe.of_deed(it, deed, library().effects))
    return Action(
        deed.key,
        f"{'Cast' if spell else 'Use'} {deed.name}",
        lines=(*lines, f"In camp that is {_restored(it, deed)}.") if deed.die else lines,
        fields=(Field("on", "On", "pick", _WHOM),) if art.aim in ("ally", "fallen") else (),
        closed=closed,
    )


def track(character: Character, command: Command) -> Changed | Refusal:
    hero = hero_of(character)
    it, absent = fettle(hero), "That cannot be done on this sheet."
    if not it:
        return Refusal(absent)
    if found := unoffered(_offers(hero, it), command, absent):
        return found
    deed = next((each for each in it.block.deeds if each.key == command.action), None)
    result = _used(hero, it, deed, command) if deed else _tracked(hero, it, command)
    if isinstance(result, Refusal):
        return result
    play, words = result
    return Changed(with_play(character, play), (Event(f"{character.called} {words}.", True),))


def _tracked(hero: Hero, it: Fettle, command: Command) -> Outcome | Refusal:
    play, amount = hero.play, command.number("amount")
    change = f"{'spends' if amount < 0 else 'gains'} {abs(amount):,}"
    match command.action:
        case "damage":
            return play.but(wounds=it.most_hp - max(it.hp - amount, 0)), f"takes {amount} damage"
        case "heal":
            return play.but(wounds=max(it.most_hp - it.hp - amount, 0)), f"heals {amount}"
        case "mp" if -amount > it.mp:
            return Refusal(f"That is {-amount:,} mp and you have {it.mp}.")
        case "mp":
            return play.but(mp_spent=max(it.most_mp - it.mp - amount, 0)), f"{change} mp"
        case "gold" if -amount > max(hero.gold, 0) or hero.gold + amount > MAX_GOLD:
            return Refusal(f"The purse has {hero.gold:,} gold, and holds 0 to {MAX_GOLD:,}.")
        case "gold":
            return play.but(gold=play.gold + amount), f"{change} gold"
    return _effect(hero, it, command)


def _effect(hero: Hero, it: Fettle, command: Command) -> Outcome | Refusal:
    effect, rounds = library().effects[command.one("effect")], command.number("rounds")
    name = effect.name.lower()
    if command.action == "end":
        rest = (each for each in it.lasting if each.effect.id != effect.id)
        return hero.play.but(effects=as_held(rest)), f"is no longer {name}"
    if effect.id in it.block.immune:
        return Refusal(f"{hero.character.called} cannot be {name}.")
    new = Lasting(effect, "the table", rounds - 1 if rounds else None)
    return hero.play.but(effects=as_held(figures.with_effect(it.lasting, new))), f"is {name}"


def paid_for(hero: Hero, it: Fettle, deed: Deed) -> Play:
    play = hero.play.but(mp_spent=it.most_mp - it.mp + deed.cost)
    if deed.kind == "supply":
        return play.but(used=play.used | {deed.id: play.used.get(deed.id, 0) + 1})
    return play


def _used(hero: Hero, it: Fettle, deed: Deed, command: Command) -> Outcome | Refusal:
    art, play, amount = deed.art, paid_for(hero, it, deed), _restored(it, deed)
    on_self = art.aim in ("self", "party") or command.one("on") == "self"
    if on_self and art.does == "revive" and it.hp:
        return Refusal(f"{deed.name} is for the fallen.")
    effects = library().effects
    gains = [f"{amount} {'mp' if art.does == 'mana' else 'hp'}"] if amount else []
    gains += [effects[art.grants].name.lower()] if art.grants else []
    gains += ["a cure"] if art.cures else []
    whom = {"party": " on the whole party"}.get(art.aim, "" if on_self else " on a companion")
    words = f"{'casts' if deed.kind == 'spell' else 'uses'} {deed.name}{whom}: {listed(gains)}"
    return received(play, it, deed, it) if on_self else play, words


def received(play: Play, it: Fettle, deed: Deed, giver: Fettle) -> Play:
    art, amount = deed.art, _restored(giver, deed)
    lasting = tuple(each for each in it.lasting if each.effect.id not in art.cures)
    if art.grants:
        new = Lasting(library().effects[art.grants], deed.name, art.rounds or None)
        lasting = figures.with_effect(lasting, new)
    play = play.but(effects=as_held(lasting))
    if art.does == "mana":
        return play.but(mp_spent=max(play.mp_spent - amount, 0))
    return play.but(wounds=max(it.most_hp - it.hp - amount, 0))


def begin_rest(character: Character, rest: Rest) -> Character:
    """Nothing is gained or lost until the night is over."""
    return character


def finish_rest(character: Character, rest: Rest) -> Character:
    return with_play(character, hero_of(character).play.but(wounds=0, mp_spent=0, effects=()))
