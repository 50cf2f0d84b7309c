from collections.abc import Sequence

from fftable.accounts.models import User
from fftable.characters.models import Edition, Hero
from fftable.web.writes import Refused
from rules.core.character.stored import Character

MAX_HEROES = 200


def create_hero(
    owner: User, character: Character, record: Sequence[str] = (), edition: Edition | None = None
) -> Hero:
    if owner.heroes.count() >= MAX_HEROES:
        raise Refused(f"You have {MAX_HEROES} heroes, which is the limit. Delete one first.")
    hero = Hero(owner=owner, record=list(record), edition=edition).become(character)
    hero.save()
    return hero
