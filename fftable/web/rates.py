"""How often a thing may be done. Counts are in the database, so every worker sees the same."""

import hashlib
import time
from dataclasses import dataclass

from django.conf import settings
from django.db import connection, transaction
from django.db.models import F

from fftable.web.models import Count

# It locks the row, so that racing requests each read a number of their own. RETURNING would spare
# the second statement, but SQLite has it only from 3.35.
_ADD = """
INSERT INTO web_count AS so_far ("key", times, ends) VALUES (%(key)s, 1, %(ends)s)
ON CONFLICT ("key") DO UPDATE SET
    times = CASE WHEN so_far.ends > %(now)s THEN so_far.times + 1 ELSE 1 END,
    ends = CASE WHEN so_far.ends > %(now)s THEN so_far.ends ELSE %(ends)s END
"""
_READ = 'SELECT times, ends FROM web_count WHERE "key" = %s'


class TooOften(Exception):
    def __init__(self, what: str, seconds: int) -> None:
        number, unit = (seconds, "second") if seconds <= 60 else (-(-seconds // 60), "minute")
        super().__init__(f"{what} Try again in {number} {unit}{'' if number == 1 else 's'}.")
        self.seconds = seconds


def now() -> int:
    return int(time.time())


@dataclass(frozen=True, slots=True)
class Rate:
    """At most `settings.LIMITS[name]` times in the `seconds` that follow the first."""

    name: str
    seconds: int
    refusal: str

    def _key(self, who: object) -> str:
        return f"{self.name}:{hashlib.sha256(ascii(who).encode()).hexdigest()[:32]}"

    def add(self, who: object) -> tuple[int, int]:
        """Count one more. Gives the count, and the seconds until it starts again."""
        at, key = now(), self._key(who)
        with transaction.atomic(savepoint=False), connection.cursor() as cursor:
            cursor.execute(_ADD, {"key": key, "now": at, "ends": at + self.seconds})
            cursor.execute(_READ, [key])
            [(times, ends)] = cursor.fetchall()
        return times, ends - at

    def spend(self, who: object) -> None:
        times, left = self.add(who)
        if times > settings.LIMITS[self.name]:
            raise TooOften(self.refusal, left)

    def refund(self, who: object) -> None:
        Count.objects.filter(key=self._key(who), times__gt=0).update(times=F("times") - 1)

    def check(self, who: object) -> None:
        """Refuse if there is nothing left to spend."""
        at, most = now(), settings.LIMITS[self.name]
        if spent := Count.objects.filter(key=self._key(who), ends__gt=at, times__gte=most).first():
            raise TooOften(self.refusal, spent.ends - at)

    def forgive_everyone(self) -> None:
        Count.objects.filter(key__startswith=f"{self.name}:").delete()


_QUARTER_HOUR = 15 * 60
POSTS = Rate("POSTS", 60, "You are sending faster than this server allows, so that was not done.")
JOINS = Rate("JOINS", _QUARTER_HOUR, "Too many people have joined from your network just now.")
SIGN_UPS = Rate("SIGN_UPS", _QUARTER_HOUR, "Too many sign-ups have come from your network.")
WRONG_PASSWORDS = Rate(
    "WRONG_PASSWORDS", _QUARTER_HOUR, "Too many wrong passwords have come from your network."
)
WRONG_LINKS = Rate(
    "WRONG_LINKS", _QUARTER_HOUR, "Too many links that do not work were tried from your network."
)
MOVES = Rate("MOVES", _QUARTER_HOUR, "You have exported or imported many campaigns just now.")
PICTURES = Rate("PICTURES", _QUARTER_HOUR, "You have uploaded many pictures just now.")
