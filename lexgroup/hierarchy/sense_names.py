"""Parsers for the spellings of a sense. They check syntax only, and need no resource."""

import re

from lexgroup.util.names import normalize_lemma, split_entry

_SENSE_KEY = re.compile(r"[^%]+%[1-5]:[0-9]{2}:[0-9]{2}:[^:]*:[0-9]*")
_SENSE_NUMBER = re.compile(
    r"(?:(?P<lemma>.+?)(?:[.-](?P<pos>[vnar]))?\s*#|wn|#)?\s*(?P<number>[0-9]{1,4})"
)
# Open English Wordnet writes a sense key as an XML id: `oewn-call_off__2.41.00..`.
_XML_SENSE_ID = re.compile(r"o?ewn-(.+)__([1-5])\.(\d\d)\.(\d\d)\.(.*)\.(\d*)")
_XML_ESCAPES = {
    "-apos-": "'",
    "-sol-": "/",
    "-excl-": "!",
    "-comma-": ",",
    "-plus-": "+",
    "--": "-",
    "-ap-": "'",
    "-sl-": "/",
    "-ex-": "!",
    "-cm-": ",",
    "-pl-": "+",
    "-sp-": "_",
}


def parse_sense_key(text: str) -> str | None:
    """Return the sense key that `text` spells, or None.

    `text` may lack the last two colons, as in VerbNet, or be an Open English Wordnet sense id.
    """
    key = normalize_lemma(text)
    if "%" in key:
        key = re.sub(r"_?([%:])_?", r"\1", key) if key != text else key
    elif fields := _XML_SENSE_ID.fullmatch(key):
        key = f"{fields[1]}%{':'.join(fields.groups()[1:])}"
        key = re.sub("|".join(_XML_ESCAPES), lambda match: _XML_ESCAPES[match[0]], key)
    key += ":" * (4 - key.count(":"))
    return key if _SENSE_KEY.fullmatch(key) else None


def get_group_entry(group_id: str) -> str:
    """Return the entry id in a full group id such as `call-v.2`, or "" for any other text."""
    match = re.match(r"(.+?-[vnar])\.\S", group_id)
    return match[1] if match else ""


def parse_synset_name(text: str) -> tuple[str, str, int] | None:
    """Return the lemma, part of speech and number in a synset name such as `call.v.03`."""
    match = re.fullmatch(r"(.+)\.([vnars])\.([0-9]{1,4})", normalize_lemma(text))
    return (match[1], match[2], int(match[3])) if match else None


def parse_sense_number(text: str, default_entry: str) -> tuple[str, int] | None:
    """Return the entry and sense number in `2`, `WN2`, `call_off#1` or `call.v#2`, or None.

    `default_entry` supplies the lemma and the part of speech that `text` omits.
    """
    match = _SENSE_NUMBER.fullmatch(" ".join(text.lower().split()))
    if not match:
        return None
    lemma, pos = split_entry(default_entry)
    return f"{normalize_lemma(match['lemma'] or lemma)}-{match['pos'] or pos}", int(match["number"])
