"""The GM's hand in a run: speaking, jumping, skipping, overruling and setting flags."""

from collections.abc import Iterator
from typing import cast

from pydantic import ValidationError

from rules.adventures import changes, events, flow
from rules.adventures.moment import Moment, Play
from rules.adventures.party import Speaker
from rules.adventures.schema.parts import MAX_NAME, MAX_PROSE, Ending, Loss
from rules.adventures.steps.rules import Finished
from rules.core.actions import Action, Choice, Command, Field, Refusal, menu
from rules.core.character.belongings import MAX_COIN
from rules.core.words import as_line, as_prose, listed, name_key

GROUP = "Directing"
SAY, JUMP, SKIP, OVERRULE, MARK, BEFALL, END = (
    "say", "jump", "skip", "overrule", "mark", "befall", "end",
)  # fmt: skip
KEYS = (SAY, JUMP, SKIP, OVERRULE, MARK, BEFALL, END)

_RESULT = menu("result", "How it ends", {"good": "Well", "bad": "Badly"})
_HARM = (
    Field("hp", "Damage, such as 5, 2d6 or 25%", "text", least=0, most=20),
    Field("money", "Money lost", "number", least=0, most=MAX_COIN, value="0"),
)


def actions(at: Moment) -> Iterator[Action]:
    state, step, adventure = at.state, at.step, at.adventure
    if not (state.alone or state.fighting):
        yield Action(JUMP, "Jump to a step", GROUP, fields=(adventure.contents,), button="Jump")
    if state.phase == "over":
        return
    yield Action(SAY, "Speak as anyone", GROUP, fields=_speech(at), button="Say it", timeless=True)
    # A dungeon or a maze whose only ways out are squares has no one step that comes next.
    leads_on = step.kind not in ("dungeon", "maze") or step.ending or flow.ways_on(at)
    if state.phase not in ("leaving", "stuck") and leads_on and not state.fighting:
        lines = ("It goes as well as it could have, and gives what it would have.",)
        yield Action(SKIP, "Skip this step", GROUP, lines=lines)
    if step.endings and state.phase not in ("spoils", "stuck"):
        which = menu("ending", "It ends as", {each: each.capitalize() for each in step.ENDINGS})
        yield Action(OVERRULE, "Say how this step ends", GROUP, fields=(which,), button="So be it")
    if marks := _marks(at):
        which = Field("mark", "Which", "menu", marks)
        yield Action(
            MARK, "Flags, key items and quests", GROUP, fields=(which,), button="Change it"
        )
    if failed := [
        it for it in (state.trial.failed if state.trial else ()) if it in at.party.heroes
    ]:
        lines = (f"{listed(map(at.party.name, failed))} failed.",)
        yield Action(BEFALL, "Apply to those who failed", GROUP, lines=lines, fields=_HARM)
    if not state.fighting:
        name = "Put it away" if state.alone else "End the adventure"
        yield Action(END, name, GROUP, fields=() if state.alone else (_RESULT,))


def _speakers(at: Moment) -> dict[str, str]:
    own = {name_key(it.name) for it in at.adventure.cast}
    others = {key: it for key, it in at.party.cast.items() if name_key(it.name) not in own}
    return {
        **{f"cast:{it.id}": it.name for it in at.adventure.cast},
        **{f"other:{key}": it.name for key, it in others.items()},
        **{f"hero:{key}": it.called for key, it in at.party.heroes.items()},
    }


def _speech(at: Moment) -> tuple[Field, ...]:
    speakers = (Choice("", "The narrator"), *(Choice(*each) for each in _speakers(at).items()))
    return (
        Field("speaker", "As", "menu", speakers, least=0),
        Field("name", "Or by this name", "text", least=0, most=MAX_NAME),
        Field("text", "Words", "text", most=MAX_PROSE),
    )


def _marks(at: Moment) -> tuple[Choice, ...]:
    state, adventure, found = at.state, at.adventure, []
    for flag in adventure.flags:
        verb = "clear" if flag in state.flags else "set"
        found.append(Choice(f"{verb}:{flag}", f"{verb.capitalize()} “{flag}”", heading="Flags"))
    for it in adventure.key_items:
        verb = "take" if it.id in state.key_items else "give"
        found.append(
            Choice(f"{verb}:{it.id}", f"{verb.capitalize()} {it.name}", heading="Key items")
        )
    for it in adventure.quests:
        verbs = {None: ("begin",), "open": ("finish", "fail"), "failed": ("finish",), "done": ()}
        for verb in verbs[state.quests.get(it.id)]:
            found.append(
                Choice(f"{verb}:{it.id}", f"{verb.capitalize()} “{it.name}”", heading="Quests")
            )
    return tuple(found)


def apply(play: Play, command: Command) -> Refusal | None:
    if command.action == SAY:
        return _say(play, command)
    if command.action == BEFALL:
        return _befall(play, command)
    if command.action == MARK:
        _mark(play, *command.one("mark").split(":"))
    elif command.action == SKIP:
        _skip(play)
    elif command.action == OVERRULE:
        overrule(play, cast("Ending", command.one("ending")))
    elif command.action == END:
        _empty_the_chest(play)
        flow.end(play, good=command.one("result") != "bad")
    else:
        _empty_the_chest(play)
        play.record(
            events.Directed(f"The GM jumps to “{play.adventure.step[command.one('step')].title}”")
        )
        flow.enter(play, command.one("step"))
    return None


def _empty_the_chest(play: Play) -> None:
    """What players have seen in one is theirs."""
    if flow.is_in_play(play) and play.step.id in play.state.chests:
        rules, played = flow.in_hand(play)
        rules.close(play, played, None)


def _say(play: Play, command: Command) -> Refusal | None:
    if not (text := as_prose(command.one("text"))):
        return Refusal("Type what is said.")
    source, _, key = command.one("speaker").partition(":")
    speaker = None
    if name := as_line(command.one("name")):
        speaker = Speaker(name)
    elif source == "hero":
        speaker = Speaker(play.party.name(key), play.sheet(key).figure)
    elif source:
        speaker = play.bring_on(key) if source == "cast" else play.party.cast[key]
    play.say(speaker, text)
    return None


def _befall(play: Play, command: Command) -> Refusal | None:
    try:
        loss = Loss(hp=command.one("hp").strip() or None, money=command.number("money"))
    except ValidationError:
        return Refusal("Damage must be a number, dice such as 2d6+1, or a share such as 25%.")
    if not (loss.hp or loss.money):
        return Refusal("Give some damage or some money.")
    changes.befall(play, play.state.trial.failed if play.state.trial else (), loss)
    return None


def _mark(play: Play, verb: str, key: str) -> None:
    if verb in ("set", "clear"):
        changes.set_flags(play, [key], on=verb == "set")
    elif verb in ("give", "take"):
        changes.hold(play, [key], held=verb == "give")
    else:
        changes.mark_quests(
            play, [key], "open" if verb == "begin" else "done" if verb == "finish" else "failed"
        )


def _skip(play: Play) -> None:
    """To its way on. A choice is still the party's to make."""
    play.record(events.Directed(f"The GM skips “{play.step.title}”"))
    if play.state.phase != "closing":
        play.set(script=())
        flow.finish(play, Finished(next(iter(play.step.endings), None)), quietly=True)
    play.set(script=(), waits=False)


def overrule(play: Play, ending: Ending) -> None:
    """Once a step has ended, only its lines and its way on change."""
    if play.state.phase in ("opening", "playing"):
        flow.finish(play, Finished(ending, waits=bool(play.state.trial)))
    else:
        play.record(events.StepEnded(play.step.title, ending))
        flow.conclude(play, ending, waits=True)
