"""The adventure under way, and any step improvised over it, in a campaign file."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from fftable.activities.models import Step
from fftable.adventures.runs import KINDS, Memo
from fftable.archive import memory, shapes, states, trials
from fftable.archive.references import fault, tried, validated
from fftable.archive.steps import blocks as blocks_of
from fftable.archive.steps import carried
from fftable.campaigns.models import Campaign
from rules import systems
from rules.adventures import run
from rules.adventures.faults import faults
from rules.adventures.party import Party
from rules.core.actions import GM, Viewer
from rules.core.activity import Snapshot, digests_in
from rules.core.character.stored import Character
from rules.core.content.packs import Pack
from rules.core.game import Game
from rules.dice import RandomDice
from rules.errors import Unreadable
from rules.homemade.pieces import pieces_in

_TRIAL_STEPS = 10


class Carried(NamedTuple):
    """A run that has passed every check. Its `steps` are yet to be tied to an activity."""

    kind: str
    pack: Pack
    blocks: Mapping[str, str]
    steps: list[Step]


def written(campaign: Campaign) -> Iterator[dict[str, object]]:
    for kind in KINDS:
        if steps := carried(campaign, kind):
            activity, held = steps[-1].activity, blocks_of(steps)
            adventure = _adventure_in(steps[-1].state)
            pieces = pieces_in(campaign.system, activity.pack)
            own = () if activity.edition_id == campaign.edition_id else pieces
            yield {
                "kind": kind,
                "adventure": next(it["text"] for it in held if it["digest"] == adventure),
                "blocks": [each for each in held if each["digest"] != adventure],
                "content": [{"table": each.kind.table, "entry": each.data} for each in own],
                "steps": [_step(each) for each in steps],
            }


def _adventure_in(state: str) -> str:
    """The digest of a run's adventure, which is the first of its blocks."""
    return next(iter(digests_in(state)), "")


def _step(step: Step) -> dict[str, object]:
    summaries = {"summary": step.summary, "public_summary": step.public_summary}
    return {"state": step.state, "memo": step.memo, **summaries}


def read(
    file: shapes.File, pack: Pack, heroes: Mapping[str, Character], recode: Callable[[str], str]
) -> Iterator[Carried]:
    """`pack` is the campaign's, and `heroes` are by their new codes."""
    kinds = [each.kind for each in file.runs]
    if kinds != [each for each in KINDS if each in kinds]:
        raise fault("runs", "there can be one adventure, and then one step")
    for at, given in enumerate(file.runs, 1):
        place, own = f"runs.{at}", pack
        if given.content:
            _, own = trials.content(file.system, given.content, f"{place}.content")
        game = systems.game(file.system, own)
        party = Party({code: it for code, it in heroes.items() if not game.sheet(it).lacks})
        _check_texts(given, place)
        yield Carried(given.kind, own, *_read_steps(given, game, party, recode, place))


def _check_texts(given: shapes.Run, place: str) -> None:
    with tried(f"{place}.adventure"):
        states.parsed(given.adventure)
    for number, block in enumerate(given.blocks, 1):
        with tried(f"{place}.blocks.{number}.text"):
            # A block may be a list.
            states.parsed(f'{{"block": {block.text}}}')


def _read_steps(
    given: shapes.Run, game: Game, party: Party, recode: Callable[[str], str], place: str
) -> tuple[dict[str, str], list[Step]]:
    """The blocks and the steps, as this release stores them."""
    held = {each.digest: each.text for each in given.blocks}
    steps, blocks = [], dict[str, str]()
    for number, each in enumerate(given.steps, 1):
        where = f"{place}.steps.{number}"
        with tried(f"{where}.state"):
            states.parsed(state := recode(each.state))
            snapshot = Snapshot(state, held | {_adventure_in(state): given.adventure})
            found = run.read(game, snapshot, party)
            _try(found, last=number == len(given.steps))
            stored = found.stored()
        memo = validated(Memo, json.loads(recode(json.dumps(each.memo))), f"{where}.memo")
        memory.check_record(memo.record, game, f"{where}.memo.record")
        blocks |= stored.blocks
        summaries = each.model_dump(include={"summary", "public_summary"})
        steps.append(Step(state=stored.state, memo=memo.imported().written(), **summaries))
    return blocks, steps


def _try(found: run.Run, *, last: bool) -> None:
    """Asks of it all that a page would. Some faults show only once somebody moves."""
    if last and (first := next(iter(faults(found.game, found.state.adventure)), None)):
        raise Unreadable(str(first).rstrip("."))
    dice = RandomDice(0)
    for _ in range(_TRIAL_STEPS if last else 1):
        for viewer in (GM, Viewer()):
            found.view(viewer)
        for who in ("", *found.party.heroes):
            found.actions(who, GM)
        found.previously()
        command = found.suggest() if last else None
        if not isinstance(turn := command and found.apply(command, dice), run.Turn):
            return
        found = turn.after
