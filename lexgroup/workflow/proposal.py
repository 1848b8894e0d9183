"""Build the proposed final from a round's passes and rulings."""

from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from lexgroup.compare.disputes import PassComparison, Rank
from lexgroup.compare.outline import apply_amendments, apply_rulings
from lexgroup.model import Criterion, Example, Final, Group, Grouping, Pass, Rulings
from lexgroup.model.group import deduplicate_strings, fold_text, split_paragraphs
from lexgroup.model.group_ids import NEW_ID, build_next_final, parse_id_override
from lexgroup.model.rulings import Wording

Identity = frozenset[str] | str


class Remark(NamedTuple):
    """An example, or a paragraph of a note."""

    text: str
    is_example: bool


def list_remarks(group: Group) -> tuple[Remark, ...]:
    examples = (Remark(example.text, True) for example in group.examples)
    return (*examples, *(Remark(part, False) for part in split_paragraphs(group.note)))


class Proposal(NamedTuple):
    # The senses of disputes that have no ruling yet are ungrouped in it.
    final: Final
    # For each group id, its source groups in the passes with their groupers, most similar first.
    sources: dict[str, list[tuple[str, Group]]]
    # For each id of a group with no sense, its label before any wording.
    extra_labels: dict[str, str]
    # For each group's id, the remarks to choose from, including those that it does not have.
    remarks: dict[str, tuple[Remark, ...]]

    def list_unpublished_notes(self, group_id: str) -> list[Remark]:
        """Return the note paragraphs that are offered for `group_id` and not in the final."""
        published = list_remarks(self.final.group(group_id))
        return [r for r in self.remarks[group_id] if not r.is_example and r not in published]

    def count_unpublished_notes(self) -> int:
        """Count each paragraph once, and only if no group of the final has it."""
        offered = {r for remarks in self.remarks.values() for r in remarks if not r.is_example}
        return len(offered.difference(*map(list_remarks, self.final.groups)))

    def get_group_reference(self, group_id: str) -> str:
        """Return the name by which a wording's `separates` refers to `group_id`."""
        if group_id in self.extra_labels:
            return self.extra_labels[group_id]
        return self.final.group(group_id).senses[0]


def build_proposal(
    passes: Mapping[str, Pass],
    comparison: PassComparison,
    rulings: Rulings,
    previous: Final,
    round_number: int,
    rank: Rank,
) -> Proposal:
    """Build the proposal. `previous` is the entry's current final, or an empty one."""
    is_same_round = previous.round == round_number
    outline = apply_rulings(comparison, rulings, rank)
    if is_same_round:
        outline = apply_amendments(outline, previous, passes, rulings, rank)
    contents = [(block, "") for block in outline.blocks]
    contents += [((), label) for label in outline.extra_labels]
    groups = [Group(id=str(n), senses=s, label=label) for n, (s, label) in enumerate(contents, 1)]
    sources = _find_source_groups(passes, groups)
    grouped_senses = {key for group in groups for key in group.senses}
    inherited = list(_iter_contributions(previous, groups))
    existing = {get_group_identity(old): old for old in inherited} if is_same_round else {}
    old_paragraphs = {part for group in previous.groups for part in split_paragraphs(group.note)}
    wordings = {get_group_identity(wording): wording for wording in rulings.wordings}
    entry_senses = {*outline.ungrouped, *grouped_senses}
    described, remarks = [], {}
    for skeleton in groups:
        attributed = [
            _add_attribution(
                _drop_overruled(source, passes[name], skeleton, grouped_senses),
                name,
                old_paragraphs,
            )
            for name, source in sources[skeleton.id]
        ]
        # The final takes precedence: ruling again preserves the edits that were made in it.
        group = existing.get(get_group_identity(skeleton))
        if group is None:
            earlier = [old for old in inherited if old.id == skeleton.id]
            if is_same_round:
                earlier = [
                    _drop_overruled(old, previous, skeleton, grouped_senses).replace(
                        patterns=old.patterns
                    )
                    for old in earlier
                ]
                similar = [old for old in earlier if _compute_jaccard(old, skeleton) > 1 / 2]
                group = skeleton.merge_descriptions([*similar, *attributed, *earlier])
            else:
                # In a new round the criteria come from its passes; all other fields are inherited.
                group = skeleton.merge_descriptions(
                    [*attributed, *(old.replace(criteria=()) for old in earlier)]
                )
            published = old_paragraphs
        else:
            published = set(split_paragraphs(group.note))
            group = group.replace(note=group.merge_descriptions(attributed).note)
        wording = wordings.get(get_group_identity(skeleton))
        if wording and wording.examples:
            authors = (rulings.adjudicator,) if rulings.adjudicator else ()
            added = tuple(Example(text=text, authors=authors) for text in wording.examples)
            merged = group.merge_descriptions([Group(id=group.id, examples=added)])
            group = group.replace(examples=merged.examples)
        remarks[skeleton.id] = list_remarks(group)
        group = group.replace(note=_select_notes(group.note, published, wording))
        if wording:
            group = _apply_wording(group, wording, groups)
        also = tuple(key for key in group.also if key in entry_senses)
        described.append(group.replace(also=also))
    draft = previous.replace(groups=tuple(described), ungrouped=outline.ungrouped)
    overrides = _collect_id_overrides(groups, wordings, previous, is_same_round)
    credits = [*previous.credit.split("; "), *(p.credit for p in passes.values()), rulings.credit]
    final = build_next_final(previous, draft, overrides).replace(
        round=round_number,
        groupers=tuple(passes),
        adjudicator=rulings.adjudicator,
        credit="; ".join(deduplicate_strings(filter(None, credits))),
        doubtful=(),
        provenance=None,
    )
    pairs = list(zip((group.id for group in final.groups), groups, strict=True))
    ids = {skeleton.id: [group_id] for group_id, skeleton in pairs}
    return Proposal(
        final,
        {
            group_id: [
                (n, g.replace(id=group_id).map_separates(ids)) for n, g in sources[skeleton.id]
            ]
            for group_id, skeleton in pairs
        },
        {group_id: skeleton.label for group_id, skeleton in pairs if not skeleton.senses},
        {group_id: remarks[skeleton.id] for group_id, skeleton in pairs},
    )


def get_group_identity(group: Group | Wording) -> Identity:
    """Return an id-independent key: the senses of `group` or, if it has none, its label."""
    label = group.label if isinstance(group, Group) else group.use
    return frozenset(group.senses) or fold_text(label)


def _find_source_groups(
    passes: Mapping[str, Pass], groups: Sequence[Group]
) -> dict[str, list[tuple[str, Group]]]:
    contributions = [
        (name, g) for name, value in passes.items() for g in _iter_contributions(value, groups)
    ]
    # Ties are broken by description, since sorting by name would reveal hidden groupers.
    return {
        skeleton.id: sorted(
            (pair for pair in contributions if pair[1].id == skeleton.id),
            key=lambda pair: (
                -_compute_jaccard(pair[1], skeleton),
                pair[1].label,
                [criterion.value for criterion in pair[1].criteria],
            ),
        )
        for skeleton in groups
    }


def _collect_id_overrides(
    groups: Sequence[Group],
    wordings: Mapping[Identity, Wording],
    previous: Final,
    is_same_round: bool,
) -> dict[str, str]:
    """Return the permanent ids that cannot be derived from the senses alone."""
    previous_ids = {get_group_identity(old): old.id for old in previous.groups}
    available_ids = {old.id for old in previous.groups}
    overrides = {}
    for skeleton in groups:
        wording = wordings.get(get_group_identity(skeleton))
        requested_id = parse_id_override(wording.id, previous) if wording else ""
        # A group that this round has already given an id is not given a second.
        if requested_id in available_ids or (
            requested_id == NEW_ID
            and not (is_same_round and get_group_identity(skeleton) in previous_ids)
        ):
            overrides[skeleton.id] = requested_id
            available_ids.discard(requested_id)
    for skeleton in groups:
        # A group without senses keeps its id when it is relabelled.
        previous_id = previous_ids.get(get_group_identity(skeleton))
        if not skeleton.senses and previous_id in available_ids:
            overrides.setdefault(skeleton.id, previous_id)
    return overrides


def _iter_contributions(grouping: Grouping, groups: Sequence[Group]) -> Iterator[Group]:
    """Yield each group of `grouping` under the id of each of `groups` that it contributes to.

    It contributes to the group that has most of its senses, and to any group made mostly of its
    senses. Its examples go only to the former, since they cannot illustrate every part.
    """
    targets, minority_pairs = {}, set()
    for source in grouping.groups:
        overlaps = {
            group.id: (len(shared), _compute_jaccard(source, group))
            for group in groups
            if (shared := set(source.senses).intersection(group.senses))
        }
        max_shared = max((shared for shared, _ in overlaps.values()), default=0)
        minority_pairs |= {
            (source.id, target) for target, (shared, _) in overlaps.items() if shared < max_shared
        }
        targets[source.id] = [
            group.id
            for group in groups
            if get_group_identity(group) == get_group_identity(source)
            or (
                group.id in overlaps
                and (
                    overlaps[group.id] == max(overlaps.values())
                    or 2 * overlaps[group.id][0] > len(group.senses)
                )
            )
        ]
    for source in grouping.groups:
        for target in targets[source.id]:
            examples = () if (source.id, target) in minority_pairs else source.examples
            yield source.replace(id=target, examples=examples).map_separates(targets)


def _compute_jaccard(left: Group, right: Group) -> float:
    return len({*left.senses} & {*right.senses}) / (len({*left.senses, *right.senses}) or 1)


def _drop_overruled(
    source: Group, source_grouping: Grouping, target: Group, grouped_senses: Set[str]
) -> Group:
    """Return `source` without the criteria and patterns that may not hold for `target`.

    Criteria hold if both groups have the same senses, and patterns if `target` has all of
    `source`'s. A sense counts only if both `source_grouping` and `grouped_senses` have it, so
    including or excluding a phrasal sense overrules nothing.
    """
    source_senses = grouped_senses & set(source.senses)
    target_senses = set(target.senses).intersection(source_grouping.senses())
    if source_senses == target_senses:
        return source
    patterns = source.patterns if source_senses <= target_senses else ()
    return source.replace(criteria=(), patterns=patterns)


def _select_notes(note: str, published: Set[str], wording: Wording | None) -> str:
    """Keep the paragraphs of `note` that are in `published`, or that `wording` chooses.

    A `wording` that drops one of the paragraphs and has no `notes` key chooses the others.
    """
    paragraphs = split_paragraphs(note)
    chosen = set(map(fold_text, published))
    if wording and wording.notes is not None:
        chosen.update(map(fold_text, wording.notes))
    elif wording and set(map(fold_text, wording.dropped)).intersection(map(fold_text, paragraphs)):
        return note
    return "\n\n".join(paragraph for paragraph in paragraphs if fold_text(paragraph) in chosen)


def _add_attribution(group: Group, author: str, old_paragraphs: set[str]) -> Group:
    parts = split_paragraphs(group.note)
    note = "\n\n".join(part if part in old_paragraphs else f"{author}: {part}" for part in parts)
    return group.set_default_author(author).replace(note=note)


def _apply_wording(group: Group, wording: Wording, groups: Sequence[Group]) -> Group:
    if wording.criteria is not None:
        ids = {name: g.id for g in groups for name in (g.senses or (g.label,))}
        criteria = tuple(
            Criterion(
                kind=chosen.kind,
                value=chosen.value,
                separates=deduplicate_strings(
                    ids[n] for n in chosen.separates if ids.get(n, group.id) != group.id
                ),
                authors=chosen.authors,
            )
            for chosen in wording.criteria
        )
        group = group.replace(criteria=criteria)
    dropped = set(map(fold_text, wording.dropped))
    examples = tuple(e for e in group.examples if fold_text(e.text) not in dropped)
    paragraphs = (part for part in group.note.split("\n\n") if fold_text(part) not in dropped)
    return group.replace(label=wording.label, examples=examples, note="\n\n".join(paragraphs))
