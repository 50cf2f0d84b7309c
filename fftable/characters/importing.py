"""A hero from a character file. Read it before any lock is taken."""

from typing import NamedTuple

from django.http import HttpRequest

from fftable.accounts.models import User
from fftable.characters import portraits
from fftable.characters.creating import create_hero
from fftable.characters.homemade import edition_of
from fftable.characters.models import Hero
from fftable.pictures.preparing import Prepared
from fftable.web.forms import sent_file
from fftable.web.writes import Notice
from rules import systems
from rules.files import characters

IMPORTED = "Imported from a file, so any rolls in it were made elsewhere."


class Arrival(NamedTuple):
    file: characters.HeroFile
    portrait: Prepared | None


def read(request: HttpRequest) -> Arrival:
    file = characters.read_hero(sent_file(request, "a character file", characters.MAX_WITH_ENTRIES))
    systems.game(file.character.system, file.pack).sheet(file.character)
    return Arrival(file, portraits.read(file.portrait))


def store(arrival: Arrival, owner: User) -> Hero:
    file = arrival.file
    record = [IMPORTED, *(each.message for each in file.flags)]
    hero = create_hero(owner, file.character, record, edition_of(file.pack))
    portraits.change(hero, arrival.portrait)
    return hero


def notice(arrival: Arrival) -> Notice:
    return Notice(" ".join(each.message for each in arrival.file.flags))
