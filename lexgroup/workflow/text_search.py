"""Search the labels, criteria, notes, examples, links and reasons that a user may see."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from lexgroup.model import EntryFile, Final, Grouping, LinkFile, Ruling, Rulings
from lexgroup.model.group import split_paragraphs
from lexgroup.store import layout
from lexgroup.store.document import Document, read_bytes
from lexgroup.store.entry import EntryFiles
from lexgroup.store.visibility import get_hidden_paths
from lexgroup.store.workspace import Workspace
from lexgroup.util.arguments import require_choice, to_tuple
from lexgroup.util.errors import LexgroupError
from lexgroup.workflow.visible_files import VisibleFileReader

TextField = Literal["label", "criterion", "note", "example", "link", "reason"]


class TextMatch(NamedTuple):
    entry: str
    path: str
    field: TextField
    # The id of the group in that file, or "" if the text belongs to no group.
    group: str
    text: str
    is_in_pass: bool


class SearchReport(NamedTuple):
    matches: tuple[TextMatch, ...]
    errors: tuple[str, ...]


class PastRuling(NamedTuple):
    entry: str
    round: int
    wordnet: str
    ruling: Ruling


def search_project(
    workspace: Workspace, query: str, user: str | None, fields: Sequence[TextField] = ()
) -> SearchReport:
    """Return the texts that contain every word of `query`, in `fields` or else in any field."""
    if not (words := query.casefold().split()):
        raise LexgroupError("The query is empty. Give one or more words.")
    fields = to_tuple(fields)
    for field in fields:
        require_choice("fields", field, TextField)
    workspace.install_resources("read")
    reader = VisibleFileReader(workspace, user)
    matches = [
        match
        for entry in workspace.progress(workspace.entries(), "Searching")
        for match in search_entry(reader, workspace.get_entry_files(entry), words)
        if not fields or match.field in fields
    ]
    return SearchReport(tuple(matches), reader.errors)


def search_entry(
    reader: VisibleFileReader, files: EntryFiles, words: Sequence[str]
) -> list[TextMatch]:
    """Return the texts in `files` that contain all the case-folded `words`.

    A pass's text is omitted if the final or an earlier pass has the same one.
    """
    matches: list[TextMatch] = []
    for document in _read_visible_documents(reader, files, words):
        is_pass = isinstance(document.value, Grouping) and not isinstance(document.value, Final)
        duplicates = {(match.field, match.text) for match in matches} if is_pass else set()
        matches += [
            TextMatch(files.entry, document.path, field, group, text, is_pass)
            for field, group, text in _iter_texts(document.value)
            if contains_words(text.casefold(), words) and (field, text) not in duplicates
        ]
    return matches


def read_searchable_text(files: EntryFiles, user: str | None) -> str:
    """Return the distinct case-folded texts in `files` that `user` may see, one on each line."""
    documents = _read_visible_documents(VisibleFileReader(files.workspace, user), files, ())
    texts = {text for document in documents for _, _, text in _iter_texts(document.value)}
    return "\n".join(text.replace("\n", " ") for text in texts).casefold()


def contains_words(text: str, words: Iterable[str]) -> bool:
    """Return whether `text` has each of `words` as a prefix: `chess` does not match `duchess`."""
    # Unlike `\b`, this also matches in scripts that have no spaces.
    return all(word in text and re.search(f"(?<![a-z]){re.escape(word)}", text) for word in words)


def iter_past_rulings(workspace: Workspace, user: str | None) -> Iterator[PastRuling]:
    """Yield the rulings of every closed round that `user` may see."""
    reader = VisibleFileReader(workspace, user)
    for entry in workspace.entries():
        files = workspace.get_entry_files(entry)
        yield from reader.try_read(files, partial(_list_closed_rulings, files, user)) or ()


def _list_closed_rulings(files: EntryFiles, user: str | None) -> list[PastRuling]:
    closed = [(r.number, r.rulings) for r in files.rounds if r.rulings and r.is_closed]
    hidden = get_hidden_paths(files, user) if closed else set()
    return [
        PastRuling(files.entry, number, document.value.wordnet, ruling)
        for number, document in closed
        if document.path not in hidden
        for ruling in document.value.rulings
    ]


def _read_visible_documents(
    reader: VisibleFileReader, files: EntryFiles, words: Sequence[str]
) -> Iterator[Document[EntryFile]]:
    """Yield the visible files that may contain all `words`, the final first."""
    entry = files.entry
    loaders: dict[str, Callable[[], Document[EntryFile] | None]] = {
        layout.get_final_path(entry): lambda: files.final,
        layout.get_link_file_path(entry): lambda: files.link_file,
    }
    for entry_round in reader.try_read(files, lambda: files.rounds) or ():
        if layout.RULINGS in entry_round.file_names:
            path = layout.get_rulings_path(entry, entry_round.number)
            loaders[path] = partial(getattr, entry_round, "rulings")
        for name in entry_round.groupers:
            path = layout.get_pass_path(entry, entry_round.number, name)
            loaders[path] = partial(entry_round.read_pass, name)
    paths = [
        path
        for path in loaders
        if not words or reader.try_read(files, partial(_can_contain_words, files, path, words))
    ]
    if not paths:
        return
    hidden = reader.try_read(files, partial(get_hidden_paths, files, reader.user))
    for path in paths:
        is_visible = hidden is not None and path not in hidden
        if is_visible and (document := reader.try_read(files, loaders[path])):
            yield document


def _can_contain_words(files: EntryFiles, path: str, words: Sequence[str]) -> bool:
    """Return False if the file at `path` lacks one of `words`, so that it need not be parsed."""
    text = (read_bytes(files.workspace.root, path) or b"").decode(errors="replace")
    # A TOML escape sequence can encode any character.
    return "\\" in text or contains_words(text.casefold(), words)


def _iter_texts(value: EntryFile) -> Iterator[tuple[TextField, str, str]]:
    """Yield the field, group id and content of each non-empty text in `value`."""
    if isinstance(value, Grouping | Rulings):
        yield from (("note", "", paragraph) for paragraph in split_paragraphs(value.note))
    if isinstance(value, Grouping):
        for group in value.groups:
            if group.label:
                yield "label", group.id, group.label
            yield from (("criterion", group.id, c.value) for c in group.criteria)
            yield from (("note", group.id, paragraph) for paragraph in split_paragraphs(group.note))
            yield from (("example", group.id, example.text) for example in group.examples)
    if isinstance(value, Final):
        yield from (("reason", "", amendment.reason) for amendment in value.amendments)
    if isinstance(value, Rulings):
        yield from (("reason", "", ruling.reason) for ruling in value.rulings if ruling.reason)
    if isinstance(value, LinkFile):
        for link in value.links:
            if link.status != "rejected":
                yield "link", link.group, link.target
            if link.note:
                yield "note", link.group, link.note
