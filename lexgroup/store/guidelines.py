"""Read the project's guidelines for annotators, a Markdown file in its root."""

from pathlib import Path

from lexgroup.store import layout
from lexgroup.store.document import read_bytes
from lexgroup.util.errors import NotFoundError
from lexgroup.util.files import decode_utf8


def read_guidelines(root: Path) -> str:
    """Return the text of `GUIDELINES.md` in `root`. The name may be in any letter case."""
    for name in filter(layout.is_guidelines_path, layout.list_directory(root, "")):
        return decode_utf8(read_bytes(root, name) or b"", name)
    raise NotFoundError(f"The project has no guidelines. Write them in {root / layout.GUIDELINES}.")
