"""What every search forgives: case, accents, and American or British spelling."""

import re
import unicodedata
from collections.abc import Mapping

# Letters that Unicode does not take apart into a plain letter and an accent.
PLAIN_LETTERS = {"æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ð": "d", "þ": "th", "ł": "l", "ı": "i"}
_ACCENTS = re.compile("[\u0300-\u036f]+")

# What comes before, the British letters, the American letters, and what comes after. A spelling
# that these make up does no harm, since it finds nothing.
_DIFFERENCES = (
    ("[a-z]{3}|od", "our", "or", "(?!i[sz])"),
    ("def|off|lic|pret", "enc", "ens", ""),
    ("[a-z]{3}[iy]", "s", "z", "e|ing|a[bt]"),
    ("[a-z]{2}[tbvg]", "re", "er", r"s?\b"),
    ("[a-z]{2}[tbvg]", "red", "ered", r"\b"),
    ("[a-z]{2}[tbvg]", "ring", "ering", r"\b"),
    ("man", "oeuv", "euv", ""),
    ("chim|medi|arch|encyclop", "ae", "e", "ra|val|olog|di"),
    (r"\bs", "y", "i", "phon"),
    ("[a-z]{2}[eau]", "ll", "l", r"ed|er(?!y)|ing|or|our|ous"),
    ("jewe", "ller", "lr", "y"),
    ("ski|wi", "lful", "llful", ""),
    ("enro|fulfi|insti|disti|enthra", "l", "ll", r"s?\b|ment"),
    (r"\bm|\bsm", "oul", "ol", "d|t"),
    (r"\bgr", "ey", "ay", r"s?\b|ish|ed|ing"),
    (r"\bdra", "ught", "ft", ""),
    (r"\bpl", "ough", "ow", ""),
    (r"\bart", "e", "i", "fact"),
    (r"\bs", "c", "k", "eptic"),
    (r"\bsul", "ph", "f", "ur"),
    (r"\bjudg", "em", "m", "ent"),
    (r"\bpracti", "s", "c", "e|ing"),
    ("(?:cata|dia|pro|epi)lo", "gue", "g", r"s?\b"),
)
_TO_AMERICAN = [(re.compile(f"({a}){uk}(?={z})"), us) for a, uk, us, z in _DIFFERENCES]
_TO_BRITISH = [(re.compile(f"({a}){us}(?={z})"), uk) for a, uk, us, z in _DIFFERENCES]


def folded(text: str) -> str:
    """Without case, accents or curled apostrophes, which the two databases treat differently."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("’", "'")).casefold())
    for letter, letters in PLAIN_LETTERS.items():
        plain = plain.replace(letter, letters)
    return plain


def spellings(term: str) -> set[str]:
    """A `folded` word or phrase as typed, and as each side of the Atlantic might spell it."""
    found = {term}
    for changes in (_TO_AMERICAN, _TO_BRITISH):
        changed = term
        for pattern, letters in changes:
            changed = pattern.sub(rf"\1{letters}", changed)
        found.add(changed)
    return found


def _words(text: str) -> list[str]:
    return re.findall(r"\+?[^\W_]+", folded(text).replace("'", ""))


def same_words(one: str, other: str) -> bool:
    return "".join(_words(one)) == "".join(_words(other))


def holding(names: Mapping[str, str], typed: str) -> list[str]:
    """The keys of the names that hold each typed word or part of a word, in any order."""
    either = [spellings(word) for word in _words(typed)]
    run_together = {key: "".join(_words(name)) for key, name in names.items()}
    return [
        key
        for key, name in run_together.items()
        if either and all(any(it in name for it in each) for each in either)
    ]
