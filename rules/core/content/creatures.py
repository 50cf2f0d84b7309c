"""What the monsters of every game have in common."""

from functools import cached_property

from rules.art import Figure
from rules.art.sizes import size_of
from rules.core.content.entries import Entry


class Creature(Entry):
    @cached_property
    def shown(self) -> Figure:
        drawing = "" if self.home_made else self.id
        return Figure(drawing, size=size_of(drawing))
