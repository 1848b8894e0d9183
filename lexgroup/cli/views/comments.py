"""Print comment threads."""

from textwrap import indent

from lexgroup.cli import output
from lexgroup.store.workspace import Workspace
from lexgroup.util.text import format_count
from lexgroup.workflow.comments import CommentReport, Thread, describe_post, describe_subject


def print_threads(workspace: Workspace, report: CommentReport, output_format: str) -> None:
    if output_format == "json":
        threads = [_serialize_thread(thread) for thread in report.threads]
        output.print_json(
            {"threads": threads, "hidden": report.hidden_count, "problems": report.problems}
        )
        return
    for index, thread in enumerate(report.threads):
        subject = describe_subject(workspace, thread.entry, thread.subject)
        separator = "\n" * bool(index)
        output.print_result(f"{separator}{thread.entry} {thread.id}, on {subject}: {thread.status}")
        for post in thread.posts:
            output.print_result(f"  {describe_post(post)}")
            if post.comment.text:
                output.print_result(indent(post.comment.text, "    "))
    if report.hidden_count:
        count = format_count(report.hidden_count, "comment is", "comments are")
        output.print_diagnostic(f"{count} hidden until you finish your own pass or tags.")
    elif not report.threads:
        output.print_diagnostic("No comments.")
    output.print_diagnostic(*(f"warning: {problem}" for problem in report.problems))


def _serialize_thread(thread: Thread) -> dict[str, object]:
    fields = {"id", "time", "round", "to", "status", "text"}
    return {
        "entry": thread.entry,
        "id": thread.id,
        "status": thread.status,
        **thread.subject._asdict(),
        "comments": [
            {"author": author, **comment.model_dump(include=fields)}
            for author, comment in thread.posts
        ],
    }
