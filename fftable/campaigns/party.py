"""Heroes coming to a table, changing hands and leaving it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.db.models import QuerySet
from django.dispatch import Signal

from fftable.accounts.models import User
from fftable.campaigns import log
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import MAX_PARTY, Campaign, Membership, PartyMember
from fftable.characters import homemade
from fftable.characters.models import Consent, Hero
from fftable.characters.rulings import worth_knowing
from fftable.web.writes import Refused
from rules.core.actions import Action, Choice, Command, Field
from rules.core.log import LogLine
from rules.core.words import abridged_list, listed

# Sent with `campaign` and `hero` before a hero who is in a battle leaves the party.
leaving_battle = Signal()

_MOST_NAMED = 6
_MOST_TABLES_LEFT = 20


def head_gm(campaign: Campaign) -> Membership:
    return campaign.memberships.filter(is_gm=True).earliest("is_second", "pk")


def belongs_to_a_gm(campaign: Campaign, hero: Hero) -> bool:
    return campaign.memberships.filter(is_gm=True, user=hero.owner_id).exists()


def locked_heroes(campaign: Campaign) -> QuerySet[Hero]:
    """Read afresh, since a write may have changed them after the request began."""
    return Hero.objects.select_for_update(of=("self",)).filter(party_member__campaign=campaign)


def _check_game(campaign: Campaign, hero: Hero) -> None:
    if hero.system != campaign.system:
        games = f"{hero.game.NAME}, and this table plays {campaign.game.NAME}"
        raise Refused(f"{hero} is made for {games}.")


def check_game(access: TableAccess, code: str) -> None:
    """Such a hero is never offered, but deserves a better reason than that."""
    if hero := access.membership.user.heroes.filter(code=code).first():
        _check_game(access.campaign, hero)


def admit(campaign: Campaign, hero: Hero, *, lent: bool = False, ally: bool = False) -> None:
    """Another GM's waivers and rules do not bind this one, who is told of anything else unusual."""
    _check_game(campaign, hero)
    if campaign.party_members.count() >= MAX_PARTY:
        raise Refused(f"A party has room for {MAX_PARTY} heroes.")
    PartyMember.objects.create(campaign=campaign, hero=hero, lent=lent, ally=ally)
    waiting = adopt(campaign, hero)
    hero.become(replace(hero.character, waivers=()))
    notes = [LogLine(f"{hero}: {each}") for each in worth_knowing(hero)]
    hero.consent = Consent.NONE
    hero.left_with.pop(campaign.code, None)
    hero.settle_build()
    hero.save()
    joining, kind = (" as an ally", "an ally") if ally else ("", "a hero")
    text = f"{hero} joins the party{joining}." if hero.name else f"{hero.owner} is making {kind}."
    log.write(campaign, [LogLine(text, public=True, tone="quiet"), *waiting, *notes])


def adopt(campaign: Campaign, hero: Hero) -> list[LogLine]:
    """Give the hero the table's rules, without saving. Returns word of what it has to put aside."""
    pieces = (
        homemade.carried(hero) if hero.edition_id != campaign.edition_id or hero.brought else []
    )
    hero.follow(campaign)
    own = [each.piece for each in campaign.creations.all()] if pieces else []
    if not (names := [each.name for each in homemade.settle(hero, pieces, own)]):
        return []
    text = (
        f"{hero} brings home-made {abridged_list(names, _MOST_NAMED)}. "
        "That counts at this table once the GM accepts it in the Workshop."
    )
    return [LogLine(text, public=True)]


def note_leaving(campaign: Campaign, hero: Hero) -> None:
    """So that leaving and coming back is no way around a closed store."""
    if hero.began_at is not None:
        others = list(hero.left_with.items())[1 - _MOST_TABLES_LEFT :]
        pack = dict(hero.game.inventory.belongings(hero.character).items)
        Hero.objects.filter(pk=hero.pk).update(left_with=dict([*others, (campaign.code, pack)]))


def _check_pack(campaign: Campaign, hero: Hero) -> None:
    if campaign.general_store or (then := hero.left_with.get(campaign.code)) is None:
        return
    now, wares = hero.game.inventory.belongings(hero.character).items, hero.game.inventory.wares()
    if new := [wares[key].name for key, count in now.items() if count > then.get(key, 0)]:
        raise Refused(
            f"{hero} has come by {listed(new)} since leaving this table, whose general store is "
            "closed. Part with that first, or ask the GM to open the store."
        )


def dismiss(campaign: Campaign, party_member: PartyMember) -> None:
    """A lent hero stays, and goes back to the GM. Any other leaves its battle too."""
    hero = locked_heroes(campaign).get(pk=party_member.hero_id)
    if party_member.lent and not belongs_to_a_gm(campaign, hero):
        hero.owner_id = head_gm(campaign).user_id
        hero.save(update_fields=["owner"])
        campaign.party_members.filter(pk=party_member.pk).update(borrower=None)
        log.announce(campaign, f"{hero} is free for someone else to play.", "quiet")
    else:
        if hero.in_battle:
            leaving_battle.send(PartyMember, campaign=campaign, hero=hero)
        party_member.delete()
        note_leaving(campaign, hero)
        homemade.leave(hero)
        log.announce(campaign, f"{hero} leaves the party.", "quiet")


def is_free(party_member: PartyMember, members: Sequence[Membership]) -> bool:
    return party_member.lent and any(
        each.is_gm and each.user_id == party_member.hero.owner_id for each in members
    )


def _which(label: str, choices: list[Choice]) -> tuple[Field]:
    return (Field("hero", label, "pick", tuple(choices)),)


def offers(access: TableAccess, members: Sequence[Membership]) -> Iterator[Action]:
    user, system = access.membership.user_id, access.campaign.system
    heroes = Hero.objects.filter(owner=user, system=system, party_member=None)
    spare = heroes.values_list("code", "name", "level") if access.membership.pk else ()
    if choices := [
        Choice(code, name or "Unnamed hero", f"level {level}") for code, name, level in spare
    ]:
        yield Action(
            "bring", "Bring one of your heroes", fields=_which("Hero", choices), button="Bring"
        )
    own = [each for each in access.party_members if each.hero.owner_id == user]
    idle = (it.hero for it in own if not (it.lent or it.ally or it.borrower_id))
    if access.is_gm and (choices := [Choice(hero.code, str(hero)) for hero in idle]):
        yield Action(
            "lend", "Offer a hero to the players", fields=_which("Hero", choices), button="Offer"
        )
    leavers = access.party_members if access.membership.manages else own
    choices = [_leaver(each, members) for each in leavers]
    if choices:
        yield Action(
            "dismiss",
            "Take a hero off the table",
            fields=_which("Hero", choices),
            button="Take off",
        )


def _leaver(party_member: PartyMember, members: Sequence[Membership]) -> Choice:
    borrowed = party_member.lent and not is_free(party_member, members)
    closed = (
        f"{party_member.hero} is in a battle."
        if party_member.hero.in_battle and not borrowed
        else ""
    )
    return Choice(
        party_member.hero.code,
        str(party_member.hero),
        "goes back to the GM" if borrowed else "",
        closed,
    )


def _locked_spare(user: User, code: str) -> Hero:
    """The table's lock does not cover a hero who is not at it, so this looks again."""
    hero = user.heroes.select_for_update().filter(code=code).first()
    if not hero:
        raise Refused("That hero is no longer among yours.")
    if PartyMember.objects.filter(hero=hero).exists():
        raise Refused(f"{hero} is at another table.")
    return hero


def perform(access: TableAccess, command: Command) -> None:
    campaign, code = access.campaign, command.one("hero")
    if command.action == "bring":
        hero = _locked_spare(access.membership.user, code)
        if not access.is_gm:
            _check_pack(campaign, hero)
        admit(campaign, hero)
    elif command.action == "lend":
        campaign.party_members.filter(hero__code=code).update(lent=True)
        log.wake(campaign)
    else:
        dismiss(campaign, campaign.party_members.get(hero__code=code))


def claim(access: TableAccess, code: str) -> None:
    campaign, user = access.campaign, access.membership.user
    party_member = next((each for each in access.party_members if each.hero.code == code), None)
    if (
        access.is_gm
        or not party_member
        or not is_free(party_member, list(campaign.memberships.all()))
    ):
        raise Refused("That hero is not free to take.")
    Hero.objects.filter(code=code).update(owner=user)
    if not (party_member.hero.name or party_member.hero.began_at):
        # A blank draft, such as a replacement, belongs to whoever builds it.
        campaign.party_members.filter(pk=party_member.pk).update(lent=False)
    log.announce(campaign, f"{user} plays {party_member.hero}.", "quiet")
