"""Divide a dispute into questions: to which group does this block of senses belong?

An *atom* is a block of senses that every pass keeps together. The *anchors* are atoms that every
pass also keeps apart from each other, so they are not in dispute. Every other atom is a question.
A pass answers it with one atom of the group in which it put that block: the anchor, if there is
one. Taking one pass's answer to every question therefore gives that pass's partition.
"""

from collections.abc import Iterator, Mapping

from lexgroup.model import Ruling
from lexgroup.model.base import Block, Blocks


def find_anchors(atoms: Blocks, divisions: Mapping[str, Blocks]) -> Blocks:
    """Choose, largest first, those of `atoms` that share no block of `divisions`."""
    anchors, excluded = [], set[str]()
    for atom in sorted(atoms, key=len, reverse=True):
        if atom[0] not in excluded:
            anchors.append(atom)
            excluded.update(*(b for blocks in divisions.values() for b in blocks if atom[0] in b))
    return tuple(anchors)


def iter_questions(
    atoms: Blocks, divisions: Mapping[str, Blocks], stored: Mapping[Block, Ruling]
) -> Iterator[tuple[Block, dict[str, Blocks]]]:
    """Yield each atom that is a question, with each pass's answer.

    `stored` maps atoms to their question rulings. These atoms remain questions, so that a change
    of sense order or of block sizes, as in a migration, does not invalidate their rulings.
    """
    anchors = find_anchors(tuple(atom for atom in atoms if atom not in stored), divisions)

    def find_answer(name: str, atom: Block) -> Block:
        group = next(block for block in divisions[name] if atom[0] in block)
        members = [other for other in atoms if other[0] in group]
        representative = min(
            members, key=lambda other: (other not in anchors, not is_stored_alone(name, other))
        )
        return atom if representative == atom else (*representative, *atom)

    def is_stored_alone(name: str, atom: Block) -> bool:
        answer = stored[atom].divisions.get(name, ()) if atom in stored else ()
        return [set(block) for block in answer] == [set(atom)]

    for atom in atoms:
        if atom not in anchors:
            yield atom, {name: (find_answer(name, atom),) for name in divisions}
