"""Merge an imported entry into the project's own.

Each surviving group keeps what the format cannot store, such as criteria in a sense map, and what
it stores unchanged. Importing an export therefore changes nothing.
"""

from collections.abc import Sequence
from pathlib import Path

from lexgroup.formats.import_context import ImportedEntry, set_provenance
from lexgroup.formats.links import list_link_keys
from lexgroup.formats.ontonotes_xml import strip_indentation
from lexgroup.hierarchy.xml_format import escape_invalid_xml_characters
from lexgroup.links import transfer_links
from lexgroup.links.properties import sort_links
from lexgroup.model import Final, Group, Grouping, Link, LinkFile
from lexgroup.model.edits import G
from lexgroup.model.group_ids import (
    amend_final,
    assign_permanent_ids,
    get_senseless_id_overrides,
    is_partition_changed,
)


def merge_grouping(old: G, imported: ImportedEntry) -> G:
    """Return `old` with the groups of `imported`, under their imported ids."""
    new = imported.final
    predecessors = _match_groups(old, imported)
    new_ids = {old_id: [new_id] for new_id, old_id in predecessors.items()}
    sense_keys = set(new.senses())
    groups = []
    for group in new.groups:
        if group.id in predecessors:
            before = old.group(predecessors[group.id]).replace(id=group.id).map_separates(new_ids)
            old_view, new_view = imported.view(before), imported.view(group)
            changes = {
                key: getattr(group, key) for key in new_view if new_view[key] != old_view[key]
            }
            if "criteria" in changes or "examples" in changes:
                changes = _restore_authors(changes, before)
            after = before.replace(senses=group.senses, **changes)
            also = tuple(key for key in after.also if key in sense_keys and key not in group.senses)
            group = after.replace(also=also)
        groups.append(group)
    rewritten = new.note and strip_indentation(escape_invalid_xml_characters(old.note)) != new.note
    note = new.note if rewritten else old.note
    return old.replace(groups=tuple(groups), ungrouped=new.ungrouped, note=note)


def _restore_authors(changes: dict[str, object], before: Group) -> dict[str, object]:
    """Restore the authors of the criteria and examples in `changes`, from `before`."""
    criteria = {(c.kind, c.value): c.authors for c in before.criteria}
    examples = {e.text: e.authors for e in before.examples}
    after = before.replace(**changes)
    return changes | {
        "criteria": tuple(
            c.replace(authors=criteria.get((c.kind, c.value), ())) for c in after.criteria
        ),
        "examples": tuple(e.replace(authors=examples.get(e.text, ())) for e in after.examples),
    }


def _match_groups(old: Grouping, imported: ImportedEntry) -> dict[str, str]:
    """Map the id of each imported group that continues a group of `old` to that group's id."""
    previous = Final.model_construct(entry=old.entry, wordnet=old.wordnet, groups=old.groups)
    live = {group.id for group in old.groups}
    overrides = get_senseless_id_overrides(old, imported.final)
    ids = assign_permanent_ids(previous, imported.final.groups, overrides)
    return {new_id: old_id for new_id, old_id in ids.items() if old_id in live}


def is_equivalent(old: Grouping, imported: ImportedEntry) -> bool:
    """Return whether `imported` differs from `old` only in the ids and order of its groups."""
    predecessors = _match_groups(old, imported)
    if not len(predecessors) == len(old.groups) == len(imported.final.groups):
        return False
    old_ids = {new_id: [old_id] for new_id, old_id in predecessors.items()}
    merged = merge_grouping(old, imported)
    return (merged.note, set(merged.ungrouped)) == (old.note, set(old.ungrouped)) and all(
        _normalize_order(group.replace(id=predecessors[group.id]).map_separates(old_ids))
        == _normalize_order(old.group(predecessors[group.id]))
        for group in merged.groups
    )


def _normalize_order(group: Group) -> Group:
    return group.replace(senses=frozenset(group.senses), also=frozenset(group.also))


def build_next_final(
    old: Final, imported: ImportedEntry, author: str
) -> tuple[Final, dict[str, str]]:
    """Return the final that replaces `old`, and the permanent id of each imported group.

    A new group gets its id from the file, unless the entry has ever used that id.
    """
    predecessors = _match_groups(old, imported)
    draft = merge_grouping(old, imported)
    used = {group.id for group in old.groups} | {retired.id for retired in old.retired}
    new_ids = [g.id for g in draft.groups if g.id not in predecessors and g.id not in used]
    reserved = {name: name for name in new_ids if imported.has_ids}
    previous = old.replace(groups=(*old.groups, *(Group(id=name) for name in reserved)))
    if is_partition_changed(old, draft):
        draft = draft.replace(credit=imported.final.credit)
    reason = f"Imported from {Path(imported.location.path).name}."
    final = amend_final(previous, draft, author, reason, predecessors | reserved)
    ids = {before.id: after.id for before, after in zip(draft.groups, final.groups, strict=True)}
    if imported.final.provenance or is_partition_changed(old, draft):
        final = set_provenance(final, imported.final.get_provenance())
    return final.replace(origin=imported.final.origin or old.origin), ids


def rename_link_groups(links: Sequence[Link], ids: dict[str, str]) -> list[Link]:
    return [link.replace(group=ids[link.group]) for link in links]


def merge_imported_links(
    old: LinkFile, links: Sequence[Link] | None, final: Final, previous: Final
) -> LinkFile:
    """Transfer `old` to `final`, and replace its unreviewed imported links with `links`."""
    link_file = old if final == previous else transfer_links(old, final, previous)
    if links is None:
        return link_file
    imported_keys = {name for link in links for name in list_link_keys(link)}
    kept = [
        link
        for link in link_file.links
        if not _is_unreviewed_import(link) or not imported_keys.isdisjoint(list_link_keys(link))
    ]
    kept_keys = {name for link in kept for name in list_link_keys(link)}
    new = [link for link in links if kept_keys.isdisjoint(list_link_keys(link))]
    if not new and len(kept) == len(link_file.links):
        return link_file
    return link_file.replace(links=sort_links([*kept, *new], final))


def _is_unreviewed_import(link: Link) -> bool:
    return link.source == "imported" and link.status in ("unreviewed", "unresolved")
