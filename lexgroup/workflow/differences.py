"""Compare the passes of a round, for one entry or for all, subject to the visibility rules."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from lexgroup.compare.agreement import Agreement, average_agreements
from lexgroup.compare.disputes import Dispute, compare_passes
from lexgroup.compare.patterns import (
    ComparedPatterns,
    PatternAgreement,
    compare_patterns,
    compute_pattern_agreement,
)
from lexgroup.compare.report import (
    ComparedGrouping,
    Differences,
    build_pair_reports,
    compute_blind_agreements,
    compute_differences,
    describe_grouping,
)
from lexgroup.model import Grouping, Pass, Ruling
from lexgroup.model.base import Block, Blocks
from lexgroup.model.rulings import DisputeKind
from lexgroup.store import visibility
from lexgroup.store.document import Document
from lexgroup.store.entry import EntryFiles, Round
from lexgroup.store.senses import format_short_name, get_sense_keys, get_sort_key
from lexgroup.store.workspace import Workspace
from lexgroup.util.errors import FileError, LexgroupError
from lexgroup.util.names import get_key_entry


class OpenDispute(NamedTuple):
    """A dispute that has no ruling, or one with no reason yet."""

    number: int  # as in the entry's own diff, from 1
    kind: DisputeKind
    senses: Block
    use: str  # the label of an `extra` group
    divisions: dict[str, Blocks]


class EntryRow(NamedTuple):
    entry: str
    round: int
    sides: tuple[ComparedGrouping, ...]
    senses: int
    disputes: int
    moves: int
    agreement: Agreement | None  # of the independent passes
    later_agreement: Agreement | None  # of a later round, which started from the final
    open_disputes: tuple[OpenDispute, ...]
    sense_names: dict[str, str]  # `2` or `call_off#1` for each sense key of `open_disputes`


class AllDifferences(NamedTuple):
    entries: tuple[EntryRow, ...]  # worst agreement first
    disputes: int
    moves: int
    agreement: Agreement | None  # the mean over entries
    not_ready: tuple[str, ...]
    hidden: tuple[str, ...]  # entries of which the user has a pending pass
    problems: dict[str, str]  # the error of each entry that could not be compared
    pattern_agreement: PatternAgreement | None  # over the groups of all entries


def has_valid_senses(workspace: Workspace, grouping: Grouping) -> bool:
    """Return whether `grouping` has each sense of its lemma once, and otherwise only phrasal ones.

    This is a fast path; `validation` reports the details.
    """
    senses, wordnet = grouping.senses(), workspace.find_wordnet(grouping.wordnet, fetch=True)
    if wordnet is None:
        return len(set(senses)) == len(senses)
    lemma_keys = get_sense_keys(wordnet, grouping.entry)
    other_keys = set(senses).difference(lemma_keys)
    if len(set(senses)) != len(senses) or len(senses) != len(lemma_keys) + len(other_keys):
        return False
    phrases = wordnet.list_phrases(grouping.entry) if other_keys else ()
    return all(
        get_key_entry(key) in phrases and wordnet.get_sense_number(key) for key in other_keys
    )


def require_valid_senses(workspace: Workspace, document: Document[Grouping]) -> None:
    """Raise `FindingsError` for sense errors only; other errors do not affect a comparison."""
    if has_valid_senses(workspace, document.value):
        return
    from lexgroup import validation
    from lexgroup.validation import senses

    rules = (
        senses.UNKNOWN_SENSE,
        senses.UNRELATED_SENSE,
        senses.REPEATED_SENSE,
        senses.MISSING_SENSE,
    )
    findings = validation.check_document(workspace, document, closed=True)
    validation.require_no_errors(
        (finding for finding in findings if finding.rule in rules),
        f"{document.path} has errors. Fix them before comparing it.",
    )


def read_comparable_passes(
    files: EntryFiles,
    check_senses: Callable[[Workspace, Document[Grouping]], None] = require_valid_senses,
) -> dict[str, Pass]:
    """Return the latest round's submitted passes, or raise if their entry or WordNet differs."""
    passes = files.round.submitted
    for name, grouper_pass in passes.items():
        document, first_grouper = files.round.read_pass(name), next(iter(passes))
        if grouper_pass.entry != files.entry:
            raise document.create_error(
                ("entry",), f"it is a pass of {grouper_pass.entry}, not {files.entry}."
            )
        if grouper_pass.wordnet != passes[first_grouper].wordnet:
            raise document.create_error(
                ("wordnet",),
                f"it is on WordNet {grouper_pass.wordnet}, and {first_grouper}'s pass on "
                f"{passes[first_grouper].wordnet}. Run `lexgroup migrate`.",
            )
        check_senses(files.workspace, document)
    return passes


def read_independent_passes(files: EntryFiles, groupers: Sequence[str] = ()) -> dict[str, Pass]:
    """Return the passes that agreement is reported on, or {} if they cannot be compared.

    Only round 1's passes are independent, since a later round's start as copies of the final.
    With `groupers`, only their files are read.
    """
    try:
        first_round = files.rounds[0]
        names = groupers or first_round.groupers
        all_passes = {name: first_round.read_pass(name).value for name in names}
        passes = {name: value for name, value in all_passes.items() if value.is_counted}
        is_comparable = len({value.wordnet for value in passes.values()}) == 1 and all(
            value.entry == files.entry and has_valid_senses(files.workspace, value)
            for value in passes.values()
        )
    except LexgroupError:
        return {}
    return passes if is_comparable and len(passes) > 1 else {}


def compute_agreements(
    files: EntryFiles, latest_passes: dict[str, Pass]
) -> tuple[Agreement | None, Agreement | None]:
    """Return the independent agreement, and that of `latest_passes` if their round is later."""
    latest = _compute_mean_agreement(latest_passes)
    if files.round.number == 1:
        return latest, None
    return _compute_mean_agreement(read_independent_passes(files)), latest


def _compute_mean_agreement(passes: dict[str, Pass]) -> Agreement | None:
    return average_agreements(compute_blind_agreements(passes).values()) if passes else None


def diff_entry(files: EntryFiles, user: str | None) -> Differences:
    visibility.require_ready(files, user)
    passes = read_comparable_passes(files)
    wordnet = files.workspace.resources.get_wordnet(next(iter(passes.values())).wordnet)
    report = compute_differences(passes, wordnet, files.round.number, _read_rulings(files))
    return report._replace(independent_agreement=compute_agreements(files, passes)[0])


def _read_rulings(files: EntryFiles) -> tuple[Ruling, ...]:
    # The disputes are reported even if the rulings file is invalid.
    with suppress(FileError):
        return files.round.rulings.value.rulings if files.round.rulings else ()
    return ()


def diff_all_entries(workspace: Workspace, user: str | None) -> AllDifferences:
    rows, not_ready, hidden, problems = [], [], [], {}
    patterns: list[ComparedPatterns] = []
    # With no WordNet at all, one error is better than one for each entry.
    workspace.resources.get("wordnet")
    for entry in workspace.progress(workspace.entries(), "Comparing passes"):
        files = workspace.get_entry_files(entry)
        try:
            is_pending = visibility.has_pending_pass(files, user)
            is_ready = not (is_pending or visibility.count_missing_passes(files))
            if is_pending or (is_ready and visibility.is_blind(files, user)):
                hidden.append(entry)
            elif is_ready:
                passes = read_comparable_passes(files)
                agreements = compute_agreements(files, passes)
                rows.append(_build_row(files, files.round, passes, *agreements))
                patterns += compare_patterns(passes)
                continue
            elif files.round.groupers or files.round.assignment.groupers or files.round.number > 1:
                not_ready.append(entry)
            # Round 1 is reported until a later round can be compared. Otherwise, reopening the
            # worst entries would raise the mean.
            if files.round.number > 1 and (passes := read_independent_passes(files)):
                agreements = compute_agreements(files, {})
                rows.append(_build_row(files, files.rounds[0], passes, *agreements))
        except LexgroupError as error:
            problems[entry] = visibility.redact_error(files, user, error)
    rows.sort(key=lambda row: (row.agreement is None, row.agreement, -row.disputes))
    return AllDifferences(
        tuple(rows),
        sum(row.disputes for row in rows),
        sum(row.moves for row in rows),
        average_agreements(row.agreement for row in rows if row.agreement),
        tuple(not_ready),
        tuple(hidden),
        problems,
        compute_pattern_agreement(patterns),
    )


def _list_open_disputes(
    files: EntryFiles, passes: dict[str, Pass], disputes: tuple[Dispute, ...]
) -> tuple[tuple[OpenDispute, ...], dict[str, str]]:
    """Return those of the latest round's `disputes` that are open, and their senses' names."""
    rulings = _read_rulings(files)
    if not any(dispute.is_open(rulings) for dispute in disputes):
        return (), {}
    wordnet = files.workspace.find_wordnet(next(iter(passes.values())).wordnet, fetch=True)
    if wordnet:
        # Number them as `diff_entry` does.
        rank = cache(partial(get_sort_key, entry=files.entry, wordnet=wordnet))
        disputes = compare_passes(passes, rank).disputes
    open_disputes = tuple(
        OpenDispute(number, dispute.kind, dispute.senses, dispute.use, dispute.divisions)
        for number, dispute in enumerate(disputes, 1)
        if dispute.is_open(rulings)
    )
    keys = (key for dispute in open_disputes for key in dispute.senses)
    names = {key: format_short_name(key, files.entry, wordnet) if wordnet else key for key in keys}
    return open_disputes, names


def _build_row(
    files: EntryFiles,
    source: Round,
    passes: dict[str, Pass],
    agreement: Agreement | None,
    later_agreement: Agreement | None,
) -> EntryRow:
    pairs, disputes = build_pair_reports(passes), compare_passes(passes).disputes
    # An earlier round is closed, and its divisions may be hidden from the user.
    is_latest = source.number == files.round.number
    open_disputes, sense_names = _list_open_disputes(files, passes, disputes if is_latest else ())
    return EntryRow(
        source.entry,
        source.number,
        tuple(describe_grouping(*item) for item in passes.items()),
        len({key for grouper_pass in passes.values() for key in grouper_pass.senses()}),
        len(disputes),
        max((pair.moves for pair in pairs), default=0),
        agreement,
        later_agreement,
        open_disputes,
        sense_names,
    )
