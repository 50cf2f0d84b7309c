"""A state as JSON. Stat blocks are nearly all of it and seldom change, so each has a line of its
own, and is written and read only once however many states hold it."""

from dataclasses import replace
from functools import lru_cache

from rules.core.combat.referee import read_state, write_state
from rules.core.stats import Stat
from rules.systems.ffd20.battle.block import Block
from rules.systems.ffd20.battle.state import State, changed

_BLANK = Block("", (), Stat(()), Stat(()), ())
_KEY = '"block":'


def write(state: State) -> str:
    """No text can pass for a blank block, since JSON escapes the quotation marks in text."""
    outline = write_state(
        replace(state, order=tuple(changed(e, block=_BLANK) for e in state.order))
    )
    first, *rest = outline.split(_KEY + _BLANK.json)
    pairs = zip(state.order, rest, strict=True)
    return first + "".join(f"{_KEY}\n{each.block.json}\n{after}" for each, after in pairs)


def read(text: str) -> State:
    lines = text.split("\n")
    outline, blocks = lines[::2], lines[1::2]
    if not blocks or not all(each.endswith(_KEY) for each in outline[: len(blocks)]):
        return read_state(State, text)
    state = read_state(State, _BLANK.json.join(outline))
    pairs = zip(state.order, blocks, strict=True)
    return replace(state, order=tuple(changed(each, block=_block(line)) for each, line in pairs))


@lru_cache(maxsize=64)
def _block(line: str) -> Block:
    return read_state(Block, line)
