"""Describe the fields of each record type, for the readers, writers and schemas."""

from functools import cache
from types import NoneType
from typing import Any, NamedTuple, get_args, get_origin

# A record's class, or an instance. Named tuples share no base class that has their fields.
Record = Any
# The keys and list indices that lead to a value.
KeyPath = tuple[str | int, ...]


class RecordField(NamedTuple):
    name: str
    kind: Any  # of the value, or of each item: str, int, float or a record
    is_list: bool
    required: bool
    choices: tuple[str, ...]

    @property
    def is_record(self) -> bool:
        return self.kind not in (str, int, float)


@cache
def get_record_fields(record: Record) -> tuple[RecordField, ...]:
    record_fields = []
    for name, hint in record.__annotations__.items():
        if NoneType in get_args(hint):
            hint = get_args(hint)[0]
        is_list = get_origin(hint) is tuple
        choices = () if is_list else get_args(hint)
        kind = get_args(hint)[0] if is_list else str if choices else hint
        is_required = name not in record._field_defaults
        record_fields.append(RecordField(name, kind, is_list, is_required, choices))
    return tuple(record_fields)


@cache
def _get_container_fields(record: Record) -> tuple[tuple[str, Record | None, bool], ...]:
    """Return (name, nested record type or None, is_list) for each non-scalar field."""
    return tuple(
        (field.name, field.kind if field.is_record else None, field.is_list)
        for field in get_record_fields(record)
        if field.is_list or field.is_record
    )


def to_plain(value: Record) -> dict[str, Any]:
    """Convert the record `value` to dicts and lists, omitting fields that are None."""
    data = {name: v for name, v in zip(value._fields, value, strict=False) if v is not None}
    for name, item_type, is_list in _get_container_fields(value.__class__):
        field_value = data[name]
        if item_type is None or not field_value:
            data[name] = list(field_value)
        else:
            data[name] = list(map(to_plain, field_value)) if is_list else to_plain(field_value)
    return data


def from_plain(record: Record, data: dict[str, Any]) -> Record:
    """Build a `record` from `data`, which must be valid against the schema."""
    values = dict(data)
    for name, item_type, is_list in _get_container_fields(record):
        field_value = data.get(name, ())
        if item_type is None:
            values[name] = tuple(field_value)
        elif is_list:
            values[name] = tuple([from_plain(item_type, item) for item in field_value])
        else:
            values[name] = from_plain(item_type, field_value)
    return record(**values)
