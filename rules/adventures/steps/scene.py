"""A scene, which is over once its lines have been read."""

from rules.adventures.moment import Play
from rules.adventures.schema.steps import Scene
from rules.adventures.steps.rules import Finished, StepRules


class SceneRules(StepRules[Scene]):
    def begin(self, play: Play, step: Scene) -> Finished:
        return Finished(waits=bool(play.state.spoken or step.handout or step.cast))
