"""How the campaign's party would fare: at one roll, and in the whole adventure."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pydantic import TypeAdapter

from fftable.encounters import forecasts
from fftable.workshop.adventures.manuscript import Manuscript
from fftable.workshop.models import Forecast
from rules.adventures import difficulty
from rules.adventures.party import Party
from rules.adventures.schema.parts import MAX_LISTED
from rules.core.character.stored import Character
from rules.core.stats import percent
from rules.simulation.journeys import Journey
from rules.simulation.matches import hero_id, why_not_travel, write_journey
from rules.simulation.prospects import Prospects

_PROSPECTS = TypeAdapter(Prospects)


class Odds(NamedTuple):
    """For each difficulty, the number to beat and the average hero's chance."""

    skill: str
    numbers: list[tuple[int, str]]


class AdventureForecast(NamedTuple):
    unplayable: str = ""
    running: bool = False
    prospects: Prospects | None = None


@dataclass(frozen=True)
class Trials:
    """Until the campaign has a hero who can play, a sample party stands in."""

    manuscript: Manuscript

    @cached_property
    def own_heroes(self) -> list[Character]:
        members = self.manuscript.campaign.party_members.select_related("hero")
        return [each.hero.character for each in members if not each.hero.outline.lacks]

    @cached_property
    def party(self) -> Party:
        game = self.manuscript.campaign.game
        level = min(self.manuscript.adventure.level, game.MAX_LEVEL)
        heroes = self.own_heroes or game.sample_party(level)
        return Party({hero_id(at): each for at, each in enumerate(heroes, 1)})

    def odds(self, skills: Iterable[str]) -> list[Odds]:
        known = self.manuscript.campaign.game.adventuring.skills
        chosen = [each for each in dict.fromkeys(skills) if each in known][: 2 * MAX_LISTED]
        return [Odds(known[each].name, self._numbers(each)) for each in chosen]

    def _numbers(self, skill: str) -> list[tuple[int, str]]:
        game, party = self.manuscript.campaign.game, self.party
        numbers = (difficulty.suggested(game, party, skill, it) for it in difficulty.CHANCES)
        return [(it, percent(difficulty.mean_chance(game, party, skill, it))) for it in numbers]

    def outlook(self) -> AdventureForecast:
        """The simulation is begun if need be."""
        of = self.manuscript
        if of.faults or not of.on:
            return AdventureForecast("It is played through for you once it is ready.")
        journey = Journey(of.campaign.game, self.party.heroes, of.adventure)
        if refusal := why_not_travel(journey):
            return AdventureForecast(refusal.reason)
        owner = {"campaign_id": of.campaign.pk, "adventure": of.adventure.id}
        row = forecasts.ordered(Forecast, owner, write_journey(journey), of.campaign.pack)
        return AdventureForecast(
            "", not row.done, _PROSPECTS.validate_python(row.tally) if row.tally else None
        )
