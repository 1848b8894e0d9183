"""Check that rulings still match the passes they were made on, and the final they produced."""

import zlib

from lexgroup.compare.disputes import PassComparison
from lexgroup.compare.outline import Outline, apply_amendments, apply_rulings
from lexgroup.model import Final, Grouping, Rulings
from lexgroup.model.base import SenseMap, map_blocks
from lexgroup.model.group import fold_text
from lexgroup.model.grouping import to_partition


def compute_partition_digest(grouping: Grouping) -> str:
    """Return a checksum of the partition, independent of ids, order, descriptions and layout."""
    parts = sorted(" ".join(sorted(g.senses)) or fold_text(g.label) for g in grouping.groups)
    return f"{zlib.crc32('|'.join(parts).encode()):08x}"


def find_contradicted_senses(
    final: Final, comparison: PassComparison, rulings: Rulings, map_key: SenseMap = str
) -> frozenset[str]:
    """Return the senses that `final` groups differently from `rulings` plus its own amendments.

    `map_key` converts a sense key of `rulings` to the WordNet version of `final`. Senses that are
    ungrouped, or that a migration added or lost, are not compared.
    """
    is_migrated = final.wordnet != rulings.wordnet or bool(final.lost)
    final_senses = set(final.senses())
    blocks = map_blocks(apply_rulings(comparison, rulings, str).blocks, map_key)
    if is_migrated:
        blocks = map_blocks(blocks, lambda key: key if key in final_senses else None)
    outline = apply_amendments(Outline(blocks, (), ()), final, {}, rulings, str)
    expected, actual = to_partition(outline.blocks), to_partition(final.blocks())
    ignored = set(final.ungrouped)
    if is_migrated:
        ignored |= final_senses.symmetric_difference(key for block in expected for key in block)
    differing = {block - ignored for block in expected} ^ {block - ignored for block in actual}
    return frozenset[str]().union(*differing)
