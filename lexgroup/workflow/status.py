"""Compute each entry's stage and next step, and choose the entry that a user should work on."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple, TypeVar

from lexgroup.compare.agreement import Agreement
from lexgroup.compare.disputes import compare_passes
from lexgroup.compare.ruling_consistency import compute_partition_digest
from lexgroup.model import Final, Grouping, Model, Pass, Rulings
from lexgroup.store import visibility
from lexgroup.store.comment_files import list_comment_paths
from lexgroup.store.document import Document
from lexgroup.store.entry import EntryFiles
from lexgroup.store.senses import get_sense_keys
from lexgroup.store.trials import count_pending_instances
from lexgroup.store.workspace import Workspace
from lexgroup.util.errors import FileError, LexgroupError
from lexgroup.util.text import format_count, format_list
from lexgroup.workflow.differences import (
    compute_agreements,
    has_valid_senses,
    read_comparable_passes,
)

T = TypeVar("T")
M = TypeVar("M", bound=Model)

# `stale`: adjudicated, but the passes have changed since. `review`: the final has senses to check.
Stage = Literal[
    "new", "grouping", "ready", "adjudicating", "stale", "review", "done", "outdated", "broken"
]


ADJUDICATION_STAGES = ("ready", "adjudicating", "stale")


class EntryStatus(NamedTuple):
    """The status of one entry. A value that is hidden from the user, or undefined, is None."""

    entry: str
    senses: int
    round: int = 1
    stage: Stage = "new"
    submitted: tuple[str, ...] = ()
    drafts: tuple[str, ...] = ()
    machine_drafts: tuple[str, ...] = ()
    outstanding: tuple[str, ...] = ()  # assigned, and yet to submit
    passes_wanted: int = 0
    adjudicator: str = ""  # the assigned adjudicator, or else the one who has started
    agreement: Agreement | None = None  # of the independent passes
    groups: int | None = None
    unreviewed_links: int | None = None
    next_step: str = ""
    problems: tuple[str, ...] = ()
    left_to_tag: int = 0  # in the latest trial, if the user has begun it
    later_agreement: Agreement | None = None  # of a later round, which started from the final
    comments: int = 0  # the threads that await the user

    @property
    def groupers(self) -> set[str]:
        """The people who have a pass, or are assigned one."""
        return {*self.submitted, *self.drafts, *self.outstanding}


def compute_entry_status(files: EntryFiles, user: str | None) -> EntryStatus:
    """Return the status of an entry. An invalid file is listed in `problems`, and not raised."""
    status = _compute_workflow_status(files, user)
    with suppress(FileError):
        if user and list_comment_paths(files):
            # Imported here, because most entries have no comments.
            from lexgroup.workflow.comments import read_threads

            if count := sum(t.is_awaiting(user) for t in read_threads(files, user).threads):
                steps = filter(None, (f"Answer {format_count(count, 'comment')}", status.next_step))
                return status._replace(comments=count, next_step=". ".join(steps))
    return status


def _compute_workflow_status(files: EntryFiles, user: str | None) -> EntryStatus:
    pinned = files.workspace.resources.wordnet
    status = EntryStatus(files.entry, len(get_sense_keys(pinned, files.entry)))
    reader = _ErrorCollectingReader(files, user)
    current = reader.try_read(lambda: files.round)
    if current is None:
        return reader.mark_broken(status)
    passes = reader.read_passes()
    rulings = reader.read_value(lambda: current.rulings)
    final = reader.read_value(lambda: files.final)
    link_file = reader.read_value(lambda: files.link_file)
    submitted = {name: value for name, value in passes.items() if value.is_counted}
    status = status._replace(
        round=current.number,
        submitted=tuple(submitted),
        drafts=tuple(n for n, p in passes.items() if not (p.is_counted or p.machine_made)),
        machine_drafts=tuple(name for name, value in passes.items() if value.machine_made),
        outstanding=tuple(name for name in current.assignment.groupers if name not in submitted),
        adjudicator=current.assignment.adjudicator or (rulings.adjudicator if rulings else ""),
    )
    visible_passes: dict[str, Pass] = {}
    if len(passes) == len(current.groupers):
        status = status._replace(passes_wanted=visibility.count_missing_passes(files))
        comparable = reader.try_read(lambda: read_comparable_passes(files, _require_valid_senses))
        if comparable and not status.passes_wanted and not visibility.is_blind(files, user):
            visible_passes = comparable
    independent, later = compute_agreements(files, visible_passes)
    status = status._replace(agreement=independent, later_agreement=later)
    if final and not visibility.is_final_hidden(files, user):
        links = link_file.links if link_file else ()
        status = status._replace(
            senses=len(final.senses()),
            groups=len(final.groups),
            unreviewed_links=sum(link.status in ("unreviewed", "unresolved") for link in links),
        )
    if reader.errors:
        return reader.mark_broken(status)
    stage, step = _determine_stage(status, submitted, rulings, final, user)
    # Only a closed round may stay on another WordNet.
    migratable = [final, *(() if current.is_closed else passes.values())]
    if any(grouping and grouping.wordnet != pinned.version for grouping in migratable):
        return status._replace(stage="outdated", next_step=f"Migrate to WordNet {pinned.version}")
    if user in status.drafts or user in status.outstanding:
        step = "Finish your pass" if user in status.drafts else "Make your pass"
    elif untagged_count := count_pending_instances(files, user):
        status = status._replace(left_to_tag=untagged_count)
        step = f"Tag {format_count(untagged_count, 'more instance')}"
    return status._replace(stage=stage, next_step=step)


def choose_next_entry(
    workspace: Workspace, user: str, statuses: Iterable[EntryStatus]
) -> EntryStatus | None:
    """Return the highest-priority entry for `user`. Ties go to the first of `statuses`."""
    ranked = ((_compute_priority(workspace, user, status), status) for status in statuses)
    best = max((pair for pair in ranked if pair[0]), key=lambda pair: pair[0], default=None)
    return best[1] if best else None


def _compute_priority(workspace: Workspace, user: str, status: EntryStatus) -> int:
    """Return the priority of an entry for `user`, or 0 if it has no work for them."""
    if status.stage == "outdated":
        return 0
    team = workspace.config.team
    groupers = status.groupers
    is_adjudicator = user == status.adjudicator and user not in groupers
    needs_ruling = status.stage in ADJUDICATION_STAGES
    if user in status.drafts or (is_adjudicator and status.stage == "adjudicating"):
        return 6
    if user in status.outstanding or status.left_to_tag or (is_adjudicator and needs_ruling):
        return 5
    if needs_ruling and not status.adjudicator and user not in groupers:
        return 4
    if status.stage == "review":
        return 2 if is_adjudicator or not status.adjudicator else 0
    if status.stage == "done":
        return 1 if is_adjudicator and status.unreviewed_links else 0
    has_vacancy = status.stage in ("new", "grouping") and len(groupers) < team.passes
    # Without a roster, assume that someone else is available to adjudicate.
    leaves_adjudicator = (
        status.adjudicator or not team.roster or team.roster.keys() - groupers - {user}
    )
    if has_vacancy and leaves_adjudicator and user not in groupers and not is_adjudicator:
        return 3 if status.stage == "grouping" else 1
    return 0


def _determine_stage(
    status: EntryStatus,
    submitted: dict[str, Pass],
    rulings: Rulings | None,
    final: Final | None,
    user: str | None,
) -> tuple[Stage, str]:
    is_closed = rulings is not None and rulings.status == "done"
    is_started = status.groupers or status.round > 1
    if final and is_closed and 0 < final.round < status.round:
        final = None  # The round's own final was lost.
    if final and (
        _is_adjudication_current(status, rulings, submitted)
        if rulings and is_closed
        else not is_started
    ):
        return _determine_final_stage(status, final)
    if status.passes_wanted:
        return "grouping" if is_started else "new", _describe_missing_passes(status)
    other = "" if status.adjudicator == user else status.adjudicator
    action = f"{other} to adjudicate" if other else "Adjudicate"
    if is_closed:
        reason = "the passes changed" if final else "the final is missing"
        return "stale", f"{action} again: {reason}"
    if rulings and (rulings.rulings or rulings.wordings):
        return "adjudicating", f"{other} to finish adjudicating" if other else "Finish adjudicating"
    return "ready", action


def _is_adjudication_current(
    status: EntryStatus, rulings: Rulings, submitted: dict[str, Pass]
) -> bool:
    """Return whether the finished `rulings` still apply to the `submitted` passes."""
    if rulings.passes:
        digests = {name: compute_partition_digest(value) for name, value in submitted.items()}
        return rulings.passes == digests
    # Hand-written rulings have no digests.
    return not status.passes_wanted and all(
        dispute.find_ruling(rulings.rulings) for dispute in compare_passes(submitted).disputes
    )


def _determine_final_stage(status: EntryStatus, final: Final) -> tuple[Stage, str]:
    if final.ungrouped:
        ungrouped = format_count(len(final.ungrouped), "ungrouped sense")
        return "review", f"Assign {ungrouped} in the final"
    if final.doubtful:
        return "review", f"Check {format_count(len(final.doubtful), 'doubtful sense')} in the final"
    # Only an imported final can be compiled without labels.
    if final.round and (unlabelled := sum(not group.label.strip() for group in final.groups)):
        return "review", f"Label {format_count(unlabelled, 'group')} in the final"
    link_count = status.unreviewed_links
    return "done", f"Review {format_count(link_count, 'link')}" if link_count else ""


def _describe_missing_passes(status: EntryStatus) -> str:
    pending_groupers = list(status.outstanding)
    if len(pending_groupers) < status.passes_wanted:
        pending_groupers += [name for name in status.drafts if name not in pending_groupers]
    missing_count = status.passes_wanted - len(pending_groupers)
    if not pending_groupers:
        more = "more " if status.submitted else ""
        return f"Needs {format_count(missing_count, f'{more}pass', f'{more}passes')}"
    if missing_count > 0:
        pending_groupers.append(f"{missing_count} more")
    return f"Waiting for {format_list(pending_groupers)}"


def _require_valid_senses(workspace: Workspace, document: Document[Grouping]) -> None:
    if not has_valid_senses(workspace, document.value):
        reason = "a sense is missing, repeated or unknown. `lexgroup validate` says which."
        raise FileError(document.path, reason)


class _ErrorCollectingReader:
    """Reads an entry's files, and records each error instead of raising it."""

    def __init__(self, files: EntryFiles, user: str | None) -> None:
        self._files, self._user = files, user
        self.errors: dict[str, str] = {}

    def mark_broken(self, status: EntryStatus) -> EntryStatus:
        step = f"Fix {format_list(path.rpartition('/')[2] for path in self.errors)}"
        return status._replace(stage="broken", next_step=step, problems=tuple(self.errors.values()))

    def try_read(self, read: Callable[[], T]) -> T | None:
        try:
            return read()
        except FileError as error:
            self.errors[error.path] = visibility.redact_error(self._files, self._user, error)
        except LexgroupError as error:
            self.errors[self._files.entry] = f"{self._files.entry}: {error}"
        return None

    def read_value(self, read: Callable[[], Document[M] | None]) -> M | None:
        document = self.try_read(read)
        return document.value if document else None

    def read_passes(self) -> dict[str, Pass]:
        current = self._files.round
        passes = {n: self.read_value(partial(current.read_pass, n)) for n in current.groupers}
        return {name: grouper_pass for name, grouper_pass in passes.items() if grouper_pass}
