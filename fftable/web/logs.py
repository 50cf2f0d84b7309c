"""Keeps secrets out of the log, tracebacks included."""

import logging
import re
from contextlib import suppress

from django.conf import settings

HIDDEN = "[hidden]"
_SHAPES = re.compile(
    r"""
    (?: (?<![\w-]) | (?<=%2[Ff]) | (?<=%3[Dd]) )
    (?:
        [\w.-]+ (?::|%3A) \w{6,7} (?::|%3A) [\w-]{43}   # a signed value, such as a stream's ticket
      | (?=[\w-]*[A-Z0-9]) [\w-]{21} [AQgw]             # `codes.new_secret`
      | [a-z0-9]{32}                                    # the set-up link, or a session's key
    )
    (?![\w-])
    """,
    re.ASCII | re.VERBOSE,
)
# Hiding anything shorter would shred the traceback, and spell the secret out by the gaps.
_SHORTEST = 4


class RedactingFormatter(logging.Formatter):
    """Hides the secrets that it can know of, and anything else that has the shape of one."""

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        known = (each for each in _known(getattr(record, "request", None)) if each)
        for secret in sorted(known, key=len, reverse=True):
            if len(secret) >= _SHORTEST:
                text = text.replace(secret, HIDDEN).replace(repr(secret)[1:-1], HIDDEN)
        return _SHAPES.sub(HIDDEN, text)


def _known(request: object) -> list[str]:
    found = [settings.SECRET_KEY, str(settings.DATABASES["default"].get("PASSWORD") or "")]
    if match := getattr(request, "resolver_match", None):
        found.append(match.kwargs.get("secret", ""))
    # Reading the form may be the very thing that failed.
    with suppress(Exception):
        form = getattr(request, "POST", {})
        found += [form[name] for name in form if "password" in name]
    return found
