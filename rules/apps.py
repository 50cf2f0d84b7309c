from django.apps import AppConfig
from django.core import checks

from rules import systems
from rules.adventures.faults import faults
from rules.adventures.shelf import adventures
from rules.core.content.creatures import figure_references
from rules.core.content.entries import check_references
from rules.errors import Unreadable


def check_content(**_: object) -> list[checks.CheckMessage]:
    errors: list[checks.CheckMessage] = []
    for game in systems.games():
        try:
            check_references(figure_references(game.content()))
            for key, adventure in adventures(game).items():
                said = (f"{game.NAME}: adventure {key}, {it}" for it in faults(game, adventure))
                errors += (checks.Error(each, id="rules.E002") for each in said)
        except Unreadable as error:
            errors.append(checks.Error(f"{game.NAME}: {error}", id="rules.E001"))
    return errors


class RulesConfig(AppConfig):
    name = "rules"

    def ready(self) -> None:
        checks.register(check_content, "content")
