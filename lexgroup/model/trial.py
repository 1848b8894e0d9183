"""The models of a tagging trial: its sample, each annotator's tags, and a gold standard."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints

from lexgroup.model.base import (
    Block,
    EntryFile,
    GroupId,
    Model,
    SenseMap,
    Word,
    create_tables_field,
)
from lexgroup.model.grouping import Grouping

# The two tags that are neither a sense nor a group.
NONE_OF_THESE = "none"
NOT_THIS_WORD = "not-this-verb"

Cause = Literal["", "sense-subsumption", "missing-entry", "vague-context", "world-knowledge"]
CAUSES: dict[Cause, str] = {
    "sense-subsumption": "one choice is a more general case of the other",
    "missing-entry": "the instance needs a sense that the entry lacks",
    "vague-context": "the text does not settle it",
    "world-knowledge": "it takes knowledge that not every reader has",
}

InstanceId = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^\S+$")]
Offset = Annotated[int, Field(ge=0)]
_TOKEN_GAP = re.compile(
    r" (?=(?:[,.;:!?%)]|n't|'(?:s|re|ve|ll|d|m))(?: |$))|(?<= [($]) ", re.IGNORECASE
)


def remove_token_spaces(text: str) -> str:
    """Remove the spaces that a tokenizer inserted, as in `do n't , he said .`"""
    return _TOKEN_GAP.sub("", text).replace("`` ", "“").replace(" ''", "”")


class SampledInstance(Model):
    """An instance to tag. The corpus's own tags are omitted, so that annotators cannot see them."""

    id: InstanceId
    text: str
    # Where the word starts and ends in `text`, in characters.
    target: tuple[Offset, Offset]
    particles: tuple[tuple[Offset, Offset], ...] = ()
    before: str = ""
    after: str = ""

    def split_text(self) -> list[tuple[str, bool]]:
        """Return the display text in segments, each with whether it is the target or a particle."""
        parts, offset = [], 0
        for start, end in sorted((self.target, *self.particles)):
            parts += [(self.text[offset:start], False), (self.text[max(start, offset) : end], True)]
            offset = max(offset, end)
        parts.append((self.text[offset:], False))
        return [(remove_token_spaces(text), is_target) for text, is_target in parts]

    @property
    def bracketed_text(self) -> str:
        """The text with its target in brackets: `She [called] it [off].`"""
        return "".join(f"[{text}]" if is_target else text for text, is_target in self.split_text())


class Sample(Grouping):
    """The instances of a trial, and a snapshot of the groups. It is never migrated."""

    corpora: tuple[str, ...] = ()
    seed: Annotated[int, Field(ge=0)] | None = None
    # Earlier trials, whose instances were sampled only when no others were left.
    avoided: tuple[int, ...] = ()
    wanted: int = 0
    framesets: dict[str, tuple[GroupId, ...]] = {}
    uses: tuple[SampledInstance, ...] = create_tables_field("use")


class Judgement(Model):
    """The tags of one instance: sense keys, groups such as `call-v.2`, `none` or
    `not-this-verb`.
    """

    id: InstanceId
    tags: tuple[Word, ...] = ()
    # Set if `tags` changed after the annotator could see the others'. Agreement uses these.
    first_tags: tuple[Word, ...] = ()
    comment: str = ""
    # In a gold standard, why the annotators differed.
    cause: Cause = ""


def _is_sense_tag(tag: str) -> bool:
    return tag not in (NONE_OF_THESE, NOT_THIS_WORD) and not re.search(r"[-.][vnar]\.", tag)


class Judgements(EntryFile):
    credit: str = ""
    uses: tuple[Judgement, ...] = create_tables_field("use")

    def get_judgement(self, instance_id: str) -> Judgement:
        matches = (judgement for judgement in self.uses if judgement.id == instance_id)
        return next(matches, None) or Judgement(id=instance_id)

    def iter_sense_lists(self) -> Iterator[Block]:
        return (tuple(filter(_is_sense_tag, j.tags + j.first_tags)) for j in self.uses)

    def map_senses(self, map_key: SenseMap) -> Self:
        def map_tag(tag: str) -> str:
            return (map_key(tag) or tag) if _is_sense_tag(tag) else tag

        judgements = (
            judgement.replace(
                tags=tuple(map(map_tag, judgement.tags)),
                first_tags=tuple(map(map_tag, judgement.first_tags)),
            )
            for judgement in self.uses
        )
        return self.replace(uses=tuple(judgements))

    def get_tagged_ids(self) -> set[str]:
        return {judgement.id for judgement in self.uses if judgement.tags}

    def set_judgement(self, new: Judgement, sample: Sample) -> Self:
        """Return a copy with `new` set, in the order of `sample`. An empty judgement is removed."""
        order = {instance.id: position for position, instance in enumerate(sample.uses)}
        judgements = [old for old in self.uses if old.id != new.id]
        if new.tags or new.first_tags or new.comment or new.cause:
            judgements.append(new)
        judgements.sort(key=lambda judgement: order.get(judgement.id, len(order)))
        return self.replace(uses=tuple(judgements))


class Tags(Judgements):
    """One annotator's tags."""

    annotator: Word


class Gold(Judgements):
    """Rulings on the instances where `annotators` disagree. Elsewhere their shared tags apply."""

    adjudicator: Word
    annotators: tuple[Word, ...]
