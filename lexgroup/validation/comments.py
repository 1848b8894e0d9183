"""Check the files of the team's comments."""

from collections.abc import Iterator
from functools import partial

from lexgroup.store import layout
from lexgroup.store.comment_files import list_comment_paths
from lexgroup.store.entry import EntryFiles
from lexgroup.store.workspace import Workspace
from lexgroup.validation import file_names, headers
from lexgroup.validation.finding import Finding, Rule, locate_value
from lexgroup.validation.parse_errors import read_or_report

INVALID_COMMENT = Rule(
    "invalid-comment",
    "error",
    "Correct the value, or restore the file from git.",
    "A comment file is named after its `author`, and each comment of an entry has its own `id`. "
    "A reply to a comment that is missing gets a warning, and is shown as a thread of its own.",
    is_downgradable=True,
)


def check_comments(workspace: Workspace, files: EntryFiles) -> Iterator[Finding]:
    directory = layout.get_comments_directory(files.entry)
    if not (names := layout.list_directory(workspace.root, directory)):
        return
    # Imported here, because most entries have no comments.
    from lexgroup.model.comments import CommentFile

    paths = list_comment_paths(files)
    for name in names:
        if (path := f"{directory}/{name}") not in paths.values():
            yield from file_names.check_stray_file(workspace.root, path, "")
    read_errors: list[Finding] = []
    ids: set[str] = set()
    replies = []
    for author, path in paths.items():
        if not (
            document := read_or_report(partial(workspace.read, path, CommentFile), read_errors)
        ):
            continue
        value = document.value
        if value.entry != files.entry:
            message = f"`entry` is {value.entry}, but the file's path is that of {files.entry}."
            yield headers.WRONG_ENTRY.create_finding(locate_value(document, "entry"), message)
        if value.author != author:
            message = f"`author` is {value.author}, but the file is named after {author}."
            yield INVALID_COMMENT.create_finding(locate_value(document, "author"), message)
        for index, comment in enumerate(value.comments):
            locate_key = partial(locate_value, document, "comment", index)
            if comment.id in ids:
                message = f"Another comment on {files.entry} has the id {comment.id}."
                yield INVALID_COMMENT.create_finding(locate_key("id"), message)
            ids.add(comment.id)
            if comment.reply_to:
                replies.append((comment.reply_to, locate_key("reply_to")))
    yield from read_errors
    for thread_id, location in replies:
        if thread_id not in ids and not read_errors:
            message = f"No comment on {files.entry} has the id {thread_id}."
            yield INVALID_COMMENT.create_finding(location, message, as_warning=True)
