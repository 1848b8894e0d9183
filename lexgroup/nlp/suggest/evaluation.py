"""Evaluate suggested groups and links against held-out finals."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from statistics import fmean
from typing import NamedTuple

from lexgroup.compare.agreement import Division, PairCounts, count_pairs, sum_pair_counts
from lexgroup.nlp.suggest.clustering import DEFAULT_GRANULARITY
from lexgroup.nlp.suggest.features.sense_target import get_resource_slices
from lexgroup.nlp.suggest.labelled_entries import LabelledEntry
from lexgroup.nlp.suggest.model import SuggestionModel
from lexgroup.nlp.suggest.suggester import LINK_THRESHOLDS, build_prediction
from lexgroup.nlp.suggest.training import train_model
from lexgroup.util.errors import WorkflowError
from lexgroup.util.progress import Progress, ignore_progress

FOLD_COUNT = 5
MIN_SENSE_COUNT = 3


class GroupScore(NamedTuple):
    pairwise_f1: float  # micro-averaged over all sense pairs
    ari: float  # macro-averaged over entries


class LinkScore(NamedTuple):
    """Link accuracy on non-empty linked groups whose lemma has two or more candidates."""

    groups: int
    first_choice: float  # top-1 accuracy, where predicting no link is an error
    best_target: float  # top-1 accuracy without the probability threshold
    first_listed: float  # baseline accuracy of the resource's first id


class SuggestionEvaluation(NamedTuple):
    entries: int
    groups: dict[str, GroupScore]  # "suggest", then the baselines
    links: dict[str, LinkScore]  # by resource


def cross_validate(
    variants: Sequence[Sequence[LabelledEntry]],
    initial_model: SuggestionModel,
    granularity: float = DEFAULT_GRANULARITY,
    progress: Progress = ignore_progress,
) -> SuggestionEvaluation:
    """Train on all `variants` and evaluate on the first, with folds split by entry.

    Each variant holds the same entries, with features from different resources.
    """
    test_pairs: list[tuple[LabelledEntry, SuggestionModel]] = []
    folds = assign_folds(labelled.final.entry for labelled in variants[0])
    entries = list(chain.from_iterable(variants))
    for fold in progress(range(FOLD_COUNT), "Cross-validating"):
        training_entries = [item for item in entries if folds[item.final.entry] != fold]
        model, _ = train_model(training_entries, initial_model)
        test_pairs += [(item, model) for item in variants[0] if folds[item.final.entry] == fold]
    return evaluate_suggestions(test_pairs, granularity)


def assign_folds(entries: Iterable[str]) -> dict[str, int]:
    """Return a deterministic fold number for each of `entries`."""
    shuffled = sorted(entries, key=lambda entry: zlib.crc32(entry.encode()))
    return {entry: index % FOLD_COUNT for index, entry in enumerate(shuffled)}


def evaluate_suggestions(
    test_pairs: Iterable[tuple[LabelledEntry, SuggestionModel]],
    granularity: float = DEFAULT_GRANULARITY,
) -> SuggestionEvaluation:
    """Score the model of each of `test_pairs` on its entry, along with the baselines."""
    counts: dict[str, list[PairCounts]] = defaultdict(list)
    link_outcomes: dict[str, list[tuple[bool, bool, bool]]] = defaultdict(list)
    for labelled, model in test_pairs:
        if sum(map(len, labelled.gold_partition)) >= MIN_SENSE_COUNT:
            prediction = build_prediction(model, labelled.lemma_features)
            partitions = {"suggest": prediction.predict_partition(granularity)}
            for method, blocks in (partitions | _build_baseline_partitions(labelled)).items():
                counts[method].append(count_pairs(labelled.gold_partition, blocks))
        for resource, outcome in _iter_link_outcomes(labelled, model):
            link_outcomes[resource].append(outcome)
    if not counts:
        raise WorkflowError(f"No final has {MIN_SENSE_COUNT} or more grouped senses to evaluate.")
    groups = {
        method: GroupScore(sum_pair_counts(pairs).f1, fmean(pair.ari for pair in pairs))
        for method, pairs in counts.items()
    }
    links = {
        resource: LinkScore(len(outcomes), *map(fmean, zip(*outcomes, strict=True)))
        for resource, outcomes in link_outcomes.items()
    }
    return SuggestionEvaluation(len(counts["suggest"]), groups, links)


def _build_baseline_partitions(labelled: LabelledEntry) -> dict[str, Division]:
    keys_by_lexfile = defaultdict(list)
    for profile in labelled.lemma_features.profiles:
        keys_by_lexfile[profile.sense.lexfile].append(profile.sense.key)
    return {
        "verb groups": labelled.extractor.resources.wordnet.get_verb_groups(labelled.final.entry),
        "one group": [labelled.lemma_features.keys],
        "lexicographer files": keys_by_lexfile.values(),
    }


def _iter_link_outcomes(
    labelled: LabelledEntry, model: SuggestionModel
) -> Iterator[tuple[str, tuple[bool, bool, bool]]]:
    """Yield each evaluated group's resource and its outcomes, in `LinkScore` order."""
    features, groups = labelled.final_features, labelled.final.groups
    # A repaired link was annotated on another resource version, so it is not gold data.
    annotated = {
        (link.group, link.resource)
        for link in labelled.links
        if (index := labelled.extractor.resources.get_target_index(link.resource))
        and (*link.formerly, link.target)[0] in index
    } & labelled.gold_targets.keys()
    if not (annotated and features.keys and features.candidates):
        return
    probabilities = model.predict_link_probabilities(labelled.link_features)
    link_labels, _ = labelled.link_labels
    for resource, span in get_resource_slices(features.candidates).items():
        if sum(labelled.final.entry in item.words for item in features.candidates[span]) < 2:
            continue
        for row_index, group in enumerate(groups):
            if group.senses and (group.id, resource) in annotated:
                row, labels = probabilities[row_index, span], link_labels[row_index, span]
                is_correct = labels[row.argmax()]
                is_suggested = row.max() >= LINK_THRESHOLDS[resource]
                yield resource, (is_correct and is_suggested, is_correct, labels[0])
