from pathlib import Path

import click

from lexgroup.cli import options, output
from lexgroup.cli.options import ENTRY, Command, HelpSection, open_project
from lexgroup.util.text import format_count


@click.command("tag", cls=Command, section=HelpSection.TEST, example="tag develop --as ana")
@click.argument("entry", type=ENTRY)
@options.trial_option
@click.option("--gold", is_flag=True, help="Adjudicate the differences into a gold standard.")
@click.option("--second", is_flag=True, help="Make a second, independent gold standard.")
@click.option(
    "--annotators",
    metavar="A,B",
    default="",
    help="Whose tags to adjudicate. Default: all who have finished.",
)
@click.option(
    "--export",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Write the tags: as a table to a .csv or .xlsx, else as a Senseval key.",
)
@click.option("--blank", is_flag=True, help="With --export: the sentences only, to be tagged.")
@click.option(
    "--import",
    "import_path",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Read a filled-in blank sheet as the tags of --as NAME.",
)
@click.option(
    "--replace", is_flag=True, help="Overwrite an existing output file, or tags that differ."
)
@click.option("--of", metavar="NAME", help="Export only this annotator, gold or gold-2.")
@click.option("--as-drawn", is_flag=True, help="Export the groups as of sampling time.")
@options.user_option
def command(
    entry: str,
    trial: int | None,
    gold: bool,
    second: bool,
    annotators: str,
    export: Path | None,
    blank: bool,
    import_path: Path | None,
    replace: bool,
    of: str | None,
    as_drawn: bool,
    user: str | None,
) -> None:
    """Tag a trial's sample in the terminal, blind to other tags."""
    adjudicating = gold or second or bool(annotators)
    if sum(map(bool, (adjudicating, export, import_path))) > 1:
        raise click.UsageError("Give only one of --gold, --export and --import.")
    if ((of or as_drawn or blank) and not export) or (replace and not (export or import_path)):
        raise click.UsageError("--of, --as-drawn, --blank and --replace need --export.")
    if blank and (of or as_drawn):
        raise click.UsageError("--blank excludes --of and --as-drawn.")
    project = open_project()
    if import_path:
        from lexgroup.cli.views.paths import resolve_input_path
        from lexgroup.cli.views.sample import print_tag_import

        if not user:
            raise click.UsageError("Give --as NAME, the annotator who filled in the sheet.")
        path = resolve_input_path(import_path)
        print_tag_import(project.import_tags(entry, path, user, trial=trial, replace=replace))
        return
    if export and blank:
        count = project.export_tagging_sheet(entry, export, trial=trial, replace=replace, user=user)
        output.print_result(f"Wrote {export}: {format_count(count, 'instance')} to tag.")
        return
    if export:
        from lexgroup.cli.views.sample import print_tag_export

        exported = project.export_tags(
            entry, export, of=of, trial=trial, as_drawn=as_drawn, replace=replace, user=user
        )
        print_tag_export(exported, export)
        raise click.exceptions.Exit(output.EXIT_FINDINGS * bool(exported.problems))
    from lexgroup.tui import launch

    if not adjudicating:
        launch.launch_tagging(project, project.tagging(entry, user, trial))
        return
    names = annotators.replace(",", " ").split()
    session = project.gold_standard(entry, user, trial, second=second, annotators=names)
    if session.instances:
        launch.launch_tagging(project, session)
    else:
        output.print_result(session.accept_agreement())
