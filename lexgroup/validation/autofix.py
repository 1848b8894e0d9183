"""Implement `fmt` and `validate --fix`. Both compute every change before they write a file."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from lexgroup.links import repair_link, repair_links
from lexgroup.links.properties import list_group_entries
from lexgroup.model import Config, EntryFile, Final, Grouping, Link, LinkFile, Model
from lexgroup.model.group import deduplicate_strings
from lexgroup.resources import Resources
from lexgroup.store import layout
from lexgroup.store.comment_files import get_comment_file_types
from lexgroup.store.document import Document, FileChange
from lexgroup.store.entry import EntryFiles
from lexgroup.store.trials import get_trial_file_types, list_trial_entries
from lexgroup.store.visibility import get_hidden_paths, get_hidden_tag_paths
from lexgroup.store.workspace import Workspace
from lexgroup.util.errors import FileError
from lexgroup.validation.finding import Finding, require_no_errors
from lexgroup.validation.parse_errors import read_or_report, try_read
from lexgroup.validation.project import list_all_entries, redact_findings, sort_findings
from lexgroup.validation.scope import Scope


def format_project(
    workspace: Workspace, scope: Scope, user: str | None, *, write: bool
) -> list[str]:
    """Return the non-canonical files' paths. With `write`, rewrite them if all are readable."""
    findings: list[Finding] = []
    workspace.install_resources("edit", scope.source_paths)
    settings = workspace.read(layout.CONFIG, Config)
    unformatted: list[Document[Model]] = []
    if scope.contains_path(layout.CONFIG) and _needs_formatting(workspace, settings):
        unformatted.append(settings)
    entries = sorted({*workspace.entries(), *list_trial_entries(workspace)})
    for entry in workspace.progress(list(filter(scope.contains_entry, entries)), "Formatting"):
        files, read_errors = workspace.get_entry_files(entry), list[Finding]()
        file_types = files.get_file_types() | get_trial_file_types(files)
        for path, model in {**get_comment_file_types(files), **file_types}.items():
            if scope.contains_path(path):
                read = partial(workspace.read_if_exists, path, model)
                document = read_or_report(read, read_errors)
                if document and _needs_formatting(workspace, document):
                    unformatted.append(document)
        if read_errors:
            hidden = get_hidden_paths(files, user) | get_hidden_tag_paths(files, user)
            findings += redact_findings(read_errors, hidden)
    require_no_errors(
        sort_findings(findings), "Nothing was formatted, because some files cannot be read."
    )
    if write:
        return workspace.save_all([(document, document.value) for document in unformatted])
    return [document.path for document in unformatted]


def _needs_formatting(workspace: Workspace, document: Document[Model]) -> bool:
    value = document.value
    # Without its WordNet, formatting would lose a closed round's sense order and hints.
    if isinstance(value, EntryFile) and workspace.find_wordnet(value.wordnet) is None:
        return False
    return workspace.canonicalize_document(document, value).data != document.data


def fix_project(workspace: Workspace, scope: Scope, user: str | None) -> list[str]:
    """Apply the unambiguous repairs, and return the paths that changed."""
    changes: list[FileChange] = []
    entries = list(filter(scope.contains_entry, list_all_entries(workspace)))
    for entry in workspace.progress(entries, "Fixing"):
        with suppress(FileError):  # The validation that follows reports it.
            changes += _iter_repairs(workspace.get_entry_files(entry), scope, user)
    return workspace.save_all(changes)


def _iter_repairs(files: EntryFiles, scope: Scope, user: str | None) -> Iterator[FileChange]:
    workspace, hidden = files.workspace, get_hidden_paths(files, user)
    for path, model in files.get_file_types().items():
        if path in hidden or not scope.contains_path(path):
            continue
        document = try_read(partial(workspace.read_if_exists, path, model))
        if document is None or workspace.find_wordnet(document.value.wordnet) is None:
            continue
        value = document.value
        if isinstance(value, Grouping):
            value = _deduplicate_senses(value)
        elif isinstance(value, LinkFile) and (final := try_read(lambda: files.final)):
            value = _repair_targets(value, final.value, workspace.installed_resources)
        if value != document.value:
            yield document, value


def _deduplicate_senses(grouping: Grouping) -> Grouping:
    """Remove duplicates within each list. A sense in two groups is left for the user to resolve."""
    groups = (
        g.replace(
            senses=deduplicate_strings(g.senses),
            also=deduplicate_strings(k for k in g.also if k not in g.senses),
        )
        for g in grouping.groups
    )
    return grouping.replace(groups=tuple(groups), ungrouped=deduplicate_strings(grouping.ungrouped))


def _repair_targets(link_file: LinkFile, final: Final, resources: Resources) -> LinkFile:
    """Repair stale targets. A link that a user chose is never made `unresolved`."""
    senses = {group.id: group.senses for group in final.groups}

    def should_preserve(link: Link) -> bool:
        is_user_chosen = link.is_live and (link.source == "manual" or link.status == "accepted")
        words = list_group_entries(final.entry, senses.get(link.group, ()))
        return is_user_chosen and not repair_link(link, resources, link_file.entry, words).is_live

    links = dict.fromkeys(link_file.links)
    preserved = [(index, link) for index, link in enumerate(links) if should_preserve(link)]
    for _, link in preserved:
        del links[link]
    repaired = list(repair_links(link_file.replace(links=tuple(links)), final, resources).links)
    for index, link in preserved:
        repaired.insert(index, link)
    return link_file.replace(links=tuple(repaired))
