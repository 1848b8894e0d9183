from typing import TYPE_CHECKING

import click

from lexgroup.cli import options
from lexgroup.cli.options import Command, HelpSection, open_project

if TYPE_CHECKING:
    from lexgroup.workflow.text_search import TextField

_FIELDS = ("label", "criterion", "note", "example", "link", "reason")


@click.command("search", cls=Command, section=HelpSection.GROUP, example='search "outside agent"')
@click.argument("query", metavar="QUERY", nargs=-1, required=True)
@click.option(
    "--in",
    "fields",
    multiple=True,
    type=click.Choice(_FIELDS, case_sensitive=False),
    help="Search only this field. May be repeated.",
)
@options.build_format_option()
@options.user_option
def command(
    query: tuple[str, ...], fields: tuple["TextField", ...], output_format: str, user: str | None
) -> None:
    """Find labels, criteria, notes, examples, links and reasons.

    A text matches if every word of QUERY starts a word in it, in any letter case.
    """
    from lexgroup.cli.views.lexicon_wide import print_search_report

    report = open_project().search(" ".join(query), fields=fields, user=user)
    print_search_report(report, output_format)
