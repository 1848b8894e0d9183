"""Text formatting for messages."""

from collections.abc import Iterable, Sequence

_CONTROL_ESCAPES = {
    code: f"\\x{code:02x}" for code in (*range(0x20), *range(0x7F, 0xA0)) if chr(code) not in "\n\t"
} | {code: f"\\u{code:04x}" for code in (*range(0x202A, 0x202F), *range(0x2066, 0x206A))}


def escape_control_characters(text: str) -> str:
    """Return `text` with control characters escaped, so that a terminal ignores them."""
    return text if text.isprintable() else text.translate(_CONTROL_ESCAPES)


def collapse_whitespace(text: str) -> str:
    return " ".join(text.split())


def to_kebab_case(text: str) -> str:
    """Convert `Argument Class` or `argument_class` to `argument-class`."""
    return "-".join(text.lower().replace("_", " ").split())


def truncate_middle(text: str, width: int) -> str:
    """Replace the middle of `text` with an ellipsis if it is longer than `width`."""
    return text if len(text) <= width else f"{text[: width // 2]} … {text[-width // 2 :]}"


def format_count(number: int, noun: str, plural: str = "") -> str:
    """Format `number` and `noun` as `1 sense` or `2,000 senses`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def format_list(items: Iterable[str], conjunction: str = "and") -> str:
    """Format `items` as `a`, `a and b` or `a, b and c`."""
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def format_truncated_list(names: Sequence[str], max_count: int = 8) -> str:
    """Format at most `max_count` of `names`, as in `a, b and 7 more`."""
    return format_list(
        [*names[:max_count], f"{len(names) - max_count:,} more"] if names[max_count:] else names
    )


def find_close_matches(word: str, choices: Iterable[str], limit: int = 1) -> list[str]:
    """Return up to `limit` of the `choices` that resemble `word`, closest first."""
    from rapidfuzz import fuzz, process

    matches = process.extract(word, list(choices), scorer=fuzz.ratio, limit=limit, score_cutoff=65)
    return [choice for choice, _, _ in matches]


def format_did_you_mean(candidates: Iterable[str]) -> str:
    """Return a sentence that suggests `candidates`, or "" if there are none."""
    alternatives = format_list(candidates, "or")
    return f" Did you mean {alternatives}?" if alternatives else ""
