"""The issues of an import: what it changed or could not resolve."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from lexgroup.util.text import collapse_whitespace, escape_control_characters


class IssueKind(Enum):
    """Each value is a description, `singular|plural rest`. Scripts rely on the names."""

    KEPT_EXISTING = "entry|entries not imported, to keep the project's own"
    REPLACED = "entry|entries replaced"
    OTHER_ID = "group|groups under another id than the file's"
    RETIRED_ID = "id|ids retired"
    WRONG_LEMMA = "file|files with a wrong lemma attribute"
    PHRASAL_FILE = "file|files of phrasal senses joined to the verb's entry"
    UNKNOWN_ENTRY = "word|words that WordNet lacks"
    BLANK_ENTRY = "entry|entries skipped because they have no group"
    OVERLAP = "sense|senses in a second group, now under its `also`"
    UNGROUPED = "sense|senses in no group, now `ungrouped`"
    NO_SENSE = "group|groups with no WordNet sense in the file"
    EMPTIED = "group|groups left with no sense: another group has it, or it was not found"
    NO_LABEL = "group|groups with no label"
    UNUSED_NOTE = "row|rows with a note or example but no group, whose text was not imported"
    MIXED_GROUP = "group|groups of unrelated words, divided by word"
    ASSUMED_VERSION = "citation|citations with no WordNet version, read as the file's usual one"
    OTHER_VERSION = "sense|senses of another WordNet, matched to the project's"
    UNKNOWN_SENSE = "sense|senses not found in the project's WordNet"
    MISSING_POS = "sense|senses of a part of speech that this copy of WordNet lacks"
    REFERENCE = "citation|citations that cannot be looked up, kept under `references`"
    LINK_REPAIRED = "link|links repaired"
    LINK_UNRESOLVED = "link|links left unresolved"
    LINK_UNCHECKED = "link|links not checked, since the resource is pinned to “none”"
    LINK_LEFT_OUT = "link|links left out, since a pass has none"

    @property
    def code(self) -> str:
        return self.name.lower().replace("_", "-")

    def describe(self, count: int) -> str:
        """Return the description that follows `count` in a report."""
        nouns, _, rest = str(self.value).partition(" ")
        return f"{nouns.split('|')[count != 1]} {rest}"


class FileLocation(NamedTuple):
    """A location in the imported files."""

    path: str
    line: int = 0

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path


class ImportIssue(NamedTuple):
    kind: IssueKind
    location: FileLocation
    entry: str
    group: str
    message: str


def count_issues(issues: Sequence[ImportIssue]) -> dict[IssueKind, int]:
    counts = Counter(issue.kind for issue in issues)
    return {kind: counts[kind] for kind in IssueKind if kind in counts}


def format_issues(issues: Sequence[ImportIssue]) -> Iterator[str]:
    """Yield the lines of the report: a heading for each kind, then its `issues`."""
    for kind, count in count_issues(issues).items():
        yield f"# {kind.code}: {count:,} {kind.describe(count)}"
        for issue in issues:
            if issue.kind is kind:
                subject = ".".join(filter(None, (issue.entry, issue.group)))
                yield escape_control_characters(
                    collapse_whitespace(f"{issue.location}: {subject}: {issue.message}")
                )
        yield ""
