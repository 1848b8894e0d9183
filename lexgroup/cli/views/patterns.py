"""Output of `lexgroup patterns`."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from lexgroup.cli import output
from lexgroup.cli.views.figures import format_percent
from lexgroup.cli.views.page import TextPage
from lexgroup.corpus.records import Instance
from lexgroup.model.types import SemanticType
from lexgroup.nlp.patterns.frames import extract_excerpt
from lexgroup.nlp.patterns.metrics import PatternScore, RuleMetrics, RuleOverlap
from lexgroup.nlp.patterns.pattern_search import PatternMatch
from lexgroup.nlp.patterns.semantic_types import SemanticTypeIndex
from lexgroup.nlp.patterns.service import EntryPatternReport, PatternReport
from lexgroup.resources.wordnet import WordNet
from lexgroup.util.text import collapse_whitespace, format_count, format_list


def print_pattern_report(
    report: PatternReport,
    notes: list[str],
    output_format: str,
    total_label: str,
    *,
    show_errors: bool = False,
) -> None:
    """Print `report`. `show_errors` adds overlaps and a counterexample for each pattern."""
    if output_format == "json":
        output.print_json(report.as_json() | {"notes": notes})
        return
    page = TextPage()
    for entry_report in report.entries:
        _add_entry(page, entry_report, show_errors)
        page.add_text(f"{total_label}: {_format_score(entry_report.score)}")
    if len(report.entries) > 1:
        page.add_heading(f"All {len(report.entries):,} entries")
        page.add_text(f"{total_label}: {_format_score(report.overall)}")
    page.print_lines()


def _add_entry(page: TextPage, report: EntryPatternReport, show_errors: bool) -> None:
    page.add_heading(f"{report.entry}: {format_count(len(report.patterns), 'pattern')}")
    for group, group_patterns in groupby(report.patterns, lambda metrics: metrics.rule.group):
        patterns, label = list(group_patterns), collapse_whitespace(report.labels[group])
        instances = format_count(patterns[0].group_instance_count, "instance")
        page.add_text(f"{group}{f' “{label}”' if label else ''}, {instances}")
        for metrics in patterns:
            page.add_text(str(metrics.rule.pattern), 2, bold=True)
            page.add_text(_format_metrics(metrics), 4)
            _add_excerpt(page, metrics.example)
            _add_excerpt(page, metrics.counterexample if show_errors else None, "False match: ")
    for overlap in report.overlaps if show_errors else ():
        page.add_text(_format_overlap(overlap))
        _add_excerpt(page, overlap.example)


def _format_metrics(metrics: RuleMetrics) -> str:
    if not metrics.match_count:
        return "matches nothing"
    precision, coverage = format_percent(metrics.precision), format_percent(metrics.coverage)
    return f"support {metrics.support:,}, precision {precision}, coverage {coverage}"


def _format_overlap(overlap: RuleOverlap) -> str:
    rules = format_list(f"{rule.pattern} ({rule.group})" for rule in overlap.rules)
    outcome = f"{overlap.winner} is narrower, and wins" if overlap.winner else "Neither wins"
    return f"Overlap on {format_count(overlap.instance_count, 'instance')}: {rules}. {outcome}."


def _format_score(score: PatternScore) -> str:
    if not score.instance_count:
        return "no tagged instance."
    instances = format_count(score.instance_count, "instance")
    if not score.answered_count:
        return f"the patterns resolve none of {instances}."
    precision, coverage = format_percent(score.precision), format_percent(score.coverage)
    return f"precision {precision}, coverage {coverage} of {instances}."


def _add_excerpt(page: TextPage, instance: Instance | None, prefix: str = "") -> None:
    if instance:
        page.add_text("{}{}*{}*{}".format(prefix, *extract_excerpt(instance)), 4, dim=True)


def print_matches(matches: Iterable[PatternMatch], nouns: WordNet, output_format: str) -> None:
    """Print `matches`. Text output is streamed, and omits instances that match no pattern."""
    if output_format == "json":
        output.print_json({"matches": [match.as_json() for match in matches]})
        return
    instance_count = resolved_count = 0
    for match in matches:
        instance_count, resolved_count = instance_count + 1, resolved_count + bool(match.group)
        if not match.rules:
            continue
        page = TextPage()
        groups = format_list(dict.fromkeys(rule.group for rule in match.rules), "or")
        page.add_text(f"{match.use.id}  {groups}", bold=True)
        page.add_text("{}*{}*{}".format(*extract_excerpt(match.use)), 2)
        for rule in match.rules:
            page.add_text(f"{rule.pattern}{'' if match.group else f'  ({rule.group})'}", 2)
        for filler in match.fillers:
            page.add_text(f"{filler.slot} “{filler.word}” is [{filler.type}]", 2)
            for sense in filter(None, map(nouns.get_sense, filler.senses)):
                page.add_text(f"{sense.key}  {sense.definition}", 4, dim=True)
        page.print_lines()
    instances = format_count(instance_count, "instance")
    output.print_diagnostic(f"The patterns resolve {resolved_count:,} of {instances}.")


def print_types(types: Mapping[str, SemanticType], output_format: str) -> None:
    if output_format == "json":
        output.print_json({"types": {name: value.model_dump() for name, value in types.items()}})
        return
    page = TextPage()
    for name, semantic_type in types.items():
        page.add_text(f"[{name}]", bold=True)
        page.add_field("Hypernyms", ", ".join(semantic_type.hypernyms), 2)
        page.add_field("Entities", ", ".join(semantic_type.entities), 2)
        page.add_field("Words", ", ".join(semantic_type.words), 2)
    page.print_lines()


def print_word_types(
    words: Sequence[str], type_index: SemanticTypeIndex, output_format: str
) -> None:
    types_by_word = {
        word: type_index.find_types(type_index.lemmatize(word), "", True) for word in words
    }
    if output_format == "json":
        keys = {
            word: {name[1:-1]: [sense.key for sense in senses] for name, senses in types.items()}
            for word, types in types_by_word.items()
        }
        output.print_json({"words": keys})
        return
    page = TextPage()
    for word, types in types_by_word.items():
        page.add_text(f"{word}: {' '.join(types) or 'no type'}")
    page.print_lines()
