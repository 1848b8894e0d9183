"""Practise on a finished entry, and compare the attempt with its final. Nothing is written."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple, cast

from lexgroup import validation
from lexgroup.compare.report import Differences, compute_differences
from lexgroup.compare.upheld import list_upheld_groupers
from lexgroup.model import Final, Group, Grouping, Pass, Ruling, edits
from lexgroup.model.base import Blocks
from lexgroup.model.grouping import Amendment, to_partition
from lexgroup.store import layout, visibility
from lexgroup.store.document import Document
from lexgroup.store.senses import format_short_name, resolve_sense
from lexgroup.store.workspace import Workspace
from lexgroup.util.errors import NotFoundError, WorkflowError
from lexgroup.util.text import format_list
from lexgroup.validation.headers import UNKNOWN_GROUPER
from lexgroup.workflow import operations
from lexgroup.workflow.edit_session import EditState, PassEditSession
from lexgroup.workflow.rounds import is_round_open

_ATTEMPT_NAME = "practice"


class DecisionComparison(NamedTuple):
    """A ruling or an amendment, and how the attempt divides the same senses."""

    outcome: Blocks
    attempt: Blocks
    agrees: bool
    reason: str
    author: str
    upheld: tuple[str, ...]  # the groupers whose division the outcome is
    same_as: tuple[str, ...]  # the groupers who divided the senses as the attempt does


class PracticeReport(NamedTuple):
    differences: Differences
    rulings: tuple[DecisionComparison, ...]


class PracticeSession(PassEditSession):
    """A pass that exists only in memory. `user` may be unnamed, or have grouped the entry."""

    def __init__(self, workspace: Workspace, entry: str, user: str | None) -> None:
        self.workspace = workspace
        self._final = operations.open_final(workspace, entry, user).value
        self.entry, self.user = self._final.entry, workspace.find_user(user) or _ATTEMPT_NAME
        self._files = workspace.get_entry_files(self.entry)
        if is_round_open(self._files):
            number = self._files.round.number
            raise WorkflowError(f"Round {number} of {self.entry} is open. Choose a finished entry.")
        visibility.require_passes_visible(self._files, workspace.find_user(user))
        self.reload()

    @property
    def is_adjudicated(self) -> bool:
        return False

    def list_findings(self) -> list[validation.Finding]:
        return [f for f in super().list_findings() if f.code != UNKNOWN_GROUPER.code]

    def submit(self, cursor: object = None) -> None:
        self.apply_edit(self.grouping.replace(status="submitted"), "Submitted", cursor)

    def set_partition(self, notation: str) -> None:
        """Replace the attempt with `notation`, such as `1 2 | 3 call_off#1`."""
        wordnet = self.workspace.resources.wordnet
        expected_keys = wordnet.get_sense_keys(self.entry)
        allowed_keys, seen_keys = {*expected_keys, *self._final.senses()}, set()
        groups: list[Group] = []
        for names in filter(None, (part.replace(",", " ").split() for part in notation.split("|"))):
            keys = [resolve_sense(name, self.entry, wordnet) for name in names]
            for name, key in zip(names, keys, strict=True):
                if key not in allowed_keys:
                    raise NotFoundError(f"{self.entry} has no sense {name}.")
                if key in seen_keys:
                    raise WorkflowError(f"Sense {name} is listed twice.")
                seen_keys.add(key)
            groups.append(Group(id=str(len(groups) + 1), senses=keys))
        if missing := [key for key in expected_keys if key not in seen_keys]:
            missing_names = (format_short_name(key, self.entry, wordnet) for key in missing)
            raise WorkflowError(f"These senses are in no group: {format_list(missing_names)}.")
        self.apply_edit(self.grouping.replace(groups=tuple(groups), ungrouped=()), "Grouped")

    def compare_with_final(self) -> PracticeReport:
        """Compare the senses that both the attempt and the final have grouped."""
        attempt, final = self.grouping, self._final
        shared = _get_grouped_senses(attempt) & _get_grouped_senses(final)
        if not shared:
            raise WorkflowError(
                f"No sense is grouped both by you and in the final of {self.entry}."
            )
        sides = {
            _ATTEMPT_NAME: _filter_grouping(attempt, shared),
            "final": _filter_grouping(final, shared),
        }
        differences = compute_differences(sides, self.workspace.resources.wordnet)
        return PracticeReport(differences, self._compare_decisions(final, attempt.blocks(), shared))

    def _compare_decisions(
        self, final: Final, attempt: Blocks, shared: set[str]
    ) -> tuple[DecisionComparison, ...]:
        """Compare `attempt` with the rulings of the final's round, then with its amendments."""
        source = next((r for r in self._files.rounds if r.number == final.round), None)
        passes = source.submitted if source else {}
        rulings = source.rulings.value.rulings if source and source.rulings else ()
        decisions: list[tuple[Ruling | Amendment, Blocks, list[str]]] = [
            *((r, _get_full_outcome(r, final), list_upheld_groupers(r)) for r in rulings),
            *((a, a.after, []) for a in final.amendments if a.round == final.round),
        ]
        comparisons = []
        for decision, blocks, upheld in decisions:
            outcome = _filter_blocks(blocks, shared)
            senses = {key for block in outcome for key in block}
            if len(senses) < 2:
                continue
            division = _filter_blocks(attempt, senses)
            partition = to_partition(division)
            same_as = (
                name
                for name, other in passes.items()
                if to_partition(_filter_blocks(other.blocks(), senses)) == partition
            )
            comparisons.append(
                DecisionComparison(
                    outcome,
                    division,
                    to_partition(outcome) == partition,
                    decision.reason,
                    decision.author,
                    tuple(upheld),
                    tuple(same_as),
                )
            )
        return tuple(comparisons)

    def _read_document(self) -> Document[Pass]:
        wordnet = self.workspace.resources.wordnet
        blank = Pass(entry=self.entry, wordnet=wordnet.version, grouper=self.user)
        path = layout.get_pass_path(self.entry, 1, self.user)
        return Document(path, edits.take_in(blank, wordnet.get_sense_keys(self.entry)))

    def _save(self, draft: EditState) -> EditState:
        attempt = cast(Pass, draft.grouping)
        if attempt.ungrouped:
            attempt = attempt.replace(status="draft")
        self.document = replace(self.document, value=attempt)
        return EditState(attempt)


def _get_full_outcome(ruling: Ruling, final: Final) -> Blocks:
    """Return the outcome of `ruling`. A question's omits the blocks that were not chosen."""
    if ruling.kind != "question":
        return ruling.outcome
    senses = {key for block in ruling.outcome for key in block}
    senses.update(key for blocks in ruling.divisions.values() for block in blocks for key in block)
    return _filter_blocks(final.blocks(), senses)


def _get_grouped_senses(grouping: Grouping) -> set[str]:
    return {key for group in grouping.groups for key in group.senses}


def _filter_blocks(blocks: Blocks, senses: Collection[str]) -> Blocks:
    return tuple(filter(None, (tuple(key for key in block if key in senses) for block in blocks)))


def _filter_grouping(grouping: Grouping, senses: Collection[str]) -> Grouping:
    """Return the groups of `grouping` with only `senses`, and without the groups left empty."""
    groups = (g.replace(senses=[k for k in g.senses if k in senses]) for g in grouping.groups)
    non_empty = tuple(group for group in groups if group.senses)
    return Grouping(entry=grouping.entry, wordnet=grouping.wordnet, groups=non_empty)
