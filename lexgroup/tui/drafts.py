"""Autosave for the text in an open dialog, so that it survives the end of the process.

Each draft is one JSON file in the user's state directory, outside any project.
"""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from platformdirs import user_state_path
from pydantic import BaseModel, ValidationError

from lexgroup.util.errors import FileError
from lexgroup.util.files import write_atomically


class DialogState(BaseModel):
    """A dialog's input. `kind` and `separates` are set only for a criterion."""

    text: str
    kind: str = ""
    separates: tuple[str, ...] = ()


class DialogDraft(BaseModel):
    name: str
    state: DialogState


class DraftFile:
    """The draft of the dialog `name` in `scope`, which identifies the file being edited.

    `initial_state` is part of the key, so a draft never replaces text that has changed since.
    """

    def __init__(self, scope: str, name: str, initial_state: DialogState) -> None:
        key = _hash_text(json.dumps([name, initial_state.text]))
        self._path = _get_draft_directory() / f"{_hash_text(scope)}-{key}.json"
        self._name = name
        self._initial_state = self._saved_state = initial_state

    def load(self) -> DialogState | None:
        draft = _read_draft(self._path)
        if draft is None:
            return None
        self._saved_state = draft.state
        return draft.state

    def save(self, state: DialogState) -> None:
        """Write `state` if it has changed. A write error does not interrupt typing."""
        if state == self._saved_state:
            return
        self._saved_state = state
        if state.text == self._initial_state.text:
            self.delete()
            return
        data = DialogDraft(name=self._name, state=state).model_dump_json().encode()
        with suppress(OSError, FileError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(self._path, data, sync=False)

    def delete(self) -> None:
        delete_draft(self._path)


def find_drafts(scope: str) -> dict[Path, DialogDraft]:
    """Return the drafts of `scope`, by path."""
    paths = sorted(_get_draft_directory().glob(f"{_hash_text(scope)}-*.json"))
    return {path: draft for path in paths if (draft := _read_draft(path))}


def delete_draft(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _read_draft(path: Path) -> DialogDraft | None:
    try:
        return DialogDraft.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return None


def _get_draft_directory() -> Path:
    return user_state_path("lexgroup", appauthor=False) / "drafts"


def _hash_text(text: str) -> str:
    return sha256(text.encode(errors="backslashreplace")).hexdigest()[:16]
