"""Quick ways to make and copy frozen dataclasses, which is most of what a simulation does.

A frozen dataclass sets each field through a call of `object.__setattr__`, and `dataclasses.replace`
inspects every field first. The functions here are written once for each class, as `dataclasses`
writes its own, and set the slots of a thawed subclass that is then frozen. The class must have
`slots=True` and no `__post_init__`.
"""

import dataclasses
from collections.abc import Callable
from types import FunctionType
from typing import TYPE_CHECKING, TypeVar, cast

__all__ = ["quick", "replace"]

T = TypeVar("T")

_copiers: dict[type, Callable[[object], object]] = {}


def _names(shape: type) -> list[str]:
    if hasattr(shape, "__post_init__") or shape.__dictoffset__:
        raise TypeError(f"{shape.__name__} must have slots and no __post_init__.")
    return [each.name for each in dataclasses.fields(shape)]


def _written(shape: type, header: str, lines: list[str]) -> FunctionType:
    thaw = {"__slots__": (), "__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    scope: dict[str, object] = {
        "Frozen": shape,
        "Thawed": type(shape.__name__, (shape,), thaw),
        "new": object.__new__,
        "become": vars(object)["__class__"].__set__,
    }
    exec("\n    ".join((f"def written({header}):", *lines)), scope)
    return cast("FunctionType", scope["written"])


def _copier(shape: type) -> Callable[[object], object]:
    lines = [f"copy.{name} = old.{name}" for name in _names(shape)]
    _copiers[shape] = _written(shape, "old", ["copy = new(Thawed)", *lines, "return copy"])
    return _copiers[shape]


if TYPE_CHECKING:
    # So that the type checker still holds each change to its field.
    from dataclasses import replace
else:

    def replace(record, /, **changes):
        """The same as `dataclasses.replace`."""
        shape = type(record)
        copy = (_copiers.get(shape) or _copier(shape))(record)
        for name in changes:
            setattr(copy, name, changes[name])
        copy.__class__ = shape
        return copy


def quick(shape: type[T]) -> type[T]:
    """Put above `@dataclass` for a quicker `__init__`.

    No field may be keyword-only or have a `default_factory`, and a subclass must be a dataclass.
    """
    names, usual = _names(shape), shape.__init__
    fields = dataclasses.fields(cast("type", shape))
    if any(it.kw_only or it.default_factory is not dataclasses.MISSING for it in fields):
        raise TypeError(f"{shape.__name__} has a keyword-only field or a default_factory.")
    lines = ["become(self, Thawed)", *(f"self.{name} = {name}" for name in names)]
    init = _written(shape, ", ".join(("self", *names)), [*lines, "self.__class__ = Frozen"])
    init.__defaults__, init.__qualname__ = usual.__defaults__, usual.__qualname__
    init.__annotations__ = usual.__annotations__
    shape.__init__ = init  # type: ignore[method-assign]
    return shape
