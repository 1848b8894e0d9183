"""Record that no roleset, class or frame fits a group."""

from lexgroup.links.input_parsing import find_group, find_resource
from lexgroup.links.review import review_link
from lexgroup.model import Final, LinkFile
from lexgroup.model.links import NoTarget
from lexgroup.resources import Resources


def set_no_target(
    link_file: LinkFile,
    final: Final,
    resources: Resources,
    group: str,
    resource: str,
    *,
    reviewer: str = "",
    clear: bool = False,
) -> LinkFile:
    """Record that nothing in `resource` fits `group`, and reject the group's links to it.

    `group` and `resource` are raw user input. `clear` removes the record, and changes no link.
    """
    record = NoTarget(
        group=find_group(final, group).id, resource=find_resource(resource), reviewer=reviewer
    )
    records = [other for other in link_file.no_targets if other.key != record.key]
    if not clear:
        records.append(record)
        for link in link_file.links:
            if (link.group, link.resource) == record.key and link.status != "rejected":
                target = f"{link.resource}:{link.target}"
                link_file, _ = review_link(
                    link_file, final, resources, link.group, target, "rejected", reviewer
                )
    return link_file.replace(no_targets=tuple(sorted(records, key=lambda other: other.key)))
