"""A hero from a character file. Read it before any lock is taken."""

from django import forms
from django.http import HttpRequest

from fftable.accounts.models import User
from fftable.characters.creating import create_hero
from fftable.characters.homemade import edition_of
from fftable.characters.models import Hero
from fftable.web.forms import PageForm
from fftable.web.writes import Notice
from rules import systems
from rules.files import characters

IMPORTED = "Imported from a file, so any rolls in it were made elsewhere."


class HeroFileForm(PageForm):
    file = forms.FileField(
        allow_empty_file=True, error_messages={"required": "Choose a character file to import."}
    )


def read(request: HttpRequest) -> characters.HeroFile:
    upload = HeroFileForm(files=request.FILES).valid()["file"]
    file = characters.read_hero(upload.read(characters.MAX_WITH_ENTRIES + 1))
    systems.game(file.character.system, file.pack).sheet(file.character)
    return file


def store(file: characters.HeroFile, owner: User) -> Hero:
    record = [IMPORTED, *(each.message for each in file.flags)]
    return create_hero(owner, file.character, record, edition_of(file.pack))


def notice(file: characters.HeroFile) -> Notice:
    return Notice(" ".join(each.message for each in file.flags))
