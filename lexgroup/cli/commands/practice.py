import click

from lexgroup.cli import options
from lexgroup.cli.options import ENTRY, Command, HelpSection, open_project


@click.command("practice", cls=Command, section=HelpSection.GROUP, example="practice develop")
@click.argument("entry", type=ENTRY)
@click.option(
    "--groups", metavar="TEXT", help='Your partition, such as "1 2 | 3", instead of the editor.'
)
@options.build_format_option()
@options.user_option
def command(entry: str, groups: str | None, output_format: str, user: str | None) -> None:
    """Group a finished entry, and compare with its final and rulings.

    Nothing is written to the project.
    """
    from lexgroup.cli.views.team import print_practice_report

    session = open_project().practice(entry, user)
    if groups is not None:
        session.set_partition(groups)
    else:
        from lexgroup.tui import launch
        from lexgroup.tui.editor.practice_screen import PracticeScreen

        launch.run_app(PracticeScreen(session), "In a script, use --groups.")
        if not session.is_submitted:
            return
    print_practice_report(session.compare_with_final(), output_format)
