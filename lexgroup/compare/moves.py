"""The minimum number of senses that must change group to turn one partition into another.

A maximum-weight matching pairs the groups by shared senses. Every other sense has to move.
"""

from lexgroup.compare.agreement import Division, count_overlaps


def count_moves(left: Division, right: Division) -> int:
    """Count the moves from `left` to `right`, over the senses that both contain."""
    table = count_overlaps(left, right)
    largest_cells = {cell[0]: cell for cell in sorted(table, key=table.__getitem__)}.values()
    # If the rows' largest cells form a matching, it is optimal, and networkx need not be imported.
    matching = list(largest_cells)
    if len({column for _, column in matching}) < len(matching):
        import networkx

        graph: networkx.Graph[int] = networkx.Graph()
        # Columns are negative nodes, to keep them distinct from rows.
        graph.add_weighted_edges_from((row, ~column, size) for (row, column), size in table.items())
        matching = [(max(edge), ~min(edge)) for edge in networkx.max_weight_matching(graph)]
    return sum(table.values()) - sum(table[cell] for cell in matching)
