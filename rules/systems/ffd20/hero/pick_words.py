"""What each of the builder's picks is called."""

from collections.abc import Mapping

from rules.core.character.builder import Pick
from rules.core.character.pick_words import Phrase, choosing, setting, shopping, worded
from rules.systems.ffd20.advancement import ENHANCEMENT_PRICES
from rules.systems.ffd20.hero.choices import DETAILS
from rules.systems.ffd20.hero.scores import METHODS
from rules.systems.ffd20.library import Library
from rules.systems.ffd20.terms import Ability, Alignment


def pick_words(library: Library, pick: Pick) -> str:
    abilities = {each.value: each.label for each in Ability}
    builds = {each.id: each for job in library.jobs.values() for each in job.builds}
    lists: dict[str, Mapping[str, object]]
    lists = {"skill": library.skills, "feat": library.feats, "power": library.powers}
    learnt = lists.get(pick.code.removeprefix("retrain:").partition(":")[0], library.powers)
    phrases = {
        "race": choosing("race", library.races),
        "class": choosing("class", library.jobs),
        "build": choosing("build", builds),
        "alignment": choosing("alignment", {each.value: each.label for each in Alignment}),
        "bonus": Phrase("giving {} the racial bonus", abilities, "clearing the racial bonus"),
        "method": choosing("method", METHODS),
        "roll": Phrase("rolling the scores"),
        "restart-scores": Phrase("starting the scores afresh"),
        "score": setting(abilities),
        "increase": Phrase("raising {}", abilities),
        "drop-increase": Phrase("lowering {}", abilities),
        "clear-increases": Phrase("clearing a level's increases"),
        **{noun: Phrase("taking {}", names) for noun, names in lists.items()},
        **{f"drop-{noun}": Phrase("dropping {}", names) for noun, names in lists.items()},
        "retrain": Phrase("retraining to {}", learnt),
        "undo-retraining": Phrase("taking back the retraining"),
        **shopping(library.items, use="use"),
        "discard": Phrase("selling {}", library.items),
        "stow": Phrase("stowing {}", library.items),
        **{f"enchant-{n}": Phrase(f"making {{}} +{n}", library.items) for n in ENHANCEMENT_PRICES},
        **{key: Phrase(f"editing the {key}") for key in DETAILS},
    }
    return worded(phrases, pick)
