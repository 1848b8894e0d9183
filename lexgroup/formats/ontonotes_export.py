"""Finals and links as OntoNotes inventories."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lexgroup.formats.exporter import Exporter
from lexgroup.formats.ontonotes_xml import (
    Citation,
    Extras,
    InventorySense,
    OntoNotesInventory,
    strip_indentation,
    write_inventory,
)
from lexgroup.hierarchy.xml_format import escape_invalid_xml_characters
from lexgroup.model import Final, Group, Grouping, Link, Reference
from lexgroup.model.group import deduplicate_strings
from lexgroup.resources.wordnet import WordNet
from lexgroup.store.layout import encode_file_name
from lexgroup.store.senses import get_sense_keys, sort_senses
from lexgroup.util.errors import FileError
from lexgroup.util.names import (
    can_include_entry,
    get_key_entry,
    get_key_lemma,
    normalize_lemma,
    split_entry,
)
from lexgroup.util.text import collapse_whitespace

# In the name of a verb's second file, and before the ids of that file's groups.
PHRASAL = "vpc"
# In a final's note, before the second file's commentary.
PHRASAL_NOTE = "Of the phrasal senses:\n"

_WORDNET = "WordNet"
_ORIGIN_KEYS = ("group", "type", "gr_sense", "omega", "clarity", "comments")
_PHRASAL_ID = re.compile(rf"{PHRASAL}[0-9]\w*")


def write_ontonotes(exporter: Exporter) -> dict[Path, bytes]:
    if exporter.output_path.is_file():
        reason = "this is a file. Name a directory for the inventories."
        raise FileError(exporter.output_path, reason)
    wordnet, files = exporter.workspace.resources.wordnet, {}
    for final, links in exporter.workspace.progress(exporter.load_finals(), "Exporting"):
        for inventory in build_inventories(final, links, wordnet):
            path = exporter.output_path / f"{encode_file_name(inventory.lemma)}.xml"
            files[path] = write_inventory(inventory)
    return files


def is_phrasal(group_id: str) -> bool:
    return bool(_PHRASAL_ID.fullmatch(group_id))


def build_reference(citation: Citation) -> Reference:
    source = citation.version
    if re.fullmatch(r"[0-9.]*|oewn.*", source):
        source = f"{_WORDNET} {source}".strip()
    return Reference(source=source, lemma=citation.lemma, senses=citation.numbers)


def get_group_view(group: Group) -> dict[str, Any]:
    return {
        "label": collapse_whitespace(escape_invalid_xml_characters(group.label)),
        "note": _format_commentary(group),
        "examples": _format_examples(group),
        "also": set(group.also),
        "references": set(group.references),
        "origin": {"group": "1"} | {k: v for k, v in group.origin.items() if k in _ORIGIN_KEYS},
    }


def build_inventories(
    final: Grouping, links: Sequence[Link], wordnet: WordNet
) -> Iterator[OntoNotesInventory]:
    """Yield the main and the phrasal inventory of `final`, each if it has groups."""
    lemma, pos = split_entry(final.entry)
    note, _, phrasal_note = final.note.partition(PHRASAL_NOTE)
    included = [key for key in final.ungrouped if get_key_entry(key) != final.entry]
    extras = Extras(wordnet=final.wordnet, credit=final.credit, ungrouped=included)
    if isinstance(final, Final):
        extras = extras.replace(provenance=final.get_provenance())
    for phrasal in (False, True):
        groups = [group for group in final.groups if is_phrasal(group.id) == phrasal]
        if not groups:
            continue
        prefix = f"{PHRASAL}_" if phrasal else ""
        yield OntoNotesInventory(
            lemma=f"{lemma}-{PHRASAL}-{pos}" if phrasal else final.entry,
            commentary=strip_indentation(phrasal_note if phrasal else note),
            senses=tuple(_build_sense(group, final.entry, links, wordnet) for group in groups),
            other=_build_metadata(final, prefix) if isinstance(final, Final) else {},
            extras=extras,
        )


def _build_metadata(final: Final, prefix: str) -> dict[str, str]:
    names = ("authors", "sample_score", "comments")
    metadata = {key: final.origin[prefix + key] for key in names if prefix + key in final.origin}
    authors = ",".join(filter(None, (*final.groupers, final.adjudicator)))
    return {"authors": authors} | metadata if authors else metadata


def _build_sense(
    group: Group, entry: str, links: Sequence[Link], wordnet: WordNet
) -> InventorySense:
    # An unresolved link is exported unchanged.
    group_links = [
        k for k in links if k.group == group.id and (k.is_live or k.status == "unresolved")
    ]
    numbers: dict[str, list[str]] = {}
    for key in sort_senses(deduplicate_strings((*group.senses, *group.also)), entry, wordnet):
        lemma = "" if get_key_entry(key) == entry else get_key_lemma(key)
        number = get_sense_keys(wordnet, get_key_entry(key)).index(key) + 1
        numbers.setdefault(lemma, []).append(str(number))
    citations = [Citation(wordnet.version, lemma, ",".join(n)) for lemma, n in numbers.items()]
    references = []
    for reference in group.references:
        version = re.sub(rf"^{_WORDNET}( |$)", "", reference.source)
        citation = Citation(version, reference.lemma, reference.senses)
        if _is_current_citation(citation, entry, wordnet):
            references.append(reference)
        else:
            citations.append(citation)
    formerly = {link.target: link.formerly for link in group_links if link.formerly}
    return InventorySense(
        id=group.id.removeprefix(PHRASAL) if is_phrasal(group.id) else group.id,
        name=collapse_whitespace(group.label),
        commentary=_format_commentary(group),
        examples=_format_examples(group),
        citations=tuple(citations),
        targets=tuple((link.resource, link.target) for link in group_links),
        other=group.origin,
        extras=Extras(also=group.also, formerly=formerly, references=tuple(references)),
    )


def _is_current_citation(citation: Citation, entry: str, wordnet: WordNet) -> bool:
    """Return whether `citation` names a sense of `wordnet`, as it may after a migration."""
    if citation.version != wordnet.version:
        return False
    lemma, pos = split_entry(entry)
    word = f"{normalize_lemma(citation.lemma) or lemma}-{pos}"
    sense_count = len(get_sense_keys(wordnet, word)) if can_include_entry(entry, word) else 0
    return any(0 < number <= sense_count for number in citation.parse_numbers())


def _format_commentary(group: Group) -> str:
    """Return the note of `group`, followed by its criteria."""
    note = strip_indentation(escape_invalid_xml_characters(group.note))
    criteria = (
        collapse_whitespace(escape_invalid_xml_characters(f"{c.kind}: {c.value}"))
        for c in group.criteria
    )
    return "\n".join([note, *(line for line in criteria if line not in note)]).strip()


def _format_examples(group: Group) -> tuple[str, ...]:
    lines = (
        " ".join(strip_indentation(escape_invalid_xml_characters(e.text)).split("\n"))
        for e in group.examples
    )
    return tuple(filter(None, lines))
