"""A temple, which raises, cures and lifts curses. What the party cannot pay, it owes."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.adventures import events, goods, health
from rules.adventures.maze import finds
from rules.adventures.moment import Moment, Play
from rules.adventures.schema.steps import Lodging
from rules.adventures.steps.rules import StepRules
from rules.adventures.steps.shelves import book, till_of
from rules.adventures.views import Option, TempleView
from rules.core.actions import Action, Choice, Command, Field, Viewer
from rules.core.words import listed

TEND, ALL, LEAVE = "tend", "all", "leave"
_RAISE, _CURE, _UNCURSE = "raise", "cure", "uncurse"
# A usual price for each level is one part in so many of an average first chest.
_PARTS = {_RAISE: 1, _CURE: 6, _UNCURSE: 2}


class Rite(NamedTuple):
    kind: str
    hero: str
    label: str
    price: int


def _needs(at: Moment, hero: str) -> Iterator[tuple[str, str]]:
    rules, character = at.game.adventuring.delving, at.party.heroes[hero]
    if at.belongings(hero).fallen:
        yield _RAISE, f"Raise {character.called}"
    elif ailments := at.ailments(hero):
        yield _CURE, f"Cure {character.called} ({listed(ailments).lower()})"
    if rules and rules.curses(character):
        yield _UNCURSE, f"Lift the curse on {character.called}"


def _rites(at: Moment, step: Lodging) -> dict[str, Rite]:
    own = {_RAISE: step.raising, _CURE: step.curing, _UNCURSE: step.uncursing}
    usual = at.game.adventuring.hoard(1)
    rates = {kind: usual // _PARTS[kind] if it is None else it for kind, it in own.items()}
    return {
        f"{kind}:{hero}": Rite(kind, hero, label, rates[kind] * character.level)
        for hero, character in at.party.heroes.items()
        for kind, label in _needs(at, hero)
    }


def _sleep_would_do(at: Moment, rite: Rite) -> bool:
    """At one of the adventure's inns."""
    inn = any(isinstance(it, Lodging) and it.place == "inn" for it in at.adventure.steps)
    return inn and rite.kind != _UNCURSE and at.belongings(rite.hero).fallen != "dead"


def _owed(at: Moment) -> int:
    return -till_of(at).coin


def _choice(at: Moment, key: str, label: str, rites: list[Rite]) -> Choice:
    price = sum(each.price for each in rites)
    notes = (
        "A night at the inn would do as much." * all(_sleep_would_do(at, it) for it in rites),
        f"The party will owe {at.money(price - at.wealth)}." * (price > at.wealth),
    )
    return Choice(key, f"{label}, {at.money(price)}", " ".join(filter(None, notes)))


def _collect(play: Play) -> None:
    paid = min(_owed(play), play.wealth)
    goods.charge(play, paid)
    book(play, paid)


class TempleRules(StepRules[Lodging]):
    def begin(self, play: Play, step: Lodging) -> None:
        if _owed(play) and play.wealth:
            play.tell("The temple has not forgotten what it is owed.")
            _collect(play)

    def view(self, at: Moment, step: Lodging, viewer: Viewer) -> TempleView:
        needy = dict.fromkeys(each.hero for each in _rites(at, step).values())
        return TempleView(tuple(needy), at.wealth, _owed(at))

    def actions(self, at: Moment, step: Lodging, who: str, viewer: Viewer) -> Iterator[Action]:
        rites = _rites(at, step) if who else {}
        offers = {key: (each.label, [each]) for key, each in rites.items()}
        if len(rites) > 1:
            offers = {ALL: ("Tend everyone", list(rites.values()))} | offers
        choices = tuple(_choice(at, key, *each) for key, each in offers.items())
        which = Field("rite", "Rite", "pick", choices, unknown="That has been seen to.")
        yield from [Action(TEND, "Tend", fields=(which,), timeless=True)] if choices else ()

    def apply(self, play: Play, step: Lodging, command: Command) -> None:
        for key, rite in _rites(play, step).items():
            if command.one("rite") in (key, ALL):
                _perform(play, rite)
                book(play, -rite.price)
        _collect(play)
        if owed := _owed(play):
            play.tell(f"The party owes the temple {play.money(owed)}, to be paid when it can.")

    def options(self, at: Moment, step: Lodging) -> list[Option]:
        return [Option(LEAVE, "Leave the temple")]

    def suggest(self, at: Moment, step: Lodging) -> Command | str:
        """Only the fallen are worth a debt."""
        for key, rite in _rites(at, step).items():
            if (rite.kind == _RAISE or rite.price <= at.wealth) and not _sleep_would_do(at, rite):
                return Command(TEND, at.party.members[0], (("rite", key),))
        return LEAVE


def _perform(play: Play, rite: Rite) -> None:
    hero, rules = rite.hero, play.game.adventuring.delving
    if rite.kind == _RAISE:
        health.revive(play, hero)
        play.record(events.Raised(hero, play.party.name(hero)))
    elif rite.kind == _UNCURSE:
        finds.uncurse(play, hero)
    elif rules:
        play.put(hero, rules.cured(play.party.heroes[hero]))
        play.tell(f"{play.party.name(hero)} is cured.", "good")
