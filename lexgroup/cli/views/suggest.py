"""Output of `lexgroup suggest`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from lexgroup.cli import output
from lexgroup.cli.views.page import TextPage
from lexgroup.cli.views.table import print_table
from lexgroup.resources import TITLES
from lexgroup.util.text import format_count, format_list

if TYPE_CHECKING:
    from lexgroup.nlp.suggest.drafts import DraftResult
    from lexgroup.nlp.suggest.evaluation import SuggestionEvaluation
    from lexgroup.nlp.suggest.operations import TrainingResult
    from lexgroup.nlp.suggest.prediction import Suggestion
    from lexgroup.resources.wordnet import WordNet

_MIN_BORDERLINE_CONFIDENCE = 0.35
_MAX_BORDERLINE_PAIRS = 5


def print_suggestions(suggestions: Sequence["Suggestion"], wordnet: "WordNet") -> None:
    page = TextPage()
    for suggestion in suggestions:
        senses = {sense.key: sense for sense in wordnet.senses(suggestion.entry)}
        groups = format_count(len(suggestion.groups), "group")
        page.add_heading(f"{suggestion.entry}  {format_count(len(senses), 'sense')} in {groups}")
        group_of = {}
        for number, group in enumerate(suggestion.groups, 1):
            page.add_text(f"Group {number}  (confidence {group.confidence:.0%})", 2, bold=True)
            for key in group.senses:
                group_of[key] = number
                page.add_text(f"{senses[key].number:>2} {senses[key].definition}", 4)
            for reason in group.reasons:
                page.add_text(f"- {reason}", 5, dim=True)
        separated = [p for p in suggestion.pairs if group_of[p.first] != group_of[p.second]]
        borderline = (
            f"{senses[pair.first].number} and {senses[pair.second].number} ({pair.confidence:.0%})"
            for pair in sorted(separated, key=lambda pair: -pair.confidence)[:_MAX_BORDERLINE_PAIRS]
            if pair.confidence >= _MIN_BORDERLINE_CONFIDENCE
        )
        page.add_field("Separated, but may belong together", ", ".join(borderline), 2)
    page.print_lines()


def serialize_suggestions(
    suggestions: Sequence["Suggestion"], drafts: "DraftResult | None"
) -> dict[str, Any]:
    entries = [
        {
            "id": suggestion.entry,
            "groups": [
                group._asdict()
                | {"criteria": [{"kind": c.kind, "value": c.value} for c in group.criteria]}
                for group in suggestion.groups
            ],
            "pairs": [{"senses": p[:2], "confidence": p.confidence} for p in suggestion.pairs],
        }
        for suggestion in suggestions
    ]
    written = {"written": drafts.paths, "notes": drafts.notes} if drafts else {}
    return {"entries": entries, **written}


def print_drafts(drafts: "DraftResult") -> None:
    if len(drafts.paths) == 1:
        output.print_result(f"Wrote {drafts.paths[0]}, a machine-made draft.")
    elif drafts.paths:
        output.print_result(f"Wrote {len(drafts.paths):,} machine-made drafts.")
    else:
        output.print_result("Nothing changed.")


def print_training_result(result: "TrainingResult", encoder: bool, as_json: bool) -> None:
    if as_json:
        output.print_json(result._asdict())
        return
    finals = format_count(result.entries, "final")
    output.print_result(f"Wrote {result.path}, learned from {finals}.")
    commands = "`suggest --encoder` now uses" if encoder else "`suggest` and `map` now use"
    output.print_result(f"{commands} it. Delete it to go back to the shipped parameters.")
    if result.kept:
        output.print_diagnostic(
            f"There was enough data to refit only {format_list(result.refitted)}; "
            f"the shipped parameters stay for {format_list(result.kept)}."
        )


def print_suggestion_evaluation(evaluation: "SuggestionEvaluation", as_json: bool) -> None:
    groups, links = evaluation.groups, evaluation.links
    if as_json:
        output.print_json(
            {
                "entries": evaluation.entries,
                "groups": {method: score._asdict() for method, score in groups.items()},
                "links": {resource: score._asdict() for resource, score in links.items()},
            }
        )
        return
    title = f"Groups of {format_count(evaluation.entries, 'entry', 'entries')}"
    rows = [[method, *(f"{value:.3f}" for value in score)] for method, score in groups.items()]
    print_table((title, "Pairwise F1", "Mean ARI"), rows, right_aligned=(1, 2))
    if links:
        output.print_result()
        header = "Links", "Groups", "First choice", "Without “none”", "First id"
        rows = [
            [TITLES[resource], f"{score.groups:,}", *(f"{ratio:.1%}" for ratio in score[1:])]
            for resource, score in links.items()
        ]
        print_table(header, rows, right_aligned=range(1, 5))
