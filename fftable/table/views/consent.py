"""The GM's answer to a player who asks to change a finished hero."""

from django.http import HttpRequest

from fftable.campaigns.access import TableAccess
from fftable.campaigns.party import locked_heroes
from fftable.sheets import consent
from fftable.sheets.access import HeroAccess, table_of
from fftable.table.forms import ConsentForm
from fftable.table.page import table_action
from fftable.web.writes import Notice, Refused


@table_action(gm=True)
def answer(request: HttpRequest, access: TableAccess) -> Notice:
    sent, user = ConsentForm(request.POST).valid(), access.membership.user
    if not (hero := locked_heroes(access.campaign).filter(code=sent["hero"]).first()):
        raise Refused("That hero is not at this table.")
    hero_access = HeroAccess(hero, user, table_of(hero, user))
    match sent["answer"]:
        case "allow" | "decline" as word:
            return consent.answer(hero_access, given=word == "allow")
        case "end":
            return consent.end(hero_access)
    raise Refused("The answer is to allow it or to decline.")
