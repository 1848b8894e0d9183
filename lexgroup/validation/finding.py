"""Define rules, findings and their source locations."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from lexgroup.store.document import Document
from lexgroup.store.positions import KeyPath, Span
from lexgroup.util.errors import LexgroupError
from lexgroup.util.text import collapse_whitespace, truncate_middle

Severity = Literal["error", "warning"]

_EMPTY_SPAN = Span(0, 0, 0, 0)
_EXCERPT_WIDTH = 160
_MESSAGE_WIDTH = 600


class SourceLocation(NamedTuple):
    """A location in a file. Its span is computed from `key_path` on demand."""

    path: str
    key_path: KeyPath = ()
    document: Document[Any] | None = None
    # The span and the text of its line, used when there is no `document`.
    resolved_span: Span = Span(1, 1, 1, 1)
    resolved_excerpt: str = ""

    @property
    def span(self) -> Span:
        """All zeros for a file that has not been written yet."""
        if self.document is None:
            return self.resolved_span
        document = self.document
        return document.positions.find_span(self.key_path) if document.data else _EMPTY_SPAN

    @property
    def excerpt_offset(self) -> int:
        """The number of characters of a long line that precede its excerpt."""
        column = self.span.column
        return column - _EXCERPT_WIDTH // 2 if column > _EXCERPT_WIDTH - 20 else 0

    @property
    def excerpt(self) -> str:
        return self.resolve_location().resolved_excerpt

    def attach_excerpt(self, lines: Sequence[str]) -> "SourceLocation":
        """Return a copy with an excerpt from `lines`, and no reference to a document."""
        location = SourceLocation(self.path, self.key_path, None, self.span)
        offset = location.excerpt_offset
        excerpt = lines[location.span.line - 1][offset : offset + _EXCERPT_WIDTH]
        return location._replace(resolved_excerpt=excerpt)

    def resolve_location(self) -> "SourceLocation":
        if self.document is None or not self.document.data:
            return self
        return self.attach_excerpt(self.document.positions.lines)

    def __str__(self) -> str:
        line, column, *_ = self.span
        return f"{self.path}:{line}:{column}" if line else self.path


def locate_value(document: Document[Any], *key_path: str | int) -> SourceLocation:
    return SourceLocation(document.path, key_path, document)


@dataclass(frozen=True)
class Rule:
    """A kind of finding. Its code is stable, since settings and scripts refer to it."""

    code: str
    # The maximum severity. Only warnings can be suppressed.
    severity: Severity
    help: str
    explanation: str
    # Whether the error is downgraded to a warning for some files, such as imported finals.
    is_downgradable: bool = False
    # Whether another file of the entry may be the cause, so that validating that file reports it.
    spans_entry: bool = False

    @property
    def can_warn(self) -> bool:
        return self.severity == "warning" or self.is_downgradable

    @property
    def severity_label(self) -> str:
        return "error or warning" if self.is_downgradable else self.severity

    def create_finding(
        self,
        location: SourceLocation,
        message: str,
        other: SourceLocation | None = None,
        *,
        as_warning: bool = False,
    ) -> "Finding":
        """Return a finding at `location`. `other` is the location that it conflicts with."""
        message = truncate_middle(message, _MESSAGE_WIDTH)
        return Finding(self, "warning" if as_warning else self.severity, message, location, other)


class Finding(NamedTuple):
    rule: Rule
    severity: Severity
    message: str
    location: SourceLocation
    other: SourceLocation | None = None

    @property
    def code(self) -> str:
        return self.rule.code

    @property
    def help(self) -> str:
        return self.rule.help

    @property
    def path(self) -> str:
        return self.location.path

    @property
    def key_path(self) -> KeyPath:
        """The keys and indexes of the value, such as `("group", 0, "senses", 2)`."""
        return self.location.key_path

    @property
    def line(self) -> int:
        return self.location.span.line

    @property
    def column(self) -> int:
        return self.location.span.column

    @property
    def excerpt(self) -> str:
        return self.location.excerpt

    def resolve_locations(self) -> "Finding":
        """Return a copy with resolved spans, which does not keep its documents in memory."""
        return self._replace(
            location=self.location.resolve_location(),
            other=self.other and self.other.resolve_location(),
        )

    def __str__(self) -> str:
        return f"{self.location}: {self.code}: {collapse_whitespace(self.message)}"


class FindingsError(LexgroupError):
    """An operation was rejected because of the errors in `findings`."""

    def __init__(self, findings: Iterable[Finding], summary: str) -> None:
        self.findings = tuple(findings)
        self.summary = summary
        super().__init__(self.findings, summary)

    def __str__(self) -> str:
        return "\n".join([self.summary, *(f"  {finding}" for finding in self.findings)])


def require_no_errors(findings: Iterable[Finding], summary: str) -> None:
    if errors := [finding for finding in findings if finding.severity == "error"]:
        raise FindingsError(errors, summary)
