"""Apply a reviewer's decision: accept, reject or add a link."""

from collections.abc import Sequence
from typing import Literal

from lexgroup.links.assertions import Assertions
from lexgroup.links.input_parsing import find_group, find_target
from lexgroup.links.properties import list_group_entries, merge_links, sort_links
from lexgroup.links.roles import align_roles
from lexgroup.links.target_resolution import find_successor
from lexgroup.links.transfer import transfer_no_targets
from lexgroup.model import Final, Group, Link, LinkFile
from lexgroup.resources import Resources
from lexgroup.resources.catalog import format_resource_title
from lexgroup.resources.targets import TargetIndex
from lexgroup.util.arguments import require_choice
from lexgroup.util.errors import NotFoundError
from lexgroup.util.names import get_key_entry
from lexgroup.util.text import format_did_you_mean

Decision = Literal["accepted", "rejected", "unreviewed"]


def review_link(
    link_file: LinkFile | None,
    final: Final,
    resources: Resources,
    group: str,
    target: str,
    decision: Decision,
    reviewer: str = "",
) -> tuple[LinkFile, Link]:
    """Apply `decision`, and return the new link file and the link.

    `group` and `target` are raw user input. A target without a link gets a manual one. Accepting a
    candidate of an unresolved link resolves that link.
    """
    require_choice("decision", decision, Decision)
    link_file = link_file or LinkFile(entry=final.entry, wordnet=final.wordnet)
    selected_group = find_group(final, group)
    before = [link for link in link_file.links if link.group == selected_group.id]
    words = list_group_entries(final.entry, selected_group.senses)
    resource, name = find_target(target, before, words, resources)
    same = [link for link in before if (link.resource, link.target) == (resource, name)]
    link = same[0] if same else Link(group=selected_group.id, resource=resource, target=name)
    index = resources.get_target_index(resource)
    if decision != "rejected" and index and name not in index:
        close_matches = link.candidates or find_successor(index, name, final.entry).candidates
        raise NotFoundError(
            f"{format_resource_title(resource, index.version)} has no {name}, so it can only be "
            "rejected." + format_did_you_mean(close_matches[:3])
        )
    stale = [
        other
        for other in before
        if decision == "accepted" and other.status == "unresolved" and other not in same
        if other.resource == resource and name in other.candidates
    ]
    # The choice is ambiguous if the target is a candidate of two stale links.
    if len(stale) == 1:
        resolved = stale[0].replace(target=name, formerly=(*stale[0].formerly, stale[0].target))
        link = merge_links(link, resolved) if same else resolved
        same += stale
    link = link.replace(
        status=decision,
        reviewer="" if decision == "unreviewed" else reviewer,
        candidates=(),
        # Naming the senses lets the decision follow them through a regrouping.
        senses=tuple(key for key in link.senses if key in selected_group.senses)
        or _find_covered_senses(name, selected_group, final.entry, index),
    )
    after = [*(other for other in before if other not in same), link]
    after = _recompute_roles(after, before, selected_group, final, resources)
    others = [other for other in link_file.links if other.group != selected_group.id]
    link_file = link_file.replace(links=sort_links([*others, *after], final))
    return transfer_no_targets(link_file, final), after[-1]


def _find_covered_senses(
    target: str, group: Group, entry: str, index: TargetIndex | None
) -> tuple[str, ...]:
    """Return the senses of `group` that `target` covers: all, unless it belongs to a phrase."""
    if index is None or index.has_member(target, entry):
        return group.senses
    covered = tuple(key for key in group.senses if index.has_member(target, get_key_entry(key)))
    return covered or group.senses


def _recompute_roles(
    after: Sequence[Link], before: Sequence[Link], group: Group, final: Final, resources: Resources
) -> list[Link]:
    """Recompute the role rows of the links in `after`, except those that were edited manually."""
    assertions = Assertions(resources)
    manual_keys = {
        (link.resource, link.target)
        for link in before
        if link.roles and link.roles != align_roles(link, before, group, final.entry, assertions)
    }
    return [
        link
        if (link.resource, link.target) in manual_keys or link.status in ("rejected", "unresolved")
        else link.replace(roles=align_roles(link, after, group, final.entry, assertions))
        for link in after
    ]
