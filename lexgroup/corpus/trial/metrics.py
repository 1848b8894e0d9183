"""Agreement metrics.

Each is a ratio of two sums over instances, so entries can be pooled and instances resampled.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexgroup.corpus.scoring import random_baseline
from lexgroup.corpus.scoring.random_baseline import Baseline, Floats, Indexes, Masks
from lexgroup.corpus.trial import pairs as pairing
from lexgroup.corpus.trial.annotation_matrix import AnnotationMatrix, ClassMapper
from lexgroup.corpus.trial.pairs import JudgementPairs, sum_by_index
from lexgroup.store.trials import GOLD_NAMES

LEVELS = ("fine", "coarse", "frameset")
# Alpha is much slower than overlap, so it is computed for at most this many random groupings.
MAX_ALPHA_GROUPING_COUNT = 200

# A metric's kind and level.
MetricKey = tuple[str, str]
# A row of numerators and a row of denominators, for each variant of a metric.
MetricSums = dict[str, Floats]


class Metric(NamedTuple):
    value: float
    # The number of judgement pairs or, for alpha, of judgements.
    total: int
    agreed: int | None
    interval: tuple[float, float] | None
    # The expected value if each entry's tags were assigned to its instances at random.
    chance: float | None
    # The value on sense-level tags, which alone can be regrouped. Compare it with the next three.
    on_senses: float | None
    random: float | None
    p: float | None
    wordnet: float | None

    @classmethod
    def from_sums(cls, sums: MetricSums, *, is_alpha: bool) -> "Metric | None":
        ratios = {
            name: numerators[denominators > 1e-9] / denominators[denominators > 1e-9]
            for name, (numerators, denominators) in sums.items()
        }
        ratios = {name: values for name, values in ratios.items() if len(values)}
        if "real" not in ratios:
            return None
        scalars = {name: float(values[0]) for name, values in ratios.items()}
        interval, random, p = None, None, None
        if "resampled" in ratios:
            lower, upper = np.percentile(ratios["resampled"], [2.5, 97.5]).tolist()
            interval = lower, upper
        if "random" in ratios and "on_senses" in ratios:
            random, p = Baseline.from_samples(scalars["on_senses"], ratios["random"])
        agreed = None if is_alpha else round(sums["real"][0, 0])
        return cls(
            scalars["real"],
            round(sums["judgements" if is_alpha else "real"][1, 0]),
            agreed,
            interval,
            scalars.get("chance"),
            scalars.get("on_senses"),
            random,
            p,
            scalars.get("wordnet"),
        )


def build_metrics(sums: dict[MetricKey, MetricSums]) -> dict[MetricKey, Metric]:
    metrics = {
        key: Metric.from_sums(metric_sums, is_alpha="alpha" in key[0])
        for key, metric_sums in sums.items()
    }
    return {key: metric for key, metric in metrics.items() if metric}


class PooledSums:
    """Sums over entries, in which every level and baseline covers the same entries.

    An entry without framesets contributes its groups at that level, and one without WordNet verb
    groups contributes its senses to that baseline. Either is reported only if some entry has it.
    """

    def __init__(self) -> None:
        self._totals: dict[MetricKey, MetricSums] = {}
        self._has_framesets = self._has_verb_groups = False

    def add_entry(self, entry_sums: dict[MetricKey, MetricSums]) -> None:
        for (kind, level), sums in entry_sums.items():
            self._has_framesets |= level == "frameset"
            self._has_verb_groups |= "wordnet" in sums
            defaults = {"wordnet": entry_sums[kind, "fine"]["real"]} if "on_senses" in sums else {}
            needs_frameset = level == "coarse" and (kind, "frameset") not in entry_sums
            for target_level in (level, "frameset") if needs_frameset else (level,):
                totals = self._totals.setdefault((kind, target_level), {})
                for variant, rows in (defaults | sums).items():
                    totals[variant] = totals.get(variant, 0) + rows

    def compute_metrics(self) -> dict[MetricKey, Metric]:
        return {
            (kind, level): metric if self._has_verb_groups else metric._replace(wordnet=None)
            for (kind, level), metric in build_metrics(self._totals).items()
            if level != "frameset" or self._has_framesets
        }


def _build_ratio(numerators: Floats | float, denominators: Floats | float) -> Floats:
    return np.array(np.broadcast_arrays(np.atleast_1d(numerators), denominators), np.float64)


class _OverlapMeasure:
    """The fraction of pairs whose tags overlap."""

    def __init__(self, pairs: JudgementPairs) -> None:
        self.pairs = pairs
        self._pooled = pairs.aggregate_instances()

    def sum_by_instance(self, sets: Masks, instance_count: int) -> Floats:
        instance_indexes, left, right, weight = self.pairs
        agreed = weight * pairing.compute_overlap(sets[left], sets[right])
        return _build_ratio(
            sum_by_index(instance_indexes, agreed, instance_count),
            sum_by_index(instance_indexes, weight, instance_count),
        )

    def sum_by_grouping(self, groupings: Masks) -> Floats:
        return _build_ratio(
            random_baseline.sum_overlap_weights(groupings, *self._pooled), self.pairs.weight.sum()
        )


class _AlphaMeasure:
    """Krippendorff's alpha with the MASI distance. An instance with one judgement is ignored."""

    def __init__(
        self, instance_indexes: Indexes, set_indexes: Indexes, pairs: JudgementPairs, set_count: int
    ) -> None:
        judgement_counts = np.bincount(instance_indexes)
        is_paired = judgement_counts[instance_indexes] > 1
        self._instance_indexes = instance_indexes[is_paired]
        self.counts = np.bincount(set_indexes[is_paired], minlength=set_count).astype(np.float64)
        weight = 2 * pairs.weight / (judgement_counts[pairs.instance_indexes] - 1)
        self.pairs = pairs._replace(weight=weight)

    def sum_by_instance(self, sets: Masks, instance_count: int) -> Floats:
        instance_indexes, left, right, weight = self.pairs
        pair_distances = weight * (1 - pairing.compute_masi(sets[left], sets[right]))
        observed = sum_by_index(instance_indexes, pair_distances, instance_count)
        distance = 1 - pairing.compute_expected_similarity(sets[None], self.counts)
        expected = np.bincount(self._instance_indexes, minlength=instance_count) * distance
        return _build_ratio(expected - observed, expected)

    def sum_by_grouping(self, groupings: Masks) -> Floats:
        groupings = groupings[:MAX_ALPHA_GROUPING_COUNT]
        judgement_count = len(self._instance_indexes)
        observed = judgement_count - pairing.sum_pair_similarity(groupings, self.pairs)
        similarity = pairing.compute_expected_similarity(groupings, self.counts)
        expected = judgement_count * (1 - similarity)
        return _build_ratio(expected - observed, expected)


_Measures = dict[str, _OverlapMeasure | _AlphaMeasure]


def compute_sums(
    matrix: AnnotationMatrix, *, random: int, resamples: int, seed: int
) -> dict[MetricKey, MetricSums]:
    """Return the sums of every metric that `matrix` has the tags for."""
    if not matrix.tag_sets:
        return {}
    inventory = matrix.annotations.inventory
    all_measures = _build_measures(matrix, np.ones(len(matrix.tag_sets), bool))
    sense_measures = all_measures
    if not matrix.is_sense_level.all():
        sense_measures = _build_measures(matrix, matrix.is_sense_level)
    levels: dict[str, ClassMapper] = {"fine": lambda tag: [tag]}
    if inventory.groups:
        levels["coarse"] = lambda tag: [inventory.get_group_tag(tag)]
    if inventory.framesets:
        levels["frameset"] = inventory.get_frameset_classes
    heads = inventory.map_verb_groups() if sense_measures and inventory.entry.endswith("-v") else {}
    wordnet_masks = matrix.compute_masks(lambda tag: [heads.get(tag, tag)])
    sums: dict[MetricKey, MetricSums] = {}
    by_instance: dict[MetricKey, Floats] = {}
    for level, get_classes in levels.items():
        sets, is_fine = matrix.compute_masks(get_classes), level == "fine"
        random_masks = None
        if random and not is_fine:
            random_masks = matrix.compute_random_masks(get_classes, random, seed)
        for kind, measure in (sense_measures if is_fine else all_measures).items():
            by_instance[kind, level] = measure.sum_by_instance(sets, len(matrix.instance_ids))
            variants = {"real": by_instance[kind, level].sum(axis=1, keepdims=True)}
            sums[kind, level] = variants
            if isinstance(measure, _AlphaMeasure):
                variants["judgements"] = _build_ratio(0, measure.counts.sum())
                expected_overlap = pairing.compute_expected_similarity(
                    sets[None], measure.counts, pairing.compute_overlap
                )
                pairs = sums["agreement", level]["real"][1]
                sums["agreement", level]["chance"] = _build_ratio(expected_overlap * pairs, pairs)
            if not is_fine and kind in sense_measures:
                variants["on_senses"] = sense_measures[kind].sum_by_grouping(sets[None])
                if heads:
                    variants["wordnet"] = sense_measures[kind].sum_by_grouping(wordnet_masks[None])
                if random_masks is not None:
                    variants["random"] = sense_measures[kind].sum_by_grouping(random_masks)
    if resamples and by_instance:
        totals = _bootstrap_sums(
            np.concatenate(list(by_instance.values())), resamples, seed, inventory.entry
        )
        for index, key in enumerate(by_instance):
            sums[key]["resampled"] = totals[2 * index : 2 * index + 2]
    return sums


def _build_measures(matrix: AnnotationMatrix, allowed: np.typing.NDArray[np.bool_]) -> _Measures:
    """Return the measures that can be computed on the `allowed` tag sets."""
    is_selected = allowed[matrix.set_indexes]
    annotations, instance_indexes = matrix.annotations, matrix.instance_indexes[is_selected]
    set_indexes = matrix.set_indexes[is_selected]
    pairs = matrix.pairs.select_rows(allowed[matrix.pairs.left] & allowed[matrix.pairs.right])
    measures: _Measures = {"agreement": _OverlapMeasure(pairs)}
    if len(pairs.instance_indexes):
        measures["alpha"] = _AlphaMeasure(instance_indexes, set_indexes, pairs, len(allowed))
    # An unfinished gold standard is biased towards easy instances.
    golds = {
        name: matrix.encode_gold(name)
        for name in GOLD_NAMES
        if name in annotations.golds and not annotations.undecided_counts.get(name)
    }
    for name, gold in golds.items():
        gold[~allowed[gold]] = -1
        gold_pairs = JudgementPairs.from_gold(instance_indexes, set_indexes, gold)
        measures[name] = _OverlapMeasure(gold_pairs)
    if len(golds) == 2:
        left, right = golds.values()
        [decided] = np.nonzero(left >= 0)
        gold_pairs = JudgementPairs.from_gold(decided, left[decided], right)
        measures["replicability"] = _OverlapMeasure(gold_pairs)
    return {kind: measure for kind, measure in measures.items() if len(measure.pairs.weight)}


def _bootstrap_sums(by_instance: Floats, count: int, seed: int, entry: str) -> Floats:
    """Return the sum of each row of `by_instance` over `count` bootstrap samples."""
    by_instance = by_instance[:, by_instance.any(axis=0)]
    instance_count = by_instance.shape[1]
    rng = random_baseline.create_rng(seed, f"resample {entry}")

    def iter_batches() -> Iterator[Floats]:
        batch_size = max(random_baseline.CELL_BATCH_SIZE // max(instance_count, 1), 1)
        for size in (min(batch_size, count - start) for start in range(0, count, batch_size)):
            indexes = rng.integers(max(instance_count, 1), size=(size, instance_count))
            indexes += instance_count * np.arange(size)[:, None]
            counts = np.bincount(indexes.ravel(), minlength=size * instance_count)
            yield by_instance @ counts.reshape(size, instance_count).T

    return np.concatenate(list(iter_batches()), axis=1)
