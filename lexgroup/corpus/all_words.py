"""Read all-words XML, in four dialects.

The unified format of Raganato et al. (2017) has `<wf>` and `<instance>` in `<sentence>`.

SemEval-2007's coarse task has `<instance>` among bare text, with WordNet's letters as `pos`.

Senseval-2 and -3 have `<head>` and `<sat>` among the bare text of a `<text>`, with no lemma.

UFSAC has `<word>`, with its form, Penn tag and sense keys as attributes.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from lexgroup.corpus.plain_text import has_final_abbreviation
from lexgroup.corpus.pos_tags import normalize_tags
from lexgroup.corpus.records import (
    UNIVERSAL_TO_POS,
    Instance,
    Sentence,
    Token,
    build_instance,
    join_words,
)
from lexgroup.corpus.xml_stream import KeyReader, get_required_attribute, iter_elements
from lexgroup.util.names import get_key_entry, normalize_lemma
from lexgroup.util.xml_parser import Element

_SENTENCE_TAGS = ("sentence", "s")
_WORD_PART = re.compile(r"[^\s_]+")
_SENSE_KEY = re.compile(r".+%[1-5]:")
_GROUP_ID = re.compile(r"(.+-[vnar])\.")
_KEY_ATTRIBUTE = re.compile(r"wn\d+_key")
_TREEBANK_TRACE = re.compile(r"\*(?:[A-Z?]+\*)?-\d+|\*[A-Z?]+\*")
_SENTENCE_END = re.compile(r"""[.!?]['"”’)]*$""")
_CLOSING_TOKENS = frozenset(["''", "'", "”", "’", ")", "-RRB-", ".", "!", "?"])
_MAX_UNSPLIT_TOKEN_COUNT = 400


class _Word(NamedTuple):
    form: str
    attributes: Mapping[str, str] = {}
    is_instance: bool = False


def read_all_words(
    path: Path, key: Path | None, name: str, wordnet_version: str
) -> Iterator[Sentence]:
    """Yield the sentences of `path`.

    `name` prefixes generated ids, and `wordnet_version` selects UFSAC's keys.
    """
    key_reader = KeyReader(key, all_words=True)
    key_attribute = f"wn{wordnet_version.replace('.', '')}_key"
    previous_document, document_count, sentence_count = None, 0, 0
    for element in iter_elements(path, *_SENTENCE_TAGS, "text"):
        if element.tag == "text" and element is previous_document:
            continue
        document = next(element.iterancestors("text", "document"), element.getparent())
        document = element if element.tag == "text" else document
        document_count += document is not previous_document
        previous_document = document
        words = list(_read_words(element, path))
        is_sentence = element.tag in _SENTENCE_TAGS
        for sentence_words in [words] if is_sentence else _split_sentences(words):
            sentence_count += 1
            id = (is_sentence and element.get("id")) or f"{name}.{sentence_count}"
            sentence = Sentence(id, f"{name}.{document_count}", "")
            yield _build_sentence(sentence, sentence_words, key_reader, key_attribute)


def _read_words(parent: Element, path: Path) -> Iterator[_Word]:
    yield from _tokenize_text(parent.text)
    for child in parent:
        attributes = dict(child.items())
        if child.tag == "word":
            is_instance = "id" in attributes or any(map(_KEY_ATTRIBUTE.fullmatch, attributes))
            yield _Word(child.get("surface_form", "").strip() or "_", attributes, is_instance)
        elif child.tag in ("wf", "instance", "head", "sat"):
            if is_instance := child.tag in ("instance", "head"):
                attributes["id"] = get_required_attribute(child, "id", path)
            yield _Word(" ".join("".join(child.itertext()).split()) or "_", attributes, is_instance)
        else:
            yield from _read_words(child, path)
        yield from _tokenize_text(child.tail)


def _tokenize_text(text: str | None) -> list[_Word]:
    forms = text.split() if text else ()
    return [_Word(form) for form in forms if not _TREEBANK_TRACE.fullmatch(form)]


def _split_sentences(words: Sequence[_Word]) -> Iterator[Sequence[_Word]]:
    """Split `words` after final punctuation and any closing quotes or brackets."""
    start, has_ended = 0, False
    for index, word in enumerate(words):
        is_closing = word.form in _CLOSING_TOKENS
        is_boundary = has_ended and not is_closing and not word.form[0].islower()
        if is_boundary or index - start >= _MAX_UNSPLIT_TOKEN_COUNT:
            yield words[start:index]
            start = index
        is_final = bool(_SENTENCE_END.search(word.form)) and not has_final_abbreviation(word.form)
        has_ended = is_final or (has_ended and is_closing)
    if words:
        yield words[start:]


def _build_sentence(
    sentence: Sentence, words: Sequence[_Word], key_reader: KeyReader, key_attribute: str
) -> Sentence:
    text, spans = join_words(word.form for word in words)
    tokens = tuple(
        Token(*span, fields.get("lemma", ""), *normalize_tags(fields.get("pos", "")))
        for (_, fields, _), span in zip(words, spans, strict=True)
    )
    instances: list[Instance] = []
    unresolved: list[Instance] = []
    for number, (word, token) in enumerate(zip(words, tokens, strict=True), 1):
        if not word.is_instance:
            continue
        id = word.attributes.get("id") or f"{sentence.id}.{number}"
        tags = key_reader.read_tags(id) or _get_inline_keys(word, key_attribute)
        parts = [part.span() for part in _WORD_PART.finditer(text, *token[:2])] or [token[:2]]
        if satellite_ids := word.attributes.get("sats", "").split():
            pairs = zip(words, spans, strict=True)
            parts += [span for other, span in pairs if other.attributes.get("id") in satellite_ids]
        if entry := _infer_entry(token, tags):
            instances.append(build_instance(id, entry, text, parts, tags, tokens))
        elif not token.pos or token.pos in UNIVERSAL_TO_POS:
            unresolved.append(Instance(id, "", text, parts[0], tuple(parts[1:]), tags=tags))
    return sentence._replace(
        text=text, tokens=tokens, instances=tuple(instances), unresolved=tuple(unresolved)
    )


def _get_inline_keys(word: _Word, key_attribute: str) -> tuple[str, ...]:
    """Return the UFSAC keys of `word` in `key_attribute`, or else for its newest WordNet."""
    names = sorted(filter(_KEY_ATTRIBUTE.fullmatch, word.attributes), reverse=True)
    if not names:
        return ()
    keys = word.attributes[key_attribute if key_attribute in names else names[0]]
    return tuple(tag for tag in keys.split(";") if _SENSE_KEY.match(tag) or _GROUP_ID.match(tag))


def _infer_entry(token: Token, tags: Sequence[str]) -> str:
    """Return the entry from the lemma and part of speech of `token`, else from `tags`, else ""."""
    entries = [get_key_entry(tag.lower()) for tag in tags if _SENSE_KEY.match(tag)]
    entries += [match[1] for tag in tags if (match := _GROUP_ID.match(tag))]
    pos = UNIVERSAL_TO_POS.get(token.pos)
    # Penn tags come from a tagger, so a manual sense tag overrides them.
    if token.lemma and pos and not (token.tag and entries):
        return f"{normalize_lemma(token.lemma)}-{pos}"
    return entries[0] if entries else ""
