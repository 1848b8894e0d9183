"""Suggest groups for a project's entries, and train or evaluate the project's own model.

The numeric modules are imported on first use, so that importing this module is fast.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from lexgroup.resources import Resources
from lexgroup.store.workspace import Workspace
from lexgroup.util.arguments import to_tuple
from lexgroup.util.extras import require_extra, require_modules
from lexgroup.util.progress import Progress
from lexgroup.workflow.passes import record_suggestion_use

if TYPE_CHECKING:
    from lexgroup.nlp.suggest.evaluation import SuggestionEvaluation
    from lexgroup.nlp.suggest.labelled_entries import LabelledEntry
    from lexgroup.nlp.suggest.model import SuggestionModel
    from lexgroup.nlp.suggest.prediction import Suggestion
    from lexgroup.nlp.suggest.suggester import Suggester

_SUGGESTER_CACHE: "WeakKeyDictionary[Workspace, Suggester]" = WeakKeyDictionary()


class TrainingResult(NamedTuple):
    path: str
    entries: int
    refitted: tuple[str, ...]  # the networks that had enough training data
    kept: tuple[str, ...]  # the networks that keep the bundled parameters


def get_suggester(workspace: Workspace) -> "Suggester":
    """Return the cached suggester of `workspace`, which uses no encoder."""
    if workspace not in _SUGGESTER_CACHE:
        _SUGGESTER_CACHE[workspace] = _load_suggester(workspace, encoder=False)
    return _SUGGESTER_CACHE[workspace]


def suggest_groups(
    workspace: Workspace,
    entries: Sequence[str] | None,
    granularity: float,
    *,
    encoder: bool,
    user: str | None,
    record: bool,
) -> list["Suggestion"]:
    wordnet = workspace.resources.wordnet
    if entries is None:
        ids = [entry.id for entry in wordnet.list_entry_summaries("v") if entry.senses > 1]
    else:
        ids = list(dict.fromkeys(map(wordnet.require_entry, to_tuple(entries))))
    suggester = _load_suggester(workspace, encoder=True) if encoder else get_suggester(workspace)
    suggestions = [item.build_suggestion(granularity) for item in suggester.predict_entries(ids)]
    if record:
        record_suggestion_use(workspace, None if entries is None else ids, user)
    return suggestions


def prepare_suggestions(
    workspace: Workspace, entry: str, progress: Progress, *, for_links: bool = False
) -> None:
    """Build the caches that the first suggestion on a machine needs. Thread-safe."""
    from lexgroup.nlp.suggest.features.extractor import FeatureExtractor
    from lexgroup.workflow.links import can_suggest

    resources = Resources(workspace.resources.pins, progress)
    entry = workspace.resolve_entry_id(entry)
    if not for_links or can_suggest(resources):
        FeatureExtractor(resources, progress).prefetch([entry])
    # Only group suggestions use translations, which the first lookup installs.
    for key in () if for_links else resources.wordnet.get_sense_keys(entry)[:1]:
        resources.get_translations(key)


def train_project_model(workspace: Workspace, encoder: bool) -> TrainingResult:
    """Train on the finals and links of `workspace`, and save the parameters in its root."""
    from lexgroup.nlp.suggest import parameters, training
    from lexgroup.nlp.suggest.model import NETWORK_NAMES

    initial_model, variants = _load_training_inputs(workspace, encoder)
    examples = [example for variant in variants for example in variant]
    model, refitted = training.train_model(examples, initial_model, workspace.progress)
    unchanged = tuple(name for name in NETWORK_NAMES if name not in refitted)
    lexicon = workspace.config.lexicon
    credit = [f"Learned from {len(variants[0]):,} finals of “{lexicon.name}”.", lexicon.credit]
    if unchanged:
        credit.append(f"The rest ({', '.join(unchanged)}): {initial_model.credit}")
    path = parameters.get_model_file_name(encoder)
    model = replace(model, credit=" ".join(filter(None, credit)))
    parameters.save_model(model, workspace.root / path)
    _SUGGESTER_CACHE.pop(workspace, None)
    return TrainingResult(path, len(variants[0]), refitted, unchanged)


def evaluate_project_model(
    workspace: Workspace, granularity: float, encoder: bool
) -> "SuggestionEvaluation":
    from lexgroup.nlp.suggest.evaluation import cross_validate

    initial_model, variants = _load_training_inputs(workspace, encoder)
    return cross_validate(variants, initial_model, granularity, workspace.progress)


def _load_suggester(workspace: Workspace, encoder: bool) -> "Suggester":
    from lexgroup.nlp.suggest.parameters import load_model
    from lexgroup.nlp.suggest.suggester import Suggester

    if encoder:
        require_extra("An encoder", "encoder")
    return Suggester(load_model(workspace.root, encoder), workspace.resources, workspace.progress)


def _load_training_inputs(
    workspace: Workspace, encoder: bool
) -> tuple["SuggestionModel", list[list["LabelledEntry"]]]:
    from lexgroup.nlp.suggest.labelled_entries import (
        build_resource_variants,
        load_finals_with_links,
    )
    from lexgroup.nlp.suggest.parameters import load_model

    require_modules("Training", "sklearn")
    # Start from the bundled parameters: the project's own have seen the evaluation entries.
    model = load_model(None, encoder)
    entries = load_finals_with_links(workspace)
    return model, build_resource_variants(
        entries, workspace.resources, model.encoder, workspace.progress
    )
