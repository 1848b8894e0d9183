import click

from lexgroup.cli import options, output
from lexgroup.cli.options import ENTRY, Command, HelpSection, open_project


@click.command(
    "reopen",
    cls=Command,
    section=HelpSection.GROUP,
    example='reopen develop --reason "taggers confuse 2 and 5"',
)
@click.argument("entries", metavar="ENTRY...", type=ENTRY, nargs=-1, required=True)
@click.option("--reason", default="", metavar="TEXT", help="The reason to record.")
@options.user_option
def command(entries: tuple[str, ...], reason: str, user: str | None) -> None:
    """Start a new round of blind passes from the final.

    The final keeps compiling until that round is adjudicated. If any ENTRY cannot be reopened,
    none is.
    """
    for entry, number in open_project().reopen_entries(entries, reason, user).items():
        output.print_result(f"Opened round {number} of {entry}.")
