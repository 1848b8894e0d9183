"""Output of `lexgroup sample` and `lexgroup tag --export` or `--import`."""

from pathlib import Path
from typing import TYPE_CHECKING

from lexgroup.cli import output
from lexgroup.cli.views.figures import print_number_readings, print_problems
from lexgroup.util.text import format_count, format_list

if TYPE_CHECKING:
    from lexgroup.corpus.trial.export import TagExportResult
    from lexgroup.corpus.trial.sampling import SampleBatch, SampleResult
    from lexgroup.corpus.trial.tagging_sheet import TagImportResult


def _serialize_sample(result: "SampleResult") -> dict[str, object]:
    fields = result.sample.model_dump(include={"entry", "corpora", "seed", "wanted", "uses"})
    return fields | {key: value for key, value in result._asdict().items() if key != "sample"}


def print_sample_batch(batch: "SampleBatch", output_format: str, min_instances: int) -> None:
    if output_format == "json":
        samples = list(map(_serialize_sample, batch.samples))
        output.print_json({"samples": samples, "skipped": batch.skipped})
    else:
        for result in batch.samples:
            print_sample(result, output_format, min_instances)
    output.print_diagnostic(*(f"Skipped {entry}: {why}" for entry, why in batch.skipped.items()))


def print_sample(result: "SampleResult", output_format: str, min_instances: int) -> None:
    sample, size = result.sample, len(result.sample.uses)
    source = format_list(sample.corpora)
    if output_format == "json":
        output.print_json(_serialize_sample(result))
    else:
        senses = format_count(len(result.senses), "sense")
        spread = f", spread over {senses}" if result.senses else ""
        drawn = f"{size:,} of {format_count(result.available, 'instance')}"
        output.print_result(f"Trial {result.trial} of {sample.entry}: {drawn} in {source}{spread}.")
        output.print_result(
            f"Wrote {result.path}. Two people can now run `lexgroup tag {sample.entry}`."
        )
    if result.numbers:
        print_number_readings({Path(source): result.numbers})
    if size < sample.wanted:
        output.print_diagnostic(
            f"The sample has only {size:,} of the {sample.wanted:,} instances requested. Add "
            f"text with --corpus."
        )
    if size < min_instances:
        output.print_diagnostic(
            f"A verdict needs {min_instances:,} instances, so this trial cannot get one."
        )
    if result.repeated:
        output.print_diagnostic(f"Earlier trials had {result.repeated:,} of these instances.")
    if result.phrasal_left_out:
        output.print_diagnostic(
            f"Left out {format_count(result.phrasal_left_out, 'instance')} of phrasal senses that "
            "no group contains. --all-phrases draws them too."
        )
    if not sample.groups:
        output.print_diagnostic(
            f"{sample.entry} has no groups yet, so this trial is of its senses alone."
        )


def print_tag_export(result: "TagExportResult", path: Path) -> None:
    print_problems(result.problems)
    annotators = format_list(result.annotators)
    instances = format_count(result.instance_count, "instance")
    output.print_result(f"Wrote {path}: the tags of {annotators} on {instances}.")
    if result.missing_count:
        missing = format_count(result.missing_count, "instance")
        output.print_diagnostic(f"Left out {missing}: untagged, in dispute or ambiguous.")


def print_tag_import(result: "TagImportResult") -> None:
    instances = format_count(result.tagged_count, "instance")
    output.print_result(f"Imported {result.annotator}'s tags on {instances} to {result.path}.")
    if result.untagged_count:
        output.print_diagnostic(f"{format_count(result.untagged_count, 'instance')} left to tag.")
