import click

from lexgroup.cli import options
from lexgroup.cli.options import CommandGroup, HelpSection, open_project

_kind_option = click.option("--kind", default="", metavar="KIND", help="Only this criterion kind.")


@click.group("criteria", cls=CommandGroup, section=HelpSection.GROUP, example="criteria list")
def command() -> None:
    """List, rename or merge the project's criterion values."""


@command.command("list", section=HelpSection.GROUP, example="criteria list --kind entailment")
@_kind_option
@options.build_format_option()
@options.user_option
def list_values(kind: str, output_format: str, user: str | None) -> None:
    """Count the values in finals and open rounds, and show near-duplicates."""
    from lexgroup.cli.views.lexicon_wide import print_value_report

    print_value_report(open_project().list_criteria(kind, user), output_format)


@command.command(
    "rename",
    section=HelpSection.GROUP,
    example='criteria rename "takes a person" "object is human" --dry-run',
)
@click.argument("old")
@click.argument("new")
@_kind_option
@click.option("--dry-run", is_flag=True, help="List the files, and write nothing.")
@options.build_format_option()
@options.user_option
def rename_value(
    old: str, new: str, kind: str, dry_run: bool, output_format: str, user: str | None
) -> None:
    """Rename a value, or merge it into another, in every final and open round.

    Closed rounds do not change. Files that are hidden from you change, but are not listed.
    """
    from lexgroup.cli.views.lexicon_wide import print_rename_report

    report = open_project().rename_criterion(old, new, kind=kind, dry_run=dry_run, user=user)
    print_rename_report(report, output_format, dry_run=dry_run)
