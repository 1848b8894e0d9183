"""Measure each person's throughput, granularity and share of upheld disputes.

Throughput uses only who has submitted, which everyone may see. The other figures leave out the
rounds that are hidden from the viewer.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Literal, NamedTuple

from lexgroup.compare.agreement import filter_shared_senses
from lexgroup.compare.upheld import list_upheld_groupers
from lexgroup.model import Pass
from lexgroup.store import visibility
from lexgroup.store.entry import EntryFiles, Round
from lexgroup.store.submission_dates import read_modification_date, read_submission_dates
from lexgroup.store.workspace import Workspace
from lexgroup.util.errors import LexgroupError
from lexgroup.workflow.differences import read_independent_passes

# A ratio of group counts within this distance of 1 is reported as `even`.
_EVEN_TOLERANCE = 0.05


class WeekThroughput(NamedTuple):
    week: str  # the date of its Monday
    passes: int
    senses: int
    adjudications: int


class Granularity(NamedTuple):
    """A person's groups against their colleagues' mean, over the same senses of `entries`."""

    entries: int
    groups: int
    colleague_groups: float
    ratio: float
    tendency: Literal["lumps", "even", "splits"]


class PersonStatus(NamedTuple):
    name: str
    passes: int
    senses: int
    adjudications: int
    pending_passes: int  # assigned or in draft
    weeks: tuple[WeekThroughput, ...]
    granularity: Granularity | None
    disputes: int  # the finished rulings on this person's passes
    upheld: int
    upheld_share: float | None


class PersonReport(NamedTuple):
    people: tuple[PersonStatus, ...]
    hidden: tuple[str, ...]  # entries whose latest round counts only as throughput
    problems: dict[str, str]  # the error of each entry that could not be read in full


@dataclass
class _PersonTotals:
    # The sense count of each submitted pass, by path.
    passes: dict[str, int] = field(default_factory=dict)
    adjudication_paths: list[str] = field(default_factory=list)
    # The person's group count and their colleagues' mean, for each compared entry.
    group_counts: list[tuple[int, float]] = field(default_factory=list)
    pending_count: int = 0
    dispute_count: int = 0
    upheld_count: int = 0


_TotalsByName = defaultdict[str, _PersonTotals]


def compute_person_report(
    workspace: Workspace, entries: Sequence[str], viewer: str | None
) -> PersonReport:
    """Measure everyone's work on the ids `entries`, as `viewer` may see it."""
    totals = defaultdict(_PersonTotals, {n: _PersonTotals() for n in workspace.config.team.roster})
    hidden, problems = [], {}
    with ThreadPoolExecutor(1) as executor:
        # git reads the history in its own process while the files are parsed.
        dates = executor.submit(read_submission_dates, workspace.root)
        for entry in workspace.progress(entries, "Reading entries"):
            files = workspace.get_entry_files(entry)
            try:
                if not _add_entry(totals, files, viewer):
                    hidden.append(entry)
            except LexgroupError as error:
                problems[entry] = visibility.redact_error(files, viewer, error)
    people = (_build_status(workspace, n, totals[n], dates.result()) for n in sorted(totals))
    return PersonReport(tuple(people), tuple(hidden), problems)


def _add_entry(totals: _TotalsByName, files: EntryFiles, viewer: str | None) -> bool:
    """Add every round of `files` to `totals`. Return False if submitted work is hidden."""
    is_blind = visibility.is_blind(files, viewer)
    for entry_round in files.rounds:
        _add_throughput(totals, entry_round)
        if is_blind and entry_round is files.round:
            return not entry_round.submitted.keys() - {viewer}
        _add_rulings(totals, entry_round)
        # A later round starts from the final, so its passes do not show a person's own habit.
        if entry_round.number == 1 and len(entry_round.groupers) > 1:
            _add_group_counts(totals, read_independent_passes(files))
    return True


def _add_throughput(totals: _TotalsByName, entry_round: Round) -> None:
    submitted = entry_round.submitted
    for name, grouper_pass in submitted.items():
        totals[name].passes[entry_round.read_pass(name).path] = len(grouper_pass.senses())
    if not (entry_round.is_closed and entry_round.rulings):
        groupers = {*entry_round.assignment.groupers, *entry_round.human_groupers}
        for name in groupers - submitted.keys():
            totals[name].pending_count += 1
    elif adjudicator := entry_round.rulings.value.adjudicator:
        totals[adjudicator].adjudication_paths.append(entry_round.rulings.path)


def _add_rulings(totals: _TotalsByName, entry_round: Round) -> None:
    if not (entry_round.is_closed and entry_round.rulings):
        return
    for ruling in entry_round.rulings.value.rulings:
        upheld = list_upheld_groupers(ruling)
        for name in ruling.divisions:
            totals[name].dispute_count += 1
            totals[name].upheld_count += name in upheld


def _add_group_counts(totals: _TotalsByName, passes: Mapping[str, Pass]) -> None:
    if not passes:
        return
    partitions = filter_shared_senses({n: p.get_blind_blocks() for n, p in passes.items()})
    counts = {name: sum(map(bool, blocks)) for name, blocks in partitions.items()}
    for name, count in counts.items():
        colleague_mean = (sum(counts.values()) - count) / (len(counts) - 1)
        totals[name].group_counts.append((count, colleague_mean))


def _build_status(
    workspace: Workspace, name: str, totals: _PersonTotals, dates: Mapping[str, date]
) -> PersonStatus:
    def get_week(path: str) -> date:
        day = dates.get(path) or read_modification_date(workspace.root, path)
        return day - timedelta(days=day.weekday())

    passes, senses = Counter[date](), Counter[date]()
    for path, sense_count in totals.passes.items():
        week = get_week(path)
        passes[week] += 1
        senses[week] += sense_count
    adjudications = Counter(map(get_week, totals.adjudication_paths))
    return PersonStatus(
        name=name,
        passes=passes.total(),
        senses=senses.total(),
        adjudications=adjudications.total(),
        pending_passes=totals.pending_count,
        weeks=tuple(
            WeekThroughput(week.isoformat(), passes[week], senses[week], adjudications[week])
            for week in sorted({*passes, *adjudications})
        ),
        granularity=_compute_granularity(totals.group_counts),
        disputes=totals.dispute_count,
        upheld=totals.upheld_count,
        upheld_share=totals.upheld_count / totals.dispute_count if totals.dispute_count else None,
    )


def _compute_granularity(group_counts: Sequence[tuple[int, float]]) -> Granularity | None:
    groups = sum(count for count, _ in group_counts)
    colleague_groups = sum(mean for _, mean in group_counts)
    if not colleague_groups:
        return None
    ratio = groups / colleague_groups
    result = Granularity(len(group_counts), groups, colleague_groups, ratio, "even")
    if abs(ratio - 1) <= _EVEN_TOLERANCE:
        return result
    return result._replace(tendency="lumps" if ratio < 1 else "splits")
