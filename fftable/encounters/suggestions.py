"""A line-up that the forecast suggests for a prepared encounter, at the GM's asking."""

from dataclasses import replace
from random import Random
from secrets import token_hex

from fftable.encounters import forecasts
from fftable.encounters.models import PreparedEncounter, Search, Simulation
from fftable.web.offers import check_fields
from fftable.web.writes import Refused, accepted
from rules.core.actions import Choice, Command, Field
from rules.core.combat.battle import Foes
from rules.core.combat.tension import BANDS
from rules.simulation.line_ups import new_cast, party_level
from rules.simulation.matches import why_not_play, write_match
from rules.simulation.runs import Match

_DIFFICULTY = Field("difficulty", "Difficulty", "pick", tuple(Choice(k, k.title()) for k in BANDS))


def ask(prepared: PreparedEncounter, match: Match, command: Command) -> None:
    check_fields((_DIFFICULTY,), command)
    if not match.party:
        raise Refused("A line-up is suggested for a party, and no finished hero fights this one.")
    seed, known = token_hex(4), match.game.adventuring.monsters
    own = tuple(replace(it, count=1) for it in match.foes if it.monster in known)
    keep = bool(own and command.one("keep"))
    match = replace(match, foes=own if keep else new_cast(match, party_level(match), Random(seed)))
    accepted(why_not_play(match))
    wish = {"difficulty": command.one("difficulty"), "seed": seed, "keep": keep}
    owner = {"plan_id": prepared.pk}
    # A forecast that is under way would keep the search waiting. The page orders it again.
    Simulation.objects.filter(done=False, **owner).delete()
    forecasts.ordered(Search, owner, write_match(match), prepared.campaign.pack, wish)
    Search.objects.filter(**owner).update(difficulty=wish["difficulty"])


def search_of(prepared: PreparedEncounter) -> Search | None:
    return Search.objects.filter(plan=prepared).first()


def drop(prepared: PreparedEncounter) -> None:
    Search.objects.filter(plan=prepared).delete()


def taken(prepared: PreparedEncounter) -> tuple[Foes, ...]:
    """Groups that the encounter has already keep their secrets, and their squares."""
    search = search_of(prepared)
    if not (search and search.found and not search.running):
        raise Refused("There is no suggestion to take. Ask for another.")
    drop(prepared)
    own = {(each.monster, each.place): each for each in reversed(prepared.line_up)}
    groups = ((own.pop((it.monster, it.place), it), it.count) for it in search.found.foes)
    return tuple(replace(it, count=count, at=it.at[:count]) for it, count in groups)
