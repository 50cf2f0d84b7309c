"""The words among a roll's terms: which are a label, and which only look like one."""

import re

from rules.errors import Unreadable

TAG = r"\[[^\]]*\]"
_TERM = r"(?:[0-9]*\s*d\s*[0-9%]|[0-9]+(?![0-9a-z]))"
# What may stand between an operator and its term: a tag, or after a plus some words as well.
LEAD = rf"(?:\s*{TAG}|(?<=\+)(?:\s*(?!d\b)[^\W\d]+(?=\s))+?(?=\s+{_TERM}))"
_ONWARD = rf"[-+*/]{LEAD}?[-+(\s]*{_TERM}"
WORDS = re.compile(rf"(?:{TAG}|\([^()]*\)|(?!{_ONWARD}).)*", re.I | re.S)
WORDS_IN_BRACKETS = re.compile(rf"(?:{TAG}|\([^()]*\)|(?!{_ONWARD})[^)])*", re.I)

# Straight after a term, these are far more likely a slip, such as a missing plus.
_SLIP = re.compile(r"[0-9]+(?![0-9a-z])|[.,]\s*[0-9]|[-+*/)!]|\([0-9]|[<>=^%]+\s*[0-9]", re.I)
_DICE = re.compile(r"(?<!\w)[0-9]*d ?[0-9%]+(?:[kdr][a-z]?[0-9]*)?(?!\w)|(?<!\w)[0-9]+df\b", re.I)
_MODIFIER = re.compile(
    r"""
    (?<!\w)[-+*]\s*[0-9]+(?![0-9]|st\b|nd\b|rd\b|th\b) | \w\+[0-9]
    | \b(?:x|plus|minus|times)\s*[0-9]+\b
    | \+\s*(?:str|dex|con|int|wis|cha|prof|mod|bonus)\b | (?<!\S)\+$
    """,
    re.I | re.X,
)
# Other rollers' keeping, dropping, re-rolling, exploding and counting.
_FOREIGN = re.compile(
    r"""
    (?<![^\s(\[,]) (?: k[hl] | d[hl] | !+[0-9p]* | (?:keep|drop)\s+(?:high|low)(?:est)?
    | (?:k[hl]?|d[hl]|r[ro]?|mi|min|max)[0-9]+
    | (?:r[ro]?|c[sf]|!+)?[<>=]+\s*[0-9]+ ) (?![^\s)\],])
    """,
    re.I | re.X,
)
# Combat advantage is a bonus in FFd20, and not a second die.
_EDGE = re.compile(
    r"""
    [(\[]? (?<![\w'’-]) (?:(?:with|at)\s+)? (?<!combat\s)(?<!the\s)(?<!take\s)
    (?: (?P<high>adv|advantage) | dis|disadv|disadvantage ) (?![\w'’-]) \.? [)\]]?
    """,
    re.I | re.X,
)


def check_start(words: str) -> None:
    """`words` is what follows a term, with the space before it."""
    text = words.strip()
    if not (words[0].isspace() or text.startswith("[")) or _SLIP.match(text):
        raise Unreadable(f"Expected +, -, * or /, or a space and a label, at “{text[:20]}”.")


def check(words: str) -> None:
    """A tag may name a bonus, as `[+1 sword]` does, but may not be one."""
    if found := _FOREIGN.search(words):
        raise Unreadable(
            f"“{found[0]}” is not notation that can be rolled here. Dice are kept or dropped as "
            "in 2d20kh1+5 and 4d6dl1, and are never re-rolled, exploded or counted."
        )
    untagged = re.sub(r"\[[^\]]*[^\W\d][^\]]*\]", " ", words)
    if found := _DICE.search(words) or _MODIFIER.search(untagged):
        raise Unreadable(
            f"Expected a label, but “{found[0]}” looks like part of the roll. "
            "Join it to the rest with + or -, or leave it out."
        )


def check_end(words: str, following: str) -> None:
    """In `Goblin-2` and `attack 1/2`, the operator may as well belong to the label."""
    hyphen = re.search(r"\w$", words) and re.match(r"-[0-9]+(?![0-9d])", following, re.I)
    if following[:1] not in ("", ")") and (hyphen or re.search(r"\b[0-9]+\s*$", words)):
        raise Unreadable(
            f"“{(words.split()[-1] + following)[:20]}” could be a label or a sum. "
            "Put a label in [square brackets], and spaces around an operator."
        )


def edges(words: str) -> list[tuple[int, int, bool]]:
    """Where the words ask for advantage or disadvantage, and whether for the higher die."""
    return [(*each.span(), bool(each["high"])) for each in _EDGE.finditer(words)]


def bare(words: str) -> str:
    words = words.strip()
    return words[1:-1].strip() if re.fullmatch(TAG, words) else words
