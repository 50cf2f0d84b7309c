"""A table to play at, and the steps that many tests take on it."""

import json
from contextlib import contextmanager
from dataclasses import asdict

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from fftable.activities import store
from fftable.activities.models import Step
from fftable.campaigns.access import TableAccess
from fftable.encounters.battles import BATTLES
from rules.core.actions import Command
from rules.core.combat.battle import Foes
from rules.dice import RandomDice
from rules.files import characters
from tests.fftable.factories import (
    AccountFactory,
    CampaignFactory,
    GuestFactory,
    HeroFactory,
    MembershipFactory,
    PartyMemberFactory,
    alek,
    kiera,
)
from tests.fftable.pages import Browser


class Table:
    """Gwen is the GM. Ann plays Kiera and Bob plays Alek; both are guests."""

    def __init__(self):
        self.campaign, self.seats = CampaignFactory(), {}
        self.url = self.campaign.get_absolute_url()
        self.gm = self.seat(AccountFactory(name="Gwen"), is_gm=True)
        self.ann = self.seat(GuestFactory(name="Ann"))
        self.bob = self.seat(GuestFactory(name="Bob"))
        self.kiera = self.place(self.ann, kiera())
        self.alek = self.place(self.bob, alek())

    def seat(self, user, **more):
        self.seats[user] = MembershipFactory(campaign=self.campaign, user=user, **more)
        return Browser(user)

    def place(self, player, character, *, lent=False, **more):
        hero = HeroFactory(owner=player.user, like=character, **more)
        PartyMemberFactory(campaign=self.campaign, hero=hero, lent=lent)
        return hero

    def seat_of(self, player):
        return self.seats.get(player.user) or self.campaign.memberships.get(user=player.user)

    def log(self, reader):
        return reader.get(f"{self.url}log/")

    def manage(self, action, player=None, **more):
        seat = {"seat": self.seat_of(player).pk} if player else {}
        return self.gm.post(f"{self.url}members/", action=action, **seat, **more)

    def switch(self, key, value):
        return self.gm.post(f"{self.url}rules/", action=key, **{key: value})

    def view(self, viewer=None):
        access = TableAccess(self.seat_of(viewer or self.gm))
        return BATTLES.on_table(access).state.view(access.viewer)

    def seen(self, viewer):
        """What the forms on the viewer's page would say now, without drawing the page."""
        access = TableAccess(self.seat_of(viewer))
        return BATTLES.on_table(access).revision(access)

    def hit_points(self, who):
        return next(row.gauges[0].value for row in self.view().rows if row.id == who)

    def prepare(self, *, seen=None, hidden=None, heroes=None):
        foes = [Foes(key, count) for key, count in (seen or {}).items()]
        foes += [Foes(key, count, hidden=True) for key, count in (hidden or {}).items()]
        codes = [each.code for each in heroes or (self.kiera, self.alek)]
        return self.gm.post(f"{self.url}battle/prepare/", heroes=codes, plan=self.plan(*foes).code)

    def plan(self, *foes):
        return self.campaign.prepared_encounters.create(
            name="Ambush", foes=[asdict(each) for each in foes]
        )

    def act(self, player, action, who="", **values):
        values.setdefault("seen", self.seen(player))
        return player.post(f"{self.url}battle/act/", action=action, who=who, **values)

    def do(self, player, action, who="", **values):
        """A step that must succeed."""
        page = self.act(player, action, who, htmx=False, **values)
        assert page.status == 302, page

    def set(self, who, number, value):
        self.do(self.gm, "set:number", who, number=number, value=value)

    def begin(self, *order):
        """Fix the order and begin, as one step and without a request, to save time."""
        step = BATTLES.present(self.campaign)
        battle = step.state
        for at, who in enumerate(order):
            values = (("number", "initiative"), ("value", str(30 - 5 * at)))
            battle = battle.apply(Command("set:number", who, values), RandomDice()).battle
        stored = battle.apply(Command("begin"), RandomDice()).battle.stored()
        row = Step(activity=step.row.activity, state=stored.state, back=step.row, summary="Round 1")
        store.append(row, stored.blocks)

    def undo(self, **more):
        return self.gm.post(f"{self.url}battle/undo/", seen=self.seen(self.gm), **more)

    def end_battle(self):
        self.do(self.gm, "end", ending="victory")
        return self.gm.post(f"{self.url}battle/finish/")


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def gauge(hero, key):
    return next(each.value for each in fresh(hero).sheet.gauges if each.key == key)


def track(player, hero, action, **values):
    return player.post(f"{hero.get_absolute_url()}track/", action=action, **values)


def pick(player, hero, code, text="", *, step="race", **more):
    return player.post(hero.builder_url(step), pick=code, text=text, **more)


def upload(player, data):
    return player.submit("/heroes/import/", file=SimpleUploadedFile("hero.json", data))


def file_of(character, **changes):
    return json.dumps(characters.write_character(character) | changes).encode()


@contextmanager
def then_forgotten():
    """Whatever is stored inside is rolled back, so the next try starts from the same rows."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
