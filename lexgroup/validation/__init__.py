"""Validate a project's files. Checks yield findings, and never print or download."""

from lexgroup.validation.documents import check_document, check_release, find_blocking_errors
from lexgroup.validation.finding import (
    Finding,
    FindingsError,
    Rule,
    SourceLocation,
    require_no_errors,
)

__all__ = [
    "Finding",
    "FindingsError",
    "Rule",
    "SourceLocation",
    "check_document",
    "check_release",
    "find_blocking_errors",
    "require_no_errors",
]
