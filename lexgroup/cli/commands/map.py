import click

from lexgroup.cli import options, output
from lexgroup.cli.options import Command, HelpSection, open_project


@click.command("map", cls=Command, section=HelpSection.RELEASE, example="map leave")
@options.entries_argument
@click.option("--all", "all_entries", is_flag=True, help="Every entry that has a final.")
@options.user_option
@options.build_format_option()
def command(
    entries: tuple[str, ...], all_entries: bool, user: str | None, output_format: str
) -> None:
    """Derive and suggest links to PropBank, VerbNet and FrameNet.

    Only unreviewed derived and suggested links are replaced. With no ENTRY, it maps them all.
    """
    from lexgroup.cli.views.links import print_link_counts, serialize_links

    if entries and all_entries:
        raise click.UsageError("Name entries or give --all, not both.")
    report = open_project().map(entries or None, user)
    if output_format == "json":
        mapped = [
            serialize_links(result) | {"changed": result.changed} for result in report.entries
        ]
        output.print_json({"entries": mapped, "notes": report.notes})
    elif report.entries:
        print_link_counts(report.entries)
    else:
        output.print_result("There is no final to map.")
    output.print_diagnostic(*report.notes)
