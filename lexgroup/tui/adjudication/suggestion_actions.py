"""The action that shows the suggestion model's prediction for a dispute."""

from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING

from lexgroup.nlp.suggest.operations import get_suggester
from lexgroup.tui.actions import ActionSection
from lexgroup.tui.adjudication.ruling_actions import has_several_senses
from lexgroup.tui.dialogs import ReaderDialog
from lexgroup.tui.model_preparation import run_with_model
from lexgroup.tui.text import BLANK, StyledLine, make_line
from lexgroup.workflow.arrangement import list_comparison_units

if TYPE_CHECKING:
    from lexgroup.nlp.suggest.prediction import EntryPrediction
    from lexgroup.tui.adjudication.screen import AdjudicationScreen

SUGGESTION_ACTIONS = ActionSection("adjudication", "Model predictions")

_MAX_PAIR_COUNT = 30


@SUGGESTION_ACTIONS.add(
    "opinion",
    "M",
    "Show the model's prediction for this dispute",
    footer="Model",
    minor=True,
    when=has_several_senses,
)
def show_prediction(screen: "AdjudicationScreen") -> None:
    workspace, entry = screen.project.workspace, screen.adjudication.files.entry

    def open_prediction() -> None:
        keys = (
            *workspace.resources.wordnet.get_sense_keys(entry),
            *screen.current_step.parent.senses,
        )
        prediction = get_suggester(workspace).predict_entry(entry, keys)
        screen.show_message("")
        title = f"Model prediction for dispute {screen.current_step.dispute_number}"
        screen.open_dialog(ReaderDialog(title, _render_prediction(screen, prediction)))

    run_with_model(screen, workspace, entry, "Running the model…", open_prediction)


def _render_prediction(
    screen: "AdjudicationScreen", prediction: "EntryPrediction"
) -> Iterator[StyledLine]:
    view, dispute = screen.view, screen.current_step.parent
    predicted_blocks = [
        [key for key in block if key in dispute.senses] for block in prediction.predict_partition()
    ]
    divisions = {
        view.names.get_display_name(name): dispute.divisions[name] for name in view.names.order
    }
    yield make_line(("Expected share of correct sense pairs in each grouping", "heading"))
    draft = tuple(map(tuple, filter(None, predicted_blocks)))
    for name, blocks in (*divisions.items(), ("Model's draft", draft)):
        lead = f"{prediction.compute_expected_accuracy(blocks):>4.0%}  ", "accent"
        yield make_line((f"{name}: ", "bold"), view.format_partition(blocks), prefix=lead)

    atoms = list_comparison_units(dispute)
    pairs = sorted(combinations(atoms, 2), key=lambda pair: -prediction.score_pair(*pair))
    yield BLANK
    yield make_line(("Probability of being in the same group, highest first", "heading"))
    for left, right in pairs[:_MAX_PAIR_COUNT]:
        lead = f"{prediction.score_pair(left, right):>4.0%}  ", "accent"
        title = f"{view.format_senses(left)}  with  {view.format_senses(right)}"
        yield make_line((title, "bold"), prefix=lead)
        for reason in prediction.explain_pair(left, right):
            yield make_line((reason, "muted"), prefix="      · ")
