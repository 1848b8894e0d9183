"""Index a project's validation findings by code and entry."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from lexgroup.store import layout
from lexgroup.store.workspace import Workspace
from lexgroup.validation import Finding
from lexgroup.validation.project import validate_entry
from lexgroup.validation.vocabulary import NEAR_DUPLICATE_VALUE


def count_findings_by_code(findings: Iterable[Finding]) -> dict[str, Counter[str]]:
    """Return each code's finding count by entry, with the most frequent code first."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for finding in findings:
        if entry := layout.get_path_entry(finding.path):
            counts[finding.code][entry] += 1
    return dict(sorted(counts.items(), key=lambda item: (-item[1].total(), item[0])))


class FindingFilter:
    """The `findings` that have one `code`, by entry."""

    def __init__(self, code: str, findings: Iterable[Finding]) -> None:
        self.code = code
        self.findings: dict[str, list[Finding]] = {}
        for finding in findings:
            if finding.code == code and (entry := layout.get_path_entry(finding.path)):
                self.findings.setdefault(entry, []).append(finding)

    def refresh_entry(self, workspace: Workspace, entry: str, user: str | None) -> None:
        """Validate `entry` again, unless `code` depends on the other entries."""
        if self.code != NEAR_DUPLICATE_VALUE.code:
            findings = validate_entry(workspace, entry, user)
            self.findings[entry] = [finding for finding in findings if finding.code == self.code]
