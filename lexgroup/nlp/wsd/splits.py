"""Split an entry's instances into training and test sets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexgroup.corpus.scoring.random_baseline import create_rng
from lexgroup.corpus.tagged.corpora import TaggedCorpus
from lexgroup.nlp.wsd.learner import Learner, build_request
from lexgroup.nlp.wsd.training_set import TrainingSet, WsdExample


class Split(NamedTuple):
    dataset: TrainingSet
    test: Sequence[WsdExample]


@dataclass(frozen=True)
class Experiment:
    entries: Sequence[str]
    train: TaggedCorpus
    test: TaggedCorpus | None = None  # if None, `train` is cross-validated
    folds: int = 5
    seed: int = 0

    def iter_splits(self, learner: Learner) -> Iterator[tuple[TrainingSet, list[Split]]]:
        """Yield the full training set and the splits of each entry."""
        requests = (
            build_request(
                entry, self.train, {instance.phrase for instance in self.test.list_instances(entry)}
            )
            if self.test
            else build_request(entry, self.train)
            for entry in self.entries
        )
        for batch in learner.iter_training_batches(requests):
            if self.test is None:
                yield from ((dataset, self._split_folds(dataset)) for dataset in batch)
                continue
            test_sets = [self.test.list_instances(dataset.entry) for dataset in batch]
            examples = iter(learner.extract_examples([i for items in test_sets for i in items]))
            for dataset, instances in zip(batch, test_sets, strict=True):
                yield dataset, [Split(dataset, [next(examples) for _ in instances])]

    def _split_folds(self, dataset: TrainingSet) -> list[Split]:
        size = len(dataset.examples)
        fold_ids = create_rng(self.seed, dataset.entry).permutation(size) % self.folds
        return [
            Split(
                dataset.select_rows(np.flatnonzero(fold_ids != fold).tolist()),
                [dataset.examples[row] for row in np.flatnonzero(fold_ids == fold).tolist()],
            )
            for fold in range(min(self.folds, size))
        ]
