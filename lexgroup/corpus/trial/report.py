"""The `agreement` report: each entry's metrics and verdict, and the overall metrics."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from lexgroup.corpus.scoring.report import NumberReadings, serialize_problems, summarize_readings
from lexgroup.corpus.trial import metrics
from lexgroup.corpus.trial.annotation_matrix import AnnotationMatrix
from lexgroup.corpus.trial.annotation_set import AnnotationSet
from lexgroup.corpus.trial.confusion import ConfusionMatrix
from lexgroup.corpus.trial.metrics import Metric, MetricKey
from lexgroup.corpus.trial.verdict import count_group_agreements, count_instances, determine_verdict
from lexgroup.model.config import TrialSettings
from lexgroup.util.errors import FileError
from lexgroup.util.progress import Progress, ignore_progress

Metrics = dict[MetricKey, Metric]
_MAX_DETAILED_CONFUSION_COUNT = 5


class EntryAgreement:
    def __init__(
        self, matrix: AnnotationMatrix, metric_by_key: Metrics, settings: TrialSettings
    ) -> None:
        self.annotations = matrix.annotations
        self.metrics = metric_by_key
        self.threshold = settings.threshold
        self.min_instances = settings.min_instances
        self.counts = count_instances(self.annotations)
        self._matrix = matrix
        coarse = metric_by_key.get(("agreement", "coarse"))
        self.coarse = coarse.value if coarse else None
        self.pair_count = coarse.total if coarse else 0
        pairs = zip(*matrix.pairs.aggregate_instances(), strict=True)
        self.agreed_pair_count = count_group_agreements(
            ((matrix.tag_sets[i], matrix.tag_sets[j], weight) for i, j, weight in pairs),
            self.annotations.inventory.get_group_tag,
        )
        # The metric that is compared with the threshold: `coarse`, without pairs on special tags.
        self.on_a_group = self.agreed_pair_count / self.pair_count if coarse else None
        self.verdict = determine_verdict(
            self.annotations,
            self.counts,
            settings,
            agreed_pair_count=self.agreed_pair_count,
            valid_pair_count=self.pair_count,
            total_pair_count=matrix.total_pair_count,
        )

    @cached_property
    def confusion(self) -> ConfusionMatrix:
        return ConfusionMatrix(self._matrix)

    def as_json(self) -> dict[str, Any]:
        annotations, confusion = self.annotations, self.confusion
        confused = [
            {"tags": [pair.left, pair.right], "pairs": pair.pair_count, "gain": pair.gain}
            | (
                {"uses": confusion.list_confused_instances(pair)}
                if rank < _MAX_DETAILED_CONFUSION_COUNT
                else {}
            )
            for rank, pair in enumerate(confusion.confused_pairs)
        ]
        return {
            "id": annotations.entry,
            "trial": annotations.trial,
            "uses": len(annotations.table),
            "instances": self.counts._asdict(),
            "annotators": annotations.annotators,
            **_serialize_metrics(self.metrics),
            "on_a_group": self.on_a_group,
            "verdict": self.verdict,
            "confusion": {"tags": confusion.tags, "matrix": confusion.matrix},
            "confused": confused,
            "fit_no_group": confusion.list_unmatched_instances(),
            "causes": annotations.count_causes(),
        }


class AgreementReport:
    """`random` is the number of random groupings, and `resamples` of bootstrap samples."""

    def __init__(
        self,
        annotation_sets: Sequence[AnnotationSet],
        settings: TrialSettings,
        *,
        random: int,
        resamples: int,
        seed: int = 0,
        progress: Progress = ignore_progress,
    ) -> None:
        self.threshold = settings.threshold
        self.min_instances = settings.min_instances
        self.random = random
        self.seed = seed
        self.entries: list[EntryAgreement] = []
        # Excluded tags and skipped entries, with the reasons.
        self.problems: list[FileError] = [p for item in annotation_sets for p in item.problems]
        self.skipped: dict[str, str] = {}
        self.number_readings: NumberReadings = {}
        # An entry without groups has only a sense-level metric, which would skew the comparison.
        has_groups = any(annotations.inventory.groups for annotations in annotation_sets)
        self.not_in_overall = [
            s.entry for s in annotation_sets if has_groups and not s.inventory.groups
        ]
        pooled_sums = metrics.PooledSums()
        for annotations in progress(annotation_sets, "Measuring"):
            matrix = AnnotationMatrix(annotations)
            sums = metrics.compute_sums(matrix, random=random, resamples=resamples, seed=seed)
            self.entries.append(EntryAgreement(matrix, metrics.build_metrics(sums), settings))
            if annotations.inventory.groups or not has_groups:
                pooled_sums.add_entry(sums)
        self.overall = pooled_sums.compute_metrics()

    @property
    def is_met(self) -> bool:
        """Whether every entry meets the threshold."""
        return not self.skipped and {entry.verdict for entry in self.entries} == {"met"}

    def as_json(self) -> dict[str, Any]:
        return {
            "threshold": self.threshold,
            "min_instances": self.min_instances,
            "met": self.is_met,
            "random_groupings": self.random,
            "seed": self.seed,
            "overall": _serialize_metrics(self.overall),
            "not_in_overall": self.not_in_overall,
            "entries": [entry.as_json() for entry in self.entries],
            "skipped": self.skipped,
            "numbers": summarize_readings(self.number_readings),
            "problems": serialize_problems(self.problems),
        }


def has_mixed_tags(metric_by_key: Metrics, kind: str = "agreement") -> bool:
    """Return whether the sense-level metric and baselines cover only some group-level pairs."""
    fine, coarse = metric_by_key.get((kind, "fine")), metric_by_key.get((kind, "coarse"))
    return bool(fine and coarse and fine.total < coarse.total)


def _serialize_metrics(metric_by_key: Metrics) -> dict[str, Any]:
    agreement = {level: metric_by_key.get(("agreement", level)) for level in metrics.LEVELS}
    report: dict[str, Any] = {level: metric and metric.value for level, metric in agreement.items()}
    for baseline in ("random", "p", "wordnet"):
        report[baseline] = getattr(agreement["coarse"], baseline, None)
    report["coarse_on_senses"] = getattr(agreement["coarse"], "on_senses", None)
    report["figures"] = {}
    for (kind, level), metric in metric_by_key.items():
        report["figures"].setdefault(kind, {})[level] = metric._asdict()
    return report
