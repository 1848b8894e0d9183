"""Edit sessions on one pass or final. Each change is saved immediately and can be undone."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from lexgroup import validation
from lexgroup.model import Final, Grouping, Pass, group_ids
from lexgroup.model.grouping import Retired
from lexgroup.store.document import Document
from lexgroup.store.workspace import Workspace
from lexgroup.util.errors import FileError, WorkflowError
from lexgroup.workflow import operations
from lexgroup.workflow.undo_history import History

if TYPE_CHECKING:
    from lexgroup.workflow.links import LinkSuggester


class InvalidFinalError(FileError):
    """An edit was not written, because it would add an error to the final."""


class EditState(NamedTuple):
    grouping: Grouping
    # In a final: the id that the user chose for a group, or `group_ids.NEW_ID`.
    id_overrides: Mapping[str, str] = MappingProxyType({})


class EditSession:
    """The state shared by pass and final sessions. Opening a session writes nothing."""

    def __init__(self, workspace: Workspace, entry: str, user: str | None) -> None:
        self.workspace = workspace
        self.user = workspace.require_user(user)
        self.entry = workspace.resolve_entry_id(entry)
        self.reload()

    def reload(self) -> None:
        """Reload the file and clear the history. Any recovery copy stays on disk."""
        self.document = self._read_document()
        self.history = History(self._initialize_state(), self._save, self._write_recovery_copy)

    def overwrite(self) -> Path | None:
        """Save over a file that changed on disk, and return the path of its backup."""
        on_disk = self._read_document()
        if on_disk.path != self.document.path:
            raise WorkflowError(f"{self.entry} is now in another round, so this cannot be saved.")
        backup_path = None
        if on_disk.data:
            # A distinct name, so that the recovery copy of the user's work cannot replace it.
            backup = replace(on_disk, path=f"{on_disk.path}.replaced")
            backup_path = self.workspace.write_recovery_copy(backup, on_disk.value)
        self.document = on_disk
        self._initialize_state()
        self.history.retry_save()
        return backup_path

    @property
    def grouping(self) -> Grouping:
        return self.history.value.grouping

    @property
    def ids(self) -> Mapping[str, str]:
        """The id that each group has in the file, keyed by its id in `grouping`."""
        return {group.id: group.id for group in self.grouping.groups}

    def apply_edit(self, grouping: Grouping, description: str, cursor: object = None) -> None:
        self.history.apply_change(EditState(grouping), description, cursor)

    def list_findings(self) -> list[validation.Finding]:
        """Return the findings that submitting the current state would produce."""
        finished = Document(self.document.path, self._build_submission())
        return validation.check_document(self.workspace, finished)

    def _initialize_state(self) -> EditState:
        return EditState(self.document.value)

    def _read_document(self) -> Document[Any]:
        raise NotImplementedError

    def _build_submission(self) -> Grouping:
        raise NotImplementedError

    def _save(self, draft: EditState) -> EditState | None:
        raise NotImplementedError

    def _write_recovery_copy(self, draft: EditState) -> Path:
        return self.workspace.write_recovery_copy(self.document, draft.grouping)


class PassEditSession(EditSession):
    @property
    def is_submitted(self) -> bool:
        return cast(Pass, self.grouping).status == "submitted"

    @property
    def is_adjudicated(self) -> bool:
        with suppress(FileError):
            return self.workspace.get_entry_files(self.entry).round.is_closed
        return False

    def submit(self, cursor: object = None) -> None:
        # Saving first detects a file that changed on disk.
        self.history.retry_save()
        if self.history.failure:
            raise WorkflowError(self.history.error_message)
        self.document = operations.submit_pass(self.workspace, self.entry, self.user)
        self.apply_edit(self.document.value, "Submitted", cursor)

    def _read_document(self) -> Document[Pass]:
        return operations.open_pass(self.workspace, self.entry, self.user)

    def _build_submission(self) -> Grouping:
        return self.grouping.replace(status="submitted")

    def _save(self, draft: EditState) -> EditState:
        edited = cast(Pass, draft.grouping)
        self.document = operations.save_pass(self.workspace, self.document, edited)
        return EditState(self.document.value)


class FinalEditSession(EditSession):
    """Each save is computed from the final as opened, so intermediate edits retire no ids.

    The groups of `grouping` therefore have temporary ids, which `ids` maps to permanent ones.
    """

    reason = ""
    # The final that the links were last updated for, and the notes from that update.
    _linked_final: Final
    _notes: list[str]

    def __init__(
        self, workspace: Workspace, entry: str, user: str | None, suggest_links: "LinkSuggester"
    ) -> None:
        self._suggest_links = suggest_links
        super().__init__(workspace, entry, user)

    @property
    def ids(self) -> Mapping[str, str]:
        pairs = zip(self.grouping.groups, self._build_submission().groups, strict=True)
        return {temporary.id: permanent.id for temporary, permanent in pairs}

    def needs_reason(self, grouping: Grouping) -> bool:
        return not self.reason and group_ids.is_partition_changed(self.original_final, grouping)

    def needs_reason_to_overwrite(self) -> bool:
        """Return whether overwriting would undo a regrouping made on disk, with no reason set."""
        return not self.reason and group_ids.is_partition_changed(
            self._read_document().value, self.grouping
        )

    def set_reason(self, reason: str) -> None:
        self.reason = reason
        if group_ids.is_partition_changed(self.original_final, self.grouping):
            self.history.retry_save()

    def apply_edit(self, grouping: Grouping, description: str, cursor: object = None) -> None:
        current_ids = {group.id for group in grouping.groups}
        id_overrides = {
            k: v for k, v in self.history.value.id_overrides.items() if k in current_ids
        }
        self.history.apply_change(EditState(grouping, id_overrides), description, cursor)

    def set_id_override(self, group_id: str, permanent_id: str, cursor: object = None) -> None:
        """Set the id of `group_id` to an id of the original final, `NEW_ID`, or "" (automatic)."""
        id_overrides = {
            other: other_permanent_id
            for other, other_permanent_id in self.history.value.id_overrides.items()
            if other != group_id
            and (other_permanent_id != permanent_id or permanent_id == group_ids.NEW_ID)
        }
        if permanent_id:
            id_overrides[group_id] = permanent_id
        state = EditState(self.grouping, id_overrides)
        self.history.apply_change(state, "Chose a group's id", cursor)

    def close(self) -> list[str]:
        """Update the links for the saved final. Return notes on missing evidence."""
        if self.history.has_saved and self.document.value != self._linked_final:
            from lexgroup.workflow.links import update_links

            self._notes = update_links(
                self.workspace, self.entry, self._linked_final, self._suggest_links
            )
            self._linked_final = self.document.value
        return self._notes

    def _read_document(self) -> Document[Final]:
        return operations.open_final(self.workspace, self.entry, self.user)

    def _initialize_state(self) -> EditState:
        final: Final = self.document.value
        self.original_final = final
        self._linked_final, self._notes = self.original_final, []
        # Marking the original ids as retired stops a new group from reusing a deleted group's
        # temporary id.
        used = (*final.retired, *(Retired(id=group.id) for group in final.groups))
        self._initial_state = EditState(final.replace(retired=used))
        return self._initial_state

    def _build_amended_final(self, draft: EditState) -> Final:
        if draft == self._initial_state:
            return self.original_final
        edited = cast(Final, draft.grouping)
        return group_ids.amend_final(
            self.original_final, edited, self.user, self.reason, draft.id_overrides
        )

    def _build_submission(self) -> Final:
        return self._build_amended_final(self.history.value)

    def _save(self, draft: EditState) -> None:
        try:
            self.document = self.workspace.save(self.document, self._build_amended_final(draft))
        except validation.FindingsError as error:
            # After a `FileError` the edit stays in the history and in a recovery copy, so the
            # user can reach a valid final in several steps.
            messages = " ".join(finding.message for finding in error.findings)
            reason = f"{messages} The final is saved as soon as it is valid."
            raise InvalidFinalError(self.document.path, reason) from error

    def _write_recovery_copy(self, draft: EditState) -> Path:
        return self.workspace.write_recovery_copy(self.document, self._build_amended_final(draft))
