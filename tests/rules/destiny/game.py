"""The game with no home-made content."""

from functools import partial

from rules import systems
from rules.systems.destiny.hero.hero import hero_of as read_hero

destiny = systems.game("destiny")
LIBRARY = destiny.library
hero_of = partial(read_hero, LIBRARY)
