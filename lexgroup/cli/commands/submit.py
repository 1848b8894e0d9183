import click

from lexgroup.cli import options, output
from lexgroup.cli.options import ENTRY, Command, HelpSection, open_project


@click.command("submit", cls=Command, section=HelpSection.GROUP, example="submit develop --as ana")
@click.argument("entry", type=ENTRY)
@options.user_option
def command(entry: str, user: str | None) -> None:
    """Submit your pass, or list the errors that prevent it."""
    from lexgroup.validation import FindingsError

    try:
        output.print_result(f"Submitted {open_project().submit(entry, user).path}.")
    except FindingsError as error:
        output.print_result(str(error))
        raise click.exceptions.Exit(output.EXIT_FINDINGS) from None
