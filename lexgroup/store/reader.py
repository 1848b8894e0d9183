"""Parse TOML text into a model, coercing hand-written values that are unambiguous."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from lexgroup.model import FORMAT, Config, Model
from lexgroup.store.normalization import strip_entry_prefix
from lexgroup.store.positions import KeyPath, Positions, normalize_toml_text
from lexgroup.store.syntax import InvalidFileError, Problem, parse_toml
from lexgroup.util.names import normalize_entry_id
from lexgroup.util.text import find_close_matches, format_did_you_mean, to_kebab_case

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

M = TypeVar("M", bound=Model)

# The maximum number of problems that are reported for one file.
MAX_PROBLEMS = 200

_KEY_ALIASES = {"licence": "license"}

_EXPECTED_TYPES = {
    "string_type": "text in quotes",
    "tuple_type": "a list in [brackets]",
    "dict_type": "a table",
    "model_type": "a table",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
}


def parse_model(text: str, model: type[M], path: str) -> M:
    """Parse `text` as `model`. Raise `InvalidFileError` with all the problems found."""
    text = normalize_toml_text(text)
    data = parse_toml(text, path)
    if model is Config and (duplicates := list(_find_duplicate_keys(data))):
        find_key = partial(Positions(text).find_span, key=True)
        problems = [
            Problem("invalid-value", f"`{key_path[-1]}` is given twice.", find_key(key_path))
            for key_path in duplicates[:MAX_PROBLEMS]
        ]
        raise InvalidFileError(path, text, problems)
    unknown_keys: list[ErrorDetails] = []
    while True:
        try:
            value = model.model_validate(data, by_name=False)
        except ValidationError as error:
            errors = error.errors(include_url=False)
            if any([_repair_value(data, e) for e in errors]):  # noqa: C419 (every repair must run)
                continue
            if any(e["type"] != "extra_forbidden" for e in errors):
                raise InvalidFileError(path, text, _build_problems(text, model, errors)) from None
            unknown_keys += errors
            for e in errors:
                del _get_nested_value(data, e["loc"][:-1])[e["loc"][-1]]
        else:
            if unknown_keys:
                problems = _build_problems(text, model, unknown_keys)
                raise InvalidFileError(path, text, problems, value)
            return value


def _find_duplicate_keys(table: dict[str, Any], key_path: KeyPath = ()) -> Iterator[KeyPath]:
    """Yield the keys that differ only in case, such as `Ana` and `ana`. A model keeps only one."""
    seen = set()
    for key, value in table.items():
        if (name := key.strip().lower()) in seen:
            yield (*key_path, key)
        seen.add(name)
        if isinstance(value, dict) and len(key_path) < 2:
            yield from _find_duplicate_keys(value, (*key_path, key))


def _get_nested_value(data: Any, key_path: KeyPath) -> Any:
    for step in key_path:
        data = data[step]
    return data


def _repair_value(data: dict[str, Any], error: "ErrorDetails") -> bool:
    """Repair in place the key or value that caused `error`. Return whether `data` changed."""
    key_path, error_type, raw_value = error["loc"], error["type"], error["input"]
    is_key = key_path[-1] == "[key]" and error_type != "extra_forbidden"
    *parents, last = key_path[:-1] if is_key else key_path
    try:
        container = _get_nested_value(data, tuple(parents))
        container[last]
    except (LookupError, TypeError):
        return False
    if is_key or error_type == "extra_forbidden":
        key = normalize_entry_id(str(last)) if is_key else str(last).strip().lower()
        key = _KEY_ALIASES.get(key, key)
        if key in container:
            return False
        container[key] = container.pop(last)
        return True
    coerced = _coerce_value(error_type, last, raw_value, str(data.get("entry", "")))
    if coerced is None or (type(coerced) is type(raw_value) and coerced == raw_value):
        return False
    container[last] = coerced
    return True


def _coerce_value(error_type: str, field: str | int, raw_value: Any, entry: str) -> Any:
    match error_type, raw_value:
        case _, bool():
            return None
        case "string_type", int():
            return str(raw_value)
        case "string_type", Decimal() if str(raw_value) == str(float(raw_value)):
            return str(raw_value)
        case "tuple_type", str() if field == "senses":
            return raw_value.split(",")
        case "tuple_type", str() | int() | Decimal():
            return [raw_value]
        case "literal_error", str():
            return raw_value.strip().lower()
        case "string_pattern_mismatch", str() if field == "entry":
            return normalize_entry_id(raw_value)
        case "string_pattern_mismatch", str() if field == "kind":
            return to_kebab_case(raw_value)
        case "string_pattern_mismatch", str() if field == "group":
            return strip_entry_prefix(raw_value.strip().lower(), normalize_entry_id(entry))
    return None


def _build_problems(
    text: str, model: type[Model], errors: Sequence["ErrorDetails"]
) -> list[Problem]:
    positions = Positions(text)
    format_errors = [e for e in errors if (e["loc"], e["type"]) == (("format",), "less_than_equal")]
    problems = [
        Problem(
            *_describe_error(model, e),
            positions.find_span(e["loc"], key=e["type"] == "extra_forbidden"),
        )
        # The keys of a newer format are unknown, so only the format is reported.
        for e in format_errors or errors[:MAX_PROBLEMS]
    ]
    return sorted(problems, key=lambda problem: (problem.code == "missing-key", problem.span))


def _describe_error(model: type[Model], error: "ErrorDetails") -> tuple[str, str]:
    key_path, raw_value = error["loc"], error["input"]
    field = next((step for step in reversed(key_path) if isinstance(step, str)), "")
    match error["type"]:
        case "less_than_equal" if key_path == ("format",):
            return "newer-format", (
                f"this file has format {raw_value}, and this lexgroup reads up to {FORMAT}. "
                "Upgrade lexgroup."
            )
        case "extra_forbidden":
            valid_keys = _list_valid_keys(model, key_path[:-1])
            if field.strip().lower() in valid_keys:
                return "unknown-key", f"`{field}` is given twice, in other letter case."
            if len(key_path) > 1 and field.lower() in _list_valid_keys(model, ()):
                return "unknown-key", f"`{field}` belongs at the top of the file, above any table."
            if model is Config and (table := _find_config_table(field.lower())):
                return "unknown-key", f"`{field}` belongs under `[{table}]`."
            suggestions = find_close_matches(field.lower(), valid_keys)
            advice = format_did_you_mean(f"`{key}`" for key in suggestions)
            return "unknown-key", f"unknown key `{field}`.{advice}"
        case "missing" if len(key_path) == 1 and not raw_value:
            return "missing-key", "the file is empty."
        case "missing" if key_path == ("wordnet",):
            return "missing-key", '`wordnet` is missing. Give its version, as in wordnet = "3.0".'
        case "missing":
            return "missing-key", f"`{field}` is missing."
        case "string_type" if isinstance(raw_value, Decimal):
            return "unquoted-number", (
                f"without quotes, TOML reads {raw_value} as the number {float(raw_value)}. Write "
                f'"{raw_value}".'
            )
        case "string_pattern_mismatch":
            return "invalid-value", f"`{field}` cannot be {raw_value!r}."
        case kind if kind in _EXPECTED_TYPES:
            return "invalid-value", f"`{field}` should be {_EXPECTED_TYPES[kind]}."
    reason = error["msg"].removeprefix("Input ").removeprefix("String ")
    return "invalid-value", f"`{field}` {reason}."


def _find_config_table(key: str) -> str | None:
    """Return the table of `lexgroup.toml` that has the field `key`, or None."""
    tables = ("lexicon", "resources", "team")
    return next((table for table in tables if key in _list_valid_keys(Config, (table,))), None)


def _list_valid_keys(model: type[BaseModel], key_path: KeyPath) -> list[str]:
    fields = {f.serialization_alias or name: f for name, f in model.model_fields.items()}
    for depth, step in enumerate(key_path):
        if step in fields:
            annotations = [fields[step].annotation]
            for annotation in annotations:
                if isinstance(annotation, type) and issubclass(annotation, BaseModel):
                    return _list_valid_keys(annotation, key_path[depth + 1 :])
                annotations += get_args(annotation)
    return list(fields)
