"""Gives back what was chosen for a level, when the hero reaches it again."""

from rules.systems.ffd20.hero.choices import Choices, Downgrade, Holding, Later


def with_later_choices(choices: Choices, level: int) -> Choices:
    for at in sorted(each for each in choices.later if each <= level):
        still = {key: each for key, each in choices.later.items() if key != at}
        choices = _restored(choices.but(later=still), at, choices.later[at])
    return choices


def _restored(choices: Choices, level: int, later: Later) -> Choices:
    """What no longer fits comes back all the same, to be a named problem."""
    if swap := later.retraining:
        if swap.new not in choices.held(swap.choice):
            choices = choices.swapping(swap.choice, swap.old, swap.new)
        choices = _adding(choices, swap.choice, (swap.new,))
        choices = choices.but(retraining=choices.retraining | {level: swap})
    if later.increases:
        choices = choices.but(increases=choices.increases | {level: later.increases})
    for choice in ("skills", "feats", "powers"):
        choices = _adding(choices, choice, getattr(later, choice))
    pack = list(choices.equipment)
    for cut in reversed(later.equipment):
        _put_back(pack, cut)
    return choices.but(equipment=tuple(pack))


def _adding(choices: Choices, choice: str, keys: tuple[str, ...]) -> Choices:
    held = choices.held(choice)
    return choices.but(**{choice: (*held, *(key for key in keys if key not in held))})


def _put_back(pack: list[Holding], cut: Downgrade) -> None:
    if cut.has is not None and cut.has in pack:
        pack[pack.index(cut.has)] = cut.had
    else:
        pack.insert(cut.at, cut.had)
