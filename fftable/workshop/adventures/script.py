"""Dialogue as it is typed: a line for each window, as in `[if heard] Marta: Who is there?`."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from fftable.workshop.adventures.fields import Mistyped
from rules.adventures.schema.parts import Speech
from rules.core.character.stored import JsonObject
from rules.core.words import as_id, as_line, name_key

NARRATION = ">"
# Stands for a line break inside one window.
BREAK = "¶"

_CONDITION = re.compile(r"\[\s*(if not|if|unless)\s+([^\]]{1,200})\]\s*", re.IGNORECASE)
_SPEAKER = re.compile(r"([^:：]{1,80})[:：](.*)")
# What could be someone's name: three words at most, with no sentence's punctuation.
_NAME = re.compile(r"[^\W\d][\w'’.-]*( [\w'’.-]+){0,2}")


def flag_words(flag: str) -> str:
    return flag.replace("-", " ")


def _named(names: Mapping[str, str], typed: str) -> str | None:
    found = (key for key, name in names.items() if name_key(name) == name_key(typed))
    return next(found, as_id(typed) if as_id(typed) in names else None)


@dataclass(frozen=True)
class Script:
    """`cast` and `marks` are names by id. A mark is a flag, a key item or a quest.

    Reading adds new speakers to the cast.
    """

    cast: dict[str, str]
    marks: Mapping[str, str]

    def written(self, lines: Iterable[Speech]) -> str:
        return "\n".join(map(self._written, lines))

    def _written(self, line: Speech) -> str:
        terms = [("if", each) for each in line.needs] + [("unless", each) for each in line.unless]
        start = "".join(f"[{word} {_spelt(self.marks, mark)}] " for word, mark in terms)
        text = line.text.replace("\n", f" {BREAK} ")
        if line.who:
            return f"{start}{_spelt(self.cast, line.who)}: {text}"
        said = _SPEAKER.match(text)
        spoken = said and (self._speaker(said[1]) or _could_be_a_name(*said.groups()))
        mistakable = spoken or _CONDITION.match(text) or text.startswith(NARRATION)
        return f"{start}{NARRATION} {text}" if mistakable else start + text

    def read(
        self, typed: str, join: Callable[[str], str], flag: Callable[[str], str]
    ) -> list[JsonObject]:
        """`join` and `flag` give the ids for a speaker and for a condition that are not known."""
        lines = filter(None, map(as_line, typed.split("\n")))
        return [self._read(each, join, flag) for each in lines]

    def _read(
        self, text: str, join: Callable[[str], str], flag: Callable[[str], str]
    ) -> JsonObject:
        terms: dict[str, list[str]] = {}
        while found := _CONDITION.match(text):
            mark = _named(self.marks, found[2]) or flag(found[2])
            terms.setdefault("needs" if found[1].lower() == "if" else "unless", []).append(mark)
            text = text[found.end() :]
        who, said = self._parted(text, join)
        if not said.strip():
            raise Mistyped(f"The line “{text[:80]}” says nothing.")
        said = re.sub(f" ?{BREAK} ?", "\n", said.strip())
        return {"who": who, "text": said, **{name: [*marks] for name, marks in terms.items()}}

    def _parted(self, text: str, join: Callable[[str], str]) -> tuple[str | None, str]:
        if text.startswith(NARRATION) or not (said := _SPEAKER.match(text)):
            return None, text.removeprefix(NARRATION)
        name, words = said[1].strip(), said[2]
        if who := self._speaker(name):
            return who, words
        if not _could_be_a_name(name, words):
            return None, text
        if " " in name and any(each[0].islower() for each in name.split()):
            raise Mistyped(
                f"Is “{name}” someone speaking? If so, write “{name.title()}:” and they join the "
                f"cast. If it is narration, begin that line with {NARRATION}"
            )
        self.cast[who := join(name)] = name
        return who, words

    def _speaker(self, typed: str) -> str | None:
        """One word of a name will do, if nobody else has it."""
        word = name_key(typed)
        some = [key for key, name in self.cast.items() if word in name_key(name).split()]
        return _named(self.cast, typed) or (some[0] if len(some) == 1 else None)


def _could_be_a_name(before: str, after: str) -> bool:
    return bool(_NAME.fullmatch(before.strip()) and after.strip() and not after[0].isdigit())


def _spelt(names: Mapping[str, str], key: str) -> str:
    """By its id, if its name would be read as something else."""
    name = names.get(key, "")
    is_plain = _named(names, name) == key and not re.search(rf"[:：\[\]]|^{NARRATION}", name)
    return name if is_plain else flag_words(key)
