"""The models of a round's adjudication: its rulings, and the descriptions of the final's groups."""

from collections.abc import Iterator
from typing import Literal, Self

from lexgroup.model.base import (
    Block,
    Blocks,
    EntryFile,
    Model,
    SenseMap,
    Word,
    create_tables_field,
    map_block,
    map_blocks,
)

DisputeKind = Literal["split", "merge", "move", "tangle", "scope", "extra", "question"]


class Ruling(Model):
    """The decision on one dispute. It applies for as long as the passes divide it this way.

    In a `scope` ruling, a block also lists the undisputed senses that its senses go with, and a
    sense in no block is left out. An `extra` ruling names its group in `use`, and keeps it if the
    outcome holds one block, which is empty.

    A `question` ruling decides one block of a tangle. Its `divisions` and `outcome` list that block
    with the other block that it joins, if any. Any other `outcome` may likewise list an agreed
    group with the senses that move into it.
    """

    kind: DisputeKind
    senses: Block = ()
    use: str = ""
    divisions: dict[Word, Blocks]
    outcome: Blocks
    reason: str
    author: Word

    def map_senses(self, map_key: SenseMap) -> Self:
        return self.replace(
            senses=map_block(self.senses, map_key),
            divisions={n: map_blocks(blocks, map_key) for n, blocks in self.divisions.items()},
            outcome=map_blocks(self.outcome, map_key),
        )


class ChosenCriterion(Model):
    """A criterion whose `separates` names groups by sense or label, since ids may still change."""

    kind: Word
    value: str
    separates: tuple[str, ...] = ()
    authors: tuple[Word, ...] = ()


class Wording(Model):
    """The adjudicator's description of the group with these `senses`, or with this `use`."""

    senses: Block = ()
    use: str = ""
    label: str
    # An id that overrides the default one, or "(new)".
    id: Word = ""
    # Replaces the criteria of the passes' groups that the rulings uphold.
    criteria: tuple[ChosenCriterion, ...] | None = None
    # The examples, and the paragraphs of the note, that the final is to leave out.
    dropped: tuple[str, ...] = ()
    # The paragraphs of the groupers' notes that the final is to publish.
    notes: tuple[str, ...] | None = None
    # The examples that the adjudicator adds to those of the passes.
    examples: tuple[str, ...] = ()

    def map_senses(self, map_key: SenseMap) -> Self:
        criteria = self.criteria and tuple(
            c.replace(separates=map_block(c.separates, lambda s: map_key(s) if "%" in s else s))
            for c in self.criteria
        )
        return self.replace(senses=map_block(self.senses, map_key), criteria=criteria)


class Rulings(EntryFile):
    """The adjudication of one round."""

    status: Literal["draft", "done"] = "draft"
    adjudicator: Word = ""
    credit: str = ""
    # Why a later round was opened.
    note: str = ""
    # A digest of each pass's partition, taken when the adjudication was finished.
    passes: dict[Word, str] = {}
    rulings: tuple[Ruling, ...] = create_tables_field("ruling")
    # Emptied when the final is written, which then holds them.
    wordings: tuple[Wording, ...] = create_tables_field("wording")

    def iter_sense_lists(self) -> Iterator[Block]:
        for ruling in self.rulings:
            yield ruling.senses
            yield from ruling.outcome
            for blocks in ruling.divisions.values():
                yield from blocks
        for wording in self.wordings:
            yield wording.senses

    def map_senses(self, map_key: SenseMap) -> Self:
        return self.replace(
            rulings=tuple(ruling.map_senses(map_key) for ruling in self.rulings),
            wordings=tuple(wording.map_senses(map_key) for wording in self.wordings),
        )
