"""Finding lines in the log, by the words that the reader may see and no others."""

from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet, Value
from django.db.models.functions import StrIndex
from django.db.models.lookups import GreaterThan

from fftable.campaigns import log
from fftable.campaigns.models import Entry, Membership
from rules.core.searching import folded, spellings
from rules.errors import Unreadable

MAX_QUERY = 200
MAX_TERMS = 12


def terms_of(query: str) -> list[str]:
    """Each word, and each phrase in double quotes."""
    if len(query) > MAX_QUERY:
        raise Unreadable(f"A search takes {MAX_QUERY} characters, and this has {len(query):,}.")
    parts = folded(query).replace("“", '"').replace("”", '"').split('"')
    phrases = (" ".join(each.split()) for each in parts[1::2])
    terms = [*" ".join(parts[::2]).split(), *filter(None, phrases)]
    if len(terms) > MAX_TERMS:
        raise Unreadable(f"A search takes {MAX_TERMS} words. Put a phrase in double quotes.")
    return terms


def has(field: str, term: str) -> Q:
    """Whether a column of `folded` text has the term, in any of its spellings."""
    # On text that repeats itself, SQLite's LIKE takes many times as long as this.
    positions = (StrIndex(field, Value(each)) for each in spellings(term))
    return reduce(or_, (Q(GreaterThan(each, 0)) for each in positions))


def found(member: Membership, query: str, session: int | None = None) -> QuerySet[Entry]:
    entries = log.readable(member)
    if session is not None:
        entries = entries.filter(session=session)
    # A player who may read an entry that is not public may read all of it.
    reads_all = Q() if member.is_gm else Q(public=False)
    for term in terms_of(query):
        entries = entries.filter(has("words", term) | reads_all & has("secret_words", term))
    return entries
