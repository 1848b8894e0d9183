import click

from lexgroup.cli import options
from lexgroup.cli.options import ENTRY, Command, HelpSection, open_project


@click.command("edit", cls=Command, section=HelpSection.GROUP, example="edit develop --as ana")
@click.argument("entry", type=ENTRY)
@click.option("--final", is_flag=True, help="Change the entry's final directly.")
@options.user_option
def command(entry: str, final: bool, user: str | None) -> None:
    """Group an entry's senses in the terminal, blind to other passes."""
    from lexgroup.tui import launch

    launch.launch_editor(open_project(), entry, user, final=final)
