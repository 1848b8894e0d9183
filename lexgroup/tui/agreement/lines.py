"""Render a trial's metrics, its confusion matrix and the instances in a cell."""

from collections.abc import Iterable, Iterator

from lexgroup.corpus.trial import messages
from lexgroup.corpus.trial.annotation_set import AnnotationSet
from lexgroup.corpus.trial.confusion import ConfusedPair, ConfusionMatrix
from lexgroup.corpus.trial.report import EntryAgreement, has_mixed_tags
from lexgroup.tui.tagging.lines import render_instance
from lexgroup.tui.text import BLANK, Span, StyledLine, fit_to_width, join_spans, make_line
from lexgroup.util.text import format_count

_MAX_INSTANCE_COUNT = 200
_MIN_LABEL_WIDTH, _PADDED_COLUMN_WIDTH = 8, 8


def render_metrics(entry: EntryAgreement) -> StyledLine:
    metrics, parts = entry.metrics, list[Span]()
    # With tags on both senses and groups, the sense metric and the baseline cover other pairs.
    is_mixed = has_mixed_tags(metrics)
    for level, word in messages.LEVEL_LABELS.items():
        if (metric := metrics.get(("agreement", level))) and not (is_mixed and level == "fine"):
            parts.append(f"{word} {metric.value:.1%}")
    if coarse := metrics.get(("agreement", "coarse")):
        has_random = coarse.random is not None and not is_mixed
        baselines = {"random groups": coarse.random} if has_random else {"chance": coarse.chance}
        parts += [f"{name} {value:.1%}" for name, value in baselines.items() if value is not None]
    if alpha := metrics.get(("alpha", "coarse")):
        parts.append(f"alpha {alpha.value:.2f}")
    if excluded_count := len(entry.annotations.problems):
        parts.append((f"{format_count(excluded_count, 'tag')} excluded", "warn"))
    return make_line(" ", *join_spans(parts))


def render_matrix(
    confusion: ConfusionMatrix, selected: ConfusedPair | None, width: int
) -> Iterator[StyledLine]:
    """Yield the matrix, dropping the least confused tags until it fits `width`."""
    tagset, tags, matrix = confusion.annotations.inventory, confusion.tags, confusion.matrix
    headings = [messages.format_tag_heading(tag, tagset) for tag in tags]
    gap = 2 if width >= _PADDED_COLUMN_WIDTH * len(tags) else 1
    widths = [
        max(len(heading), *(len(str(n)) for n in row)) + gap
        for heading, row in zip(headings, matrix, strict=True)
    ]
    margin, pair = max(map(len, headings), default=0), selected[:2] if selected else ()
    ranked = sorted(
        range(len(tags)), key=lambda i: (tags[i] not in pair, matrix[i][i] - sum(matrix[i]))
    )
    while len(ranked) > 2 and margin + sum(widths[i] for i in ranked) > width:
        ranked.pop()
    columns = sorted(ranked)
    label_width = width - margin - sum(widths[i] for i in columns) - 2

    def get_cell_role(i: int, j: int) -> str:
        if i != j and {tags[i], tags[j]} == set(pair):
            return "badge"
        return "rule" if not matrix[i][j] else "good" if i == j else "warn bold"

    def get_heading_role(i: int) -> str:
        return "accent bold" if tags[i] in pair else "muted"

    header = ((headings[j].rjust(widths[j]), get_heading_role(j)) for j in columns)
    yield make_line(" " * margin, *header)
    for i in columns:
        cells = (
            span
            for j in columns
            for span in (" ", (str(matrix[i][j] or "·").rjust(widths[j] - 1), get_cell_role(i, j)))
        )
        description = tagset.describe_tag(tags[i]) or tagset.format_tag(tags[i])
        label = fit_to_width(description, label_width)
        yield make_line(
            (headings[i].rjust(margin), get_heading_role(i)),
            *cells,
            (f"  {label}" * (label_width >= _MIN_LABEL_WIDTH), get_heading_role(i)),
        )
    if hidden := len(tags) - len(columns):
        yield make_line((f"and {hidden} more, less confused", "muted italic"))


def render_confused_pair(confused: ConfusedPair, annotations: AnnotationSet) -> StyledLine:
    names = (messages.format_tag_heading(tag, annotations.inventory) for tag in confused[:2])
    gain = f"+{confused.gain * 100:.1f}" if confused.can_merge else ""
    right = [(f"{confused.pair_count:>4}", "warn"), (f"{gain:>7} ", "good")]
    return make_line((f" {' / '.join(names)}", "bold"), right=right)


def render_instances(
    annotations: AnnotationSet, instance_ids: Iterable[str]
) -> Iterator[StyledLine]:
    for instance_id in list(instance_ids)[:_MAX_INSTANCE_COUNT]:
        lead = "• ", "muted"
        if annotations.instances:
            yield render_instance(annotations.instances[instance_id], lead=lead)
        else:
            yield make_line(f"instance {instance_id}", prefix=lead)
        judgements = messages.format_judgements(annotations, instance_id)
        yield make_line((judgements, "second"), prefix="  ")
        yield BLANK
