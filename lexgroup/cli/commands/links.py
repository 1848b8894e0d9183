from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from lexgroup.cli import options, output
from lexgroup.cli.options import ENTRY, Command, F, HelpSection, open_project

if TYPE_CHECKING:
    from lexgroup.links.review import Decision

GroupTargetPairs = tuple[tuple[str, str], ...]


def _build_decision_option(name: str, help_text: str) -> Callable[[F], F]:
    return click.option(name, nargs=2, multiple=True, metavar="GROUP TARGET", help=help_text)


@click.command(
    "links", cls=Command, section=HelpSection.RELEASE, example="links leave --accept 2 leave.02"
)
@click.argument("entry", type=ENTRY, required=False)
@_build_decision_option("--accept", "Accept a link, or add one. May be repeated.")
@_build_decision_option("--reject", "Reject a link, so that `map` never restores it.")
@_build_decision_option("--reset", "Reset a link to unreviewed.")
@click.option(
    "--no-target",
    nargs=2,
    multiple=True,
    metavar="GROUP RESOURCE",
    help="Record that nothing in RESOURCE fits the group.",
)
@click.option(
    "--accept-all",
    is_flag=True,
    help="Accept the unreviewed links that match the next three options. Without ENTRY, in every "
    "entry.",
)
@click.option(
    "--source",
    type=click.Choice(["imported", "derived", "suggested", "manual"]),
    help="Only links from this source.",
)
@click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    metavar="P",
    help="Only links that the model chooses with at least this probability.",
)
@click.option(
    "--agrees-with",
    type=click.Choice(["derived", "suggested"]),
    multiple=True,
    help="Only links that this other source gives too. May be repeated.",
)
@click.option("--dry-run", is_flag=True, help="Report what --accept-all would accept.")
@click.option("--browse", is_flag=True, help="Review them in the terminal, with all candidates.")
@options.user_option
@options.build_format_option()
def command(
    entry: str | None,
    accept: GroupTargetPairs,
    reject: GroupTargetPairs,
    reset: GroupTargetPairs,
    no_target: GroupTargetPairs,
    accept_all: bool,
    dry_run: bool,
    browse: bool,
    user: str | None,
    output_format: str,
    **conditions: Any,
) -> None:
    """Show an entry's links with their evidence, or review them.

    TARGET is a roleset (leave.02), a class by id, number or name (13.3), or a frame (Giving).
    """
    from lexgroup.cli.views.links import print_bulk_acceptance, print_links, serialize_links

    if accept_all:
        if accept or reject or reset or no_target or browse:
            raise click.UsageError("--accept-all cannot be combined with other decisions.")
        entries = None if entry is None else [entry]
        result = open_project().accept_links(entries, user=user, dry_run=dry_run, **conditions)
        print_bulk_acceptance(result, output_format, dry_run=dry_run)
        return
    if dry_run or any(value not in (None, ()) for value in conditions.values()):
        raise click.UsageError(
            "--source, --min-confidence, --agrees-with and --dry-run need --accept-all."
        )
    if entry is None:
        raise click.UsageError("Missing argument 'ENTRY'.")
    project = open_project()
    entry = project.workspace.resolve_entry_id(entry)
    pairs_by_decision: dict[Decision, GroupTargetPairs] = {
        "accepted": accept,
        "rejected": reject,
        "unreviewed": reset,
    }
    decisions = [
        (*pair, decision) for decision, pairs in pairs_by_decision.items() for pair in pairs
    ]
    decided = project.review_links(entry, decisions, user) if decisions else []
    for group, resource in no_target:
        project.set_no_target(entry, group, resource, user=user)
    if browse:
        from lexgroup.tui import launch

        launch.launch_links(project, entry, user)
        return
    entry_links = project.links(entry, user)
    if output_format == "json":
        output.print_json(serialize_links(entry_links))
    elif decided and not no_target:
        for link in decided:
            output.print_result(
                f"{entry}.{link.group} → {link.target}: {link.source}, {link.status}."
            )
    else:
        print_links(entry_links, project.workspace.resources)
        if not entry_links.mapping.links:
            output.print_diagnostic(f"`lexgroup map {entry}` derives links from the resources.")
