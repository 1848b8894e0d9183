"""Render a conflict between finals, and a survey of groups."""

from collections.abc import Iterator

from lexgroup.model import Final, Group
from lexgroup.resources.wordnet import WordNet
from lexgroup.store.senses import format_short_name
from lexgroup.tui.evidence import format_criterion_row
from lexgroup.tui.text import BLANK, StyledLine, make_line
from lexgroup.workflow.consistency import Conflict, ConsistencyIndex
from lexgroup.workflow.group_survey import GroupSurvey

_MAX_CRITERION_COUNT = 10


def render_conflict_row(wordnet: WordNet, conflict: Conflict) -> StyledLine:
    names = " ".join(sense.name for sense in map(wordnet.get_sense, conflict.senses) if sense)
    icon = (" ✓ ", "good") if conflict.justification else (" ! ", "warn")
    return make_line(
        ("joined in ", "muted"),
        ", ".join(conflict.joined_in),
        (" · split in ", "muted"),
        ", ".join(conflict.split_in),
        (f"  {names}", "accent"),
        prefix=icon,
        right=[(" phrasal " * (conflict.kind == "phrasal"), "second")],
    )


def render_conflict(index: ConsistencyIndex, conflict: Conflict) -> Iterator[StyledLine]:
    wordnet = index.workspace.resources.wordnet
    for letter, sense in zip("AB", map(wordnet.get_sense, conflict.senses), strict=True):
        if sense:
            yield make_line((sense.definition, "bold"), prefix=(f"{letter} ", "key"))
    if record := conflict.justification:
        yield make_line(record.reason, (f"  {record.author}", "muted"), prefix=("✓ ", "good"))
    elif record := conflict.expired_justification:
        yield make_line(record.reason, prefix=("Expired reason: ", "warn"))
    details: list[StyledLine] = []
    for placement in conflict.placements:
        verb = ("joins them", "good") if placement.is_joined else ("splits them", "warn")
        yield make_line((f"{placement.entry} ", "heading"), verb)
        final = index.reader.read_final(placement.entry)
        letters = dict(zip(placement.senses, "AB", strict=True))
        for group in final.groups if final else ():
            if final and (marks := "".join(letters[k] for k in letters if k in group.senses)):
                yield make_line(group.label, prefix=(f"  {marks:<3}", "key"))
                details += [BLANK, *_render_group(wordnet, final, group, letters)]
    yield from details


def render_survey(wordnet: WordNet, survey: GroupSurvey) -> Iterator[StyledLine]:
    yield make_line((survey.format_summary(), "bold"))
    for (kind, value), count in survey.count_criteria()[:_MAX_CRITERION_COUNT]:
        yield make_line(value, (f"  {kind}", "muted"), prefix=(f"{count:>5,} ", "accent"))
    for final, groups in survey.entries:
        yield BLANK
        for group in groups:
            yield from _render_group(wordnet, final, group, {})


def _render_group(
    wordnet: WordNet, final: Final, group: Group, letters: dict[str, str]
) -> Iterator[StyledLine]:
    """Render `group`. Senses in `letters` come first and are marked; the others are dimmed."""
    yield make_line((group.label, "bold"), prefix=(f"{final.entry}.{group.id} ", "second"))
    for key in sorted(group.senses, key=lambda key: key not in letters):
        sense = wordnet.get_sense(key)
        number = (f"{format_short_name(key, final.entry, wordnet):>2} ", "accent")
        gloss = (sense.definition if sense else "", "muted" * bool(letters and key not in letters))
        yield make_line(gloss, prefix=[(f"{letters.get(key, ''):<2}", "key"), number])
    yield from (format_criterion_row(criterion, "   ") for criterion in group.criteria)
