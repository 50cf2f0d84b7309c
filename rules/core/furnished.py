"""A game, and the battles that come from it, with a pack of home-made content in use."""

from dataclasses import replace
from typing import cast

from rules.core.combat.battle import Battle, Progress
from rules.core.combat.referee import Referee
from rules.core.content.packs import NO_PACK, Pack, using
from rules.core.game import Game


def furnished(game: Game, pack: Pack) -> Game:
    return game if pack == NO_PACK else cast("Game", _Within(game, pack))


class _Within:
    """Stands for its target, and puts the pack in use whenever the target is asked anything."""

    def __init__(self, target: object, pack: Pack) -> None:
        self._target, self._pack = target, pack

    def __getattr__(self, name: str) -> object:
        with using(self._pack):
            found = getattr(self._target, name)
        if name in ("builder", "play", "inventory", "combat"):
            return self
        if not callable(found):
            return found

        def call(*args: object, **named: object) -> object:
            with using(self._pack):
                return self._kept(found(*args, **named))

        return call

    def _kept(self, result: object) -> object:
        if isinstance(result, Progress):
            return replace(result, battle=cast("Battle", _Within(result.battle, self._pack)))
        return _Within(result, self._pack) if isinstance(result, Referee) else result
