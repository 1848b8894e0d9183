"""Compute the overview's statistics. Passes contribute only metrics, once adjudicated."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lexgroup.compare.agreement import Agreement, average_agreements
from lexgroup.compare.report import compute_blind_agreements
from lexgroup.hierarchy.records import Entry
from lexgroup.store.entry import EntryFiles
from lexgroup.store.workspace import Workspace
from lexgroup.util.errors import LexgroupError
from lexgroup.util.names import POS_NAMES, get_key_entry, split_entry
from lexgroup.workflow.differences import read_independent_passes

_BIN_COUNT = 10


class PassAgreement(NamedTuple):
    agreement: Agreement
    used_suggestions: bool


class HistogramBin(NamedTuple):
    label: str
    number: int


class CoverageRow(NamedTuple):
    name: str
    covered: int
    total: int


def compute_blind_agreement(files: EntryFiles) -> PassAgreement | None:
    """Return the agreement of round 1, once adjudicated. Later rounds are not independent."""
    try:
        final = files.final.value if files.final else None
        if final is None or not final.round or not files.rounds[0].is_closed:
            return None
    except LexgroupError:
        return None
    passes = read_independent_passes(files, final.groupers if final.round == 1 else ())
    if not passes:
        return None
    mean = average_agreements(compute_blind_agreements(passes).values())
    return mean and PassAgreement(mean, any(p.used_suggestions for p in passes.values()))


def build_ari_histogram(agreements: Iterable[Agreement]) -> list[HistogramBin]:
    """Count `agreements` in ARI bins of 0.1, with separate bins for below 0 and for 1."""
    # Rounding keeps 0.3 out of the bin below it.
    counts = Counter(max(int(round(a.ari * _BIN_COUNT, 6) // 1), -1) for a in agreements)
    labels = {-1: "<0", 0: "0", _BIN_COUNT: "1"}
    return [HistogramBin(labels.get(i, f".{i}"), counts[i]) for i in range(-1, _BIN_COUNT + 1)]


def compute_wordnet_coverage(workspace: Workspace, entries: Sequence[Entry]) -> list[CoverageRow]:
    """Return how much of WordNet `entries` cover, for each of their parts of speech."""
    ids, rows = {entry.id for entry in entries}, []
    grouped = {sense.key for entry in entries for group in entry.groups for sense in group.senses}
    by_pos = Counter(get_key_entry(key)[-1] for key in grouped)
    for pos, name in POS_NAMES.items():
        if any(split_entry(entry)[1] == pos for entry in ids):
            wordnet_entries = workspace.resources.wordnet.list_entry_summaries(pos)
            polysemous = {entry.id for entry in wordnet_entries if entry.senses > 1}
            title, sense_count = name.title(), sum(entry.senses for entry in wordnet_entries)
            covered_count = len(polysemous & ids)
            rows.append(
                CoverageRow(f"{title}s with several senses", covered_count, len(polysemous))
            )
            rows.append(CoverageRow(f"{title} senses in a group", by_pos[pos], sense_count))
    return rows
