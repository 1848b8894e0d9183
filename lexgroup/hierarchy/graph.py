"""Convert the hierarchy to a networkx graph, with scalar attributes that GraphML supports."""

from collections.abc import Iterable

import networkx

from lexgroup.hierarchy.records import Entry

_KINDS = {"propbank": "frameset", "verbnet": "class", "framenet": "frame"}


def to_graph(entries: Iterable[Entry]) -> "networkx.DiGraph[str]":
    """Return a parent-to-child graph of ids and sense keys, each with a `kind` and `label`."""
    graph: networkx.DiGraph[str] = networkx.DiGraph()
    for entry in entries:
        graph.add_node(entry.id, kind="entry", label=entry.id)
        for sense in entry.senses:
            graph.add_node(sense.key, kind="sense", label=sense.gloss, number=sense.number)
        graph.add_edges_from((entry.id, sense.key) for sense in entry.ungrouped)
        graph.add_edges_from((entry.id, frameset.id) for frameset in entry.framesets)
        for group in entry.groups:
            graph.add_node(group.id, kind="group", label=group.label)
            graph.add_edges_from((group.id, key) for key in group.sense_keys)
            if not any(group.id in frameset.groups for frameset in entry.framesets):
                graph.add_edge(entry.id, group.id)
            for link in group.links:
                graph.add_node(link.target, kind=_KINDS[link.resource], label=link.definition)
                is_parent = link.resource == "propbank"
                edge = (link.target, group.id) if is_parent else (group.id, link.target)
                graph.add_edge(*edge, source=link.source, status=link.status)
    return graph
