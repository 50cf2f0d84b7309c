"""Rows for tests. Heroes are the source's worked examples, so their numbers are known."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import factory
from factory.django import DjangoModelFactory, Password

from fftable.accounts.models import User
from fftable.campaigns.models import Campaign, Membership, PartyMember
from fftable.characters.models import Hero
from rules.files import characters

EXAMPLES = Path(__file__).parents[1] / "characters"
PASSWORD = "a chocobo feather"


@cache
def example(name):
    return characters.read_character((EXAMPLES / f"{name}.json").read_bytes())


def kiera(**choices):
    """Level 8 archer: 61 hit points, 8 surges of 15, longbow +10 for 1d10+4, Perception +13."""
    return replace(example("kiera"), choices=example("kiera").choices | choices)


def alek(**choices):
    """Level 6 black mage: 44 hit points, Arcana +12, Fira by the encounter, Sleepga by the day."""
    powers = {"powers": ["fire", "blizzard", "fira", "sleepga"]}
    return replace(example("alek"), choices=example("alek").choices | powers | choices)


class AccountFactory(DjangoModelFactory):
    class Meta:
        model = User

    name = factory.Sequence(lambda n: f"Person {n}")
    username = factory.Sequence(lambda n: f"person{n}")
    password = Password(PASSWORD)


class GuestFactory(AccountFactory):
    username = factory.Sequence(lambda n: f"guest:{n}")
    password = Password(None)
    is_guest = True


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = Campaign

    name = "The Crystal Road"
    general_store = True
    system = "ffd20"


class MembershipFactory(DjangoModelFactory):
    class Meta:
        model = Membership

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(GuestFactory)


class HeroFactory(DjangoModelFactory):
    """An empty draft, unless it is given a character to be `like`."""

    class Meta:
        model = Hero

    class Params:
        like = None

    owner = factory.SubFactory(AccountFactory)
    system = "ffd20"
    name = factory.LazyAttribute(lambda it: it.like.name if it.like else "")
    level = factory.LazyAttribute(lambda it: it.like.level if it.like else 1)
    choices = factory.LazyAttribute(lambda it: it.like.choices if it.like else {})
    began_at = factory.LazyAttribute(lambda it: it.like.level if it.like else None)

    @classmethod
    def _create(cls, model_class, **fields):
        """With its purse on record, as every stored hero has it."""
        hero = model_class(**fields)
        hero.become(hero.character).save()
        return hero


class PartyMemberFactory(DjangoModelFactory):
    class Meta:
        model = PartyMember

    campaign = factory.SubFactory(CampaignFactory)
    hero = factory.SubFactory(HeroFactory)
