"""Render an adjudication as rows. All text passes through `names`, which can anonymize it."""

from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from lexgroup.compare.disputes import Dispute
from lexgroup.model import Criterion, Group, Grouping, Ruling, Rulings
from lexgroup.model.base import Block
from lexgroup.model.group import fold_text
from lexgroup.tui.evidence import format_criterion_row, format_sense_row
from lexgroup.tui.text import BLANK, Span, StyledLine, join_spans, make_line
from lexgroup.util.text import format_count, format_list
from lexgroup.workflow.adjudication import Adjudication
from lexgroup.workflow.anonymity import GrouperNames
from lexgroup.workflow.arrangement import list_matching_groupers, split_into_atoms
from lexgroup.workflow.description_options import DescriptionOptions, LabelOption
from lexgroup.workflow.evidence import SenseEvidence
from lexgroup.workflow.proposal import Remark, get_group_identity, list_remarks

_QUESTIONS = {
    "split": "One group, or several?",
    "merge": "Several groups, or one?",
    "move": "Which group do the senses in between belong to?",
    "tangle": "The passes' groups overlap on these senses.",
    "scope": "Only some passes include these phrasal senses.",
    "question": "Which group should take {senses}?",
    "extra": "Keep this meaning, which WordNet lacks?",
}
_MAX_LISTED_LABELS = 2


class AdjudicationRow(NamedTuple):
    text: StyledLine
    # A sense key, label, criterion or remark. The cursor skips a row without a value.
    value: str | LabelOption | Criterion | Remark | None = None


class DisputeViewModel:
    def __init__(self, adjudication: Adjudication, hidden: bool) -> None:
        files = adjudication.files
        self.adjudication = adjudication
        self.names = GrouperNames(adjudication, hidden)
        self.evidence = SenseEvidence(files.workspace.resources, files.entry)

    def format_senses(self, senses: Sequence[str]) -> str:
        return " ".join(map(self.evidence.name, senses))

    def format_subject(self, dispute: Dispute) -> str:
        return self.format_senses(dispute.senses) or f"“{self.names.anonymize_text(dispute.use)}”"

    def format_partition(self, blocks: Iterable[Block]) -> str:
        """Format `blocks` as sense numbers, such as `1 2 | 3`."""
        return " | ".join(map(self.format_senses, map(self.evidence.sort_sense_keys, blocks)))

    def format_outcome(self, dispute: Dispute, outcome: Iterable[Block]) -> str:
        """Format `outcome`. For a question, the form is `3 → with 1 2` or `3 → new group`."""
        if dispute.kind != "question":
            return self.format_partition(outcome)
        parts = []
        for block in map(self.evidence.sort_sense_keys, outcome):
            senses = self.format_senses([key for key in block if key in dispute.senses])
            others = self.format_senses([key for key in block if key not in dispute.senses])
            parts.append(f"{senses} → {f'with {others}' if others else 'new group'}")
        return " | ".join(parts)

    def format_question(self, dispute: Dispute) -> str:
        template = _QUESTIONS[self.names.get_dispute_kind(dispute)]
        return template.format(senses=self.format_senses(dispute.senses))

    def render_group(self, group: Group, lead: Span) -> StyledLine:
        senses = (f"  {self.format_senses(group.senses)}", "accent")
        return make_line(self.names.anonymize_text(group.label), senses, prefix=lead)

    def get_status_icon(self, dispute: Dispute, rulings: Rulings) -> tuple[str, str]:
        ruling = dispute.find_ruling(rulings.rulings)
        if ruling is None:
            return "○", "muted"
        return ("✓", "good") if ruling.reason.strip() else ("!", "warn bold")

    def format_verdict(self, dispute: Dispute, ruling: Ruling) -> str:
        chosen_sides = list_matching_groupers(dispute, ruling.outcome)
        sides = [self.names.get_display_name(n) for n in self.names.order if n in chosen_sides]
        return f"as {format_list(sides)}" if sides else "custom grouping"

    def render_side(
        self, dispute: Dispute, name: str, *, brief: bool = False
    ) -> Iterator[AdjudicationRow]:
        """Yield pass `name`'s groups in `dispute`. `brief` omits examples and joins criteria."""
        grouping = self.adjudication.passes[name]
        if dispute.kind == "extra":
            groups = [g for g in grouping.groups if get_group_identity(g) == fold_text(dispute.use)]
        else:
            groups = [g for block in dispute.divisions[name] if (g := grouping.group_of(block[0]))]
        for number, group in enumerate(groups):
            yield from [AdjudicationRow(BLANK)] * bool(number and not brief)
            yield AdjudicationRow(make_line((self.names.anonymize_text(group.label), "bold")))
            if brief:
                values = join_spans(self.names.anonymize_text(c.value) for c in group.criteria)
                yield AdjudicationRow(make_line(*values, prefix=(" ◆ ", "good")))
            else:
                for criterion in group.criteria:
                    yield AdjudicationRow(self.render_criterion(criterion, grouping, " "))
            senses = self.evidence.sort_sense_keys(group.senses)
            if dispute.kind == "question":
                # The question's senses come first, then those that the pass put with them.
                for key in sorted(senses, key=lambda key: key not in dispute.senses):
                    mark = _render_mark(key in dispute.senses)
                    yield AdjudicationRow(format_sense_row(self.evidence, key, mark), key)
            else:
                yield from self._render_senses(dispute, senses)
            for remark in list_remarks(group):
                if not (brief and remark.is_example):
                    indent = "   " if remark.is_example else " "
                    yield AdjudicationRow(self.render_remark(remark, indent))
        if not groups and dispute.kind == "extra":
            yield AdjudicationRow(make_line(("Has no such group.", "muted")))
        yield from self._render_excluded(dispute, grouping.senses(), spaced=bool(groups))

    def render_ruling(self, dispute: Dispute, ruling: Ruling) -> Iterator[AdjudicationRow]:
        reason = self.names.anonymize_text(ruling.reason.strip())
        span = (reason, "italic") if reason else ("! This ruling needs a reason.", "warn")
        yield AdjudicationRow(make_line(span))
        if dispute.kind == "extra":
            verdict = ("Kept: " if ruling.outcome else "Dropped: ", "bold")
            yield AdjudicationRow(make_line(verdict, self.names.anonymize_text(dispute.use)))
            return
        for number, block in enumerate(ruling.outcome, 1):
            label = self._find_label(dispute, block)
            title = (label, "bold") if label else ("a group that no pass made", "muted italic")
            yield AdjudicationRow(make_line(title, prefix=(f"[{number}] ", "key")))
            yield from self._render_senses(dispute, self.evidence.sort_sense_keys(block))
        included = [key for block in ruling.outcome for key in block]
        yield from self._render_excluded(dispute, included)

    def render_description(
        self, group: Group, final: Grouping, options: DescriptionOptions
    ) -> Iterator[AdjudicationRow]:
        yield AdjudicationRow(make_line(("Label", "heading")))
        for number, label in enumerate(options.labels, 1):
            chosen = fold_text(label.text) == fold_text(group.label)
            authors = ", ".join(
                self.names.get_display_name(n) for n in self.names.order if n in label.groupers
            )
            lead = [(f"{number} ", "key"), ("(•) ", "good bold") if chosen else ("( ) ", "muted")]
            text = (self.names.anonymize_text(label.text), "bold" if chosen else "")
            yield AdjudicationRow(make_line(text, (f"  {authors}", "second"), prefix=lead), label)
        yield AdjudicationRow(make_line(("Criteria", "heading")))
        for criterion in options.criteria:
            checkbox = _render_checkbox(criterion in group.criteria)
            spans = self.render_criterion(criterion, final).spans
            authors = self.names.format_authors(criterion.authors)
            line = make_line(*spans, (f"  {authors}", "second"), prefix=checkbox)
            yield AdjudicationRow(line, criterion)
        if options.remarks:
            yield AdjudicationRow(make_line(("Notes and examples to publish", "heading")))
        for remark in options.remarks:
            checkbox = _render_checkbox(remark in list_remarks(group))
            yield AdjudicationRow(self.render_remark(remark, checkbox), remark)

    def render_criterion(self, criterion: Criterion, grouping: Grouping, *lead: Span) -> StyledLine:
        """Render `criterion`, naming groups by label, since ids differ between passes."""
        separated = [f"“{g.label}”" for g in grouping.groups if g.id in criterion.separates]
        if len(separated) > _MAX_LISTED_LABELS:
            separated = [format_count(len(separated), "group")]
        anonymized = criterion.replace(value=self.names.anonymize_text(criterion.value))
        labels = map(self.names.anonymize_text, separated)
        return format_criterion_row(anonymized, *lead, separated_names=labels)

    def render_remark(self, remark: Remark, lead: Span) -> StyledLine:
        if remark.is_example:
            example = self.names.anonymize_example(remark.text)
            return make_line((f"“{example}”", "italic"), prefix=lead)
        return make_line(self.names.anonymize_text(remark.text), prefix=[lead, ("✎ ", "second")])

    def _find_label(self, dispute: Dispute, block: Block) -> str:
        """Return the label of a pass's group that equals `block` or, for a question, has it."""
        matches = set(block).issubset if dispute.kind == "question" else set(block).__eq__
        passes = (self.adjudication.passes[name] for name in self.names.order)
        labels = (g.label for p in passes for g in p.groups if matches(set(g.senses)))
        return self.names.anonymize_text(next(labels, ""))

    def _render_senses(self, dispute: Dispute, senses: Sequence[str]) -> Iterator[AdjudicationRow]:
        """Yield the disputed senses, in lettered blocks for a tangle, then the other `senses`."""
        atoms = dispute.get_atoms()
        lettered = dispute.kind == "tangle" and len(atoms) < len(dispute.senses)
        runs, contested = split_into_atoms(dispute, tuple(senses)), dispute.list_contested_senses()
        for run in runs if lettered else [[key for key in senses if key in dispute.senses]]:
            for key in run:
                lead = (_format_bracket(key, run, atoms), "warn") if lettered else ""
                mark = _render_mark(key in contested)
                yield AdjudicationRow(format_sense_row(self.evidence, key, lead, mark), key)
        if undisputed := [key for key in senses if key not in dispute.senses]:
            span = (f"with {self.format_senses(undisputed)}", "muted")
            yield AdjudicationRow(make_line(span, prefix="   "))

    def _render_excluded(
        self, dispute: Dispute, included: Sequence[str], *, spaced: bool = False
    ) -> Iterator[AdjudicationRow]:
        if excluded := [key for key in dispute.senses if key not in included]:
            yield from [AdjudicationRow(BLANK)] * spaced
            yield AdjudicationRow(make_line(("Excluded", "warn bold")))
            yield from self._render_senses(dispute, excluded)


def _render_mark(is_contested: bool) -> Span:
    return ("≠", "warn bold") if is_contested else " "


def _render_checkbox(is_selected: bool) -> Span:
    return ("  [x] ", "good bold") if is_selected else ("  [ ] ", "muted")


def _format_bracket(key: str, run: Sequence[str], atoms: Sequence[Block]) -> str:
    if key != run[0]:
        return " └" if key == run[-1] else " │"
    cycle, letter_index = divmod(next(index for index, atom in enumerate(atoms) if key in atom), 26)
    letter = ascii_uppercase[letter_index].lower() if cycle % 2 else ascii_uppercase[letter_index]
    return f"{letter}{'┌' if len(run) > 1 else ' '}"
