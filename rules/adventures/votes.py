"""What the party decides together. Each player counts once, and may change their mind."""

from collections.abc import Iterator
from dataclasses import replace

from rules.adventures import changes, events, flow
from rules.adventures.moment import Moment, Play
from rules.adventures.schema.parts import Way
from rules.adventures.steps.rules import Departure
from rules.adventures.views import Option
from rules.core.actions import ONWARD, Action, Choice, Command, Field, Viewer

VOTE, DECIDE = "vote", "decide"
_ANYONE = Viewer()


def value_of(at: Moment, word: str) -> str:
    """It names the scene, so that a late vote cannot count in the next."""
    return f"{at.state.scene}:{word}"


def choices(at: Moment) -> dict[str, tuple[int, Way]]:
    """The ways to vote on, by their options' values."""
    ways = flow.ways_on(at) if at.state.phase == "leaving" else ()
    return {value_of(at, f"way:{way.label}"): (place, way) for place, way in ways if way.label}


def _bare(at: Moment) -> Iterator[Option]:
    if flow.is_in_play(at):
        rules, played = flow.in_hand(at)
        yield from (replace(it, value=value_of(at, it.value)) for it in rules.options(at, played))
    for value, (_, way) in choices(at).items():
        price = changes.cost_words(at, way.takes.model_copy(update={"hp": None}))
        label = f"{way.label} ({price})" if price else way.label or ""
        yield Option(value, label, flow.why_closed(at, way))


def _ballots(at: Moment, open_values: list[str]) -> dict[str, str]:
    """Each player's latest vote that still counts, by the hero who cast it, the oldest first."""
    cast = (
        it for it in at.state.votes.items() if it[0] in at.party.members and it[1] in open_values
    )
    return dict({at.party.player_of(hero): (hero, value) for hero, value in cast}.values())


def options(at: Moment, viewer: Viewer = _ANYONE) -> list[Option]:
    bare = list(_bare(at))
    ballots = _ballots(at, [each.value for each in bare if not each.closed])
    voters = {
        it.value: tuple(k for k, value in ballots.items() if value == it.value) for it in bare
    }
    return [
        replace(it, voters=voters[it.value], mine=not viewer.heroes.isdisjoint(voters[it.value]))
        for it in bare
    ]


def undecided(at: Moment, offered: list[Option]) -> list[str]:
    """A hero for each player who has not voted."""
    voted = {at.party.player_of(hero) for each in offered for hero in each.voters}
    players = {at.party.player_of(hero): hero for hero in reversed(at.party.members)}
    due = [hero for player, hero in players.items() if player not in voted] if offered else []
    return [each for each in at.party.members if each in due]


def _leaders(offered: list[Option]) -> list[Option]:
    most = max((len(each.voters) for each in offered), default=0)
    return [each for each in offered if most and len(each.voters) == most]


def outcome(at: Moment) -> Option | None:
    """Once everyone has voted. A tie is the GM's to break, or else goes to the earliest vote."""
    offered = options(at)
    leaders = _leaders(offered)
    if not leaders or undecided(at, offered) or (leaders[1:] and not at.state.hosted):
        return None
    return min(leaders, key=lambda it: list(at.state.votes).index(it.voters[0]))


def _majority(at: Moment, offered: list[Option]) -> list[Option]:
    """Where the app is the GM half will do, so that one absent player cannot hold up another."""
    players = len({at.party.player_of(each) for each in at.party.members})
    needed = (players + 1) // 2 if at.state.hosted else players // 2 + 1
    return [each for each in _leaders(offered) if len(each.voters) >= needed]


def _field(offered: list[Option]) -> Field:
    picks = tuple(Choice(it.value, it.label, closed=it.closed, ticked=it.mine) for it in offered)
    return Field("option", "Choice", "pick", picks, unknown="That choice has passed.")


def actions(at: Moment, who: str, viewer: Viewer) -> Iterator[Action]:
    if not (offered := options(at, viewer)):
        return
    if who in at.party.members:
        yield Action(VOTE, "Vote", ONWARD, fields=(_field(offered),), timeless=True)
    elif not who and viewer.gm:
        yield Action(DECIDE, "Decide", ONWARD, fields=(_field(offered),))
    elif not who and viewer.heroes and (leading := _majority(at, offered)):
        name = "Go on without the other votes"
        yield Action(DECIDE, name, ONWARD, fields=(_field(leading),), button="Go on")


def apply(play: Play, command: Command) -> None:
    offered = {each.value: each for each in options(play)}
    chosen: Option | None = offered[command.one("option")]
    if chosen and command.action == VOTE:
        hero, party = command.who, play.party
        others = (
            it for it in play.state.votes.items() if party.player_of(it[0]) != party.player_of(hero)
        )
        play.set(votes={**dict(others), hero: chosen.value})
        play.record(events.Voted(hero, party.name(hero), chosen.label))
        chosen = outcome(play)
    if chosen:
        _follow(play, chosen, told=len(offered) > 1)


def _follow(play: Play, chosen: Option, *, told: bool) -> None:
    if told:
        play.record(events.Chosen(chosen.label))
    if flow.is_in_play(play):
        rules, played = flow.in_hand(play)
        flow.finish(play, rules.decide(play, played, chosen.value.partition(":")[2]))
        return
    place, way = choices(play)[chosen.value]
    # Errands in a city are no part of the story.
    if told and not way.recap and play.step.id not in play.adventure.cities:
        play.record(events.Recalled(f"The party chose “{way.label}”"))
    flow.depart(play, Departure(way, f"ways.{place}"))
