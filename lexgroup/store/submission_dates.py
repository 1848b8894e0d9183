"""Date submitted passes and finished rulings from git's history, since the files hold no date."""

import os
from datetime import date
from pathlib import Path

from lexgroup.store import layout
from lexgroup.store.git import run_git
from lexgroup.util.errors import LexgroupError
from lexgroup.util.files import wrap_os_errors

_FINISHED_LINE = r"""^status *= *["'](submitted|done)["']"""


def read_submission_dates(root: Path) -> dict[str, date]:
    """Return the author date of the first commit in which each path is submitted or done.

    Later commits, such as a migration's, do not move it. The result is empty without git.
    """
    # These options override user settings that would change the output.
    defaults = ("--no-renames", "--no-follow", "--no-textconv", "--no-show-signature", "--root")
    output_options = ("-z", "--name-only", "--relative", "--format=%x01%as")
    try:
        output = run_git(
            root, "log", *defaults, *output_options, f"-G{_FINISHED_LINE}", "--", layout.GROUPINGS
        )
    except LexgroupError:
        return {}
    dates: dict[str, date] = {}
    for record in output.split(b"\x01")[1:]:
        raw_date, *raw_paths = record.split(b"\0")
        # git prints no date for a commit whose author line is malformed.
        if raw_date:
            day = date.fromisoformat(raw_date.decode())
            for raw_path in raw_paths:
                path = os.fsdecode(raw_path.lstrip(b"\n"))
                dates[path] = min(day, dates.get(path, day))
    return dates


def read_modification_date(root: Path, path: str) -> date:
    """Return the local date on which `path` was last written, for work that is not committed."""
    with wrap_os_errors(path, "read"):
        return date.fromtimestamp(os.stat(os.path.join(root, path)).st_mtime)
