"""Monsters in a maze: meeting them, and the battle that they call for."""

from fractions import Fraction

from rules.adventures import events
from rules.adventures.fights import Fight, scaled
from rules.adventures.maze.attempts import delving_of
from rules.adventures.maze.here import Here, delve_of, learn, update
from rules.adventures.maze.state import Meeting
from rules.adventures.maze.views import Surprise
from rules.adventures.moment import Moment, Play
from rules.adventures.recap import so_named
from rules.core.combat.battle import Foes
from rules.core.words import listed, sentence
from rules.dice import Dice, RandomDice

# The chance of monsters, in quarters of a floor's `wandering`.
KNOWN_GROUND, NEW_GROUND, LINGERING, SCRAPING, CRASHING = 1, 4, 8, 12, 16
# The steps after a meeting in which nothing wanders by.
_CALM = 3
# By the face of a d10.
_SURPRISES: dict[int, Surprise] = {1: "party", 9: "monsters", 10: "monsters"}
_WORDS = {"": "", "party": " The party is caught off guard!", "monsters": " They have not noticed."}


def chance(here: Here, noise: int) -> Fraction:
    if not here.delve.wandering or here.has("ward"):
        return Fraction()
    return min(Fraction(here.floor.wandering * noise, 400), Fraction(1))


def risk(play: Play, noise: int) -> None:
    if play.dice.aside.roll(400) <= chance(Here(play), noise) * 400:
        call(play)


def _rolled(here: Here, dice: Dice, *, lair: bool = False) -> tuple[Foes, ...]:
    party = [here.at.party.heroes[each] for each in here.at.standing]
    return delving_of(here.at).wanderers(here.depth, party, dice, here.step.wanderers, lair)


def call(play: Play, surprise: Surprise | None = None) -> None:
    """Wandering monsters. Unless it is given, who is surprised is rolled."""
    dice = play.dice.aside
    surprise = _SURPRISES.get(dice.roll(10), "") if surprise is None else surprise
    _meet(play, _rolled(Here(play), dice), surprise)


def guards(here: Here) -> tuple[tuple[Foes, ...], Fraction]:
    """Of the lair that the party is in, with their vigour. Coming back does not roll them again."""
    at, written = here.at, here.features["fight"].foes
    if written:
        return scaled(at.game, [Foes(*each) for each in written], max(len(at.standing), 1))
    return _rolled(here, RandomDice(f"{here.delve.seed}:{here.place}"), lair=True), Fraction(1)


def rouse(play: Play) -> None:
    here = Here(play)
    learn(play, found=[(here.square, "fight")])
    if text := here.features["fight"].text:
        play.tell(text)
    foes, vigour = guards(here)
    _meet(play, foes, "", lair=True, vigour=round(100 * vigour))


def _meet(
    play: Play, foes: tuple[Foes, ...], surprise: Surprise, *, lair: bool = False, vigour: int = 100
) -> None:
    down = tuple(each for each in play.party.heroes if each not in play.standing)
    update(play, meeting=Meeting(foes, lair, surprise, vigour, down))
    monsters = play.game.adventuring.monsters
    names = listed(so_named(monsters[it.monster], it.count) for it in foes)
    play.tell(f"{sentence(names)[:-1]}!{_WORDS[surprise]}", "act")


def dismiss(play: Play) -> None:
    update(play, meeting=None, calm=_CALM)


def join_battle(play: Play) -> None:
    play.set(fighting=True)
    play.record(events.BattleCalled(play.step.title))


def fight_of(at: Moment) -> Fight | None:
    if not (meeting := delve_of(at).meeting):
        return None
    setup, vigour = f"{meeting.surprise}-surprised", Fraction(meeting.vigour, 100)
    known = any(each.value == setup for each in at.game.combat.STAGING.setups)
    return Fight(meeting.foes, None, setup if known else "", None, at.state.backdrop, "", vigour)
