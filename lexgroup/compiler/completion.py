"""Build provisional entries for the verbs that have no final. No file is written.

A provisional group's id is `~` and its lowest sense number, as in `walk-v.~3`. `model.GroupId`
excludes `~`, so no final can have such an id.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from lexgroup.hierarchy.records import PROVISIONAL_MARK
from lexgroup.model import Final, Group, Link
from lexgroup.store.workspace import Workspace
from lexgroup.util.names import get_key_entry, split_entry

SUGGESTION_CREDIT = "Machine-made by lexgroup suggest"


class ProvisionalGroup(NamedTuple):
    senses: tuple[str, ...]
    label: str
    confidence: float | None = None
    # Their `group` field is ignored.
    links: tuple[Link, ...] = ()
    # The id of the final's group that contains `senses`, if there is one.
    included_in: str = ""


# Partitions the given sense keys of an entry.
GroupSuggester = Callable[[str, Sequence[str]], Iterable[ProvisionalGroup]]


class ProvisionalEntry(NamedTuple):
    final: Final
    links: tuple[Link, ...]
    # In the order of `final.groups`.
    groups: tuple[ProvisionalGroup, ...]

    def get_own_groups(self) -> tuple[Group, ...]:
        """Return the groups of `final` whose senses are in no other entry's final."""
        pairs = zip(self.final.groups, self.groups, strict=True)
        return tuple(group for group, source in pairs if not source.included_in)


class InventoryCompleter:
    """Supplies an entry for each verb whose final was not passed to `add_final`."""

    def __init__(self, workspace: Workspace, suggest_groups: GroupSuggester) -> None:
        self._workspace = workspace
        self._suggest_groups = suggest_groups
        self._final_entries: set[str] = set()
        # For each included phrasal sense, the entry, id and label of each group that contains it.
        self._including_groups: dict[str, list[tuple[str, str, str]]] = {}

    def add_final(self, final: Final) -> None:
        self._final_entries.add(final.entry)
        for group in final.groups:
            for key in group.senses:
                if get_key_entry(key) != final.entry:
                    item = final.entry, f"{final.entry}.{group.id}", group.label
                    self._including_groups.setdefault(key, []).append(item)

    def iter_entries(self, entries: Collection[str] = ()) -> Iterator[ProvisionalEntry]:
        """Yield the provisional entries among `entries`, or all of them if that is empty."""
        verbs = (item.id for item in self._workspace.resources.wordnet.list_entry_summaries("v"))
        selected = (verb for verb in verbs if not entries or verb in entries)
        missing = [verb for verb in selected if verb not in self._final_entries]
        return map(self._build_entry, self._workspace.progress(missing, "Suggesting groups"))

    def _build_entry(self, entry: str) -> ProvisionalEntry:
        wordnet = self._workspace.resources.wordnet
        keys = wordnet.get_sense_keys(entry)
        groups = self._list_included_groups(entry, keys)
        if free_keys := [key for key in keys if key not in self._including_groups]:
            groups += self._suggest_groups(entry, free_keys)
        groups_by_number = {min(map(keys.index, group.senses)) + 1: group for group in groups}
        groups_by_id = {
            f"{PROVISIONAL_MARK}{number}": group
            for number, group in sorted(groups_by_number.items())
        }
        # `replace` does not validate, so it accepts a provisional id.
        template = Group(id="1")
        final = Final(entry=entry, wordnet=wordnet.version).replace(
            provenance="suggested" if len(keys) > 1 else "monosemous",
            credit=SUGGESTION_CREDIT if len(keys) > 1 and free_keys else "",
            groups=tuple(
                template.replace(id=group_id, label=group.label, senses=group.senses)
                for group_id, group in groups_by_id.items()
            ),
        )
        links = [
            link.replace(group=group_id)
            for group_id, group in groups_by_id.items()
            for link in group.links
        ]
        return ProvisionalEntry(final, tuple(links), tuple(groups_by_id.values()))

    def _list_included_groups(self, entry: str, keys: Sequence[str]) -> list[ProvisionalGroup]:
        """Partition the `keys` that finals contain as those finals do."""

        def rank_group(item: tuple[str, str, str]) -> tuple[bool, str]:
            # As in `Hierarchy`, the entry of the phrase's first word has priority.
            return not entry.startswith(f"{split_entry(item[0])[0]}_"), item[0]

        blocks: dict[tuple[str, str, str], list[str]] = {}
        for key in keys:
            if key in self._including_groups:
                blocks.setdefault(min(self._including_groups[key], key=rank_group), []).append(key)
        return [
            ProvisionalGroup(tuple(block), label, included_in=group_id)
            for (_, group_id, label), block in blocks.items()
        ]
