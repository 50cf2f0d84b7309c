"""The costliest text that the journal takes: for previews, saves and viewing, and for merges."""

import random

# The limits that the manual gives.
MAX_TEXT, MAX_LINES = 40_000, 2000


def _filled(piece):
    return piece * (MAX_TEXT // len(piece))


def markdown(salt=0):
    """By name. A different `salt` gives texts that the server has not drawn before."""
    texts = {
        "brackets and stars": _filled("[*"),
        "unclosed links": _filled("[a]("),
        "links": _filled("[a](/)"),
        "emphasis": _filled("*a* "),
        "nested emphasis": "*a **a " * 2800 + "b" + " a** a*" * 2800,
        "tags": _filled("<a"),
        "deep quotation": ">" * 35_000 + "a\n" + "b\n" * (MAX_LINES - 10),
        "padded table": "|a" * 20 + "|\n" + "|-:" * 20 + "|\n" + "a\n" * (MAX_LINES - 10),
        "wide table": "|a" * 5000 + "|\n" + "|-" * 5000 + "|\n" + "a\n" * (MAX_LINES - 10),
        "ligatures": _filled("\ufdfa"),
    }
    return {name: f"{salt}\n\n{text}"[:MAX_TEXT] for name, text in texts.items()}


def stale_save(salt=0):
    """A base, what is stored, and what is sent: the most lines, each of which is often repeated."""
    chance = random.Random(salt)
    lines = [f"line {at % 101}" for at in range(MAX_LINES)]
    return tuple("\n".join(chance.sample(lines, MAX_LINES)) for _ in range(3))
