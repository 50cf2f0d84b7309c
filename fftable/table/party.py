"""The panels about the party: who is in it, and how to get a hero."""

from dataclasses import dataclass

from fftable.campaigns import allies, lending, party
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Membership, PartyMember
from fftable.live.hub import hub
from fftable.table.screen import Fold, Panel, Screen
from fftable.web.offers import Offer
from rules.core.character.sheet import Glance


@dataclass(frozen=True)
class Member:
    """`link` leads to the sheet, for those who may open it. A `free` hero is there to be taken."""

    code: str
    glance: Glance
    player: str
    link: str
    flagged: bool
    ally: bool
    free: bool


@dataclass(frozen=True)
class Person:
    name: str
    is_gm: bool
    connected: bool


@dataclass(frozen=True)
class Menu:
    fold: Fold
    offers: list[Offer]


@dataclass(frozen=True)
class Party(Panel):
    """It is `brief` beside an activity, which shows the heroes' gauges itself."""

    NAME = "party"
    members: list[Member]
    brief: bool
    is_gm: bool
    changes: Menu | None
    lending: Menu | None
    allies: Menu | None
    people: list[Person]


@dataclass(frozen=True)
class EmptySeat:
    """That of a former player, in a campaign that was imported."""

    code: str
    name: str
    heroes: int


@dataclass(frozen=True)
class Newcomer(Panel):
    NAME = "newcomer"
    seats: list[EmptySeat]
    free: list[Member]
    offers: list[Offer]


@dataclass(frozen=True)
class PartyGauges(Panel):
    NAME = "display_party"
    members: list[Member]


def _player(party_member: PartyMember, members: list[Membership]) -> str:
    if party.is_free(party_member, members):
        return "free to take"
    owner = next((str(it) for it in members if it.user_id == party_member.hero.owner_id), "")
    borrower = next(filter(party_member.is_lent_to, members), None)
    return f"{borrower}, for {owner}" if borrower else owner


def _link(access: TableAccess, party_member: PartyMember) -> str:
    hero = party_member.hero
    if not access.is_gm and hero.code not in access.viewer.heroes:
        return ""
    unfinished = (
        hero.began_at is None
        and hero.outline.lacks
        and not party_member.is_lent_to(access.membership)
    )
    return hero.builder_url() if unfinished else hero.get_absolute_url()


def _member(access: TableAccess, party_member: PartyMember, brief: bool) -> Member:
    hero, members = party_member.hero, access.memberships
    if brief:
        # So a wound changes neither this panel nor anything that has to be worked out for it.
        outline, flagged = hero.outline, False
        glance = Glance(str(hero), outline.title, (), ready=True, figure=outline.figure)
    else:
        sheet = hero.sheet
        glance, flagged = sheet.at_a_glance, access.is_gm and bool(sheet.flags or sheet.problems)
    free = not access.is_gm and party.is_free(party_member, members)
    player, link = _player(party_member, members), _link(access, party_member)
    return Member(hero.code, glance, player, link, flagged, party_member.ally, free)


def members(access: TableAccess, *, brief: bool = False) -> list[Member]:
    return [_member(access, each, brief) for each in access.party_members]


def needs_hero(access: TableAccess) -> bool:
    return not access.is_gm and not access.viewer.heroes


def panel(access: TableAccess, screen: Screen, *, brief: bool) -> Party:
    memberships, present = access.memberships, hub.present(access.campaign.pk)
    changing = screen.fold("change")
    changes = screen.offers(party.offers(access, memberships)) if changing.wanted else []
    loans = screen.offers(lending.offers(access, memberships))
    marks = screen.offers(allies.offers(access, memberships))
    return Party(
        members=members(access, brief=brief),
        brief=brief,
        is_gm=access.is_gm,
        changes=None if needs_hero(access) else Menu(changing, changes),
        lending=Menu(screen.fold("lending"), loans) if loans else None,
        allies=Menu(screen.fold("allies"), marks) if access.is_gm else None,
        people=[
            Person(str(it), it.is_gm, it.user_id in present or it == access.app)
            for it in memberships
        ],
    )


def newcomer(access: TableAccess, screen: Screen, listed: list[Member]) -> Newcomer:
    vacancies = access.campaign.vacancies.filter(claimant=None)
    return Newcomer(
        seats=[EmptySeat(each.code, each.name, len(each.heroes)) for each in vacancies],
        free=[each for each in listed if each.free],
        offers=screen.offers(party.offers(access, access.memberships)),
    )
