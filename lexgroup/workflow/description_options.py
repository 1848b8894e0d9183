"""The labels, criteria and remarks that an adjudicator can choose from for a proposed group."""

from typing import NamedTuple

from lexgroup.model import Criterion, Group
from lexgroup.model.group import fold_text
from lexgroup.workflow.adjudication import Adjudication
from lexgroup.workflow.proposal import Proposal, Remark, get_group_identity


class LabelOption(NamedTuple):
    text: str
    groupers: tuple[str, ...]


class DescriptionOptions(NamedTuple):
    labels: tuple[LabelOption, ...]
    # A criterion that the group already has appears in the group's own form.
    criteria: tuple[Criterion, ...]
    remarks: tuple[Remark, ...]

    @property
    def combined_label(self) -> str:
        return "; ".join(label.text for label in self.labels if label.groupers)


def build_description_options(
    adjudication: Adjudication, proposal: Proposal, group: Group
) -> DescriptionOptions:
    """Collect the options for `group` from its sources or else from overlapping groups."""
    sources = proposal.sources[group.id] or sorted(
        (
            (name, source.map_separates({}))
            for name, grouper_pass in adjudication.passes.items()
            for source in grouper_pass.groups
            if not set(source.senses).isdisjoint(group.senses)
        ),
        key=lambda pair: pair[1].label,
    )
    identity = get_group_identity(group)
    existing = [old for old in adjudication.previous.groups if get_group_identity(old) == identity]
    labels: dict[str, LabelOption] = {}
    for name, source in (*sources, *(("", old) for old in (*existing, group))):
        if source.label:
            text, names = labels.get(fold_text(source.label), (source.label, ()))
            added = (name,) if name and name not in names else ()
            labels[fold_text(text)] = LabelOption(text, names + added)
    id_map = {proposed_group.id: [proposed_group.id] for proposed_group in proposal.final.groups}
    credited = [source.set_default_author(name) for name, source in sources]
    if adjudication.previous.round == proposal.final.round and not existing:
        # A changed ruling drops the criteria of the final's overlapping groups. Offer them too.
        senses = set(group.senses)
        existing = [old for old in adjudication.previous.groups if senses.intersection(old.senses)]
    union = Group(id=group.id).merge_descriptions(
        [*credited, *(old.map_separates(id_map) for old in existing)]
    )
    criteria = {(c.kind, fold_text(c.value)): c for c in (*union.criteria, *group.criteria)}
    return DescriptionOptions(
        tuple(labels.values()), tuple(criteria.values()), proposal.remarks[group.id]
    )
