"""Detect a corpus's format. Every command that reads a corpus calls `detect_format`.

Structured data of an unsupported format is rejected, because as plain text its tags and columns
would be sampled and tagged as words.
"""

import re
from enum import StrEnum
from pathlib import Path

from lexgroup.corpus.pos_tags import PENN_TO_UNIVERSAL
from lexgroup.util.errors import FileError
from lexgroup.util.files import NOT_UTF8_MESSAGE
from lexgroup.util.streams import open_bytes

_PREFIX_BYTES = 1 << 16
_CONLLU = re.compile(
    r"(?:(?:#.*)?\n)*1(?:-\d+)?(?:(?:\t[^\t\n]*){9}|(?: +\S+){5} +(?:\d+|_)(?: +\S+){3} *$)", re.M
)
_XML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_MARKUP_START = re.compile(r"<(?:[!?]|[A-Za-z][\w:.-]*(?:\s[^<>]*)?/?>)")
_MARKUP_TAG = re.compile(r"</[A-Za-z][\w:.-]*>|<[A-Za-z][\w:.-]*\s+[\w:-]+=[^<>]*>")
_SENTENCE_TAG = re.compile(r"<sentence[\s>]")
_WORD_TAG = re.compile(r"<(?:wf|instance)[\s>]|<word\s[^<>]*surface_form=")
_CORPUS_ROOT = re.compile(r"(?:<[?!][^<>]*>\s*)*<text[\s>]|.*<corpus[\s>]", re.DOTALL)
_HEAD_TAG = re.compile(r"<head\s[^<>]*\bid=")
# Above this fraction of a file's characters, tags are its structure and not quotations.
_MAX_MARKUP_FRACTION = 0.1

_BINARY_SIGNATURES = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"%PDF-": "a PDF document",
    b"\xfd7zXZ": "an xz archive",
    b"BZh91AY": "a bzip2 archive",
}
_TEXT_SIGNATURES = {
    "JSON": re.compile(r'(?:\[\s*)*\{\s*"|(?:\[\s*)+"[^\n]*"\s*[,\]]'),
    "RTF": re.compile(r"\{\\rtf"),
    "LaTeX": re.compile(r"(?:%.*\n\s*)*\\(?:documentclass|begin|section|chapter)\b"),
    "a bracketed treebank": re.compile(r"(?:\*x\*.*\n\s*)*\([A-Z-]*\s*\([A-Z-]+\d?\s"),
    "a subtitle file": re.compile(r"WEBVTT|\d+\n[\d:,]+ --> "),
}
# IN and TO are also words in uppercase prose.
_PENN_TAG = "|".join(re.escape(tag) for tag in PENN_TO_UNIVERSAL if tag not in ("IN", "TO"))
_COLUMN_LINE = re.compile(
    rf"[^\t]+\t+[^\t]+\t|\S+\t\S+$|(?:\S+\s+){{1,4}}(?:{_PENN_TAG}|[.,] O)(?:\s|$)"
)
_TAGGED_WORD = re.compile(r"\S+[/_|](?:[A-Z$]{1,5}|[a-z$+*-]{2,9}|[.,:])")


class CorpusFormat(StrEnum):
    LEXICAL_SAMPLE = "Senseval lexical sample"
    ALL_WORDS = "all-words"
    CONLLU = "CoNLL-U"
    PLAIN = "plain text"

    @property
    def has_marked_instances(self) -> bool:
        return self in (CorpusFormat.LEXICAL_SAMPLE, CorpusFormat.ALL_WORDS)


def detect_format(path: Path) -> CorpusFormat:
    """Detect the format of `path` from its first bytes. Raise `FileError` if it is unsupported."""
    # Reading the prefix would consume it from a pipe, and silently drop it from the corpus.
    if path.is_fifo():
        raise FileError(path, "this is a pipe. Save the text to a file first.")
    with open_bytes(path) as stream:
        prefix = stream.read(_PREFIX_BYTES)
    for signature, description in _BINARY_SIGNATURES.items():
        if prefix.startswith(signature):
            raise _build_format_error(path, description)
    if b"\0" in prefix:
        raise FileError(path, NOT_UTF8_MESSAGE, 1)
    text = re.sub(r"\r\n?", "\n", prefix.decode("utf-8-sig", "replace")).lstrip()
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix == ".xml" and not text:
        raise FileError(path, "this file is empty.")
    if _CONLLU.match(text):
        return CorpusFormat.CONLLU
    if suffix == ".xml" or _is_markup(text):
        return _detect_xml_format(path, _XML_COMMENT.sub("", text).lstrip())
    if suffix == ".conllu":
        return CorpusFormat.CONLLU
    if structure := "a table" if suffix in (".csv", ".tsv") else _detect_structure(text):
        raise _build_format_error(path, structure)
    return CorpusFormat.PLAIN


def _is_markup(text: str) -> bool:
    tag_length = sum(map(len, _MARKUP_TAG.findall(text)))
    return bool(_MARKUP_START.match(text)) or tag_length > _MAX_MARKUP_FRACTION * len(text)


def _detect_xml_format(path: Path, text: str) -> CorpusFormat:
    if "<lexelt" in text:
        return CorpusFormat.LEXICAL_SAMPLE
    if _SENTENCE_TAG.search(text) and _WORD_TAG.search(text):
        return CorpusFormat.ALL_WORDS
    if _HEAD_TAG.search(text) and _CORPUS_ROOT.match(text):
        return CorpusFormat.ALL_WORDS
    raise _build_format_error(path, "markup of an unknown kind")


def _detect_structure(text: str) -> str:
    """Return the name of the unsupported format of `text`, or "" for plain text."""
    for description, signature in _TEXT_SIGNATURES.items():
        if signature.match(text):
            return description
    lines = [line.strip() for line in text.split("\n") if line.strip() and line[0] != "#"]
    if 2 * sum(bool(_COLUMN_LINE.match(line)) for line in lines) > len(lines):
        return "a table of columns, and not the 10 of CoNLL-U"
    words = text.split()
    if 2 * sum(bool(_TAGGED_WORD.fullmatch(word)) for word in words) > len(words):
        return "text with a tag attached to each word"
    return ""


def _build_format_error(path: Path, description: str) -> FileError:
    return FileError(
        path,
        f"unsupported corpus format: this is {description}. The supported formats are plain text, "
        "CoNLL-U, and Senseval lexical-sample, all-words and UFSAC XML.",
    )
