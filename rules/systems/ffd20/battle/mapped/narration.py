"""The log's sentences for what happens on a map."""

from rules.core.combat.events import Event
from rules.core.combat.narrator import Sentence
from rules.core.words import counted
from rules.systems.ffd20.battle.mapped import events
from rules.systems.ffd20.phrases import SHOVES

# A charge is told with its attack, a protector's step with its cover, and a stroll not at all.
_MANNERS = {
    "move": "moves {}",
    "run": "runs {}",
    "shift": "shifts {}",
    "push": "is pushed {}",
    "pull": "is pulled {}",
    "slide": "is slid {}",
    "teleport": "teleports",
    "dive": "dives",
    "back": "is stopped where it was struck",
    "aside": "makes room",
    "put": "is moved by the GM",
}
UNSAID = (events.Travelled, events.AreaCovered)


def told(event: Event) -> Sentence | None:
    match event:
        case events.Travelled(who, _, manner, path) if manner in _MANNERS:
            far = counted(len(path) - 1, "square") if len(path) > 1 else ""
            words = _MANNERS[manner].format(far).strip()
            words = words.replace("it was", "they were") if who.hero else words
            return Sentence(who, words, "" if manner in ("push", "pull", "slide") else "quiet")
        case events.Teetered(who, look, True):
            return Sentence(who, f"saves at the edge of the {look}", "good", event.rolls)
        case events.Teetered(who, look):
            return Sentence(who, f"fails to save at the edge of the {look}", "miss", event.rolls)
        case events.FellIn(who, look):
            return Sentence(who, f"falls into the {look}", "hit")
        case events.MoveOffered(who, manner, squares):
            return Sentence(who, f"{SHOVES[manner]} {counted(squares, 'square')}", "quiet")
    return _of_the_place(event)


def _of_the_place(event: Event) -> Sentence | None:
    match event:
        case events.DoorSwung(by, _, is_open):
            verb = "opens" if is_open else "shuts"
            return Sentence(by, f"{verb} a door" if by else f"A door {verb}.", "act")
        case events.GroundChanged():
            return Sentence(None, "The map is changed.", "quiet")
        case events.FogSwitched(on):
            return Sentence(None, f"Fog is {'on' if on else 'off'}.", "quiet")
        case events.ExploringBegan(place):
            return Sentence(None, f"Exploring: {place}", "round")
        case events.Rested():
            return Sentence(None, "The party takes a short rest.", "good")
        case events.InitiativeCalled():
            return Sentence(None, "Roll for initiative!", "round")
    return None
