"""Draft criteria from the "Syntax Is:" commentary in the notes of imported OntoNotes verbs."""

import re
from collections.abc import Iterator

from lexgroup.model import Criterion, Grouping
from lexgroup.model.group import fold_text
from lexgroup.util.text import collapse_whitespace

_KIND = "subcategorization"
_HEADING = re.compile(r"\bsyntax is\s*:", re.IGNORECASE)
# A frame on a later line starts with a constituent, or an upper-case verb and a constituent.
_FRAME_START = re.compile(r"(?:OR |or )?\(?(?:[A-Z]+ \(?)?(?:NP|PP|VP|S\d?\b|COMP)")
_CONSTITUENT = re.compile("NP|PP")
# A line break between `[` and its `]`.
_WRAPPED_BRACKET = re.compile(r"(\[[^\[\]\n]*)\n(?=[^\[\]\n]*\])")
_REMARK = re.compile(r"\b(?:notes?|includes?|examples?)\s*:", re.IGNORECASE)


def iter_syntax_frames(note: str) -> Iterator[str]:
    """Yield each frame that follows a "Syntax Is:" heading in `note`."""
    for section in _HEADING.split(note)[1:]:
        has_frame = False
        for index, line in enumerate(_WRAPPED_BRACKET.sub(r"\1 ", section).strip().splitlines()):
            text, *remarks = _REMARK.split(collapse_whitespace(line))
            is_frame = _FRAME_START.match(text) or (not index and _CONSTITUENT.search(text))
            if is_frame:
                yield re.sub(r"^(?:OR|or) | (?:OR|or)$", "", text.strip(" ,;("))
                has_frame = True
            if has_frame and (remarks or not is_frame):
                break


def list_draft_criteria(grouping: Grouping) -> list[tuple[str, Criterion]]:
    """Return a group id and a criterion for each frame that is not yet a criterion of its group.

    A group whose note has no frame gets those of the entry's note.
    """
    entry_frames = list(iter_syntax_frames(grouping.note))
    drafts = []
    for group in grouping.groups:
        existing = {fold_text(criterion.value) for criterion in group.criteria}
        frames = {fold_text(f): f for f in list(iter_syntax_frames(group.note)) or entry_frames}
        drafts += [
            (group.id, Criterion(kind=_KIND, value=frame))
            for key, frame in frames.items()
            if key not in existing
        ]
    return drafts
