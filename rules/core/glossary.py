"""The words of a game that a newcomer may not know, and finding them in rules text."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rules.core.words import as_id

_SHARED = Path(__file__).with_suffix(".toml")
# What follows these words was typed by a person.
_PROSE = re.compile("(?<=The table applies:)|(?<=Suggested build,)")


@dataclass(frozen=True, slots=True)
class Term:
    """`forms` are its spellings in rules text. An `everyday` one is marked only in a label."""

    name: str
    meaning: str
    topic: str
    forms: tuple[str, ...]
    everyday: bool = False

    @property
    def id(self) -> str:
        return as_id(re.sub(r"[^\w -]", "", self.name))


def terms_in(path: Path) -> Iterator[Term]:
    """A table is a topic, and a key is a term's spellings, separated by commas.

    A key that starts with `~` is of an everyday term. A spelling in lower case is also found
    with a capital at the start of a sentence.
    """
    for topic, meanings in tomllib.loads(path.read_text(encoding="utf-8")).items():
        for key, meaning in meanings.items():
            forms = tuple(key.removeprefix("~").split(", "))
            yield Term(_capitalised(forms[0]), meaning, topic, forms, key.startswith("~"))


def terms_for(topic: str, meanings: Mapping[tuple[str, ...], str]) -> Iterator[Term]:
    """Words that the engine defines, such as its conditions, by their spellings."""
    return (Term(_capitalised(it[0]), meaning, topic, it) for it, meaning in meanings.items())


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def _is_in_a_name(found: re.Match[str]) -> bool:
    """Capitalised words in a row, such as Focus Band, unless the first only starts the sentence."""
    before, after = found.string[: found.start()], found.string[found.end() :]
    return bool(re.match(" [A-Z][a-z]", after) or re.search(r"[\w,] [A-Z][a-z’']+ $", before))


class Glossary:
    """A game's own terms and then the shared ones, of which it may redefine any."""

    def __init__(self, *own: Iterable[Term]) -> None:
        self.terms: dict[str, Term] = {}
        for term in (term for terms in (*own, terms_in(_SHARED)) for term in terms):
            self.terms.setdefault(term.id, term)
        self._by_form = {form: it for it in reversed(self.terms.values()) for form in it.forms}

    def by_topic(self) -> dict[str, list[Term]]:
        topics: dict[str, list[Term]] = {it.topic: [] for it in self.terms.values()}
        for it in sorted(self.terms.values(), key=lambda it: it.id):
            topics[it.topic].append(it)
        return topics

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        forms = sorted(self._by_form, key=len, reverse=True)
        anywhere = "|".join(map(re.escape, forms))
        opening = "|".join(re.escape(_capitalised(each)) for each in forms)
        return re.compile(
            rf"(?:(?:^|(?<=\. ))(?:{opening})|(?<![^\W\d])(?<!-)(?:{anywhere}))(?![\w-])"
        )

    def find(self, text: str) -> Iterator[tuple[re.Match[str], Term]]:
        for found in self._pattern.finditer(_PROSE.split(text)[0]):
            form = found[0]
            if form[0].islower() or not _is_in_a_name(found):
                yield found, self._by_form.get(form) or self._by_form[form[0].lower() + form[1:]]


@dataclass
class Reading:
    """One card's worth of text, in which each term is marked once. `url` is the glossary's."""

    glossary: Glossary
    url: str
    met: set[Term] = field(default_factory=set)

    def split(self, text: str, *, label: bool = False) -> Iterator[tuple[str, Term | None]]:
        """The whole of the text in pieces, each with its term if it is one."""
        done = 0
        for found, term in self.glossary.find(text):
            if term not in self.met and (label or not term.everyday):
                self.met.add(term)
                yield text[done : found.start()], None
                yield found[0], term
                done = found.end()
        yield text[done:], None

    def fresh_terms(self, *texts: str, label: bool = False) -> list[Term]:
        return [term for text in texts for _, term in self.split(text, label=label) if term]
