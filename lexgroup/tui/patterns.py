"""The dialog that edits a group's patterns and previews the sentences that they match."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.worker import Worker, WorkerState

from lexgroup.model import Group
from lexgroup.model.group import deduplicate_strings
from lexgroup.model.patterns import Pattern, PatternError, normalize_slot_value, parse_pattern
from lexgroup.model.types import SemanticType, resolve_types
from lexgroup.tui.actions import ActionSection
from lexgroup.tui.dialogs import NOTE_ACTIONS, NoteDialog
from lexgroup.tui.text import StyledLine, make_line
from lexgroup.tui.widgets.pane import Pane
from lexgroup.util.text import format_count

if TYPE_CHECKING:
    from lexgroup.nlp.patterns.frames import SlotFrame

PATTERN_ACTIONS = ActionSection("patterns", "In a group's patterns")

_GUIDE = "One per line, as in  subj=[Human] obj=role|part prep_in=* clause=-"
_UNCLOSED_TYPE = re.compile(r"\[[^\[\]=|]*$")
_MAX_SENTENCE_COUNT = 60


class PatternsDialog(NoteDialog):
    """`group_names` maps each grouped sense to its group. `load_frames` runs in a worker."""

    ACTIONS = (NOTE_ACTIONS, PATTERN_ACTIONS)
    DEFAULT_CSS = """
    PatternsDialog .about { margin-bottom: 0; }
    PatternsDialog > #box > NoteField { height: 20%; min-height: 1; }
    PatternsDialog #matches { height: 1fr; border: none; border-top: solid $border-blurred; }
    """

    def __init__(
        self,
        title: str,
        group: Group,
        group_names: Mapping[str, str],
        types: Mapping[str, SemanticType],
        load_frames: Callable[[], Sequence["SlotFrame"]],
    ) -> None:
        text = "".join(f"{' '.join(pattern.split())}\n" for pattern in group.patterns)
        super().__init__(
            title, text, description=[make_line((_GUIDE, "muted"))], validate=self.parse_patterns
        )
        self.add_class("large")
        self.matches = Pane(id="matches")
        self.matches.can_focus = False
        self._group, self._group_names = group, group_names
        self._types, self._load_frames = types, load_frames
        # The parsed sentences, or a message that explains their absence.
        self._frames: Sequence[SlotFrame] | str = "Parsing the entry's sentences…"

    def compose_body(self) -> ComposeResult:
        yield self.field
        yield self.matches

    def on_mount(self) -> None:
        self._update_preview()
        self.run_worker(self._load_frames, thread=True, exit_on_error=False)

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if event.state is WorkerState.SUCCESS:
            self._frames = event.worker.result or ()
        elif event.state is WorkerState.ERROR:
            self._frames = f"Patterns can be edited, but not previewed. {event.worker.error}"
        self._update_preview()

    def on_text_area_changed(self) -> None:
        self._update_preview()

    def on_text_area_selection_changed(self) -> None:
        self._update_preview()

    def parse_patterns(self, text: str) -> tuple[str, ...]:
        """Return the normalized patterns of `text`. A `PatternError` names the invalid line."""
        patterns = []
        for number, row in enumerate(text.splitlines(), 1):
            try:
                patterns += [str(self._parse_pattern(row))] if row.strip() else []
            except PatternError as error:
                raise PatternError(f"Line {number}: {error}") from None
        return deduplicate_strings(patterns)

    def _parse_pattern(self, row: str) -> Pattern:
        return resolve_types(parse_pattern(row), self._types)

    def _find_completions(self) -> tuple[str, list[str]]:
        """Return the partial type name before the cursor, and the types with that prefix."""
        row, column = self.field.cursor_location
        text = self.field.document[row]
        prefix = _UNCLOSED_TYPE.search(text[:column])
        if not prefix or re.match(r"[\w -]*\]", text[column:]):
            return "", []
        names = sorted(f"[{name}]" for name in self._types)
        return prefix[0], [
            n for n in names if normalize_slot_value(n).startswith(normalize_slot_value(prefix[0]))
        ]

    def _update_preview(self) -> None:
        self.matches.show(self._format_preview())

    def _format_preview(self) -> Iterator[StyledLine]:
        if names := self._find_completions()[1]:
            yield make_line((names[0], "mark"), *((f" {name}", "second") for name in names[1:]))
            return
        row = self.field.document[self.field.cursor_location[0]]
        try:
            pattern = self._parse_pattern(row) if row.strip() else None
        except PatternError as error:
            yield make_line((str(error), "warn"))
            return
        if isinstance(self._frames, str):
            yield make_line((self._frames, "muted"))
        elif pattern:
            yield from self._format_matches([f for f in self._frames if f.matches(pattern)])
        else:
            yield from self._format_unmatched(list(filter(self._is_in_group, self._frames)))

    def _is_in_group(self, frame: "SlotFrame") -> bool:
        return any(tag in self._group.senses for tag in frame.instance.tags)

    def _format_matches(self, frames: list["SlotFrame"]) -> Iterator[StyledLine]:
        group_frames = list(filter(self._is_in_group, frames))
        other_frames = [frame for frame in frames if not self._is_in_group(frame)]
        yield make_line(
            (f"Matches {len(frames)} of {format_count(len(self._frames), 'sentence')}: ", "bold"),
            (f"{len(group_frames)} of this group", "good"),
            ", ",
            (f"{len(other_frames)} of other senses", "bad" if other_frames else "muted"),
        )
        # Interleave the two lists, so that both are visible.
        ranked = [(n, True, frame) for n, frame in enumerate(group_frames)]
        ranked += [(n, False, frame) for n, frame in enumerate(other_frames)]
        for _, is_in_group, frame in sorted(ranked, key=lambda item: item[0])[:_MAX_SENTENCE_COUNT]:
            group_name = self._group_names.get(frame.instance.tags[0], "ungrouped")
            yield _format_sentence(
                frame, ("✓ ", "good") if is_in_group else (f"✗ {group_name}: ", "bad")
            )

    def _format_unmatched(self, group_frames: list["SlotFrame"]) -> Iterator[StyledLine]:
        unmatched = group_frames
        for row in self.field.text.splitlines():
            with suppress(PatternError):
                pattern = self._parse_pattern(row)
                unmatched = [frame for frame in unmatched if not frame.matches(pattern)]
        sentence_count = format_count(len(group_frames), "sentence")
        heading = f"{len(group_frames) - len(unmatched)} of {sentence_count} match a pattern"
        yield make_line((heading, "bold"), (". Unmatched:" if unmatched else "", "muted"))
        for frame in unmatched[:_MAX_SENTENCE_COUNT]:
            yield _format_sentence(frame, ("· ", "muted"))
            yield make_line((frame.describe(), "second"), prefix="  ")

    @PATTERN_ACTIONS.add("complete", "tab", "Complete the name of a type", footer="Complete")
    def complete_type(self) -> None:
        prefix, names = self._find_completions()
        if names:
            row, column = self.field.cursor_location
            edit_result = self.field.replace(names[0], (row, column - len(prefix)), (row, column))
            self.field.move_cursor(edit_result.end_location)

    @PATTERN_ACTIONS.add("read-on", "pagedown", "Scroll the sentences down", footer="More")
    def scroll_preview_down(self) -> None:
        self.matches.move_by(self.matches.page_height)

    @PATTERN_ACTIONS.add("read-back", "pageup", "Scroll the sentences up")
    def scroll_preview_up(self) -> None:
        self.matches.move_by(-self.matches.page_height)


def _format_sentence(frame: "SlotFrame", prefix: tuple[str, str]) -> StyledLine:
    from lexgroup.nlp.patterns.frames import extract_excerpt

    before, word, after = extract_excerpt(frame.instance)
    return make_line(before, (word, "mark"), after, prefix=prefix)
