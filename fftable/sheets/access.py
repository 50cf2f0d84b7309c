"""Who may open a hero: its owner, the GM of its table, and a player to whom it is lent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps

from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponseBase, HttpResponseNotAllowed
from django.shortcuts import get_object_or_404
from django.urls import reverse

from fftable.accounts.access import user_or_404
from fftable.accounts.models import User
from fftable.campaigns import log
from fftable.campaigns.models import Membership, PartyMember
from fftable.characters.models import Hero
from rules.core import trading
from rules.core.actions import Viewer
from rules.core.character.stored import Character
from rules.core.log import LogLine

View = Callable[..., HttpResponseBase]


@dataclass(frozen=True, slots=True)
class HeroTable:
    """The campaign that a hero plays in, as one of its members sees it."""

    membership: Membership
    hero: Hero
    # The key of the user to whom the hero is lent.
    borrower: int | None

    @property
    def name(self) -> str:
        return self.membership.campaign.name

    @property
    def url(self) -> str:
        return self.membership.campaign.get_absolute_url()

    @property
    def ticket_url(self) -> str:
        return reverse("ticket", args=[self.membership.campaign.code])

    @property
    def is_gm(self) -> bool:
        return self.membership.is_gm

    def has_app_as_gm(self) -> bool:
        return self.membership.campaign.memberships.filter(is_organiser=True).exists()

    def leaves_hero_to_organiser(self) -> bool:
        """Whether this member is the organiser, and nobody has taken the hero from the app."""
        app = Membership.objects.filter(campaign=self.membership.campaign_id, is_gm=True)
        return self.membership.is_organiser and app.filter(user=self.hero.owner_id).exists()

    def has_lent(self) -> bool:
        return PartyMember.objects.filter(hero=self.hero, lent=True).exists()

    def tell(self, events: Sequence[LogLine], *, typed: int = 0) -> None:
        log.write(self.membership.campaign, events, typed=typed)

    def refresh(self, *, everyone: bool) -> None:
        """Update the pages of the GM and the hero's player, or of everyone."""
        players = [self.hero.owner_id, *([self.borrower] if self.borrower else [])]
        log.wake(self.membership.campaign, None if everyone else players)


def table_of(hero: Hero, user: User) -> HeroTable | None:
    members = user.memberships.select_related("campaign").filter(campaign__party_members__hero=hero)
    member = members.annotate(borrower=F("campaign__party_members__borrower__user")).first()
    return HeroTable(member, hero, member.borrower) if member else None


@dataclass(frozen=True, slots=True)
class HeroAccess:
    hero: Hero
    user: User
    table: HeroTable | None

    @property
    def is_owner(self) -> bool:
        return self.hero.owner_id == self.user.pk

    @property
    def is_gm(self) -> bool:
        return bool(self.table and self.table.is_gm)

    @property
    def is_keeper(self) -> bool:
        """Whether they may rebuild and copy the hero. A borrower only plays it."""
        return (
            self.is_owner
            or self.is_gm
            or bool(self.table and self.table.leaves_hero_to_organiser())
        )

    @property
    def is_borrowed(self) -> bool:
        return bool(self.table and not self.is_gm and self.table.has_lent())

    @property
    def viewer(self) -> Viewer:
        """Away from any table, the owner may set the numbers that a GM would."""
        return Viewer(self.is_gm or not self.table, frozenset({self.hero.code}))

    def require_owner(self) -> None:
        if not self.is_owner:
            raise PermissionDenied("Only the hero's player can do that.")

    def save(
        self, character: Character, events: Sequence[LogLine] = (), *, undoing: bool = False
    ) -> None:
        hero, old_name = self.hero, str(self.hero)
        before = hero.sheet.at_a_glance if self.table else None
        news = trading.news_of_undoing if undoing else trading.news
        deals = news(hero.game, hero.character, character) if self.table else []
        hero.become(character).save()
        if hero.in_battle and str(hero) != old_name:
            events = [*events, LogLine(f"{old_name} is now called {hero}.", True, "quiet")]
        if self.table:
            self.table.tell([*events, *deals])
            self.table.refresh(everyone=hero.sheet.at_a_glance != before)


def hero_access_or_404(
    request: HttpRequest, code: str, *, lock: bool = False, playing: bool = False
) -> HeroAccess:
    """With `playing`, a player to whom the hero is lent is let in too."""
    user = user_or_404(request)
    hero = get_object_or_404(Hero.objects.select_for_update() if lock else Hero, code=code)
    access = HeroAccess(hero, user, table_of(hero, user))
    if access.is_keeper:
        return access
    if not access.table or access.table.borrower != user.pk:
        raise Http404
    if not playing:
        raise PermissionDenied(f"{hero} is lent to you to play. Only its owner can do that.")
    return access


def allows(*methods: str) -> Callable[[View], View]:
    """Like Django's `require_http_methods`, except that a stranger gets a 404 by any method."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, code: str, **more: str) -> HttpResponseBase:
            if request.method in methods:
                return view(request, code, **more)
            hero_access_or_404(request, code, playing=True)
            return HttpResponseNotAllowed(methods)

        return guarded

    return decorate
