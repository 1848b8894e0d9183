"""Describe the changes that a migration makes to each entry."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from lexgroup.compare.versions import SenseMatch, SenseMatcher
from lexgroup.links.properties import get_link_key
from lexgroup.model import Final, Grouping, Link, LinkFile
from lexgroup.model.group import deduplicate_strings
from lexgroup.resources.wordnet import WordNet

SenseOutcome = Literal["kept", "rekeyed", "doubtful", "lost", "merged", "split", "new", "returned"]


class SenseChange(NamedTuple):
    """The outcome for one sense. A split sense has an additional record for each new part."""

    fate: SenseOutcome
    # The source version.
    wordnet: str
    old: str | None
    new: str | None
    old_gloss: str
    new_gloss: str
    # Its group in the final: the old group or, for a restored sense, the new one.
    group: str | None


class LinkChange(NamedTuple):
    group: str
    resource: str
    target: str
    fate: Literal["repaired", "unresolved", "stranded", "trimmed"]
    # The new target of a repaired link.
    successor: str | None = None
    # The role names removed from a trimmed link.
    roles: tuple[str, ...] = ()


class EntryMigrationReport(NamedTuple):
    entry: str
    # The number of senses whose key is unchanged. `senses` lists the others.
    kept: int
    senses: tuple[SenseChange, ...]
    links: tuple[LinkChange, ...]
    # The final's groups that are left with no sense.
    emptied: tuple[str, ...]
    # The groupers whose submitted passes become drafts.
    drafts: tuple[str, ...]
    # Whether the final gains an ungrouped or doubtful sense.
    to_review: bool
    # Whether the final is omitted because the user has not submitted a pass.
    concealed: bool


def iter_sense_changes(
    matcher: SenseMatcher, old: Final, new: Final, own_pass: Grouping | None
) -> Iterator[SenseChange]:
    """Yield a change for each sense of the lemma, and each phrasal sense in `old` or `own_pass`.

    `old` and `new` are the final before and after migration. Both are empty if it is hidden.
    """

    def create_change(fate: SenseOutcome, old_key: str | None, new_key: str | None) -> SenseChange:
        group = old.group_of(old_key) if old_key else new.group_of(new_key or "")
        glosses = (
            ("", "")
            if fate == "kept"
            else (_get_gloss(old_key, matcher.old), _get_gloss(new_key, matcher.new))
        )
        return SenseChange(
            fate, matcher.old.version, old_key, new_key, *glosses, group.id if group else None
        )

    keys = deduplicate_strings(
        [*matcher.match_entry(old.entry), *old.senses(), *(own_pass or old).senses()]
    )
    # Migrating back resolves a doubtful match, so the final no longer records it.
    doubtful_keys = {doubt.sense for doubt in new.doubtful}
    reported_keys: set[str | None] = set()
    for match in map(matcher.match, keys):
        parts = [key for key in match.offshoots if not new.group_of(key)]
        is_resolved = (
            not match.merged and match.old in old.senses() and match.old not in doubtful_keys
        )
        yield create_change(
            _classify_match(match, certain=match.certain or is_resolved), match.old, match.new
        )
        yield from (create_change("split", match.old, key) for key in parts)
        reported_keys.update(parts, [match.new])
    for key in deduplicate_strings([*matcher.find_new_keys(old.entry), *new.senses()]):
        if key not in reported_keys:
            yield create_change("returned" if new.group_of(key) else "new", None, key)


def needs_review(change: SenseChange, final: Final) -> bool:
    if change.fate in ("new", "split"):
        return change.new in final.ungrouped
    return any(doubt.successor == change.new for doubt in final.doubtful)


def _classify_match(match: SenseMatch, *, certain: bool) -> SenseOutcome:
    if match.new is None:
        return "lost"
    if not certain:
        return "merged" if match.merged else "doubtful"
    return "kept" if match.new == match.old else "rekeyed"


def _get_gloss(key: str | None, wordnet: WordNet) -> str:
    sense = wordnet.get_sense(key) if key else None
    return sense.definition if sense else ""


def find_stranded_links(old: LinkFile, new: LinkFile) -> Iterator[LinkChange]:
    """Yield the links that had senses in `old` and have none in `new`."""
    with_senses = {get_link_key(link) for link in new.links if link.senses}
    for link in old.links:
        if link.senses and get_link_key(link) not in with_senses:
            yield LinkChange(*get_link_key(link), "stranded")


def find_stale_links(
    old: LinkFile, new: LinkFile, changed_resources: Collection[str]
) -> Iterator[LinkChange]:
    """Yield the links that are repaired, newly unresolved, or unresolved in `changed_resources`."""
    successors = {
        get_link_key(link.replace(target=name)): link
        for link in new.links
        for name in link.formerly
    }
    successors |= {get_link_key(link): link for link in new.links}
    for link in old.links:
        successor = successors[get_link_key(link)]
        if successor.status == "unresolved":
            if link.status != "unresolved" or link.resource in changed_resources:
                yield LinkChange(*get_link_key(link), "unresolved")
        elif successor.target != link.target or link.status == "unresolved":
            yield LinkChange(*get_link_key(link), "repaired", successor.target)


def find_trimmed_links(old: LinkFile, new: LinkFile) -> Iterator[LinkChange]:
    """Yield the links that lost a role between `old` and `new`."""
    for before, after in zip(old.links, new.links, strict=True):
        if before.roles != after.roles:
            lost = _get_role_names(before) - _get_role_names(after)
            yield LinkChange(*get_link_key(before), "trimmed", roles=tuple(sorted(lost)))


def _get_role_names(link: Link) -> set[str]:
    return {name for row in link.roles for name in row.model_dump().values() if name}
