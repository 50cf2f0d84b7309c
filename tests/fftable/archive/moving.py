"""A campaign with something in every field, and the steps of moving one."""

import gzip
import json
from dataclasses import replace
from itertools import islice

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from fftable.campaigns import downtime, log, party, roles, whispers
from fftable.campaigns.access import TableAccess
from fftable.characters.creating import create_hero
from fftable.characters.models import Hero
from fftable.encounters import preparations, running
from fftable.encounters.battles import BATTLES
from fftable.memory import facts, keeping, recaps
from fftable.spoils import changes, stores
from fftable.spoils.models import Fund
from rules.art import Figure
from rules.core.actions import Command
from rules.core.character.stored import Adjustment
from rules.core.clock import Clock
from rules.core.combat.battle import Foes
from rules.core.log import LogLine
from rules.dice import RandomDice, TableDice
from rules.simulation.runs import played
from tests.fftable import shelves
from tests.fftable.factories import AccountFactory, CampaignFactory, GuestFactory, MembershipFactory
from tests.fftable.pages import Browser
from tests.rules.grid.samples import drawn
from tests.rules.homemade.making import kind_of, made
from tests.rules.playing import sample_party


class Saga:
    """Gwen is the GM and Sam her second. Ann's hero is lent to Bob, who plays one of the GM's."""

    def __init__(self, system="ffd20", steps=4):
        self.campaign = campaign = CampaignFactory(system=system, display="screen", session=2)
        self.gwen = MembershipFactory(
            campaign=campaign, user=AccountFactory(name="Gwen"), is_gm=True
        )
        self.ann, self.bob = (
            MembershipFactory(campaign=campaign, user=GuestFactory(name=name))
            for name in ("Ann", "Bob")
        )
        self.sam = MembershipFactory(campaign=campaign, user=AccountFactory(name="Sam"))
        roles.appoint(self.gwen, self.sam)
        self.gm = Browser(self.gwen.user)
        self._make_rules()
        self._gather()
        self._prepare()
        self._write()
        self._remember()
        self._fight(steps)
        recaps.show_last(campaign)
        self._ask()
        # The battle keeps the content that it began with.
        shelves.put(campaign, [made(system, kind_of(system, "monsters"), "Later", "home-later")])

    def _make_rules(self):
        campaign, monsters = self.campaign, kind_of(self.campaign.system, "monsters")
        switch = next(each for each in campaign.game.SWITCHES if each.field.choices)
        campaign.house = {switch.key: [switch.field.choices[1].value]}
        campaign.save()
        imp, off = (made(campaign.system, monsters, it, f"home-{it}") for it in ("imp", "off"))
        shelves.put(campaign, [imp, replace(off, on=False)])
        rest = campaign.game.RESTS[0]
        downtime.set_clock(campaign, Clock(5000, rest, 5001, ((rest.key, 40),)))

    def _gather(self):
        owners = (self.ann, self.bob, self.gwen, self.gwen)
        for at, like in enumerate(sample_party(self.campaign.game, 1)[:4]):
            hero = create_hero(owners[at].user, replace(like, began_at=1, xp=7 + at), ["Rolled 18"])
            hero.earlier = [["Nameless", 1, hero.choices]]
            party.admit(self.campaign, hero, lent=at in (1, 2), ally=at == 3)
            blessing = (Adjustment(next(iter(hero.sheet.stats)), "Blessing", 1),)
            waivers = tuple(each.message for each in hero.sheet.problems) or ("Let it be",)
            hero.past = {"1": {"xp_short": 5}}
            hero.become(replace(hero.character, adjustments=blessing, waivers=waivers)).save()
        self.codes = list(self.campaign.party_members.values_list("hero__code", flat=True))
        self.campaign.party_members.filter(hero__code=self.codes[0]).update(borrower=self.bob)

    def _ask(self):
        hero = self.campaign.party_members.first().hero
        hero.settled, hero.consent, hero.wish = hero.settled_build, "asked", "Another class"
        hero.save()

    def _prepare(self):
        campaign, game = self.campaign, self.campaign.game
        plan = preparations.added(preparations.try_out(campaign, game.encounters()[0], ()))
        plan.line_up = (*plan.line_up, Foes("home-imp", 2, hidden=True), Foes("home-off"))
        plan.benched, plan.setup = (
            self.codes[3:],
            [it.value for it in game.combat.STAGING.setups][-1],
        )
        plan.backdrop = "swamp"
        plan.battle_map = drawn("..~") if preparations.has_maps(campaign) else None
        plan.save()
        stats = Hero.objects.get(code=self.codes[0]).sheet.stats
        stat = next(key for key, each in stats.items() if each.rollable)
        asked = {"stat": stat, "title": "Luck", "shown": "outcome", "waiting": self.codes[:1]}
        stakes = {"reason": "Thin ice", "others": [stat], "group": True, "harm": "1d6"}
        campaign.calls.create(**asked, **stakes, dc=3, results={self.codes[1]: "failure"})
        kind = game.checks(campaign.house_rules)[0].kind
        campaign.calls.create(**asked, kind=kind, rival=self.codes[1], rival_stat=stat)
        Fund.objects.create(campaign=campaign, coin=120)
        campaign.lots.create(ware="home-lost", name="Lost charm", count=2)

    def _write(self):
        campaign = self.campaign
        campaign.sessions.create(number=1, title="Dawn", ended=timezone.now())
        campaign.sessions.create(number=2, title="Dusk")
        plot = {"title": "Plot", "text": "The *duke*", "words": "plot the *duke*"}
        campaign.notes.create(**plot, shared=False, editor="Gwen")
        clues = {"title": "Clues", "shared": True, "editor": "Bob"}
        note = campaign.notes.create(**clues, words="clues", author=self.ann)
        note.revisions.create(**clues, text="A key", edited=note.edited, replaced=timezone.now())
        log.write(campaign, [LogLine("A trap waits.")])
        log.write(campaign, [LogLine("Ann picks a pocket.")], confidant=self.ann, typed=1)
        log.write(campaign, [LogLine("Kupo! 日本", True, aside="Lying")], speaker="Bob")
        whispers.send(self.ann, str(self.gwen.pk), "I am the traitor")
        whispers.send(self.gwen, str(self.ann.pk), "So you are")
        whispers.send(self.ann, str(self.bob.pk), "Do not tell Gwen")

    def _remember(self):
        campaign, bomb = self.campaign, Figure("bomb")

        def write():
            keeping.meet(campaign, "tale:boom", "Boom", bomb, "Short fuse", "A spy")
            keeping.set_quest(campaign, "tale:bell", "done", "The bell", "Ring it")
            keeping.gain(campaign, "tale:key", "Brass key", "Warm")
            stores.pay(stores.locked_hero(campaign, self.codes[1]), 5)

        facts.tell(campaign, "It rained.")
        recaps.show_next(campaign)
        changes.keep(campaign, "the tale", changes.made(campaign, write, loot=True), secret=True)
        recaps.edit(campaign, "It poured.", campaign.facts.first().pk)
        log.write(campaign, [LogLine("Hiss.", True, "chat")], speaker="Boom", figure=bomb)

    def _fight(self, steps):
        campaign = self.campaign
        foes = (Foes("home-imp", hidden=True), *campaign.game.encounters()[0].foes)
        running.start(campaign, self.codes, foes, notes="It is raining.", backdrop="ruin")
        step, access = BATTLES.present(campaign), TableAccess(self.gwen)
        for progress in islice(played(step.state, RandomDice(1)), steps):
            BATTLES.advance(access, BATTLES.present(campaign), progress)
        if steps:
            removal = Command("set:remove", self.codes[0])
            BATTLES.act(access, removal, str(BATTLES.present(campaign).row.pk), TableDice(()))
        campaign.activities.update(autoplay="paused")


def exported(gm, campaign):
    page = gm.get(f"{campaign.get_absolute_url()}export/")
    assert page.status == 200, page
    return page.content


def opened(data):
    return json.loads(gzip.decompress(data))


def upload(browser, data):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return browser.submit("/tables/import/", file=SimpleUploadedFile("saga.fftable", data))


def imported(browser, data):
    page = upload(browser, data)
    assert "is imported." in page, page
    return browser.user.memberships.last().campaign
