"""The stash page, where everything between battles that concerns belongings is done."""

from dataclasses import dataclass
from functools import partial

from django.http import HttpRequest, HttpResponse

from fftable.campaigns import subpages
from fftable.campaigns.access import Sitting
from fftable.characters.models import Hero
from fftable.spoils import fallen, handout, healing, stash, stores
from fftable.spoils.models import Lot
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
    sitting, notice = subpages.visit(request, code, _write)
    if notice and not notice.refused and request.POST.get("action") == "retire":
        newest = sitting.campaign.places.last()
        if newest and newest.hero.owner_id == sitting.seat.user_id:
            return go_to(request, newest.hero.builder_url())
    context = partial(_context, request, sitting, notice)
    return subpages.show(request, sitting, "spoils/stash.html", context, notice)


def _acts_for(sitting: Sitting, code: str) -> bool:
    return sitting.is_gm or code in sitting.viewer.heroes


def _spoils(sitting: Sitting) -> handout.Spoils | None:
    """A battle has a hand-out of its own."""
    if not sitting.is_gm or any(each.hero.in_battle for each in sitting.places):
        return None
    heroes = [it.hero for it in sitting.places if not it.hero.sheet.lacks]
    return handout.Spoils(heroes, sitting.campaign.house_rules, choosing=True)


def _write(request: HttpRequest, sitting: Sitting) -> Notice | None:
    dice = offers.table_dice(request)
    campaign, command = sitting.campaign, offers.command_from(request.POST, sitting.viewer)
    lots, coin = list(campaign.lots.all()), stores.coin_in(campaign)
    if command.action == handout.KEY and (spoils := _spoils(sitting)):
        return handout.perform(campaign, spoils, command)
    if command.action == handout.KEY and sitting.is_gm:
        raise Refused("A battle is on the table. Its spoils are handed out as it is put away.")
    if not command.who:
        offers.check(stash.offers(sitting, lots, coin), command)
        return stash.perform(sitting, command)
    if not _acts_for(sitting, command.who):
        raise Refused("That hero is not yours to play.")
    hero = stores.locked_hero(campaign, command.who)
    hero.require_free()
    trades = stash.hero_offers(campaign, hero, lots, coin)
    remedies = list(healing.offers(hero, healing.patients(sitting), command))
    offers.check((*fallen.offers(sitting, hero), *remedies, *trades), command)
    if command.action == "heal":
        dice.confine(remedies[0].dice)
        return healing.perform(campaign, hero, command, dice)
    return _FOR_A_HERO.get(command.action, stash.trade)(campaign, hero, command)


def _context(request: HttpRequest, sitting: Sitting, notice: Notice | None) -> dict[str, object]:
    campaign, draft = sitting.campaign, offers.draft_from(request, notice, sitting.viewer)
    lots, coin, spoils = list(campaign.lots.all()), stores.coin_in(campaign), _spoils(sitting)
    heroes = (it.hero for it in sitting.places if _acts_for(sitting, it.hero.code))
    wares, party = campaign.game.wares(), healing.patients(sitting)
    cards = {each.entry.id: each.card for each in campaign.game.content()["items"]}
    found = ((lot, wares.get(lot.ware)) for lot in lots)
    return {
        "money": campaign.game.COIN,
        "coin": coin,
        "lots": [(lot, ware, ware and cards.get(ware.entry)) for lot, ware in found],
        "stash_offers": offers.offered(stash.offers(sitting, lots, coin), "", draft),
        "bearers": [_bearer(sitting, hero, lots, coin, party, draft) for hero in heroes],
        "hand_out": spoils and handout.form(campaign, spoils, draft),
    }


def _bearer(
    sitting: Sitting,
    hero: Hero,
    lots: list[Lot],
    coin: int,
    party: tuple[Choice, ...],
    draft: Command | None,
) -> Bearer:
    closed = stores.why_not_trade(hero)
    trades = [] if closed else stash.hero_offers(sitting.campaign, hero, lots, coin)
    actions = (*fallen.offers(sitting, hero), *healing.offers(hero, party, draft), *trades)
    return Bearer(
        hero,
        hero.game.belongings(hero.character),
        closed or stores.why_not_give(hero),
        offers.offered((each for each in actions if not each.closed), hero.code, draft),
    )
