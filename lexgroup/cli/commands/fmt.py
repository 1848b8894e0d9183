from pathlib import Path

import click

from lexgroup.cli import options, output
from lexgroup.cli.options import Command, HelpSection
from lexgroup.util.text import format_count


@click.command("fmt", cls=Command, section=HelpSection.RELEASE, example="fmt --check")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if a file would change.")
@options.user_option
@options.build_format_option()
def command(paths: tuple[Path, ...], check: bool, user: str | None, output_format: str) -> None:
    """Rewrite files in canonical form, keeping comments.

    Sense numbers become keys, each on its own line with a hint. If any file cannot be read, none
    is written.
    """
    from lexgroup.cli.views.findings import escape_line
    from lexgroup.cli.views.paths import resolve_project_paths
    from lexgroup.project import Project

    directory, absolute_paths = resolve_project_paths(paths)
    changed = Project(directory, output.track_progress).fmt(absolute_paths, check=check, user=user)
    if output_format == "json":
        output.print_json({"files": changed, "written": not check})
    elif changed:
        output.print_result("\n".join(map(escape_line, changed)))
    files = format_count(len(changed), "file")
    if not changed:
        output.print_diagnostic("Every file is canonical.")
    elif check:
        output.print_diagnostic(f"{files} would change. Run `lexgroup fmt`.")
        raise click.exceptions.Exit(output.EXIT_FINDINGS)
    else:
        output.print_diagnostic(f"Rewrote {files}.")
