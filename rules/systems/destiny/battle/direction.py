"""What is done to the battle as a whole: its set-up, its Events, and the ways to end it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rules.core.actions import ONWARD, Action, Choice, Command, Field, Refusal, Viewer, menu
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.core.combat.events import Joined, Moved
from rules.core.combat.forms import BATTLE, adding, beginning, ending
from rules.systems.destiny import cards, describe
from rules.systems.destiny.battle import conditions, events, roster, track
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.state import Combatant, State
from rules.systems.destiny.library import Library
from rules.systems.destiny.schema.effects import Afflict, Amount, Effect
from rules.systems.destiny.schema.entries import TrackStory
from rules.systems.destiny.terms import Ailment

MAX_STORIES = 10

_ACCEPT = "accept:"
_BEGIN, _END = beginning("initiative"), ending("truce")
_WHOM = {
    "nobody": "Nobody",
    "bag": "One drawn from the bag",
    "heroes": "Every hero",
    "monsters": "Every monster",
    "everyone": "Everyone",
}
_WHAT = {"nothing": "Nothing", "damage": "Damage", "heal": "Healing"}
_WHAT |= {"delay": "A delay, in ticks", "focus": "Focus"}
_MOST = {"delay": 99} | dict.fromkeys(Ailment, 12)
_WHAT |= {each.value: f"{each.capitalize()}, of that potency" for each in Ailment}
_FLAGS = (Choice("ends", "It ends the battle"), Choice("secret", "Keep it off the players' track"))
_NAMING = (
    Field("name", "Name", "text", most=40),
    Field("text", "What the log says", "text", least=0, most=200),
)
_AFTER = Field("after", "First in how many ticks", "number", most=999, value="10")
# Until the battle begins there is no present tick to count from.
_AT = replace(_AFTER, label="First at tick")
_STORY = (
    Field("every", "Then every (0 for once)", "number", least=0, most=999, value="0"),
    Field("chance", "On a d6 of at least", "number", most=6, value="1"),
    menu("whom", "Falls on", _WHOM),
    menu("what", "Brings", _WHAT),
    Field("amount", "How much", "number", least=0, most=999, value="0"),
    Field("flags", "Also", "pick", _FLAGS, least=0, most=2),
)


def _undecided(state: State, viewer: Viewer) -> list[Combatant]:
    """Those whom this viewer speaks for in a truce: the GM for the monsters."""
    ours = (it for it in state.present if (not it.hero if viewer.gm else it.id in viewer.heroes))
    return [each for each in ours if not each.truce]


def offers(state: State, library: Library, viewer: Viewer) -> Iterator[Action]:
    fighting = any(each.id in viewer.heroes for each in state.present)
    for each in state.present:
        if each.yielding and (viewer.gm or (fighting and not each.hero)):
            yield Action(_ACCEPT + each.id, f"Accept {each.name}'s surrender", ONWARD)
    if any(each.truce for each in state.present) and _undecided(state, viewer):
        name = "The monsters agree to the truce" if viewer.gm else "Agree to the truce"
        yield Action("truce", name, ONWARD, timeless=True)
    if viewer.gm:
        yield from _gm_offers(state, library)


def _gm_offers(state: State, library: Library) -> Iterator[Action]:
    if not state.begun:
        yield _BEGIN
        setups = tuple(
            Choice(key, name, ticked=key == state.setup) for key, name in cards.SETUPS.items()
        )
        yield Action(
            "setup", "Change the set-up", BATTLE, fields=(Field("setup", "Set-up", "pick", setups),)
        )
    yield adding(library.monsters.values())
    stories = {
        it.id: f"{it.story.name}, tick {describe.tick(it.tick)}"
        for it in state.markers
        if not it.victim
    }
    full = f"The track holds {MAX_STORIES} story Events." if len(stories) >= MAX_STORIES else ""
    fields = (*_NAMING, _AFTER if state.begun else _AT, *_STORY)
    yield Action("event", "Add an Event", BATTLE, fields=fields, closed=full)
    if stories:
        yield Action("cancel", "Remove an Event", BATTLE, fields=(menu("event", "Event", stories),))
    yield _END


def onward(state: State) -> Command | None:
    """A hero's surrender is accepted. A truce is not, or any fight could be talked away."""
    if state.ending or not state.begun:
        return None if state.ending else Command(_BEGIN.key)
    return next((Command(_ACCEPT + it.id) for it in state.present if it.hero and it.yielding), None)


def perform(fight: Fight, state: State, command: Command) -> Refusal | None:
    match command.action:
        case "begin":
            track.begin(fight)
        case "setup":
            _change_setup(fight, command.one("setup"))
        case "event":
            if reason := _why_no_story(command):
                return Refusal(reason)
            story = _story(command, fight.now)
            track.schedule(fight, story)
            fight.record(events.StoryChanged(story.name, "scheduled", story.first, story.secret))
        case "cancel":
            gone = fight.track.pop(command.one("event"))
            story = gone.story
            fight.record(events.StoryChanged(story.name, "cancelled", gone.tick, story.secret))
        case "end":
            track.end(fight, command.one("ending"))
        case "truce":
            for each in _undecided(state, command.by):
                fight.put(replace(each, truce=True))
                fight.record(events.TruceChanged(each.who, "agreed"))
        case accepted:
            it = fight[accepted.removeprefix(_ACCEPT)]
            fight.record(events.Surrendered(it.who))
            conditions.clear(fight, it.id, "surrendered")
    return None


def _change_setup(fight: Fight, setup: str) -> None:
    fight.base = replace(fight.base, setup=setup)
    roster.line_up(fight, list(fight.all))
    fight.record(events.SetupChanged(setup))
    for it in fight.present:
        fight.record(Moved(it.who, it.square.key))


def _why_no_story(command: Command) -> str:
    what, amount = command.one("what"), command.number("amount")
    if what == "nothing":
        return f"Choose what the Event brings {amount} of, or make that 0." if amount else ""
    most = _MOST.get(what, 999)
    if not 1 <= amount <= most:
        return f"How much must be from 1 to {most} for that. For none, choose Nothing."
    return "Choose whom the Event falls on." if command.one("whom") == "nobody" else ""


def _story_effects(what: str, amount: int) -> tuple[Effect, ...]:
    if what in tuple(Ailment):
        return (Afflict(do="ailment", ailment=Ailment(what), potency=amount),)
    return () if what == "nothing" else (Amount.model_validate({"do": what, "amount": amount}),)


def _story(command: Command, now: int) -> TrackStory:
    what, amount, flags = command.one("what"), command.number("amount"), command.many("flags")
    given = {key: command.one(key) for key in ("name", "text", "whom")}
    timing = {
        "first": now + command.number("after"),
        "every": command.number("every"),
        "chance": command.number("chance"),
    }
    rest = {
        "effects": _story_effects(what, amount),
        "ends": "ends" in flags,
        "secret": "secret" in flags,
    }
    return TrackStory.model_validate({**given, **timing, **rest})


def bring_in(fight: Fight, party: Mapping[str, Character], foes: Sequence[Foes]) -> Refusal | None:
    newcomers = roster.add(fight, party, foes)
    if isinstance(newcomers, Refusal):
        return newcomers
    for who in newcomers:
        fight.record(Joined(fight[who].who))
        track.enter(fight, who)
    return None
