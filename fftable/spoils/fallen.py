"""A hero who is down or dead: brought back by the GM, or retired and replaced."""

from collections.abc import Iterator
from dataclasses import replace

from fftable.campaigns import log, party
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.characters.creating import create_hero
from fftable.characters.models import Hero
from fftable.spoils import stash, stores
from fftable.web.writes import Notice
from rules.core import levels
from rules.core.actions import Action, Choice, Command, Field
from rules.core.character.belongings import MAX_COIN
from rules.core.character.stored import Character
from rules.core.log import LogLine
from rules.core.words import listed


def _heirs_purse(hero: Hero) -> int:
    heir = Character(hero.system, level=hero.level, house=hero.character.house)
    return hero.game.inventory.account(heir).start


def offers(access: TableAccess, hero: Hero) -> Iterator[Action]:
    if hero.in_battle or not hero.game.inventory.belongings(hero.character).fallen:
        return
    if access.is_gm:
        yield _reviving(access, hero)
    if access.is_gm or hero.owner_id == access.membership.user_id:
        closed = stores.why_not_give(hero)
        kept = (
            f"All but {_heirs_purse(hero):,} {hero.game.COIN}'s worth, as the new hero brings that."
        )
        leave = Choice("yes", "Leave them to the stash", kept, closed, ticked=True)
        yield Action(
            "retire",
            "Retire and replace",
            lines=(f"{hero} leaves the party, and a new hero starts at level {hero.level}.",),
            fields=(Field("bequeath", "Belongings", "pick", (leave,), least=0),),
            button=f"Retire {hero}",
        )


def _reviving(access: TableAccess, hero: Hero) -> Action:
    payers = (it.hero for it in access.party_members if not stores.why_not_trade(it.hero))
    purses = (Choice("", "The stash"), *(Choice(it.code, str(it)) for it in payers))
    fields = (
        Field("price", f"Price in {hero.game.COIN}", "number", (), 0, MAX_COIN, "0"),
        Field("payer", "Paid by", "menu", purses, least=0),
    )
    return Action("revive", "Revive", lines=(f"{hero} gets up with 1 hit point.",), fields=fields)


def revive(campaign: Campaign, hero: Hero, command: Command) -> Notice:
    hero.become(hero.game.play.revived(hero.character)).save()
    price, code = command.number("price"), command.one("payer")
    payer = stores.locked_hero(campaign, code) if code else None
    if payer:
        stores.pay(payer, -price)
    else:
        stores.add_coin(campaign, -price)
    cost = f" {payer or 'The stash'} pays {price:,} {campaign.game.COIN}." if price else ""
    return stores.tell(campaign, f"{hero} is revived.{cost}", tone="good")


def retire(campaign: Campaign, hero: Hero, command: Command) -> None:
    """A draft, its player's own, takes the place. A hero that the GM offered goes back to them."""
    events = [LogLine(f"{hero} retires from the party.", public=True)]
    if command.one("bequeath") and (things := stash.bequeath(campaign, hero, _heirs_purse(hero))):
        events.append(LogLine(f"For the stash: {listed(things)}.", True, "good"))
    log.write(campaign, events)
    party_member = campaign.party_members.get(hero=hero)
    party_member.delete()
    party.note_leaving(campaign, hero)
    borrowed = party_member.lent and not party.belongs_to_a_gm(campaign, hero)
    heir = create_hero(hero.owner, Character(campaign.system, level=hero.level))
    party.admit(campaign, heir, lent=party_member.lent and not borrowed, ally=party_member.ally)
    heir.become(replace(heir.character, waivers=(levels.succession(hero.level),))).save()
    if borrowed:
        hero.owner_id = party.head_gm(campaign).user_id
        hero.save(update_fields=["owner"])
