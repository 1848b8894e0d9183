import click

from lexgroup.cli import options, output
from lexgroup.cli.options import ENTRY, Command, HelpSection, open_project
from lexgroup.util.text import format_list

_DEFAULT_COUNT = 10


@click.command(
    "assign",
    cls=Command,
    section=HelpSection.GROUP,
    example="assign call play --groupers ana,ben --adjudicator cy",
)
@click.argument("entries", metavar="[ENTRY... | N]", type=ENTRY, nargs=-1)
@click.option(
    "--auto",
    is_flag=True,
    help=f"Distribute ENTRY..., or the next N verbs (default {_DEFAULT_COUNT}), over the roster.",
)
@click.option(
    "--groupers",
    metavar="A,B",
    help='Names of the groupers; "" for nobody. With --auto, the people to choose from.',
)
@click.option("--adjudicator", metavar="C", help="Name of the adjudicator.")
@click.option("--dry-run", is_flag=True, help="With --auto: show the result, and write nothing.")
@options.build_format_option()
def command(
    entries: tuple[str, ...],
    auto: bool,
    groupers: str | None,
    adjudicator: str | None,
    dry_run: bool,
    output_format: str,
) -> None:
    """Assign groupers and an adjudicator to entries.

    This replaces the entries' assignments in lexgroup.toml. Naming nobody clears them.
    --auto balances senses between people, rotates the pairs, and names a third to adjudicate.
    """
    names = [name.strip() for name in (groupers or "").split(",") if name.strip()]
    if auto:
        from lexgroup.cli.views.team import print_assignments

        count = _DEFAULT_COUNT
        if len(entries) == 1 and entries[0].isdecimal() and len(entries[0]) < 10:
            count, entries = int(entries[0]), ()
        plan = open_project().assign_auto(
            count, entries=entries, groupers=names, adjudicator=adjudicator, dry_run=dry_run
        )
        print_assignments(plan, output_format, dry_run=dry_run)
        return
    if not entries or groupers is None or dry_run:
        raise click.UsageError("Give ENTRY... and --groupers, or --auto. --dry-run needs --auto.")
    assigned = open_project().assign(entries, names, adjudicator)
    if output_format == "json":
        people = {"groupers": names, "adjudicator": adjudicator or ""}
        output.print_json({"assignments": [{"entry": entry, **people} for entry in assigned]})
        return
    suffix = f", with {adjudicator} to adjudicate" if adjudicator else ""
    output.print_result(
        f"Assigned {format_list(assigned)} to {format_list(names) or 'nobody'}{suffix}."
    )
