"""Panels, and the browser that they are drawn for.

A browser that updates its page names the panels that it holds and the folds that it has opened:
see `static/js/panels.js`. Any other request gets everything, so a page works without scripts.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar

from django.http import HttpRequest
from django.utils.text import slugify

from fftable.web.digests import digest
from fftable.web.offers import Offer, offered
from fftable.web.templating import slot, url
from rules.core.actions import Action, Command


@dataclass(frozen=True)
class Panel:
    """A part of the page, holding only what its viewer may know.

    The macro `panel(it, screen, digest)` in `table/<NAME>.html` draws it as one element, which
    carries `data-digest`. It is drawn again only when one of its fields has changed.
    """

    NAME: ClassVar[str]

    def template(self, system: str) -> str:
        return f"table/{self.NAME}.html"


@dataclass(frozen=True)
class GamePanel(Panel):
    """One that a game may draw in its own way, in `systems/<key>/<NAME>.html`."""

    def template(self, system: str) -> str:
        return slot(system, self.NAME)


@dataclass(frozen=True)
class Fold:
    """A menu of forms. They are sent only when `wanted`."""

    key: str
    wanted: bool


@dataclass(frozen=True)
class Forms:
    """Offers that post to the URL called `to`."""

    to: str
    offers: list[Offer]
    seen: str = ""


@dataclass(frozen=True)
class Screen:
    """`query` has `open`, the combatant whose card shows, `for`, the one being chosen for where
    all choose at once, `hero`, the one acted for in an adventure, and `as`, the player's view
    to use.

    `guard` and `revision` go into forms. They change all the time, so they are no part of a
    digest, and the browser copies them into the panels that it holds.
    The display's screen has no `code`, and so no link and no form.
    """

    system: str
    code: str = ""
    query: Mapping[str, str] = field(default_factory=dict)
    held: frozenset[str] = frozenset()
    unfolded: frozenset[str] | None = None
    draft: Command | None = None
    guard: str = ""
    revision: str = ""
    last_used: Mapping[str, str] = field(default_factory=dict)

    @property
    def read_only(self) -> bool:
        return not self.code

    @property
    def opened(self) -> str:
        return self.query.get("open", "")

    def guarded(self, guard: str) -> "Screen":
        return replace(self, guard=guard)

    def url(self, name: str) -> str:
        """Of one of this table's views, whose answer is the page as it is now being looked at."""
        return url(name, self.code, **self.query)

    def opening(self, who: str | None) -> str:
        """The page's address with this combatant's card showing, or nobody's."""
        return url("table", self.code, **{**self.query, "open": who})

    def choosing_for(self, who: str | None) -> str:
        return url("table", self.code, **{**self.query, "open": None, "for": who})

    def acting_for(self, hero: str) -> str:
        return url("table", self.code, **{**self.query, "hero": hero})

    def digest(self, panel: Panel) -> str:
        return self.digest_of(panel.NAME, panel)

    def digest_of(self, name: str, *values: object) -> str:
        return digest(name, self.code, self.query, *values)

    def fold(self, name: str) -> Fold:
        key = slugify(name)
        return Fold(key, self.unfolded is None or key in self.unfolded)

    def offers(self, actions: Iterable[Action], who: str = "") -> list[Offer]:
        return offered(actions, who, self.draft, self.system)


def named_in(request: HttpRequest, header: str) -> frozenset[str] | None:
    given = request.headers.get(header)
    return None if given is None else frozenset(given.split())
