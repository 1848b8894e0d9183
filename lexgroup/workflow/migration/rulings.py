"""Migrate the rulings of an open round to another WordNet version."""

from lexgroup.compare.disputes import compare_passes, find_components
from lexgroup.compare.versions import SenseMatcher
from lexgroup.model import Group, Grouping, Ruling, Rulings
from lexgroup.model.base import Block, Blocks, SenseMap


def migrate_rulings(old: Rulings, matcher: SenseMatcher) -> Rulings:
    old = _redirect_questions(old, matcher.map_key_uniquely)
    migrated = old.map_senses(matcher.map_key_uniquely)
    rulings: list[Ruling] = []
    for before, after in zip(old.rulings, migrated.rulings, strict=True):
        # In an `extra` ruling, an empty block represents the group without WordNet senses.
        if after.kind != "extra":
            after = _drop_empty_blocks(after)
        is_smaller = len(after.senses) < len(before.senses)
        rulings += _split_ruling(after, old) if is_smaller else [after]
    return migrated.replace(wordnet=matcher.new.version, rulings=tuple(rulings))


def _redirect_questions(old: Rulings, map_key: SenseMap) -> Rulings:
    """Where a question joins a block whose senses are all lost, name another block of the group."""
    questions = [ruling for ruling in old.rulings if ruling.kind == "question"]
    asked = {key for question in questions for key in question.senses}

    def get_blocks(question: Ruling, name: str | None) -> Blocks:
        return question.outcome if name is None else question.divisions.get(name, ())

    def redirect_block(question: Ruling, name: str | None, block: Block) -> Block:
        others = set(block).difference(question.senses)
        if not others or any(map(map_key, others)):
            return block
        blocks = [frozenset(b) for other in questions for b in get_blocks(other, name)]
        group = next(component for component in find_components(blocks) if block[0] in component)
        # An anchor or an agreed group comes first, then the questions' blocks.
        candidates = (group - asked, *(group.intersection(other.senses) for other in questions))
        target = next((keys for keys in candidates if any(map(map_key, keys))), frozenset())
        return tuple(dict.fromkeys((*block, *sorted(target))))

    def redirect_blocks(question: Ruling, name: str | None) -> Blocks:
        return tuple(redirect_block(question, name, b) for b in get_blocks(question, name))

    def redirect_ruling(ruling: Ruling) -> Ruling:
        if ruling.kind != "question":
            return ruling
        divisions = {name: redirect_blocks(ruling, name) for name in ruling.divisions}
        return ruling.replace(divisions=divisions, outcome=redirect_blocks(ruling, None))

    return old.replace(rulings=tuple(map(redirect_ruling, old.rulings)))


def _drop_empty_blocks(ruling: Ruling) -> Ruling:
    return ruling.replace(
        divisions={name: tuple(filter(None, blocks)) for name, blocks in ruling.divisions.items()},
        outcome=tuple(filter(None, ruling.outcome)),
    )


def _split_ruling(ruling: Ruling, rulings: Rulings) -> list[Ruling]:
    """Return one ruling for each dispute that remains after `ruling` has lost senses.

    A ruling that applies to no remaining dispute is returned unchanged, to preserve its reason.
    """
    if ruling.kind in ("scope", "question") or len(ruling.divisions) < 2:
        return [ruling]
    comparison = compare_passes(
        {name: _build_grouping(blocks, rulings) for name, blocks in ruling.divisions.items()}
    )
    components = [
        *map(set, comparison.agreed),
        *(set(dispute.senses) for dispute in comparison.disputes),
    ]
    # A custom grouping that joins two components cannot be split into separate rulings.
    own_blocks = (set(block).intersection(ruling.senses) for block in ruling.outcome)
    if not all(any(map(block.issubset, components)) for block in own_blocks):
        return [ruling]
    parts = [
        dispute.create_ruling(
            tuple(block for block in ruling.outcome if not set(block).isdisjoint(dispute.senses)),
            ruling.reason,
            ruling.author,
        )
        for dispute in comparison.disputes
    ]
    return parts or [ruling]


def _build_grouping(blocks: Blocks, rulings: Rulings) -> Grouping:
    groups = tuple(Group(id=str(number), senses=block) for number, block in enumerate(blocks))
    return Grouping(entry=rulings.entry, wordnet=rulings.wordnet, groups=groups)
