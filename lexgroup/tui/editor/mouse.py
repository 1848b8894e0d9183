"""Mouse handling in the editor: dragging and selecting senses, and clicking a group's key."""

from typing import TYPE_CHECKING

from textual import events

from lexgroup.tui.editor import group_actions, move_actions
from lexgroup.tui.editor.listing import EditorRow

if TYPE_CHECKING:
    from lexgroup.tui.editor.screen import EditorScreen

_KEY_COLUMNS = range(1, 4)


class MouseHandler:
    def __init__(self, screen: "EditorScreen") -> None:
        self._screen = screen
        self._dragged_senses: list[str] = []
        self._origin = (0, 0)
        screen.ungrouped_list.double_click_callback = screen.group_list.double_click_callback = (
            lambda: screen.call_reporting_errors(self._open_row)
        )
        screen.group_list.mouse_down_callback = self._click_group_key

    def _open_row(self) -> None:
        screen = self._screen
        if screen.row.kind == "sense":
            move_actions.choose_group(screen)
        else:
            group_actions.edit_row(screen)

    def _get_row_at(self, event: events.MouseEvent) -> EditorRow | None:
        """Return the row under the pointer. The empty part of a list is a row without a key."""
        screen = self._screen
        for rows in (screen.ungrouped_list, screen.group_list):
            if rows.display and rows.region.contains(event.screen_x, event.screen_y):
                index = rows.get_index_at(event)
                empty = EditorRow("gap" if rows is screen.group_list else "heading")
                return empty if index is None else rows.items[index]
        return None

    def _click_group_key(self, event: events.MouseDown) -> bool:
        screen, row = self._screen, self._get_row_at(event)
        on_key = event.screen_x - screen.group_list.content_region.x in _KEY_COLUMNS
        if not (row and row.kind == "group" and on_key and screen.senses):
            return False
        screen.call_reporting_errors(
            lambda: move_actions.move_senses(screen, screen.senses, row.group)
        )
        return True

    def _has_left_origin(self, event: events.MouseEvent) -> bool:
        """Return whether the pointer left the pressed position. Rows shift as groups expand."""
        return (self._screen.group_list.region.x <= event.screen_x, event.screen_y) != self._origin

    def handle_press(self, event: events.MouseDown) -> None:
        screen, self._dragged_senses = self._screen, []
        self._origin = (screen.group_list.region.x <= event.screen_x, event.screen_y)
        if screen.active_list.get_index_at(event) is None or screen.row.kind != "sense":
            return
        if event.ctrl or event.shift or event.button == 3:
            move_actions.toggle_selection(screen, advance=False)
        else:
            key = screen.row.key
            self._dragged_senses = screen.senses if key in screen.view_model.selected else [key]

    def handle_drag(self, event: events.MouseMove) -> None:
        screen = self._screen
        is_dragging = self._dragged_senses and event.button and self._has_left_origin(event)
        if is_dragging and (row := self._get_row_at(event)):
            target = "a new group" if row.kind == "gap" else "Ungrouped"
            target = screen.view_model.format_group_title(row.group) if row.group else target
            names = move_actions.format_sense_names(screen, self._dragged_senses)
            screen.show_message(f"{names.capitalize()} → {target}")

    def handle_release(self, event: events.MouseUp) -> None:
        screen, row, senses = self._screen, self._get_row_at(event), self._dragged_senses
        self._dragged_senses = []
        if not senses or row is None or not self._has_left_origin(event):
            return
        if row.group:
            move_actions.move_senses(screen, senses, row.group)
        elif row.kind == "gap":
            move_actions.start_group(screen, senses)
        elif grouped_senses := [key for key in senses if key not in screen.grouping.ungrouped]:
            move_actions.unassign_senses(screen, grouped_senses)
