"""Actions that open an entry in another screen. Each screen is imported on first use."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from lexgroup.resources import Resources
from lexgroup.store.trials import find_trial, list_trials
from lexgroup.tui.actions import ActionSection
from lexgroup.tui.dialogs import Confirm, Prompt, ReaderDialog
from lexgroup.tui.queue.first_run import list_unindexed_resources, run_with_user
from lexgroup.tui.queue.progress_view import ProgressView
from lexgroup.util.errors import FileError, LexgroupError, NotFoundError
from lexgroup.util.progress import Progress
from lexgroup.util.text import format_count
from lexgroup.workflow.status import ADJUDICATION_STAGES, EntryStatus

if TYPE_CHECKING:
    from lexgroup.tui.queue.screen import QueueScreen

OPEN_ACTIONS = ActionSection("queue", "Working on an entry")

EntryHandler = Callable[["QueueScreen", str], None]


def edit_pass(screen: "QueueScreen", entry: str, *, final: bool = False) -> None:
    from lexgroup.tui.editor.screen import EditorScreen

    editor = EditorScreen.from_entry(screen.project, entry, screen.user, final=final)
    screen.open_entry_screen(entry, editor)


def edit_or_reopen(screen: "QueueScreen", entry: str) -> None:
    """Edit the user's pass, or offer a new round if they have no pass in the closed one."""
    current_round = screen.project.workspace.get_entry_files(entry).round
    if current_round.is_closed and screen.user not in current_round.groupers:
        prompt_new_round(screen, entry, callback=edit_pass)
    else:
        edit_pass(screen, entry)


def open_adjudication(screen: "QueueScreen", entry: str, *, anonymous: bool = False) -> None:
    from lexgroup.tui.adjudication.screen import AdjudicationScreen

    adjudication = screen.project.adjudication(entry, screen.user)
    screen.open_entry_screen(entry, AdjudicationScreen(screen.project, adjudication, anonymous))


def open_links(screen: "QueueScreen", entry: str) -> None:
    from lexgroup.tui.links.screen import LinksScreen

    def install_resources(progress: Progress) -> None:
        resources = Resources(screen.project.workspace.resources.pins, progress)
        for name in missing:
            resources.get(name)

    def show_links(error: LexgroupError | None = None) -> None:
        screen.show_list()
        if error:
            raise error
        screen.open_entry_screen(entry, LinksScreen(screen.project, entry, screen.user))

    if missing := [name for name in list_unindexed_resources(screen.project) if name != "semcor"]:
        ProgressView(screen, "Installing link resources", install_resources, show_links, show_links)
    else:
        show_links()


def prompt_new_round(
    screen: "QueueScreen", entry: str, callback: EntryHandler = lambda screen, entry: None
) -> None:
    def start_round(reason: str) -> None:
        number = screen.project.reopen(entry, reason, screen.user)
        screen.reload_entry(entry)
        edit_key = screen.format_action_key("queue.edit")
        message = f"Opened round {number} of {entry}. Press {edit_key} to start your pass."
        screen.show_message(message, "good")
        callback(screen, entry)

    about = "Each grouper starts from the final, which is kept until the new round is adjudicated."
    prompt = Prompt(f"Start a new round of {entry}?", description=about, placeholder="Reason")
    screen.open_dialog(prompt, start_round)


def start_trial(screen: "QueueScreen", entry: str) -> None:
    def create_trial(_: object) -> None:
        sample = screen.project.sample(entry, user=screen.user).sample
        open_tagging(screen, entry)
        if len(sample.uses) < sample.wanted:
            instance_count = format_count(len(sample.uses), "instance")
            screen.notify(f"SemCor has only {instance_count} to sample.")

    about = "This samples up to 50 instances from SemCor. For other corpora, run `lexgroup sample`."
    screen.open_dialog(Confirm(f"Start a new trial of {entry}?", about), create_trial)


def open_tagging(screen: "QueueScreen", entry: str) -> None:
    from lexgroup.tui.tagging.screen import TaggingScreen

    if list_trials(screen.project.workspace, entry):
        session = screen.project.tagging(entry, screen.user)
        screen.open_entry_screen(entry, TaggingScreen(screen.project, session))
    else:
        start_trial(screen, entry)


def open_gold_standard(screen: "QueueScreen", entry: str) -> None:
    from lexgroup.tui.tagging.screen import TaggingScreen

    session = screen.project.gold_standard(entry, screen.user)
    if session.instances:
        screen.open_entry_screen(entry, TaggingScreen(screen.project, session))
    else:
        screen.show_message(session.accept_agreement(), "good")


def open_agreement(screen: "QueueScreen", entry: str) -> None:
    from lexgroup.tui.agreement.screen import AgreementScreen

    measure = partial(screen.project.agreement, [entry], user=screen.user)
    screen.open_entry_screen(entry, AgreementScreen(screen.project, measure, screen.user))


def _show_details(screen: "QueueScreen", entry: str) -> None:
    screen.open_dialog(ReaderDialog(entry, screen.detail.blocks))


def choose_next_step(screen: "QueueScreen", status: EntryStatus) -> tuple[str, EntryHandler]:
    """Return the footer label and the handler of the user's next step on `status`'s entry."""
    if status.stage in ("broken", "outdated"):
        return "Details", _show_details
    if screen.user in (*status.drafts, *status.outstanding):
        return "Group", edit_pass
    if status.left_to_tag:
        return "Tag", open_tagging
    if status.stage == "done":
        return "Links", open_links
    if status.stage == "review":
        return "Edit final", partial(edit_pass, final=True)
    if screen.user in status.groupers:
        return "My pass", edit_pass
    if status.stage in ADJUDICATION_STAGES or status.adjudicator == screen.user:
        return "Adjudicate", open_adjudication
    return "Group", edit_pass


def open_next_step(screen: "QueueScreen", entry: str) -> None:
    """Reload `entry`, which a pull may have changed, and open its next step."""
    assert screen.work_queue
    if entry not in screen.work_queue.entries:
        edit_pass(screen, entry)
        return
    screen.reload_entry(entry)
    choose_next_step(screen, screen.work_queue.get_status(entry))[1](screen, entry)


def _has_selected_entry(screen: "QueueScreen") -> bool:
    return not screen.is_typing and screen.status is not None


def _register_action(name: str, keys: str, title: str, handler: EntryHandler) -> None:
    """Register `handler` for every stage, so that it can explain why it does not apply."""

    def run_handler(screen: "QueueScreen") -> None:
        run_with_user(screen, partial(handler, screen, screen.rows.items[screen.rows.index]))

    OPEN_ACTIONS.add(name, keys, title, when=_has_selected_entry)(run_handler)


def get_footer_labels(screen: "QueueScreen", status: EntryStatus) -> dict[str, str]:
    """Return the footer label of each action that applies to `status`, by action name."""
    next_label, _ = choose_next_step(screen, status)
    has_final, is_closed = status.groups is not None, status.stage in ("done", "review")
    can_adjudicate = (
        status.submitted and not status.passes_wanted and screen.user not in status.groupers
    )
    taggers: tuple[str, ...] = ()
    with suppress(FileError, NotFoundError):
        taggers = find_trial(screen.project.workspace, status.entry).annotators
    is_measurable = len(taggers) > 1 and not status.left_to_tag
    candidates = {
        "agreement": ("Agreement", is_measurable),
        "gold": ("Gold", is_measurable and screen.user not in taggers),
        "edit": ("My pass", next_label != "Group" and screen.user in status.submitted),
        "links": ("Links", has_final),
        "tag": ("Tag", has_final),
        "final": ("Edit final", has_final),
        "reopen": ("Reopen", is_closed),
        "adjudicate": ("Rulings", can_adjudicate and is_closed),
        "anonymous": ("Hide names", can_adjudicate and not is_closed),
    }
    labels = {name: label for name, (label, applies) in candidates.items() if applies}
    return {"open": next_label} | {n: label for n, label in labels.items() if label != next_label}


_register_action("open", "enter", "Open the entry's next step", open_next_step)
_register_action("edit", "e", "Edit my pass", edit_or_reopen)
_register_action("adjudicate", "a", "Adjudicate", open_adjudication)
_register_action(
    "anonymous", "A", "Adjudicate with names hidden", partial(open_adjudication, anonymous=True)
)
_register_action("links", "l", "Review the links", open_links)
_register_action("final", "F", "Edit the final", partial(edit_pass, final=True))
_register_action("reopen", "R", "Reopen: start a new round from the final", prompt_new_round)
_register_action("tag", "t", "Tag the entry's trial, or start one", open_tagging)
_register_action("trial", "T", "Start a new trial", start_trial)
_register_action(
    "gold", "G", "Adjudicate the trial's tags into a gold standard", open_gold_standard
)
_register_action("agreement", "v", "View the trial's agreement and confusions", open_agreement)
