"""The stash page, where everything between battles that concerns belongings is done."""

from dataclasses import dataclass
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from fftable.campaigns import subpages
from fftable.campaigns.access import TableAccess, table_access_or_404
from fftable.characters.models import Hero
from fftable.spoils import fallen, handout, healing, stash, stores
from fftable.spoils.models import Lot
from fftable.spoils.wares import shelves
from fftable.web import offers
from fftable.web.responses import go_to
from fftable.web.writes import Notice, Refused
from rules.core.actions import Choice, Command
from rules.core.character.belongings import Belongings

_FOR_A_HERO = {"revive": fallen.revive, "retire": fallen.retire}


@dataclass(frozen=True, slots=True)
class Bearer:
    """A hero whom the viewer may act for. `closed` is why they cannot use the stash now."""

    hero: Hero
    held: Belongings
    closed: str
    forms: list[offers.Offer]


def stash_page(request: HttpRequest, code: str) -> HttpResponse:
    access, notice = subpages.visit(request, code, _write)
    command = offers.command_from(request.POST, access.viewer)
    if notice and not notice.refused and command.action == "retire":
        newest = access.campaign.party_members.last()
        if newest and newest.hero.owner_id == access.membership.user_id:
            return go_to(request, newest.hero.builder_url())
    context = partial(_context, request, access, notice)
    return subpages.show(request, access, "spoils/stash.html", context, notice)


@require_safe
def ware_options(request: HttpRequest, code: str) -> HttpResponse:
    game = table_access_or_404(request, code, gm=True).campaign.game
    return render(request, "spoils/wares.html", {"shelves": shelves(game)})


def _acts_for(access: TableAccess, code: str) -> bool:
    return access.is_gm or code in access.viewer.heroes


def _write(request: HttpRequest, access: TableAccess) -> Notice | None:
    dice = offers.table_dice(request)
    campaign, command = access.campaign, offers.command_from(request.POST, access.viewer)
    lots, coin = list(campaign.lots.all()), stores.coin_in(campaign)
    if command.action == handout.KEY and access.is_gm:
        return handout.between_battles(access, command)
    if not command.who:
        offers.check(stash.offers(access, lots, coin), command)
        return stash.perform(access, command)
    if not _acts_for(access, command.who):
        raise Refused("That hero is not yours to play.")
    hero = stores.locked_hero(campaign, command.who)
    hero.require_free()
    trades = stash.hero_offers(campaign, hero, lots, coin)
    remedies = list(healing.offers(hero, healing.patients(access), command))
    offers.check((*fallen.offers(access, hero), *remedies, *trades), command)
    if command.action == "heal":
        dice.confine(remedies[0].dice)
        return healing.perform(campaign, hero, command, dice)
    return _FOR_A_HERO.get(command.action, stash.trade)(campaign, hero, command)


def _context(request: HttpRequest, access: TableAccess, notice: Notice | None) -> dict[str, object]:
    campaign, draft = access.campaign, offers.draft_from(request, notice, access.viewer)
    lots, coin = list(campaign.lots.all()), stores.coin_in(campaign)
    spoils = handout.at_ease(access)
    heroes = (it.hero for it in access.party_members if _acts_for(access, it.hero.code))
    wares, party = campaign.game.inventory.wares(), healing.patients(access)
    cards = {each.entry.id: each.card for each in campaign.game.content()["items"]}
    found = ((lot, wares.get(lot.ware)) for lot in lots)
    return {
        "money": campaign.game.COIN,
        "coin": coin,
        "lots": [(lot, ware, ware and cards.get(ware.entry)) for lot, ware in found],
        "key_items": campaign.key_items.all(),
        "stash_offers": offers.offered(stash.offers(access, lots, coin), "", draft),
        "bearers": [_bearer(access, hero, lots, coin, party, draft) for hero in heroes],
        "hand_out": spoils and handout.form(campaign, spoils, draft),
    }


def _bearer(
    access: TableAccess,
    hero: Hero,
    lots: list[Lot],
    coin: int,
    party: tuple[Choice, ...],
    draft: Command | None,
) -> Bearer:
    closed = stores.why_not_trade(hero)
    trades = [] if closed else stash.hero_offers(access.campaign, hero, lots, coin)
    actions = (*fallen.offers(access, hero), *healing.offers(hero, party, draft), *trades)
    return Bearer(
        hero,
        hero.game.inventory.belongings(hero.character),
        closed or stores.why_not_give(hero),
        offers.offered((each for each in actions if not each.closed), hero.code, draft),
    )
