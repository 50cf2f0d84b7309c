"""Taking a new level without leaving the table."""

from django.http import HttpRequest

from fftable.campaigns import rewards
from fftable.campaigns.access import TableAccess
from fftable.sheets import building
from fftable.sheets.access import hero_access_or_404
from fftable.spoils.results import level_reached
from fftable.table.page import table_action
from fftable.web.writes import Notice, Refused
from rules.core.character.builder import Pick
from rules.core.words import listed


@table_action()
def choose_for_me(request: HttpRequest, access: TableAccess) -> Notice:
    if not (heroes := rewards.to_level(access)):
        raise Refused("None of your heroes has a level to take.")
    for hero in heroes:
        own = hero_access_or_404(request, hero.code, lock=True)
        for level in range(hero.level, level_reached(hero)):
            building.change(own, Pick("@advance", str(level + 1)))
        building.change(own, Pick("@recommend"))
    names = listed(map(str, heroes))
    return Notice(f"The choices are made for {names}. They can be changed until the next battle.")
