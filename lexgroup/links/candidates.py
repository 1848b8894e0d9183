"""The targets that a group could be linked to, for review."""

from collections.abc import Iterable
from typing import NamedTuple

from lexgroup.links.properties import list_group_entries
from lexgroup.model import Group, Link
from lexgroup.model.group import deduplicate_strings
from lexgroup.model.links import LINK_RESOURCES, LinkResource
from lexgroup.resources import Resources
from lexgroup.resources.records import Target


class Candidate(NamedTuple):
    resource: LinkResource
    id: str
    target: Target | None  # None if the id is stale, or its resource is not installed
    link: Link | None  # the group's link to it, with its status, roles and evidence
    gloss: str = ""  # what the lemma means in a frame
    replaces: tuple[str, ...] = ()  # the group's unresolved ids that it may stand for


def list_candidates(
    group: Group, entry: str, links: Iterable[Link], resources: Resources
) -> list[Candidate]:
    """List, by resource, `group`'s links, their possible successors and its lemmas' other targets.

    Only installed resources are used.
    """
    links = [link for link in links if link.group == group.id]
    words = list_group_entries(entry, group.senses)
    results = []
    for resource in LINK_RESOURCES:
        index = resources.get_if_local(resource)
        linked = {link.target: link for link in links if link.resource == resource}
        successors = [name for link in linked.values() for name in link.candidates]
        others = [n for word in words for n in index.get_entry_target_ids(word)] if index else []
        for name in deduplicate_strings([*linked, *successors, *others]):
            glosses = (index.get_member_gloss(name, word) for word in words) if index else ()
            gloss, target = next(filter(None, glosses), ""), index.get(name) if index else None
            replaces = tuple(old for old, link in linked.items() if name in link.candidates)
            results.append(Candidate(resource, name, target, linked.get(name), gloss, replaces))
    return results
