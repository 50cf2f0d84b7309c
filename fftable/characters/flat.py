"""A character as values by keys such as `play.wounds`, so a change can name what it touched."""

from dataclasses import dataclass, replace
from typing import Any

from rules.core.character.stored import Character, JsonObject


@dataclass(frozen=True, slots=True)
class Flat:
    """It covers the `plain` fields as they are, and each key of the `nested` ones."""

    plain: tuple[str, ...]
    nested: tuple[str, ...]

    def values(self, character: Character) -> JsonObject:
        parts = {name: getattr(character, name) for name in self.nested}
        inner = {f"{name}.{key}": it for name, part in parts.items() for key, it in part.items()}
        return {name: getattr(character, name) for name in self.plain} | inner

    def with_values(self, character: Character, changes: JsonObject) -> Character:
        """None stands for a value that is absent."""
        values: dict[str, Any] = self.values(character) | changes

        def under(prefix: str) -> JsonObject:
            found = (each for each in values.items() if each[0].startswith(prefix))
            return {key.removeprefix(prefix): value for key, value in found if value is not None}

        fields: dict[str, Any] = {name: values[name] for name in self.plain}
        fields |= {name: under(f"{name}.") for name in self.nested}
        return replace(character, **fields)
