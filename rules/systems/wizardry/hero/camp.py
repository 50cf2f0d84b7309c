"""Casting spells and using supplies outside a battle."""

from rules.core.actions import Action, Choice, Command, Field, Refusal
from rules.core.character.heroes import one_more
from rules.core.words import listed
from rules.systems.wizardry import describe, figures, rolls
from rules.systems.wizardry.figures import Deed, Lasting
from rules.systems.wizardry.hero.choices import Play
from rules.systems.wizardry.hero.hero import Hero, as_held
from rules.systems.wizardry.hero.numbers import Fettle

_WHOM = (
    Choice("self", "Myself", ticked=True),
    Choice("other", "A companion", "They enter it on their own sheet."),
)


def _restored(it: Fettle, deed: Deed) -> int:
    """In camp every die counts as its highest face."""
    each = rolls.worth(deed.die, figures.amount(it, deed).value)
    return figures.count(it, deed) * each if deed.die else 0


def offer(hero: Hero, it: Fettle, deed: Deed) -> Action:
    spell, art = deed.kind == "spell", deed.art
    closed = f"{deed.name} takes {deed.cost} mp and you have {it.mp}." if deed.cost > it.mp else ""
    if spell and not it.hp:
        closed = "The fallen cannot cast."
    price = f"Takes {deed.cost} mp." if spell else f"You have {hero.left(deed.id)}."
    lines = (price, *describe.of_deed(deed, figures.amount(it, deed).text, hero.library.effects))
    return Action(
        deed.key,
        f"{'Cast' if spell else 'Use'} {deed.name}",
        lines=(*lines, f"In camp that is {_restored(it, deed)}.") if deed.die else lines,
        fields=(Field("on", "On", "pick", _WHOM),) if art.aim in ("ally", "fallen") else (),
        closed=closed,
    )


def paid_for(hero: Hero, it: Fettle, deed: Deed) -> Play:
    play = hero.play.but(mp_spent=it.most_mp - it.mp + deed.cost)
    if deed.kind == "supply":
        return play.but(used=one_more(play.used, deed.id))
    return play


def used(hero: Hero, it: Fettle, deed: Deed, command: Command) -> tuple[Play, str] | Refusal:
    art, play, amount = deed.art, paid_for(hero, it, deed), _restored(it, deed)
    on_self = art.aim in ("self", "party") or command.one("on") == "self"
    if on_self and art.does == "revive" and it.hp:
        return Refusal(f"{deed.name} is for the fallen.")
    if art.only not in (None, it.block.family):
        return Refusal(f"{deed.name} helps only the {art.only}.")
    effects = hero.library.effects
    gains = [_gain_in_words(it, deed, amount, on_self=on_self)] if amount else []
    gains += [effects[art.grants].name.lower()] if art.grants else []
    gains += ["a cure"] if art.cures else []
    whom = {"party": " on the whole party"}.get(art.aim, "" if on_self else " on a companion")
    words = f"{'casts' if deed.kind == 'spell' else 'uses'} {deed.name}{whom}: {listed(gains)}"
    return received(hero, play, it, deed, it) if on_self else play, words


def _gain_in_words(it: Fettle, deed: Deed, amount: int, *, on_self: bool) -> str:
    """A sheet changes only its own hero, so what a companion gains is not known here."""
    mana = deed.art.does == "mana"
    unit, missing = ("mp", it.most_mp - it.mp + deed.cost) if mana else ("hp", it.most_hp - it.hp)
    own, others = f"{min(amount, missing)} {unit}", f"up to {amount} {unit}"
    if deed.art.aim == "party":
        return f"{own} ({others} for each companion)"
    return own if on_self else others


def received(hero: Hero, play: Play, it: Fettle, deed: Deed, giver: Fettle) -> Play:
    art, amount = deed.art, _restored(giver, deed)
    if art.only not in (None, it.block.family):
        return play
    lasting = tuple(each for each in it.lasting if each.effect.id not in art.cures)
    if art.grants and art.grants not in it.block.immune:
        # In camp no round is under way, so the battle's first is the first of its rounds.
        new = Lasting(
            hero.library.effects[art.grants], deed.name, art.rounds - 1 if art.rounds else None
        )
        lasting = figures.with_effect(lasting, new)
    play = play.but(effects=as_held(lasting))
    if art.does == "mana":
        return play.but(mp_spent=max(min(play.mp_spent, it.most_mp) - amount, 0))
    return play.but(wounds=max(it.most_hp - it.hp - amount, 0))
