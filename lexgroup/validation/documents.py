"""Run all checks on one pass or final, or on an entry's final and links."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import cast

from lexgroup.model import Final, Grouping, Pass
from lexgroup.store import layout
from lexgroup.store.document import Document
from lexgroup.store.entry import EntryFiles
from lexgroup.store.reader import MAX_PROBLEMS
from lexgroup.store.workspace import Workspace
from lexgroup.validation import final_ids, groups, headers, parse_errors, patterns, senses
from lexgroup.validation.finding import Finding, locate_value
from lexgroup.validation.links import LINKS_WITHOUT_FINAL, check_links

# Errors that the editor cannot handle, and that must be fixed in a text editor.
BLOCKING_CODES = frozenset(
    rule.code
    for rule in (
        senses.UNKNOWN_SENSE,
        senses.UNRELATED_SENSE,
        senses.REPEATED_SENSE,
        groups.DUPLICATE_GROUP,
        headers.WRONG_ENTRY,
        headers.WRONG_GROUPER,
        headers.WRONG_WORDNET,
    )
)


def check_document(
    workspace: Workspace, document: Document[Grouping], *, closed: bool = False
) -> list[Finding]:
    """Return the findings for a pass or final, which need not be saved.

    A pass of a `closed` round may have a WordNet version or grouper that the project no longer has.
    """
    value = document.value
    entry = layout.get_path_entry(document.path) or value.entry
    is_finished = not isinstance(value, Pass) or value.status == "submitted"
    checks = [
        headers.check_header(workspace, document, entry, closed=closed),
        senses.check_senses(document, workspace.find_wordnet(value.wordnet), finished=is_finished),
        groups.check_groups(document, workspace.kinds, finished=is_finished),
        patterns.check_patterns(workspace, document, closed=closed),
    ]
    if isinstance(value, Pass):
        pass_document = cast("Document[Pass]", document)
        checks.append(headers.check_grouper(workspace, pass_document, closed=closed))
    else:
        checks.append(final_ids.check_final_ids(cast("Document[Final]", document)))
    return drop_ignored_warnings(workspace, truncate_findings(chain(*checks)))


def check_release(workspace: Workspace, files: EntryFiles) -> list[Finding]:
    """Return the findings for the final and links in `files`. No pass is read."""
    findings: list[Finding] = []
    final = parse_errors.read_or_report(lambda: files.final, findings)
    has_final = bool(final or findings)
    if final:
        findings += check_document(workspace, final)
    if link_file := parse_errors.read_or_report(lambda: files.link_file, findings):
        findings += headers.check_header(workspace, link_file, files.entry)
        findings += truncate_findings(check_links(link_file, final, workspace.installed_resources))
        if link_file.value.links and not has_final:
            message = f"{files.entry} has links, but no final."
            location = locate_value(link_file, "entry")
            findings.append(LINKS_WITHOUT_FINAL.create_finding(location, message))
    return drop_ignored_warnings(workspace, findings)


def truncate_findings(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Yield up to `MAX_PROBLEMS` findings per severity, so warnings never displace an error."""
    counts = {"error": 0, "warning": 0}
    for finding in findings:
        counts[finding.severity] += 1
        if counts[finding.severity] <= MAX_PROBLEMS:
            yield finding
        if counts["error"] == MAX_PROBLEMS:
            return


def drop_ignored_warnings(workspace: Workspace, findings: Iterable[Finding]) -> list[Finding]:
    ignored = workspace.config.validation.ignore
    return [f for f in findings if f.severity == "error" or f.code not in ignored]


def find_blocking_errors(
    workspace: Workspace, document: Document[Grouping], *, closed: bool = False
) -> list[Finding]:
    """Return the findings that must be fixed in a text editor before `document` can be edited."""
    findings = check_document(workspace, document, closed=closed)
    return [finding for finding in findings if finding.code in BLOCKING_CODES]
