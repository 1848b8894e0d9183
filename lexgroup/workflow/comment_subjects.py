"""Resolve the group, sense or dispute that a user names as the subject of a comment."""

from lexgroup.model import Grouping
from lexgroup.store import identity, visibility
from lexgroup.store.entry import EntryFiles
from lexgroup.store.normalization import strip_entry_prefix
from lexgroup.store.senses import resolve_sense
from lexgroup.util.errors import NotFoundError, WorkflowError
from lexgroup.util.names import get_key_entry
from lexgroup.util.text import format_count
from lexgroup.workflow.comments import Subject
from lexgroup.workflow.differences import diff_entry


def resolve_subject(
    files: EntryFiles,
    user: str,
    *,
    group: str | int | None = None,
    of: str | None = None,
    sense: str | int | None = None,
    dispute: int | None = None,
) -> Subject:
    """Return the subject that one of `group`, `sense` and `dispute` names, or else the entry."""
    if sum(value is not None for value in (group, sense, dispute)) > 1:
        raise WorkflowError("A comment has one subject: give a group, a sense or a dispute.")
    if group is not None:
        grouper, grouping = _select_grouping(files, user, of)
        match = grouping.group(strip_entry_prefix(str(group).strip().lower(), files.entry))
        return Subject("group", match.senses, match.id, grouper)
    if of:
        raise WorkflowError(f"Give the id of a group of {of}'s pass.")
    if sense is not None:
        wordnet = files.workspace.resources.wordnet
        key = resolve_sense(str(sense).strip().lower(), files.entry, wordnet)
        lemmas = (files.entry, *wordnet.list_phrases(files.entry))
        if "%" not in key or not wordnet.get_sense(key) or get_key_entry(key) not in lemmas:
            raise NotFoundError(f"{files.entry} has no sense {sense}.")
        return Subject("sense", (key,))
    if dispute is not None:
        disputes = diff_entry(files, user).disputes
        if not 1 <= dispute <= len(disputes):
            count = format_count(len(disputes), "dispute")
            raise NotFoundError(f"There is no dispute {dispute}: {files.entry} has {count}.")
        return Subject("dispute", disputes[dispute - 1].senses, use=disputes[dispute - 1].use)
    return Subject()


def _select_grouping(files: EntryFiles, user: str, of: str | None) -> tuple[str, Grouping]:
    """Return the pass of `of`, else `user`'s pass in an open round, else the final."""
    entry_round = files.round
    if of:
        grouper = identity.resolve_handle(of, files.workspace.config.team)
        if grouper != user:
            visibility.require_passes_visible(files, user)
        if grouper not in entry_round.groupers:
            raise NotFoundError(f"{grouper} has no pass of {files.entry}.")
        return grouper, entry_round.read_pass(grouper).value
    if user in entry_round.groupers and not entry_round.is_closed:
        return user, entry_round.read_pass(user).value
    visibility.require_final_visible(files, user)
    if files.final is None:
        raise NotFoundError(f"{files.entry} has no final. Name a pass with --of NAME.")
    return "", files.final.value
