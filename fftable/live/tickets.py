"""Django authorises a stream by signing a ticket, so the stream itself needs no database."""

import time
from dataclasses import astuple, dataclass, field

from django.core import signing

LIFETIME = 30
# The `user` of every display. No real user has this key.
SPECTATOR = 0
_SALT = "fftable.live"


@dataclass(frozen=True, slots=True)
class Ticket:
    campaign: int
    user: int
    gm: bool
    issued: float = field(default_factory=time.time)

    def signed(self) -> str:
        return signing.dumps(astuple(self), salt=_SALT)


def read(text: str) -> Ticket | None:
    try:
        return Ticket(*signing.loads(text, salt=_SALT, max_age=LIFETIME))
    except signing.BadSignature:
        return None
