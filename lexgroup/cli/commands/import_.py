from pathlib import Path

import click

from lexgroup.cli import options, output
from lexgroup.cli.options import Command, HelpSection, open_project
from lexgroup.formats.kinds import READERS, ImportKind


@click.command(
    "import", cls=Command, section=HelpSection.EXCHANGE, example="import ontonotes inventories/"
)
@click.argument("kind", type=click.Choice(list(READERS), case_sensitive=False))
@click.argument("paths", type=click.Path(path_type=Path), nargs=-1, metavar="[PATH...]")
@click.option("--as", "grouper", metavar="NAME", help="Write NAME's passes, and not finals.")
@click.option("--wordnet", metavar="VERSION", help="WordNet version, if the files name none.")
@click.option("--replace", is_flag=True, help="Replace existing entries, and any --report file.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and write nothing.")
@click.option(
    "--report",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="File that lists each issue. Default: a new file, named in the summary.",
)
@options.build_format_option()
@click.pass_context
def command(
    ctx: click.Context,
    kind: ImportKind,
    paths: tuple[Path, ...],
    grouper: str | None,
    wordnet: str | None,
    replace: bool,
    dry_run: bool,
    report: Path | None,
    output_format: str,
) -> None:
    """Import groups from OntoNotes, a sense map or a spreadsheet.

    PATH is a file or a directory of them. With no PATH, `ontonotes` fetches the
    verbs' inventories. An existing entry that differs is left unchanged unless you
    give --replace; the command then exits 1.
    """
    from lexgroup.cli.views import exchange
    from lexgroup.cli.views.paths import resolve_input_path

    grouper = grouper or ctx.find_root().params.get("user")
    project = open_project()
    result = project.import_files(
        kind,
        map(resolve_input_path, paths) if paths else None,
        grouper=grouper,
        wordnet=wordnet,
        replace=replace,
        dry_run=dry_run,
        report=report,
    )
    if output_format == "json":
        output.print_json(exchange.serialize_import(result))
    else:
        exchange.print_import(result, project.root, grouper)
    output.print_diagnostic(*result.notes)
    if "kept" in result.entries.values():
        ctx.exit(output.EXIT_FINDINGS)
