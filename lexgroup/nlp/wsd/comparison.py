"""The report of `wsd evaluate --by-source`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from lexgroup.corpus.tagged.groups import GroupIndex
from lexgroup.nlp.wsd.ablation import KNOWLEDGE_SOURCES, NEIGHBOUR_SOURCE, SourceScore, score_source
from lexgroup.nlp.wsd.contrast import GroupContrast, compare_groups, find_most_frequent_pair
from lexgroup.nlp.wsd.learner import Learner
from lexgroup.nlp.wsd.splits import Experiment


class SourceComparison(NamedTuple):
    sources: dict[str, SourceScore]
    pairs: list[GroupContrast]

    def as_json(self) -> dict[str, Any]:
        return {
            "sources": {name: score.as_json() for name, score in self.sources.items()},
            "pairs": [pair.as_json() for pair in self.pairs],
        }


def compare_sources(
    experiment: Experiment, learner: Learner, groups: GroupIndex, pair: Sequence[str] = ()
) -> SourceComparison:
    """Score each knowledge source, and contrast `pair` or each entry's two most frequent groups."""
    sources = (*KNOWLEDGE_SOURCES, NEIGHBOUR_SOURCE) if learner.neighbours else KNOWLEDGE_SOURCES
    report = SourceComparison({}, [])
    entries = experiment.iter_splits(learner)
    for dataset, splits in learner.progress(entries, "Comparing", len(experiment.entries)):
        for source in sources:
            score, total = score_source(source, splits, groups), report.sources.get(source.name)
            report.sources[source.name] = total.add_score(score) if total else score
        if len(names := pair or find_most_frequent_pair(dataset, groups)) == 2:
            report.pairs.append(compare_groups(names, dataset, splits, sources, groups))
    return report
