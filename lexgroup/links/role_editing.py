"""Edit a link's role alignment as text, with one `Arg0 = Agent = Donor` row on each line."""

from collections.abc import Iterable, Iterator

from lexgroup.links.assertions import Assertions
from lexgroup.links.review import review_link
from lexgroup.links.roles import align_roles, find_unknown_roles
from lexgroup.model import Final, LinkFile, RoleRow
from lexgroup.model.links import LINK_RESOURCES
from lexgroup.resources import TITLES, Resources
from lexgroup.util.errors import NotFoundError, WorkflowError
from lexgroup.util.text import format_truncated_list

EMPTY_CELL = "-"
_MAX_LISTED_ROLE_COUNT = 12


def format_role_rows(rows: Iterable[RoleRow]) -> str:
    return "\n".join(
        " = ".join(getattr(row, resource) or EMPTY_CELL for resource in LINK_RESOURCES)
        for row in rows
    )


def _parse_role_rows(text: str) -> Iterator[RoleRow]:
    for line in filter(str.strip, text.splitlines()):
        cells = ["" if cell == EMPTY_CELL else cell for cell in map(str.strip, line.split("="))]
        if len(cells) != len(LINK_RESOURCES):
            raise WorkflowError(
                f"“{line.strip()}” needs 3 roles, as in “Arg0 = Agent = Donor”. "
                f"Write {EMPTY_CELL} for a missing one."
            )
        if any(cells):
            yield RoleRow(propbank=cells[0], verbnet=cells[1], framenet=cells[2])


def set_link_roles(
    link_file: LinkFile,
    final: Final,
    resources: Resources,
    group: str,
    target: str,
    text: str,
    reviewer: str = "",
) -> LinkFile:
    """Accept the link from `group` to `target`, with the role rows in `text`.

    Blank `text` restores the resources' alignment. Raise `NotFoundError` for an unknown role.
    """
    rows = list(_parse_role_rows(text))
    link_file, link = review_link(link_file, final, resources, group, target, "accepted", reviewer)
    assertions = Assertions(resources)
    for role in find_unknown_roles(link.replace(roles=tuple(rows)), link_file, assertions):
        if not role.correction:
            raise NotFoundError(
                f"“{role.name}” is not one of these {TITLES[role.resource]} roles: "
                f"{format_truncated_list(role.roles, _MAX_LISTED_ROLE_COUNT)}."
            )
        rows[role.row] = rows[role.row].replace(**{role.resource: role.correction})
    siblings = [other for other in link_file.links if other.group == link.group]
    roles = tuple(dict.fromkeys(rows)) or align_roles(
        link, siblings, final.group(link.group), final.entry, assertions
    )
    edited = link.replace(roles=roles)
    return link_file.replace(links=tuple(edited if o == link else o for o in link_file.links))
