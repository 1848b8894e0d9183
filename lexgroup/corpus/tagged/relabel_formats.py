"""Rewrite the tags of a key file, an XML corpus or CoNLL-U, and copy the rest unchanged.

XML is rewritten as text, because Senseval's files are not well-formed.
"""

import html
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import tee
from pathlib import Path
from typing import BinaryIO

from lexgroup.corpus.key_file import KeyLine, format_key_line, parse_key_lines
from lexgroup.corpus.scoring.answers import normalize_weights
from lexgroup.corpus.tagged.relabeller import Relabeller
from lexgroup.hierarchy.sense_names import parse_sense_key

_CHUNK_LENGTH = 1 << 20
# The start tags that have a sense, in SemCor, Senseval and UFSAC, and Senseval's item.
_START_TAG = re.compile(r"<(?:(wf)\s[^<>]*lexsn=|(lexelt|answer|word)\s)[^<>]*>")
_ATTRIBUTE = re.compile(r"""([\w:]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")
_KEY_ATTRIBUTE = re.compile(r"wn\d+_key")


def relabel_key_lines(lines: Iterable[str], path: Path, relabeller: Relabeller) -> Iterator[str]:
    """Yield `lines` relabelled. Tags that get the same label are merged, with their weights."""
    originals, lookahead = tee(lines)
    records = parse_key_lines(lookahead, path, None)
    record = next(records, None)
    for number, text in enumerate(originals, 1):
        if record and record.line == number:
            text = _relabel_key_line(record, text, relabeller)
            record = next(records, None)
        yield text


def _relabel_key_line(line: KeyLine, text: str, relabeller: Relabeller) -> str:
    labels = [relabeller.relabel_tag(tag, line.item) for tag in line.tags]
    if all(list(new) == [old] for new, old in zip(labels, line.tags, strict=True)):
        return text
    weights: dict[str, float] = defaultdict(float)
    for tag_labels, weight in zip(labels, normalize_weights(line), strict=True):
        for label in tag_labels:
            weights[label] += weight / len(tag_labels)
    is_weighted = any(weight is not None for weight in line.weights)
    tags = [f"{label}/{weight:.12g}" if is_weighted else label for label, weight in weights.items()]
    return format_key_line(line.item, line.instance, tags, text.partition("!!")[2])


def relabel_conllu_lines(lines: Iterable[str], relabeller: Relabeller) -> Iterator[str]:
    """Yield `lines` with each sense key in the MISC column relabelled."""

    def replace_value(match: re.Match[str]) -> str:
        is_key = parse_sense_key(match[0])
        return ",".join(relabeller.relabel_tag(match[0])) if is_key else match[0]

    for line in lines:
        if "%" in line and not line.startswith("#"):
            misc = line.rsplit(None, 1)[-1]
            start, _, end = line.rpartition(misc)
            line = start + re.sub(r"[^=|,;]+%[^=|,;]+", replace_value, misc) + end
        yield line


def relabel_xml(stream: BinaryIO, relabeller: Relabeller) -> Iterator[str]:
    """Yield the text of `stream` in chunks. Encode them with `surrogateescape`."""
    item = ""

    def replace_tag(match: re.Match[str]) -> str:
        nonlocal item
        tag = match[0]
        if match[1]:
            return relabeller.rewrite_cached(tag, _relabel_semcor_word)
        attributes = _parse_attributes(tag)
        if match[2] == "lexelt":
            item = attributes.get("item", "")
        elif match[2] == "word":
            return _relabel_ufsac_word(tag, attributes, relabeller)
        elif sense := attributes.get("senseid"):
            labels = relabeller.relabel_tag(sense, item)
            if list(labels) != [sense]:
                tags = [_set_attributes(tag, senseid=label) for label in labels]
                return "".join([*(re.sub("/?>$", "/>", other) for other in tags[:-1]), tags[-1]])
        return tag

    text, remainder = io.TextIOWrapper(stream, "utf-8", "surrogateescape", newline=""), ""
    while chunk := text.read(_CHUNK_LENGTH):
        complete, bracket, remainder = (remainder + chunk).rpartition(">")
        yield _START_TAG.sub(replace_tag, complete + bracket)
    yield remainder


def _relabel_semcor_word(tag: str, relabeller: Relabeller) -> str:
    """Put each label in `wnsn`, and in `lexsn` after the digit that NLTK's reader requires."""
    attributes = _parse_attributes(tag)
    senses, numbers = attributes.get("lexsn", "").split(";"), attributes.get("wnsn", "").split(";")
    old = [(sense, "".join(numbers[index : index + 1])) for index, sense in enumerate(senses)]
    new: list[tuple[str, str]] = []
    for sense, number in old:
        key = f"{attributes.get('lemma', '')}%{sense}"
        # Sense number 0 marks a key of an earlier WordNet, which may now name another sense.
        if number == "0":
            relabeller.count_kept_tag(key)
            new.append((sense, number))
        else:
            labels = relabeller.relabel_tag(key)
            new += [(sense, number) if x == key else (f"{sense[:1]}:{x}", x) for x in labels]
    if new == old:
        return tag
    lexsn, wnsn = map(";".join, zip(*dict.fromkeys(new), strict=True))
    return _set_attributes(tag, lexsn=lexsn, wnsn=wnsn)


def _relabel_ufsac_word(tag: str, attributes: dict[str, str], relabeller: Relabeller) -> str:
    """Relabel the keys for the lexicon's WordNet, or else for the newest that the word has."""
    name = f"wn{relabeller.wordnet_version.replace('.', '')}_key"
    if name not in attributes:
        name = max(filter(_KEY_ATTRIBUTE.fullmatch, attributes), default="")
    keys = list(filter(None, attributes.get(name, "").split(";")))
    labels = [label for key in keys for label in relabeller.relabel_tag(key)]
    if labels == keys:
        return tag
    return _set_attributes(tag, **{name: ";".join(dict.fromkeys(labels))})


def _parse_attributes(tag: str) -> dict[str, str]:
    return {
        name: html.unescape(value[1:-1] if value[0] in "\"'" else value)
        for name, value in _ATTRIBUTE.findall(tag)
    }


def _set_attributes(tag: str, /, **values: str) -> str:
    def replace_attribute(match: re.Match[str]) -> str:
        if match[1] not in values:
            return match[0]
        escaped = html.escape(values[match[1]], quote=False).replace('"', "&quot;")
        return f'{match[1]}="{escaped}"'

    return _ATTRIBUTE.sub(replace_attribute, tag)
