"""The links screen's panes: groups, candidates, candidate details and the hierarchy."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Container

from lexgroup.links import Candidate, find_straddling_groups, list_candidates, transfer_links
from lexgroup.model import Group, LinkFile
from lexgroup.model.links import LINK_RESOURCES, NoTarget
from lexgroup.resources import TITLES
from lexgroup.resources.targets import NOUNS
from lexgroup.tui.action_screen import CommentContext
from lexgroup.tui.evidence import format_criterion_row, format_sense_row
from lexgroup.tui.links import lines
from lexgroup.tui.links.cleanup_actions import CLEANUP_ACTIONS
from lexgroup.tui.links.review_actions import REVIEW_ACTIONS, VIEW_ACTIONS
from lexgroup.tui.text import Span, StyledLine, make_line
from lexgroup.tui.undo_screen import HISTORY_ACTIONS, UndoScreen
from lexgroup.tui.widgets.pane import Pane
from lexgroup.tui.widgets.virtual_list import VirtualList
from lexgroup.util.errors import WorkflowError
from lexgroup.util.text import format_count
from lexgroup.workflow.evidence import SenseEvidence
from lexgroup.workflow.links import open_for_review
from lexgroup.workflow.undo_history import History

if TYPE_CHECKING:
    from lexgroup.project import Project

# A group's index in the list, and a candidate's id.
LinkCursor = tuple[int, str]


class LinksScreen(UndoScreen[LinkFile]):
    ACTIONS = (REVIEW_ACTIONS, CLEANUP_ACTIONS, HISTORY_ACTIONS, VIEW_ACTIONS)
    HELP = """
    Each group of the final can be linked to PropBank rolesets, VerbNet classes and FrameNet
    frames. The candidates are its links, then everything else that lists its words. Rolesets are
    the framesets at the top of the hierarchy, and ⇄ marks a group that straddles them.

    ✓ is accepted and ✗ rejected. ● is unreviewed but in the build, as when the resources assert
    it. ? is a suggestion, or a derived link that the model contradicts, and is excluded until you
    accept it. ! is a stale id: accept one of its successors, or reject it. · is not linked. Every
    decision is saved at once.
    """
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (140, "-wide")]
    DEFAULT_CSS = """
    LinksScreen #body { height: 1fr; layout: grid; grid-size: 2 2; grid-columns: 2fr 3fr; }
    LinksScreen #tree { display: none; }
    LinksScreen.-wide #body { grid-columns: 2fr 3fr; grid-rows: 2fr 3fr; }
    LinksScreen.-wide #tree { display: block; dock: right; width: 30%; height: 100%; }
    LinksScreen.-short #body { grid-size: 1 4; grid-columns: 1fr; grid-rows: 0 1fr 0 0; }
    """
    AUTO_FOCUS = ""

    def __init__(self, project: "Project", entry: str, user: str | None) -> None:
        super().__init__()
        self.project, self.user = project, user
        self.entry = project.workspace.resolve_entry_id(entry)
        self.evidence = SenseEvidence(project.workspace.resources, self.entry)
        self._load_files()
        self.groups: VirtualList[Group] = VirtualList(self._render_group_row, "Groups")
        self.candidate_list: VirtualList[Candidate | StyledLine] = VirtualList(
            lambda item: item if isinstance(item, StyledLine) else lines.render_candidate_row(item),
            skip=lambda item: isinstance(item, StyledLine),
        )
        self.senses = Pane()
        self.detail = Pane()
        self.hierarchy = Pane("Hierarchy", id="tree")
        self.groups.cursor_callback = lambda: self.redraw("")
        self.candidate_list.cursor_callback = self._show_detail

    def _load_files(self) -> None:
        project = self.project
        self.final, self.document = open_for_review(
            project.workspace.get_entry_files(self.entry), self.user
        )
        if not self.final.groups:
            raise WorkflowError(f"The final of {self.entry} has no group to link.")
        for key in self.final.senses():
            self.evidence.sense(key)  # A key that WordNet lacks fails here, not while drawing.
        self.history = History(
            transfer_links(self.document.value, self.final),
            self._save_links,
            lambda link_file: project.workspace.write_recovery_copy(self.document, link_file),
        )

    def _save_links(self, link_file: LinkFile) -> None:
        self.document = self.project.workspace.save(self.document, link_file)

    def get_comment_context(self) -> CommentContext:
        workspace = self.project.workspace
        return CommentContext(workspace, self.entry, self.user, group=self.groups.current)

    def reload_files(self) -> None:
        self._load_files()
        self.redraw()

    def compose_body(self) -> ComposeResult:
        panes = (self.groups, self.candidate_list, self.senses, self.detail, self.hierarchy)
        yield Container(*panes, id="body")

    def on_mount(self) -> None:
        self.groups.show(self.final.groups)
        self.restore_cursor_state(self.find_next_open_link(anywhere=True) or (0, ""))
        self.set_focus(self.candidate_list)

    @property
    def link_file(self) -> LinkFile:
        return self.history.value

    @property
    def group(self) -> Group:
        return self.groups.items[self.groups.index]

    @property
    def candidate(self) -> Candidate | None:
        item = self.candidate_list.current
        return item if isinstance(item, Candidate) else None

    def get_no_target(self, resource: str) -> NoTarget | None:
        """Return the record that nothing in `resource` fits the current group, if there is one."""
        return next(
            (r for r in self.link_file.no_targets if r.key == (self.group.id, resource)), None
        )

    def get_cursor_state(self) -> LinkCursor:
        return self.groups.index, self.candidate.id if self.candidate else ""

    def restore_cursor_state(self, cursor_state: LinkCursor) -> None:
        self.groups.show(self.final.groups, cursor_state[0])
        self.redraw(cursor_state[1])

    def find_next_open_link(self, *, anywhere: bool) -> LinkCursor | None:
        """Return the next link to review in this group or, with `anywhere`, in any group."""
        current = self.groups.index
        below = self.candidate_list.items[self.candidate_list.index + 1 :]
        for item in below:
            if isinstance(item, Candidate) and lines.is_open(item.link):
                return current, item.id
        indexes = {group.id: index for index, group in enumerate(self.final.groups)}
        cursors = [
            (indexes[link.group], link.target)
            for link in self.link_file.links
            if lines.is_open(link) and link.group in indexes
            if anywhere or indexes[link.group] == current
        ]
        start = current + bool(self.candidate_list.items)
        return min(cursors, key=lambda cursor: (cursor[0] < start, cursor[0]), default=None)

    def redraw(self, target: str | None = None) -> None:
        """Redraw the panes. Move the cursor to the candidate `target`, if it is not None."""
        target = self.get_cursor_state()[1] if target is None else target
        self.groups.show(self.final.groups)
        group, links, resources = self.group, self.link_file.links, self.project.workspace.resources
        items: list[Candidate | StyledLine] = []
        group_candidates = list_candidates(group, self.entry, links, resources)
        for resource in LINK_RESOURCES:
            members = [item for item in group_candidates if item.resource == resource]
            record = self.get_no_target(resource)
            if members or record:
                items += [lines.render_resource_heading(resource, record), *members]
        indexes = (i for i, c in enumerate(items) if isinstance(c, Candidate) and c.id == target)
        search_key = (f" {self.format_action_key('links.search')} ", "key")
        self.candidate_list.empty = [
            make_line(" No resource lists this word."),
            make_line("Search the resources", prefix=search_key),
        ]
        self.candidate_list.set_title(f"Candidates for group {group.id}")
        self.candidate_list.show(items, next(indexes, 0))
        self.senses.set_title(f"Group {group.id}")
        self.senses.show(
            [
                make_line((group.label, "bold")),
                *(format_sense_row(self.evidence, key) for key in group.senses),
                *map(format_criterion_row, group.criteria),
                *(make_line((f"“{example.text}”", "muted italic")) for example in group.examples),
            ]
        )
        self.hierarchy.show(self.render_hierarchy(), keep_scroll_offset=True)
        self._show_detail()
        self._show_progress()

    def render_hierarchy(self, width: int = 0) -> list[StyledLine]:
        propbank = self.project.workspace.resources.get_if_local("propbank")
        links = self.link_file.links
        return list(lines.render_tree(self.final, links, self.evidence, propbank, width=width))

    def _show_detail(self) -> None:
        if candidate := self.candidate:
            kind = f"{TITLES[candidate.resource]} {NOUNS[candidate.resource]}"
            self.detail.set_title(f"{candidate.id} · {kind}")
            self.detail.show(lines.render_candidate_detail(candidate, self.group, self.evidence))
        else:
            self.detail.set_title("")
            self.detail.show(())
        self.update_footer()

    def _show_progress(self) -> None:
        links = self.link_file.links
        open_count = sum(map(lines.is_open, links))
        progress = f"{len(links) - open_count} of {len(links)} reviewed"
        self.show_title(self.entry, "Links", self.save_indicator, right=(progress,))
        status: list[Span] = [("✓ ", "good bold"), "Every link is reviewed."]
        if open_count:
            status = [
                *(("● ", "accent bold"), "is in the build unless rejected; "),
                *(("? ", "warn bold"), "is excluded unless accepted."),
            ]
        elif not links:
            derive_key = (self.format_action_key("links.derive"), "key")
            status = ["No links yet. Press ", derive_key, " to derive them from the resources."]
        self.show_status(make_line(" ", *status))

    def _render_group_row(self, group: Group) -> StyledLine:
        links = [link for link in self.link_file.links if link.group == group.id]
        open_count = sum(map(lines.is_open, links))
        is_decided = links or any(record.group == group.id for record in self.link_file.no_targets)
        icon = ("?", "warn bold") if open_count else ("✓", "good") if is_decided else ("·", "muted")
        straddle_icon = f" {lines.STRADDLE_ICON}" * bool(find_straddling_groups(links, self.entry))
        return make_line(
            group.label,
            prefix=[icon, (f" {group.id:>2} ", "muted")],
            right=[(straddle_icon, "warn bold"), (f" {open_count}" * bool(open_count), "warn")],
        )

    def format_save_summary(self) -> str:
        open_count = sum(map(lines.is_open, self.link_file.links))
        return f"Saved {self.document.path}: {format_count(open_count, 'link')} left to review."
