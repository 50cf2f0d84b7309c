"""House rules: the rulings that a campaign may switch, and how it has switched them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.core.actions import Choice, Field
from rules.core.words import as_id, as_number, listed


@dataclass(frozen=True, slots=True)
class House:
    """The values of the switches that are not as usual, by key."""

    changed: tuple[tuple[str, tuple[str, ...]], ...] = ()

    @classmethod
    def of(cls, values: Mapping[str, Sequence[str]]) -> House:
        return cls(tuple(sorted((key, tuple(given)) for key, given in values.items())))

    def as_json(self) -> dict[str, list[str]]:
        return {key: list(values) for key, values in self.changed}


USUAL = House()


@dataclass(frozen=True, slots=True)
class Switch:
    """The alternatives to the ruling whose id is `ruling`. `field` asks for one of them."""

    ruling: str
    field: Field
    usual: tuple[str, ...]

    @property
    def key(self) -> str:
        return self.field.name

    def many(self, house: House) -> tuple[str, ...]:
        return dict(house.changed).get(self.key, self.usual)

    def one(self, house: House) -> str:
        return self.many(house)[0]

    def number(self, house: House) -> int:
        return as_number(self.one(house)) or 0

    def words(self, house: House) -> str:
        labels = {each.value: each.label for each in self.field.choices}
        return listed(labels.get(each, each) for each in self.many(house))

    def filled(self, house: House) -> Field:
        given = self.many(house)
        choices = tuple(replace(it, ticked=it.value in given) for it in self.field.choices)
        return replace(self.field, choices=choices, value=given[0])

    def set(self, house: House, values: Iterable[str]) -> House:
        """`values` have passed the field's objection. They are kept in one spelling and order."""
        given = tuple(values)
        chosen = tuple(each.value for each in self.field.choices if each.value in given)
        plain = chosen or (str(as_number(given[0])),)
        others = {key: it for key, it in house.changed if key != self.key}
        return House.of(others if plain == self.usual else others | {self.key: plain})


def either(key: str, label: str, *choices: Choice, ruling: str) -> Switch:
    """One of the choices. The first is the usual one."""
    return Switch(ruling, Field(key, label, "pick", choices), (choices[0].value,))


def several(key: str, label: str, *choices: Choice, ruling: str) -> Switch:
    """One or more of the choices, and usually all."""
    field = Field(key, label, "pick", choices, most=len(choices))
    return Switch(ruling, field, tuple(each.value for each in choices))


def amount(key: str, label: str, usual: int, span: tuple[int, int], *, ruling: str) -> Switch:
    return Switch(ruling, Field(key, label, "number", (), *span), (str(usual),))


def in_force(switches: Sequence[Switch], house: House) -> tuple[str, ...]:
    """The rules that are not as usual, in words."""
    changed = (each for each in switches if each.many(house) != each.usual)
    return tuple(f"{each.field.label}: {each.words(house)}" for each in changed)


def switched(switches: Sequence[Switch], given: Mapping[str, Sequence[str]]) -> House | str:
    """The house rules that a file or a command line spells out, or what is wrong with them."""
    house, known = USUAL, {each.key: each for each in switches}
    for key, values in given.items():
        switch = known.get(as_id(key))
        if not switch:
            return f"There is no house rule “{key[:40]}”. Use {listed(known, 'or')}."
        plain = tuple(as_id(each) if switch.field.choices else each for each in values)
        if reason := switch.field.objection(plain):
            allowed = listed((each.value for each in switch.field.choices), "or")
            return f"{reason} It takes {allowed}." if allowed else reason
        house = switch.set(house, plain)
    return house
