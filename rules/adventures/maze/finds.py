"""The party's finds from a maze. What one is stays in the run's state until it is named."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.adventures import gear, goods
from rules.adventures.lots import FindView
from rules.adventures.maze.attempts import attempt, delving_of, roll
from rules.adventures.maze.means import by_magic, spend
from rules.adventures.moment import Moment, Play
from rules.adventures.state import Found
from rules.core.actions import Action, Choice, Command, Field, Refusal, Viewer
from rules.core.character.purse import so_many
from rules.core.stats import percent
from rules.core.words import listed

STUDY, DIVINE, TRY_ON, WEAR, TAKE, STASH, REVEAL, UNCURSE = KEYS = (
    "find-study", "find-divine", "find-try-on", "find-wear", "find-take", "find-stash",
    "find-reveal", "find-uncurse",
)  # fmt: skip
GROUP = "Finds"
# With more than this, the oldest goes to the stash.
MAX_FINDS = 30


def add(play: Play, found: Found) -> None:
    made = play.state.finds_made + 1
    play.set(finds=play.state.finds | {str(made): found}, finds_made=made)
    if len(play.state.finds) > MAX_FINDS:
        _stash(play, min(held(play), key=int))


def held(at: Moment) -> dict[str, Found]:
    """But for any that a home-made pack has lost since."""
    wares = at.game.inventory.wares() if at.state.finds else {}
    return {key: each for key, each in at.state.finds.items() if each.item in wares}


def unknown(at: Moment) -> dict[str, Found]:
    return {key: each for key, each in held(at).items() if not each.named}


def remove(play: Play, key: str) -> Found:
    rest = dict(play.state.finds)
    found = rest.pop(key)
    play.set(finds=rest)
    return found


def _update(play: Play, key: str, **changes: Any) -> None:
    play.set(finds=play.state.finds | {key: replace(play.state.finds[key], **changes)})


def truth(at: Moment, found: Found) -> str:
    return f"{at.game.inventory.wares()[found.item].name}{', cursed' * found.cursed}"


def called(at: Moment, found: Found) -> str:
    """As players know it."""
    return truth(at, found) if found.named else found.guise[:1].upper() + found.guise[1:]


def name(play: Play, key: str) -> None:
    found = play.state.finds[key]
    text = f"{called(play, found)} proves to be: {truth(play, found)}."
    play.tell(text, "miss" if found.cursed else "good")
    _update(play, key, named=True)


def _stash(play: Play, key: str) -> None:
    if not play.state.finds[key].named:
        name(play, key)
    goods.stash(play, remove(play, key).item, 1)


def stash_all(play: Play) -> None:
    """As an adventure ends."""
    finds = held(play)
    for key in finds:
        goods.stash(play, remove(play, key).item, 1, quietly=True)
    if names := Counter(truth(play, each) for each in finds.values()):
        play.tell(f"For the stash: {'; '.join(so_many(*it) for it in names.items())}.", "good")


def views(at: Moment, viewer: Viewer) -> tuple[FindView, ...]:
    return tuple(
        FindView(key, called(at, it), it.depth, gear.lot(at.game, it.item, 1), it.cursed)
        if it.named
        else FindView(key, called(at, it), it.depth, truth=truth(at, it) if viewer.gm else "")
        for key, it in held(at).items()
    )


def _offer(key: str, label: str, choices: list[Choice], *more: Field) -> list[Action]:
    which = Field("find", "Find", "pick", tuple(choices), unknown="Someone has seen to that find.")
    return [Action(key, label, GROUP, fields=(which, *more), timeless=True)] if choices else []


def actions(at: Moment, who: str, viewer: Viewer) -> Iterator[Action]:
    if not at.game.adventuring.delving:
        return
    plain = [Choice(key, called(at, each)) for key, each in unknown(at).items()]
    if not who:
        yield from _offer(REVEAL, "Name it", plain) if viewer.gm else ()
        return
    if who in at.standing:
        yield from _of_the_unknown(at, who, plain) if plain else ()
        yield from _uncursing(at, who)
    named = {key: each for key, each in held(at).items() if each.named}
    mine = [
        replace(gear.choice(at, who, it.item, called(at, it)), value=k) for k, it in named.items()
    ]
    worn = [each for each in mine if at.game.adventuring.is_gear(named[each.value].item)]
    yield from _offer(WEAR, "Take and equip", worn)
    yield from _offer(TAKE, "Take", mine)
    yield from _offer(STASH, "Stash it", [Choice(each.value, each.label) for each in mine])


def _why_not_study(at: Moment, hero: str, found: Found) -> str:
    if found.studied.get(hero, 0) >= at.party.heroes[hero].level:
        return f"{at.party.name(hero)} can make nothing of it before their next level."
    return ""


def _of_the_unknown(at: Moment, who: str, plain: list[Choice]) -> Iterator[Action]:
    """Nothing here depends on what a find really is."""
    finds, studies, fittings = at.state.finds, [], []
    for each in plain:
        found = finds[each.value]
        chance = attempt(at, who, "identify", found.depth).chance
        closed = _why_not_study(at, who, found)
        studies.append(replace(each, chance=percent(chance) if chance else "0%", closed=closed))
        misfit = f"{at.party.name(who)} cannot put it on." if who in found.misfits else ""
        fittings.append(replace(each, closed=misfit))
    study = attempt(at, who, "identify", 1)
    yield replace(_offer(STUDY, "Study it", studies)[0], stats=(study.stat,), dice=study.dice)
    if means := by_magic(at, who, "identify"):
        yield from _offer(DIVINE, "Name it by magic", plain, means)
    yield from _offer(TRY_ON, "Try it on", fittings)


def _cursed(at: Moment) -> list[str]:
    return [key for key, each in at.party.heroes.items() if delving_of(at).curses(each)]


def _uncursing(at: Moment, who: str) -> Iterator[Action]:
    if (cursed := _cursed(at)) and (means := by_magic(at, who, "uncurse")):
        whom = Field("hero", "From", "menu", tuple(Choice(it, at.party.name(it)) for it in cursed))
        yield Action(UNCURSE, "Lift a curse", fields=(means, whom), timeless=True)


def uncurse(play: Play, hero: str) -> None:
    character, wares = play.party.heroes[hero], play.game.inventory.wares()
    things = listed(wares[each].name for each in delving_of(play).curses(character))
    play.put(hero, delving_of(play).uncursed(character))
    play.tell(f"The curse lifts, and {character.called} is free of {things}.", "good")


def apply(play: Play, command: Command) -> Refusal | None:
    hero, key, action = command.who, command.one("find"), command.action
    if action in (DIVINE, UNCURSE) and (refusal := spend(play, hero, command.one("means"))):
        return refusal
    if action == UNCURSE:
        uncurse(play, command.one("hero"))
    elif action in (DIVINE, REVEAL):
        name(play, key)
    elif action == STUDY:
        _study(play, hero, key)
    elif action == STASH:
        _stash(play, key)
    elif action == TRY_ON:
        return _try_on(play, hero, key)
    else:
        return _take(play, hero, key, wear=action == WEAR)
    return None


def _study(play: Play, hero: str, key: str) -> None:
    found, character = play.state.finds[key], play.party.heroes[hero]
    if roll(play, hero, "identify", found.depth).succeeded:
        name(play, key)
    else:
        _update(play, key, studied=found.studied | {hero: character.level})


def _try_on(play: Play, hero: str, key: str) -> Refusal | None:
    """A hero who cannot use it is not told why, as the reason would name it."""
    found, character = play.state.finds[key], play.party.heroes[hero]
    compared = gear.compared(play.game, character, found.item)
    if compared.closed or compared.held or not play.game.adventuring.is_gear(found.item):
        _update(play, key, misfits=(*found.misfits, hero))
        play.tell(f"{character.called} tries {found.guise}, and finds no way to wear or wield it.")
        return None
    name(play, key)
    return _take(play, hero, key, wear=True)


def _take(play: Play, hero: str, key: str, *, wear: bool) -> Refusal | None:
    item = remove(play, key).item
    if refusal := goods.hand(play, hero, item, 1):
        return refusal
    goods.told(play, hero, item, 1)
    return gear.equip(play, hero, item) if wear else None


def suggest(at: Moment) -> Command | None:
    """It studies what it can, wears what is better, and never tries on the unknown."""
    for key, found in held(at).items():
        which = (("find", key),)
        if found.named:
            if hero := gear.keenest(at, found.item):
                worn = at.game.adventuring.is_gear(found.item)
                return Command(WEAR if worn else TAKE, hero, which)
            return Command(STASH, at.party.members[0], which)
        able = (each for each in at.standing if not _why_not_study(at, each, found))
        chances = {it: attempt(at, it, "identify", found.depth).chance or 0 for it in able}
        if any(chances.values()):
            return Command(STUDY, max(chances, key=chances.__getitem__), which)
    return None
