"""The agreement screen: the confusion matrix, the most confused pairs and their instances."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Container, Horizontal

from lexgroup.corpus.trial import messages
from lexgroup.corpus.trial.confusion import ConfusedPair
from lexgroup.corpus.trial.report import AgreementReport
from lexgroup.model import edits
from lexgroup.tui.action_screen import CommentContext
from lexgroup.tui.actions import ActionSection
from lexgroup.tui.agreement.lines import (
    render_confused_pair,
    render_instances,
    render_matrix,
    render_metrics,
)
from lexgroup.tui.base import BaseScreen
from lexgroup.tui.dialogs import Prompt, ReaderDialog
from lexgroup.tui.model_preparation import run_with_model
from lexgroup.tui.text import BLANK, StyledLine, make_line
from lexgroup.tui.widgets.bars import TextBar
from lexgroup.tui.widgets.pane import Pane
from lexgroup.tui.widgets.virtual_list import VirtualList
from lexgroup.util.errors import WorkflowError

if TYPE_CHECKING:
    from lexgroup.project import Project

REGROUP_ACTIONS = ActionSection("agreement", "Regrouping confused groups")

_LIST_WIDTH = 27


def _has_group_pair(screen: "AgreementScreen") -> bool:
    return len(screen._get_selected_group_ids()) == 2


class AgreementScreen(BaseScreen):
    ACTIONS = (REGROUP_ACTIONS,)
    HELP = """
    The matrix counts pairs of annotators. On the diagonal they chose the same group. Elsewhere one
    chose the row's group and the other the column's, and they have no group in common.

    The list ranks those confusions, with the points of agreement that merging the two groups
    would gain. Merging always raises agreement, so read the sentences first: a more precise
    criterion may be better. The metrics are recomputed when you change the final.
    """
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (150, "-wide")]
    DEFAULT_CSS = f"""
    AgreementScreen #body {{ height: 1fr; }}
    AgreementScreen #upper {{ height: 3fr; }}
    AgreementScreen #pairs {{ width: {_LIST_WIDTH}; }}
    AgreementScreen #matrix {{ width: 1fr; }}
    AgreementScreen #instances {{ height: 2fr; }}
    AgreementScreen.-wide #body {{ layout: horizontal; }}
    AgreementScreen.-wide #upper {{ width: 3fr; height: 1fr; }}
    AgreementScreen.-wide #instances {{ width: 2fr; height: 1fr; }}
    AgreementScreen.-short #body ScrollViewport {{ border: none; }}
    """
    AUTO_FOCUS = "#pairs"

    def __init__(
        self, project: "Project", measure: Callable[[], AgreementReport], user: str | None
    ) -> None:
        """`measure` returns the agreement report of one entry. It is rerun after regrouping."""
        super().__init__()
        self.project = project
        self.user = user
        self._measure = measure
        self.entry = measure().entries[0]
        self._is_stale = False
        self.metrics_bar = TextBar()
        # None is the row for the instances that fit no group.
        self.rows: VirtualList[ConfusedPair | None] = VirtualList(
            self._render_row,
            "Tags · pairs · gain",
            empty=[make_line((" No confused pairs.", "muted"))],
            id="pairs",
        )
        self.matrix = Pane("Confusion, in pairs of annotators", id="matrix")
        self.instance_pane = Pane(id="instances")
        self.rows.cursor_callback = self._show_row

    def get_comment_context(self) -> CommentContext:
        workspace, entry = self.project.workspace, self.entry.annotations.entry
        return CommentContext(workspace, entry, workspace.find_user(self.user))

    def get_draft_scope(self) -> str:
        return f"{self.project.root} agreement {self.entry}"

    def compose_body(self) -> ComposeResult:
        yield self.metrics_bar
        upper = Horizontal(self.rows, self.matrix, id="upper")
        yield Container(upper, self.instance_pane, id="body")

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_matrix)

    def on_screen_resume(self) -> None:
        if self._is_stale:
            self.call_reporting_errors(self.refresh_report)

    def redraw(self) -> None:
        entry, annotations = self.entry, self.entry.annotations
        self._unassignable_ids = entry.confusion.list_unmatched_instances()
        self.show_title(
            annotations.entry,
            f"trial {annotations.trial} " * bool(annotations.trial),
            (messages.format_instance_summary(entry), "muted"),
            (" · regrouped since" * annotations.is_regrouped, "second"),
        )
        self.metrics_bar.show(render_metrics(entry))
        icon, role = ("✓", "good") if entry.verdict == "met" else ("!", "warn")
        self.show_status(make_line((f" {icon} {messages.format_verdict(entry)}", role)))
        self.rows.show([*entry.confusion.confused_pairs, *[None] * bool(self._unassignable_ids)])
        self._show_row()

    def _render_row(self, confused: ConfusedPair | None) -> StyledLine:
        if confused:
            return render_confused_pair(confused, self.entry.annotations)
        return make_line((f" {len(self._unassignable_ids)} fit no group", "italic"))

    def _show_row(self) -> None:
        self._show_matrix()
        confused, tagset = self.rows.current, self.entry.annotations.inventory
        title = "Instances that fit no group" if self._unassignable_ids else "Instances"
        if confused:
            title = " against ".join(map(tagset.format_tag, confused[:2])).capitalize()
        self.instance_pane.set_title(title)
        self.instance_pane.show(self._render_instance_pane(confused))
        self.update_footer()

    def _render_instance_pane(self, confused: ConfusedPair | None) -> Iterator[StyledLine]:
        tagset, instance_ids = self.entry.annotations.inventory, self._unassignable_ids
        if confused:
            instance_ids = self.entry.confusion.list_confused_instances(confused)
            for tag in confused[:2]:
                name = f"{messages.format_tag_heading(tag, tagset)} ", "accent bold"
                description = tagset.describe_tag(tag) or tagset.format_tag(tag)
                yield make_line((description, "bold"), prefix=name)
        yield from render_instances(self.entry.annotations, instance_ids)

    def _show_matrix(self) -> None:
        width = self.matrix.size.width - 2
        lines = list(render_matrix(self.entry.confusion, self.rows.current, width))
        self.matrix.show(lines, keep_scroll_offset=True)
        highlighted = [
            n for n, row in enumerate(lines) if any(span[1:] == ("badge",) for span in row.spans)
        ]
        self.matrix.top_index = max(min(highlighted, default=0) + 1 - self.matrix.size.height, 0)
        self.matrix.repaint()

    def _get_selected_group_ids(self) -> list[str]:
        confused, groups = self.rows.current, self.entry.annotations.inventory.groups
        return [groups[tag].id for tag in confused[:2] if tag in groups] if confused else []

    @REGROUP_ACTIONS.add(
        "regroup", "e enter", "Regroup: edit the final, at these groups", footer="Regroup"
    )
    def open_editor(self) -> None:
        from lexgroup.tui.editor.listing import EditorRow
        from lexgroup.tui.editor.screen import EditorScreen

        entry = self.entry.annotations.entry
        editor = EditorScreen.from_entry(self.project, entry, self.user, final=True)
        for group_id in self._get_selected_group_ids()[:1]:
            row = EditorRow("group", group_id)
            editor.call_after_refresh(editor.move_cursor_to_row, row, focus=True)
        self._is_stale = True
        self.lexgroup_app.open_screen(editor)

    @REGROUP_ACTIONS.add(
        "merge", "m", "Merge the two groups in the final", footer="Merge", when=_has_group_pair
    )
    def merge_groups(self) -> None:
        entry, grouping = self.entry.annotations.entry, self.entry.annotations.inventory.grouping
        # The larger group keeps its id, so it also keeps its label.
        group_ids = self._get_selected_group_ids()
        target, source = sorted(group_ids, key=lambda i: -len(grouping.group(i).senses))
        document = self.project.open_final(entry, self.user)
        if any(grouping.group(group_id) not in document.value.groups for group_id in group_ids):
            raise WorkflowError("These groups have changed in the final since they were measured.")

        def save_merge(reason: str) -> None:
            merged = edits.merge(document.value, target, [source])
            _, notes = self.project.amend(document, merged, reason, self.user)
            message = f"Merged group {source} into group {target} in {document.path}."
            self.lexgroup_app.exit_messages += [message, *notes]
            self.refresh_report()
            self.show_message(message, "good")

        def start_merge(reason: str) -> None:
            message, job = "Merging, and deriving the links…", partial(save_merge, reason)
            run_with_model(self, self.project.workspace, entry, message, job, for_links=True)

        about = "This changes the final, and permanently retires an id. Enter the reason."
        prompt = Prompt(f"Merge group {source} into {target}?", description=about, required=True)
        self.open_dialog(prompt, start_merge)

    @REGROUP_ACTIONS.add("zoom", "z", "Show the instances on a full page", footer="Read")
    def show_full_page(self) -> None:
        pane, problems = self.instance_pane, self.entry.annotations.problems
        warnings = [make_line((str(problem), "warn")) for problem in problems]
        self.open_dialog(ReaderDialog(pane.title, [*pane.blocks, BLANK, *warnings]))

    @REGROUP_ACTIONS.add("refresh", "r f5", "Recompute the agreement, for example after a pull")
    def refresh_report(self) -> None:
        self.entry, self._is_stale = self._measure().entries[0], False
        self.redraw()
