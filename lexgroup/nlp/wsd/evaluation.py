"""Tagger accuracy by sense and by group, as in Table 7 of Palmer, Dang and Fellbaum (2007)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from lexgroup.corpus.records import Instance
from lexgroup.corpus.scoring.random_baseline import (
    RANDOM_GROUPING_COUNT,
    Baseline,
    generate_permutations,
)
from lexgroup.corpus.tagged.groups import GroupIndex
from lexgroup.nlp.wsd.learner import Learner
from lexgroup.nlp.wsd.splits import Experiment, Split
from lexgroup.nlp.wsd.training_set import FloatArray, TrainingSet
from lexgroup.util.names import POS_NAMES, get_key_entry


class AccuracyRow(NamedTuple):
    """Counts for an entry or a sum of entries. The last four fields count correct predictions."""

    name: str
    entries: int
    senses: int
    groups: int
    instances: int
    fine: int | None  # None if the gold tags are groups
    coarse: int
    trained_on_groups: int
    random: FloatArray  # one count per random grouping

    @classmethod
    def from_rows(cls, name: str, rows: Sequence["AccuracyRow"]) -> "AccuracyRow":
        columns: list[Any] = list(zip(*rows, strict=True))[1:]
        sums = (None if any(cell is None for cell in cells) else sum(cells) for cells in columns)
        return cls._make([name, *sums])

    def as_json(self) -> dict[str, Any]:
        baseline = Baseline.from_samples(self.coarse, self.random)
        return {
            "senses": self.senses / self.entries,
            "groups": self.groups / self.entries,
            "instances": self.instances,
            "fine": None if self.fine is None else self.fine / self.instances,
            "coarse": self.coarse / self.instances,
            "trained_on_groups": self.trained_on_groups / self.instances,
            "random": None if self.fine is None else baseline.mean / self.instances,
            "p": None if self.fine is None else baseline.p,
        }


class WsdEvaluation(NamedTuple):
    rows: list[AccuracyRow]
    predictions: list[tuple[Instance, str]]

    @property
    def overall(self) -> AccuracyRow:
        return AccuracyRow.from_rows("overall", self.rows)

    @property
    def by_pos(self) -> list[AccuracyRow]:
        rows_by_pos = {
            name: [r for r in self.rows if r.name[-1] == p] for p, name in POS_NAMES.items()
        }
        return [AccuracyRow.from_rows(name, rows) for name, rows in rows_by_pos.items() if rows]

    def as_json(self) -> dict[str, Any]:
        return {
            "overall": self.overall.as_json(),
            "by_pos": {row.name: row.as_json() for row in self.by_pos},
            "entries": [{"id": row.name} | row.as_json() for row in self.rows],
        }


def evaluate_tagger(experiment: Experiment, learner: Learner, groups: GroupIndex) -> WsdEvaluation:
    report = WsdEvaluation([], [])
    entries = experiment.iter_splits(learner)
    for dataset, splits in learner.progress(entries, "Evaluating", len(experiment.entries)):
        row, predictions = _evaluate_entry(dataset, splits, learner, groups, experiment.seed)
        report.rows.append(row)
        report.predictions.extend(predictions)
    return report


def _evaluate_entry(
    dataset: TrainingSet, splits: list[Split], learner: Learner, groups: GroupIndex, seed: int
) -> tuple[AccuracyRow, list[tuple[Instance, str]]]:
    get_class = partial(groups.get_class, entry=dataset.entry)
    instances = [example.instance for split in splits for example in split.test]

    def predict_splits(datasets: Iterator[TrainingSet]) -> list[tuple[Instance, str]]:
        if not dataset.labels:
            return [(instance, "") for instance in instances]
        pairs = zip(datasets, splits, strict=True)
        predicted = [tag for d, split in pairs for tag in learner.fit(d).predict_labels(split.test)]
        return list(zip(instances, predicted, strict=True))

    def count_correct(predictions: list[tuple[Instance, str]]) -> int:
        return sum(get_class(tag) in map(get_class, instance.tags) for instance, tag in predictions)

    names = [label.name for label in dataset.labels]
    by_group = predict_splits(split.dataset.merge_labels(get_class) for split in splits)
    tags = dict.fromkeys(tag for instance in instances for tag in instance.tags)
    has_group_tags = dataset.is_tagged_with_groups
    by_sense = by_group if has_group_tags else predict_splits(split.dataset for split in splits)
    senses = _list_lemma_senses(dataset.entry, [*names, *tags], groups)
    row = AccuracyRow(
        *(dataset.entry, 1, len(senses), len(set(map(get_class, senses))), len(instances)),
        fine=None if has_group_tags else sum(tag in instance.tags for instance, tag in by_sense),
        coarse=count_correct(by_sense),
        trained_on_groups=count_correct(by_group),
        random=_count_random_correct(by_sense, senses, dataset.entry, groups, seed),
    )
    return row, [(instance, tag) for instance, tag in by_sense if tag]


def _list_lemma_senses(entry: str, tags: list[str], groups: GroupIndex) -> list[str]:
    """Return the sense keys of `entry` among `tags` and the members of their groups."""
    tag_groups = (groups.find_group(tag, entry) for tag in tags)
    all_tags = {*tags, *(sense for group in tag_groups if group for sense in group.senses)}
    return sorted(tag for tag in all_tags if "%" in tag and get_key_entry(tag) == entry)


def _count_random_correct(
    predictions: list[tuple[Instance, str]],
    senses: list[str],
    entry: str,
    groups: GroupIndex,
    seed: int,
) -> FloatArray:
    """Count the coarse-grained correct `predictions` under each random grouping of `senses`."""
    confusion = Counter((tag, instance.tags) for instance, tag in predictions)
    others = {key for tag, gold in confusion for key in (tag, *gold)}.difference(senses)
    column = {tag: index for index, tag in enumerate([*senses, *sorted(others)])}
    classes = np.unique([groups.get_class(tag, entry) for tag in column], return_inverse=True)[1]
    shuffled = np.tile(classes, (RANDOM_GROUPING_COUNT, 1))
    permutations = generate_permutations(len(senses), RANDOM_GROUPING_COUNT, seed, entry)
    shuffled[:, : len(senses)] = classes[permutations]
    total = np.zeros(RANDOM_GROUPING_COUNT)
    for (tag, gold), count in confusion.items():
        gold_classes = shuffled[:, [column[key] for key in gold]]
        total += count * (gold_classes == shuffled[:, [column[tag]]]).any(1)
    return total
