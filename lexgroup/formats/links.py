"""Repair the links of an import, recording an issue for each stale one."""

from lexgroup.formats.import_context import ImportContext, ImportedEntry
from lexgroup.formats.import_issues import IssueKind
from lexgroup.links import repair_links
from lexgroup.links.properties import get_link_key, sort_links
from lexgroup.model import Link, LinkFile
from lexgroup.resources.catalog import find_release, format_resource_title, list_fetchable_versions
from lexgroup.store.normalization import normalize_references
from lexgroup.util.text import format_did_you_mean


def repair_imported_links(imported: ImportedEntry, context: ImportContext) -> LinkFile:
    final, resources = imported.final, context.workspace.resources
    located_links = imported.links or ()
    link_file = LinkFile(entry=final.entry, wordnet=final.wordnet, credit=final.credit)
    indexes = {
        link.resource: resources.get_target_index(link.resource) for link, _ in located_links
    }
    stale = [
        (link, location)
        for link, location in located_links
        if link.target not in (indexes[link.resource] or ())
    ]
    links = tuple(link for link, _ in located_links)
    if stale:
        links = repair_links(link_file.replace(links=links), final, resources).links
        # The store would correct letter case on reading, but would not record the former id.
        unresolved = link_file.replace(links=tuple(k for k in links if k.status == "unresolved"))
        corrected_links = normalize_references(unresolved, context.workspace).links
        normalized = dict(zip(unresolved.links, corrected_links, strict=True))
        if any(link != corrected for link, corrected in normalized.items()):
            links = tuple(_record_former_target(link, normalized.get(link, link)) for link in links)
            links = repair_links(link_file.replace(links=links), final, resources).links
    successors = {name: link for link in links for name in list_link_keys(link)}
    for old, location in stale:
        index = indexes[old.resource]
        if index is None:
            kind, message = IssueKind.LINK_UNCHECKED, f"{old.target} of {old.resource}."
        else:
            new = successors[get_link_key(old)]
            problem = f"{format_resource_title(old.resource, index.version)} has no {old.target}."
            kind, message = IssueKind.LINK_REPAIRED, f"{problem} It is now {new.target}."
            if new.status == "unresolved":
                kind = IssueKind.LINK_UNRESOLVED
                message = problem + format_did_you_mean(new.candidates)
                context.notes += _suggest_newer_release(old.resource, index.version)
        context.add_issue(kind, location, final.entry, old.group, message)
    return link_file.replace(links=sort_links(links, final))


def _suggest_newer_release(resource: str, version: str) -> list[str]:
    """Return advice to migrate, if `version` is not the newest release of `resource`."""
    newest = list_fetchable_versions(resource)[0]
    if version == newest or not find_release(resource, version):
        return []
    return [
        f"Links that {format_resource_title(resource, version)} lacks may be of a later version. "
        f"`lexgroup migrate --{resource} {newest}` tries them again."
    ]


def list_link_keys(link: Link) -> set[tuple[str, str, str]]:
    """Return the key of `link`, and its keys before any repair."""
    return {get_link_key(link), *((link.group, link.resource, old) for old in link.formerly)}


def _record_former_target(original: Link, normalized: Link) -> Link:
    if original.target == normalized.target:
        return original
    formerly = (*original.formerly, original.target)
    return original.replace(target=normalized.target, formerly=formerly)
