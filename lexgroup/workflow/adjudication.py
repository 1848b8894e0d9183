"""Rule on the disputes of a round, and write its final."""

from collections.abc import Sequence
from functools import cache, partial

from lexgroup.compare.disputes import Dispute, compare_passes
from lexgroup.compare.ruling_consistency import compute_partition_digest, find_contradicted_senses
from lexgroup.model import Criterion, Final, Group, Ruling, Rulings
from lexgroup.model.base import Blocks
from lexgroup.model.group import split_paragraphs
from lexgroup.model.group_ids import NEW_ID, parse_id_override
from lexgroup.model.grouping import to_partition
from lexgroup.model.rulings import ChosenCriterion, Wording
from lexgroup.store import layout
from lexgroup.store.document import Document, require_unchanged
from lexgroup.store.entry import EntryFiles
from lexgroup.store.identity import resolve_handle
from lexgroup.store.senses import get_sort_key
from lexgroup.store.visibility import require_ready
from lexgroup.util.arguments import to_tuple
from lexgroup.util.errors import WorkflowError
from lexgroup.util.text import format_count, format_list
from lexgroup.workflow.arrangement import list_matching_groupers
from lexgroup.workflow.proposal import Proposal, build_proposal, get_group_identity


class Adjudication:
    """An adjudicator's view of an entry's latest round.

    The editing methods take `rulings` and return a modified copy. Only `save` and `finish` write.
    """

    def __init__(self, files: EntryFiles, adjudicator: str) -> None:
        current, entry = files.round, files.entry
        if adjudicator in current.groupers:
            raise WorkflowError(f"{adjudicator} has a pass of {entry}, so cannot adjudicate it.")
        require_ready(files, adjudicator)
        wordnet = files.workspace.resources.wordnet
        self.files = files
        self.adjudicator = adjudicator
        self.passes = current.submitted
        for name, grouper_pass in self.passes.items():
            if grouper_pass.wordnet != wordnet.version:
                raise WorkflowError(
                    f"{name}'s pass of {entry} is on WordNet {grouper_pass.wordnet}, "
                    f"not {wordnet.version}. "
                    + ("`lexgroup reopen` it." if current.is_closed else "Run `lexgroup migrate`.")
                )
        self._rank = cache(partial(get_sort_key, entry=entry, wordnet=wordnet))
        self.comparison = compare_passes(self.passes, self._rank)
        self.disputes = self.comparison.disputes
        self.document = current.rulings or Document(
            layout.get_rulings_path(entry, current.number),
            Rulings(entry=entry, wordnet=wordnet.version),
        )
        self._final = files.final or Document(
            layout.get_final_path(entry), Final(entry=entry, wordnet=wordnet.version)
        )
        if self.previous.wordnet != wordnet.version:
            raise WorkflowError(
                f"The final of {entry} is on WordNet {self.previous.wordnet}, not "
                f"{wordnet.version}. Run `lexgroup migrate`."
            )
        stored = self.document.value.rulings
        parts = [part for dispute in self.disputes for part in dispute.list_ruled_parts(stored)]
        for number, ruling in enumerate(stored):
            for dispute in parts:
                if dispute.is_settled_by(ruling) and (
                    error_message := dispute.check_outcome(ruling.outcome)
                ):
                    raise self.document.create_error(("ruling", number, "outcome"), error_message)

    @property
    def previous(self) -> Final:
        """The final on disk, or an empty one."""
        return self._final.value

    def is_finished(self, rulings: Rulings) -> bool:
        """Return whether the final was written from `rulings` and from the current passes."""
        return (
            rulings.status == "done"
            and rulings.passes == self._compute_digests()
            and self.previous.round == self.files.round.number
            and not self.list_open_disputes(rulings)
        )

    def is_contradicted(self, rulings: Rulings) -> bool:
        """Return whether `rulings` are finished, but the final on disk has another partition."""
        return self.is_finished(rulings) and bool(
            find_contradicted_senses(self.previous, self.comparison, rulings)
        )

    def list_open_disputes(self, rulings: Rulings) -> list[Dispute]:
        """Return the disputes that have no outcome or no reason in `rulings`."""
        return [dispute for dispute in self.disputes if dispute.is_open(rulings.rulings)]

    def rule(self, rulings: Rulings, dispute: Dispute, outcome: Blocks, reason: str) -> Rulings:
        """Record `outcome` and `reason`. To accept a pass, give one of `dispute.divisions`.

        `dispute` is one of `disputes`, or one of its `list_questions(rulings.rulings)`.
        """
        if not reason.strip():
            raise WorkflowError("A ruling needs a reason.")
        return self.record_outcome(rulings, dispute, outcome, reason)

    def record_outcome(
        self, rulings: Rulings, dispute: Dispute, outcome: Blocks, reason: str = ""
    ) -> Rulings:
        """Record `outcome` for `dispute`, which stays open while `reason` is empty."""
        if error_message := dispute.check_outcome(outcome):
            raise WorkflowError(error_message)
        if dispute.kind == "question" and any(
            dispute.senses[0] in whole.senses and any(map(whole.is_settled_by, rulings.rulings))
            for whole in self.disputes
        ):
            raise WorkflowError("This question's dispute has a ruling as a whole. Clear it first.")
        ruling = dispute.create_ruling(outcome, reason.strip(), self.adjudicator)
        kept = _drop_question_rulings(rulings.rulings, dispute)
        old = next(filter(dispute.is_settled_by, rulings.rulings), None)
        updated = [ruling if other is old else other for other in kept]
        rulings = self._mark_as_draft(rulings).replace(
            rulings=(*updated, *([] if old else [ruling]))
        )
        wording = Wording(use=dispute.use, label=dispute.use)
        is_described = get_group_identity(wording) in map(get_group_identity, rulings.wordings)
        if dispute.use and outcome and not is_described:
            return rulings.replace(wordings=(*rulings.wordings, wording))
        return rulings

    def remove_ruling(self, rulings: Rulings, dispute: Dispute) -> Rulings:
        """Return `rulings` without the ruling on `dispute`, or those on its questions."""
        kept = _drop_question_rulings(rulings.rulings, dispute)
        others = tuple(old for old in kept if not dispute.is_settled_by(old))
        return self._mark_as_draft(rulings).replace(rulings=others)

    def take(self, rulings: Rulings, grouper: str, reason: str) -> Rulings:
        """Rule on every open dispute or question in favour of `grouper`, and use their labels."""
        grouper = resolve_handle(grouper, self.files.workspace.config.team)
        if grouper not in self.passes:
            raise WorkflowError(
                f"{grouper} has no submitted pass of {self.files.entry}. "
                f"Take one of: {', '.join(self.passes)}."
            )
        if self.is_finished(rulings):
            return rulings
        stored = rulings.rulings
        parts = (part for dispute in self.disputes for part in dispute.list_ruled_parts(stored))
        for dispute in (part for part in parts if part.is_open(stored)):
            partial_ruling = dispute.find_ruling(rulings.rulings)
            if partial_ruling and not list_matching_groupers(dispute, partial_ruling.outcome):
                raise WorkflowError(
                    f"A custom grouping of {self.files.entry} has no reason yet. "
                    "Finish it with `lexgroup adjudicate`, without --take."
                )
            rulings = self.rule(rulings, dispute, dispute.divisions[grouper], reason)
        labels = {frozenset(group.senses): group.label for group in self.passes[grouper].groups}
        decided = {frozenset(wording.senses) for wording in rulings.wordings}
        if self.previous.round == self.files.round.number:
            decided |= {frozenset(group.senses) for group in self.previous.groups}
        pass_labels = {g.label for submitted in self.passes.values() for g in submitted.groups}
        for group in self.build_proposal(rulings).final.groups:
            if group.label and group.label not in pass_labels:
                continue  # The label was edited in the final, and is stored nowhere else.
            senses = frozenset(group.senses)
            if senses and senses not in decided and labels.get(senses, group.label) != group.label:
                rulings = self.update_wording(rulings, group.id, label=labels[senses])
        return rulings

    def build_proposal(self, rulings: Rulings) -> Proposal:
        attributed = rulings.replace(adjudicator=self.adjudicator)
        number = self.files.round.number
        return build_proposal(
            self.passes, self.comparison, attributed, self.previous, number, self._rank
        )

    def list_undescribed_groups(self, final: Final) -> list[Group]:
        """Return the groups of `final` that still need a label or a criterion."""
        existing = {get_group_identity(group) for group in self.previous.groups}
        undescribed = (group for group in final.groups if not (group.label and group.criteria))
        is_same_round = self.previous.round == final.round
        return [
            group
            for group in undescribed
            if not (is_same_round and get_group_identity(group) in existing)
        ]

    def update_wording(
        self,
        rulings: Rulings,
        group_id: str,
        *,
        label: str | None = None,
        criteria: Sequence[Criterion] | None = None,
        keep_id: str | None = None,
        dropped: Sequence[str] | None = None,
        notes: Sequence[str] | None = None,
        example: str | None = None,
    ) -> Rulings:
        """Set the label, criteria, notes or id of the proposed group `group_id`.

        `keep_id` is an id of the current final (any other group then loses it), "(new)", or "" to
        derive the id from the senses. `dropped` lists every example and note paragraph to omit from
        the final. `notes` lists every paragraph of the groupers' notes to publish, as spelled in
        `Proposal.remarks`. `example` is a sentence to add to the examples.
        """
        proposal = self.build_proposal(rulings)
        group = proposal.final.group(group_id)
        default_wording = Wording(
            senses=group.senses, use=proposal.extra_labels.get(group_id, ""), label=group.label
        )
        identity = get_group_identity(default_wording)
        old = next((w for w in rulings.wordings if get_group_identity(w) == identity), None)
        others = [other for other in rulings.wordings if other is not old]
        wording = old or default_wording
        if label is not None:
            if not label.strip():
                raise WorkflowError("A group needs a label.")
            wording = wording.replace(label=label.strip())
        if keep_id is not None:
            keep_id = parse_id_override(keep_id, self.previous)
            if keep_id not in ("", NEW_ID):
                self.previous.group(keep_id)
                others = [w.replace(id="") if w.id == keep_id else w for w in others]
            wording = wording.replace(id=keep_id)
        if criteria is not None:
            chosen = tuple(
                ChosenCriterion(
                    kind=criterion.kind,
                    value=criterion.value,
                    separates=tuple(map(proposal.get_group_reference, criterion.separates)),
                    authors=criterion.authors or (self.adjudicator,),
                )
                for criterion in criteria
            )
            wording = wording.replace(criteria=chosen)
        if dropped is not None:
            dropped = to_tuple(dropped)
            examples = {remark.text for remark in proposal.remarks[group_id] if remark.is_example}
            if examples and examples <= set(dropped) and not (group.senses or group.origin):
                raise WorkflowError("A group without senses needs an example.")
            chosen_notes = tuple(split_paragraphs(group.note))
            wording = wording.replace(dropped=dropped, notes=chosen_notes)
        if notes is not None:
            notes = to_tuple(notes)
            still_dropped = tuple(text for text in wording.dropped if text not in notes)
            wording = wording.replace(notes=notes, dropped=still_dropped)
        if example:
            wording = wording.replace(
                examples=tuple(dict.fromkeys((*wording.examples, example))),
                dropped=tuple(text for text in wording.dropped if text != example),
            )
        return self._mark_as_draft(rulings).replace(wordings=(*others, wording))

    def save(self, rulings: Rulings) -> None:
        self.document = self.files.workspace.save(self.document, rulings)

    def finish(self, rulings: Rulings) -> Final:
        """Write the final, and close the round."""
        if open_disputes := self.list_open_disputes(rulings):
            remaining = format_count(len(open_disputes), "dispute")
            raise WorkflowError(f"{self.files.entry} has {remaining} to rule on.")
        if self.is_finished(rulings):
            return self.previous
        workspace, final = self.files.workspace, self.build_proposal(rulings).final
        if undescribed := [group.id for group in self.list_undescribed_groups(final)]:
            ids = format_list(undescribed)
            raise WorkflowError(f"Each group needs a label and a criterion. Give them to {ids}.")
        finished = rulings.replace(
            status="done", adjudicator=self.adjudicator, passes=self._compute_digests(), wordings=()
        )
        for name in self.passes:
            require_unchanged(workspace.root, self.files.round.read_pass(name))
        require_unchanged(workspace.root, self.document)
        # In this order, finishing again after an interruption gives the same final.
        self._final = workspace.save(self._final, final)
        self.save(finished)
        return self.previous

    def _compute_digests(self) -> dict[str, str]:
        return {name: compute_partition_digest(value) for name, value in self.passes.items()}

    def _mark_as_draft(self, rulings: Rulings) -> Rulings:
        return rulings.replace(status="draft", adjudicator=self.adjudicator)


def _drop_question_rulings(rulings: Sequence[Ruling], dispute: Dispute) -> list[Ruling]:
    """Drop the `question` rulings that a ruling on `dispute` supersedes."""
    blocks = (dispute.senses,) if dispute.kind == "question" else dispute.get_atoms()
    superseded = to_partition(blocks)
    return [
        ruling
        for ruling in rulings
        if ruling.kind != "question"
        or frozenset(ruling.senses) not in superseded
        or dispute.is_settled_by(ruling)
    ]
