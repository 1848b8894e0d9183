"""Parse the group and target names that users type."""

import re
from collections.abc import Sequence

from lexgroup.model import Final, Group, Link
from lexgroup.model.links import LINK_RESOURCES, LinkResource
from lexgroup.resources import Resources
from lexgroup.resources.catalog import format_resource_title
from lexgroup.resources.verbnet import ClassId
from lexgroup.util.errors import NotFoundError
from lexgroup.util.names import normalize_entry_id
from lexgroup.util.text import find_close_matches, format_did_you_mean, format_list

_SHORT_NAMES = {"pb": "propbank", "vn": "verbnet", "fn": "framenet"}

_TargetRef = tuple[LinkResource, str]


def find_group(final: Final, raw_name: str) -> Group:
    """Return the group of `final` that `raw_name`, such as `3` or `leave-v.3`, names."""
    name = raw_name.strip().lower()
    if all(group.id != name for group in final.groups):
        prefixes = (name[: dot.start()] for dot in re.finditer(r"\.", name))
        entry = max(
            (p for p in prefixes if normalize_entry_id(p) == final.entry), key=len, default=""
        )
        name = name.removeprefix(f"{entry}.")
    if (successors := final.resolve_successors(name)) and name not in successors:
        raise NotFoundError(
            f"Group {name} of {final.entry} was retired. Its senses are in "
            f"{format_list(successors)}."
        )
    return final.group(name)


def find_resource(raw_name: str) -> LinkResource:
    """Return the resource that `raw_name`, such as `PropBank` or `pb`, names."""
    name = raw_name.strip().lower()
    for resource in LINK_RESOURCES:
        if resource == _SHORT_NAMES.get(name, name):
            return resource
    raise NotFoundError(f"“{name}” is not one of {format_list(LINK_RESOURCES)}.")


def find_target(
    raw_name: str, links: Sequence[Link], words: Sequence[str], resources: Resources
) -> _TargetRef:
    """Return the resource and id that `raw_name`, such as `Leave.2`, `13.3` or `vn:give`, names.

    A class number or name is searched for in `links`, then in the classes of `words`, then in all.
    """
    prefix, _, name = (part.strip() for part in raw_name.rpartition(":"))
    searched = [find_resource(prefix)] if prefix else LINK_RESOURCES
    linked = [(link.resource, link.target) for link in links if link.resource in searched]
    if matches := _match_by_id(name, linked):
        return _require_unique(raw_name, matches)
    indexes = {r: index for r in searched if (index := resources.get_target_index(r))}
    lemma_targets = [
        (r, t)
        for r, index in indexes.items()
        for word in words
        for t in index.get_entry_target_ids(word)
    ]
    all_targets = [(r, t) for r, index in indexes.items() for t in index.list_target_ids()]
    for scope in (linked, lemma_targets, all_targets):
        if matches := _match_by_id(name, all_targets) or _match_classes(name, scope):
            return _require_unique(raw_name, matches)
    titles = [format_resource_title(resource, index.version) for resource, index in indexes.items()]
    close_matches = find_close_matches(name, dict.fromkeys(t for _, t in lemma_targets), 3)
    close_matches = close_matches or find_close_matches(name, (t for _, t in all_targets))
    raise NotFoundError(
        f"There is no “{raw_name}” in {format_list(titles, 'or') or 'any pinned resource'}."
        + format_did_you_mean(close_matches)
    )


def _match_by_id(raw_name: str, targets: Sequence[_TargetRef]) -> list[_TargetRef]:
    exact = [pair for pair in targets if pair[1] == raw_name]
    normalized = _normalize_name(raw_name)
    return exact or [pair for pair in targets if _normalize_name(pair[1]) == normalized]


def _match_classes(raw_name: str, targets: Sequence[_TargetRef]) -> list[_TargetRef]:
    classes = [(pair, ClassId.parse(pair[1])) for pair in targets if pair[0] == "verbnet"]
    normalized = _normalize_name(raw_name)
    exact = [
        pair
        for pair, (name, number, branch) in classes
        if raw_name == number + branch or (normalized == _normalize_name(name) and not branch)
    ]
    return exact or [
        p for p, (name, number, _) in classes if normalized in (number, _normalize_name(name))
    ]


def _require_unique(raw_name: str, matches: Sequence[_TargetRef]) -> _TargetRef:
    if len(set(matches)) > 1:
        choices = sorted({f"{resource}:{target}" for resource, target in matches})
        raise NotFoundError(f"“{raw_name}” could be {format_list(choices, 'or')}. Say which.")
    return matches[0]


def _normalize_name(name: str) -> str:
    """Normalize `name`: `Leave.2` to `leave.02`, and `give impression` to `give_impression`."""
    return re.sub(r"^(\D+)\.(\d)$", r"\1.0\2", re.sub(r"[\s_-]+", "_", name.lower()))
