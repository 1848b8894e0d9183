"""Find the pairs of groups that no criterion distinguishes."""

from itertools import combinations

from lexgroup.model import Group, Grouping


def list_undistinguished_pairs(grouping: Grouping) -> list[tuple[Group, Group]]:
    """Return the pairs of groups in which neither lists the other under `separates`."""
    separated_ids = {
        group.id: {other for criterion in group.criteria for other in criterion.separates}
        for group in grouping.groups
    }
    return [
        (left, right)
        for left, right in combinations(grouping.groups, 2)
        if right.id not in separated_ids[left.id] and left.id not in separated_ids[right.id]
    ]
