import asyncio
from contextlib import AsyncExitStack

import pytest

from fftable.web import sharing
from tests.fftable.factories import AccountFactory
from tests.fftable.pages import Browser

SESSIONS = {"ada-phone": "1", "ada-laptop": "1", "ada-tablet": "1", "bo": "2"}


def is_let_in(monkeypatch, busy, newcomer):
    """Each is a cookie and an address. The `busy` requests have begun and do not end."""
    monkeypatch.setattr(sharing, "signed_in_with", SESSIONS.get)
    shares = sharing.Shares()

    def turn(cookie, address):
        headers = [(b"cookie", f"fftable_session={cookie}".encode())]
        return shares.turn({"headers": headers, "client": (address, 1)})

    async def arrive():
        async with AsyncExitStack() as stack:
            for each in busy:
                await stack.enter_async_context(turn(*each))
            entering = asyncio.create_task(stack.enter_async_context(turn(*newcomer)))
            done, _ = await asyncio.wait([entering], timeout=0.2)
            entering.cancel()
            return bool(done)

    async def at_once(function, *args):
        return function(*args)

    monkeypatch.setattr(asyncio, "to_thread", at_once)
    return asyncio.run(arrive())


HERE, THERE = "192.0.2.1", "192.0.2.2"


@pytest.mark.parametrize(
    ("busy", "newcomer", "let_in"),
    [
        ([("ada-phone", HERE)], ("ada-phone", HERE), True),
        ([("ada-phone", HERE), ("ada-laptop", HERE)], ("ada-tablet", THERE), False),
        ([("ada-phone", HERE), ("ada-laptop", HERE)], ("bo", HERE), True),
        ([("made", HERE), ("up", HERE)], ("cookies", HERE), False),
        ([("", HERE), ("", HERE)], ("bo", HERE), True),
        ([("", HERE), ("", HERE)], ("", THERE), True),
    ],
)
def test_one_person_has_two_requests_under_way_at_most(monkeypatch, busy, newcomer, let_in):
    assert is_let_in(monkeypatch, busy, newcomer) == let_in


def test_a_cookie_is_known_by_its_user(transactional_db):
    user = AccountFactory()
    cookie = Browser(user).client.cookies["fftable_session"].value
    found = [sharing.signed_in_with(each) for each in (cookie, "made-up-key", "with\0nothing")]
    assert found == [str(user.pk), None, None]
