import pytest

from lexgroup.util.errors import FileError, WorkflowError
from lexgroup.workflow.undo_history import History


def test_every_state_is_saved_and_a_new_edit_clears_redo():
    written = []
    history = History(0, written.append, write_recovery_copy=None)
    for value in (1, 1, 2):
        history.apply_change(value, f"made {value}")
    assert history.undo().description == "made 2"
    history.apply_change(3, "made 3")
    assert written == [1, 2, 1, 3]
    with pytest.raises(WorkflowError, match="nothing to redo"):
        history.redo()


def test_rejected_change_is_not_recorded():
    def reject_save(value):
        raise WorkflowError("no")

    history = History(0, reject_save, write_recovery_copy=None)
    with pytest.raises(WorkflowError):
        history.apply_change(1, "made 1")
    assert history.value == 0
    with pytest.raises(WorkflowError, match="nothing to undo"):
        history.undo()


def test_recovery_copy_is_kept_until_a_newer_one_is_written(tmp_path):
    def raise_file_error(value):
        raise FileError("a.toml", "cannot write")

    def write_recovery_copy(value):
        if value == 3:
            raise_file_error(value)
        (tmp_path / str(value)).touch()
        return tmp_path / str(value)

    history = History(0, raise_file_error, write_recovery_copy)
    for value in (1, 2, 3):
        history.apply_change(value, "")
    assert [path.name for path in tmp_path.iterdir()] == ["2"]
    assert history.has_unsaved_changes
    assert str(tmp_path / "2") in history.error_message
