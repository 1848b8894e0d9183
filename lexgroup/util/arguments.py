"""Normalization and validation of the arguments of the public API."""

import os
from collections.abc import Iterable
from typing import TypeVar, get_args, overload

from lexgroup.util.errors import LexgroupError

T = TypeVar("T")


@overload
def to_tuple(items: Iterable[T]) -> tuple[T, ...]: ...
@overload
def to_tuple(items: os.PathLike[str]) -> tuple[os.PathLike[str]]: ...
def to_tuple(items: Iterable[object] | os.PathLike[str]) -> tuple[object, ...]:
    """Return `items` as a tuple. A single string or path is one item, not a sequence."""
    return (items,) if isinstance(items, str | os.PathLike) else tuple(items)


def require_choice(parameter: str, value: object, literal_type: object) -> None:
    """Raise `LexgroupError` unless `value` is a member of `literal_type`, a `typing.Literal`."""
    if value not in (choices := get_args(literal_type)):
        expected = ", ".join(map(repr, choices))
        raise LexgroupError(f"Invalid {parameter} {value!r}: expected one of {expected}.")


def drop_unset(**values: T | None) -> dict[str, T]:
    """Return the keyword arguments whose value is not None."""
    return {name: value for name, value in values.items() if value is not None}
