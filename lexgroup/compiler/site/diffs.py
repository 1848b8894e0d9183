"""Render a diff report as one self-contained HTML page."""

import re
from base64 import b64encode
from hashlib import sha256
from itertools import groupby

from markupsafe import Markup

from lexgroup.compare.report import Differences
from lexgroup.compiler.site import flow, statistics
from lexgroup.compiler.site.rendering import read_assets, render_template
from lexgroup.util.text import escape_control_characters
from lexgroup.workflow.differences import AllDifferences
from lexgroup.workflow.file_differences import BuildChanges

# The last character of a CI runner command's prefix.
_CI_COMMAND_END = re.compile(r"(?<=##)\[|(?<=:):")


def render_diff_page(report: Differences | AllDifferences | BuildChanges) -> str:
    """Return `report` as HTML. It is ASCII, so any terminal encoding preserves it."""
    if isinstance(report, Differences):
        open_disputes = [d for d in report.disputes if not (d.ruling and d.ruling.reason.strip())]
        bands = flow.build_bands(report)
        return _render_page(
            "diff_entry.html", report=report, bands=bands, open_disputes=open_disputes
        )
    if isinstance(report, AllDifferences):
        agreements = (row.agreement for row in report.entries if row.agreement)
        columns = statistics.build_ari_histogram(agreements)
        return _render_page("diff_all.html", report=report, columns=columns)
    entries = [
        (name, list(changes)) for name, changes in groupby(report.changes, lambda c: c.entry)
    ]
    return _render_page("diff_builds.html", report=report, entries=entries)


def _render_page(template: str, **values: object) -> str:
    style = read_assets("base.css", "charts.css", "diff.css")
    digest = b64encode(sha256(style.encode()).digest()).decode()
    page = render_template(template, style=Markup(style), style_digest=digest, **values)
    head, end, body = escape_control_characters(page).partition("</style>")
    body = _CI_COMMAND_END.sub(lambda match: f"&#{ord(match[0])};", body)
    return (head + end + body).encode("ascii", "xmlcharrefreplace").decode()
