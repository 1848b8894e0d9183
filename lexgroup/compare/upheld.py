"""Determine whose division of a dispute a ruling upheld."""

from lexgroup.model import Ruling


def list_upheld_groupers(ruling: Ruling) -> list[str]:
    """Return the groupers whose division equals the outcome. A compromise upholds nobody."""
    # Empty blocks are compared too: one stands for a kept `extra` group.
    outcome = set(map(frozenset, ruling.outcome))
    return [n for n, blocks in ruling.divisions.items() if set(map(frozenset, blocks)) == outcome]
