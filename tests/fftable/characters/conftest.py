import pytest

from rules import systems


@pytest.fixture(params=systems.KEYS)
def system(request):
    return request.param
