"""Count and rename the criterion values of finals and open rounds."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from lexgroup.model import Criterion, Grouping, Pass, Rulings
from lexgroup.model.group import deduplicate_strings
from lexgroup.model.rulings import ChosenCriterion
from lexgroup.store.document import Document, FileChange
from lexgroup.store.entry import EntryFiles
from lexgroup.store.visibility import get_hidden_paths
from lexgroup.store.workspace import Workspace
from lexgroup.util.errors import LexgroupError, NotFoundError
from lexgroup.util.text import find_close_matches, format_did_you_mean, to_kebab_case
from lexgroup.validation.vocabulary import Term, cluster_terms
from lexgroup.workflow.visible_files import VisibleFileReader

C = TypeVar("C", Criterion, ChosenCriterion)


class ValueCount(NamedTuple):
    kind: str
    value: str
    group_count: int
    entry_count: int
    near_duplicates: tuple[str, ...]


class ValueReport(NamedTuple):
    # By kind, then most frequent first.
    values: tuple[ValueCount, ...]
    errors: tuple[str, ...]


class RenameReport(NamedTuple):
    # The number of renamed criteria in each file. Hidden files are renamed, but not listed.
    counts_by_path: dict[str, int]
    errors: tuple[str, ...]


def count_values(workspace: Workspace, user: str | None, kind: str = "") -> ValueReport:
    """Count the groups and entries that use each value of `kind`, or of every kind."""
    kind, reader = _normalize_kind(workspace, kind), VisibleFileReader(workspace, user)
    group_counts: Counter[Term] = Counter()
    entry_counts: Counter[Term] = Counter()
    for documents, hidden in _iter_open_files(reader):
        terms = [
            term
            for document in documents
            if document.path not in hidden and isinstance(value := document.value, Grouping)
            if not (isinstance(value, Pass) and value.machine_made)
            for term in _list_terms(value, kind)
        ]
        group_counts.update(terms)
        entry_counts.update(set(terms))
    clusters = {term: terms for terms in cluster_terms(group_counts, workspace) for term in terms}
    values = (
        ValueCount(
            *term,
            group_counts[term],
            entry_counts[term],
            tuple(other[1] for other in clusters.get(term, ()) if other != term),
        )
        for term in sorted(group_counts, key=lambda term: (term[0], -group_counts[term], term[1]))
    )
    return ValueReport(tuple(values), reader.errors)


def rename_value(
    workspace: Workspace, old: str, new: str, user: str | None, *, kind: str = "", dry_run: bool
) -> RenameReport:
    """Replace the value `old` with `new` in every final and open round, or else in none."""
    if not (new := new.strip()):
        raise LexgroupError("The new value is empty.")
    kind, reader = _normalize_kind(workspace, kind), VisibleFileReader(workspace, user)
    changes: list[FileChange] = []
    counts_by_path: dict[str, int] = {}
    visible_values: set[str] = set()
    for documents, hidden in _iter_open_files(reader):
        for document in documents:
            values = [value for _, value in _list_terms(document.value, kind)]
            if old in values and old != new:
                changes.append((document, _rename_in_file(document.value, kind, old, new)))
            if document.path not in hidden:
                visible_values.update(values)
                if old in values and old != new:
                    counts_by_path[document.path] = values.count(old)
    # The outcome depends only on visible files, so it reveals nothing of the hidden ones.
    if old not in visible_values:
        hint = format_did_you_mean(f"“{v}”" for v in find_close_matches(old, visible_values))
        raise NotFoundError(f"No final or open round that you may see has the value “{old}”.{hint}")
    if not dry_run:
        workspace.install_resources("edit", ())
        workspace.save_all(changes)
    return RenameReport(counts_by_path, reader.errors)


def _normalize_kind(workspace: Workspace, raw_kind: str) -> str:
    kind = to_kebab_case(raw_kind)
    if kind and kind not in workspace.kinds:
        hint = format_did_you_mean(find_close_matches(kind, workspace.kinds))
        raise NotFoundError(f"There is no criterion kind “{raw_kind}”.{hint}")
    return kind


def _iter_open_files(
    reader: VisibleFileReader,
) -> Iterator[tuple[list[Document[Grouping | Rulings]], set[str]]]:
    """Yield each entry's final and open round, with the paths that are hidden from the user."""
    workspace = reader.workspace
    workspace.install_resources("read")
    for entry in workspace.progress(workspace.entries(), "Reading criteria"):
        files = workspace.get_entry_files(entry)
        hidden = reader.try_read(files, partial(get_hidden_paths, files, reader.user))
        if hidden is not None:
            yield _read_open_files(reader, files), hidden


def _read_open_files(
    reader: VisibleFileReader, files: EntryFiles
) -> list[Document[Grouping | Rulings]]:
    current = files.round
    documents: list[Document[Grouping | Rulings] | None]
    documents = [reader.try_read(files, lambda: files.final)]
    # None means that the rulings are unreadable, so the round may be closed.
    if reader.try_read(files, lambda: current.is_closed) is False:
        documents += [
            reader.try_read(files, partial(current.read_pass, n)) for n in current.groupers
        ]
        documents.append(current.rulings)
    return [document for document in documents if document]


def _list_terms(value: Grouping | Rulings, kind: str) -> list[Term]:
    if isinstance(value, Rulings):
        terms = [(c.kind, c.value) for wording in value.wordings for c in wording.criteria or ()]
    else:
        terms = [(c.kind, c.value) for group in value.groups for c in group.criteria]
    return [term for term in terms if kind in ("", term[0])]


def _rename_in_file(value: Grouping | Rulings, kind: str, old: str, new: str) -> Grouping | Rulings:
    if isinstance(value, Rulings):
        wordings = (
            w.replace(criteria=w.criteria and _rename_criteria(w.criteria, kind, old, new))
            for w in value.wordings
        )
        return value.replace(wordings=tuple(wordings))
    groups = (
        g.replace(criteria=_rename_criteria(g.criteria, kind, old, new)) for g in value.groups
    )
    return value.replace(groups=tuple(groups))


def _rename_criteria(criteria: tuple[C, ...], kind: str, old: str, new: str) -> tuple[C, ...]:
    """Rename `old` to `new`, and merge the `separates` and `authors` of resulting duplicates."""
    renamed: list[C] = []
    indices_by_kind: dict[str, int] = {}
    for criterion in criteria:
        if criterion.value not in (old, new) or kind not in ("", criterion.kind):
            renamed.append(criterion)
        elif (index := indices_by_kind.setdefault(criterion.kind, len(renamed))) == len(renamed):
            renamed.append(criterion.replace(value=new))
        else:
            first = renamed[index]
            renamed[index] = first.replace(
                separates=deduplicate_strings(first.separates + criterion.separates),
                authors=deduplicate_strings(first.authors + criterion.authors),
            )
    return tuple(renamed)
