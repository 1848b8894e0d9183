"""Normalize hand-written versions, senses, group ids and link targets."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from lexgroup.model import EntryFile, Final, Grouping, Link, LinkFile
from lexgroup.resources.catalog import normalize_version
from lexgroup.store.senses import resolve_sense
from lexgroup.util.errors import ResourceError
from lexgroup.util.names import normalize_entry_id

if TYPE_CHECKING:
    from lexgroup.resources.targets import TargetIndex
    from lexgroup.store.workspace import Workspace

E = TypeVar("E", bound=EntryFile)
G = TypeVar("G", bound=Grouping)


def normalize_references(value: E, workspace: "Workspace") -> E:
    """Return `value` in canonical spelling. Unresolvable references are left for `validate`."""
    if value.wordnet != workspace.resources.pins["wordnet"]:
        with suppress(ResourceError):
            value = value.replace(wordnet=normalize_version("wordnet", value.wordnet))
    if not has_only_keys(value) and (wordnet := workspace.find_wordnet(value.wordnet)):
        entry = value.entry
        value = value.map_senses(lambda raw_sense: resolve_sense(raw_sense, entry, wordnet))
    if isinstance(value, Grouping):
        return _strip_group_id_prefixes(value)
    if isinstance(value, LinkFile):
        names = {link.resource for link in value.links}
        indexes = {name: workspace.resources.get_if_local(name) for name in names}
        links = tuple(
            [_normalize_link(link, value.entry, indexes[link.resource]) for link in value.links]
        )
        return value if links == value.links else value.replace(links=links)
    return value


def has_only_keys(value: EntryFile) -> bool:
    """Return whether every sense in `value` looks like a full key: four colons and no space."""
    senses = [key for block in value.iter_sense_lists() for key in block]
    joined = "".join(senses)
    return joined.count(":") == 4 * len(senses) and " " not in joined


def strip_entry_prefix(raw_id: str, entry: str) -> str:
    """Return `raw_id` without the prefix `entry`: `develop-v.1` becomes `1`."""
    for separator in "-.":
        name, infix, group_id = raw_id.rpartition(f"{separator}{entry[-1]}.")
        if infix and group_id and normalize_entry_id(f"{name}-{entry[-1]}") == entry:
            return group_id
    return raw_id


def _strip_group_id_prefixes(grouping: G) -> G:
    """Strip the entry from fully qualified group ids, since the compiler adds it again."""
    if not any("." in group.id for group in grouping.groups):
        return grouping

    def strip_prefixes(ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(strip_entry_prefix(raw_id, grouping.entry) for raw_id in ids)

    groups = tuple(
        group.replace(
            id=strip_entry_prefix(group.id, grouping.entry),
            criteria=tuple(
                c.replace(separates=strip_prefixes(c.separates)) for c in group.criteria
            ),
        )
        for group in grouping.groups
    )
    if not isinstance(grouping, Final):
        return grouping.replace(groups=groups)
    retired = tuple(
        old.replace(
            id=strip_entry_prefix(old.id, grouping.entry), successors=strip_prefixes(old.successors)
        )
        for old in grouping.retired
    )
    return grouping.replace(groups=groups, retired=retired)


def _normalize_link(link: Link, entry: str, index: "TargetIndex | None") -> Link:
    if "." in link.group:
        link = link.replace(group=strip_entry_prefix(link.group, entry))
    if index is None or link.target in index:
        return link
    lowercase_target = link.target.lower()
    variants = index.find_spelling_variants(lowercase_target)
    matches = [target for target in variants if target.lower() == lowercase_target]
    return link.replace(target=matches[0]) if len(matches) == 1 else link
