from pathlib import Path

import click

from lexgroup.cli import options, output
from lexgroup.cli.options import Command, HelpSection, get_start_directory


@click.command("init", cls=Command, section=HelpSection.SET_UP, example="init my-lexicon --example")
@click.argument("directory", metavar="[DIR]", type=click.Path(path_type=Path), default=".")
@click.option("--example", is_flag=True, help="Fill it with the starter lexicon.")
@options.add_version_options
def command(directory: Path, example: bool, **versions: str | None) -> None:
    """Start a project, and install the resources that it pins.

    Unless you name versions, it pins WordNet 3.0, and the newest available version of the others.
    It pins OMW only if that needs no download.
    """
    from lexgroup.project import Project
    from lexgroup.resources import TITLES
    from lexgroup.resources.pinned import collect_pin_fallbacks

    requested = {name: version for name, version in versions.items() if version}
    with collect_pin_fallbacks() as fallback_messages:
        project = Project.init(
            get_start_directory() / directory,
            example=example,
            progress=output.track_progress,
            **requested,
        )
    pins = (
        f"{TITLES[name]} {version}" for name, version in project.workspace.resources.pins.items()
    )
    output.print_result(f"Started a project in {project.root}.\nPinned {', '.join(pins)}.")
    output.print_diagnostic(*fallback_messages)
    output.print_diagnostic(
        "Run `lexgroup` there for the work queue, or `lexgroup edit VERB` to group a verb."
    )
