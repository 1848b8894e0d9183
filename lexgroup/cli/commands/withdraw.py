import click

from lexgroup.cli import options, output
from lexgroup.cli.options import ENTRY, Command, HelpSection, open_project


@click.command(
    "withdraw", cls=Command, section=HelpSection.GROUP, example="withdraw develop --as ana"
)
@click.argument("entry", type=ENTRY)
@options.user_option
def command(entry: str, user: str | None) -> None:
    """Make your submitted pass a draft again.

    Agreement is still measured on the partition that you first submitted.
    """
    output.print_result(f"{open_project().withdraw(entry, user).path} is a draft.")
