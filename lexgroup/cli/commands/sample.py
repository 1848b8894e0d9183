from pathlib import Path
from typing import Any, Literal

import click

from lexgroup.cli import options, output
from lexgroup.cli.options import ENTRY, Command, HelpSection, open_project


@click.command("sample", cls=Command, section=HelpSection.TEST, example="sample develop --size 50")
@click.argument("entries", metavar="ENTRY...", type=ENTRY, nargs=-1, required=True)
@click.option(
    "--corpus",
    "corpora",
    metavar="CORPUS",
    multiple=True,
    help="A file, a directory, or a corpus name. May be repeated. Default: SemCor.",
)
@click.option(
    "--key", type=click.Path(path_type=Path), help="An XML corpus's key, if it is not beside it."
)
@options.numbers_option
@click.option(
    "--size",
    metavar="N|senseval",
    default="50",
    help="Sample size. Default: 50. `senseval` draws 75, and 15 more for each sense.",
)
@options.build_seed_option(
    "the draw. Default: the trial's number, avoiding earlier trials' instances", None
)
@click.option("--all-phrases", is_flag=True, help="Also draw phrasal senses that are in no group.")
@options.build_format_option()
@options.user_option
def command(
    entries: tuple[str, ...],
    corpora: tuple[str, ...],
    key: Path | None,
    numbers: Literal["senses", "groups"] | None,
    size: str,
    seed: int | None,
    all_phrases: bool,
    output_format: str,
    user: str | None,
) -> None:
    """Draw instances of entries from a corpus, to start their trials.

    A corpus is SemCor, Senseval's lexical-sample or all-words XML, CoNLL-U or plain text.
    If one of several entries cannot be sampled, it is skipped, and the exit code is 1.
    """
    if size.lower() != "senseval" and not (size.isdecimal() and len(size) < 10):
        raise click.UsageError("--size takes a number, or senseval.")
    from lexgroup.cli.views.sample import print_sample, print_sample_batch

    project = open_project()
    settings: dict[str, Any] = {
        "key": key,
        "numbers": numbers,
        "size": int(size) if size.isdecimal() else "senseval",
        "seed": seed,
        "all_phrases": all_phrases,
        "user": user,
    }
    min_instances = project.workspace.config.trial.min_instances
    if len(entries) == 1:
        print_sample(project.sample(entries[0], corpora, **settings), output_format, min_instances)
        return
    batch = project.sample_entries(entries, corpora, **settings)
    print_sample_batch(batch, output_format, min_instances)
    if batch.skipped:
        raise click.exceptions.Exit(output.EXIT_FINDINGS if batch.samples else output.EXIT_FAILED)
