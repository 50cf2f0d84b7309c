import random
from types import SimpleNamespace

import pytest

from rules import systems
from rules.dice import sources
from tests.fftable.encounters.parties import Party


@pytest.fixture
def chance(monkeypatch):
    """Where the app's dice come from, in place of the operating system."""
    seeded = random.Random(1)
    monkeypatch.setattr(sources, "os", SimpleNamespace(urandom=seeded.randbytes))
    return seeded


@pytest.fixture(params=systems.KEYS)
def party(request, chance):
    return Party(request.param)


@pytest.fixture
def fight(party):
    party.fight()
    return party
