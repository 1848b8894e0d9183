"""Check a final's retired ids, their successors, and its doubtful senses."""

from collections.abc import Iterator

from lexgroup.model import Final
from lexgroup.model.base import SenseMap
from lexgroup.store.document import Document
from lexgroup.store.workspace import Workspace
from lexgroup.validation.finding import Finding, Rule, locate_value

RETIRED_ID_REUSED = Rule(
    "retired-id-reused",
    "error",
    "Give the group an id that the entry has never had. `lexgroup edit --final` does so itself.",
    "Tagged corpora cite a final's ids. If a retired id were used again, their old tags would "
    "silently name the wrong group.",
)
UNKNOWN_SUCCESSOR = Rule(
    "unknown-successor",
    "error",
    "Name a group of this final, or another retired id.",
    "A retired id lists the groups that received its senses, so that old tags can be resolved.",
)
DOUBTFUL_SENSE = Rule(
    "doubtful-sense",
    "warning",
    "Review the sense with `lexgroup edit ENTRY --final`. Saving clears the record.",
    "A migration matched an old sense to one of the new WordNet with low confidence.",
)


def check_final_ids(document: Document[Final]) -> Iterator[Finding]:
    final = document.value
    for index, change in enumerate(final.doubtful):
        outcome = f" became {change.successor}" if change.successor else " was matched"
        message = f"{change.sense} of WordNet {change.wordnet}{outcome}, with low confidence."
        yield DOUBTFUL_SENSE.create_finding(
            locate_value(document, "doubtful", index, "sense"), message
        )
    if not final.retired:
        return
    live_locations = {
        group.id: locate_value(document, "group", n, "id") for n, group in enumerate(final.groups)
    }
    retired_locations = {
        old.id: locate_value(document, "retired", n, "id") for n, old in enumerate(final.retired)
    }
    for index, old in enumerate(final.retired):
        location = locate_value(document, "retired", index, "id")
        if old.id in live_locations:
            message = f"The id {old.id} was retired."
            yield RETIRED_ID_REUSED.create_finding(live_locations[old.id], message, location)
        elif retired_locations[old.id].key_path != location.key_path:
            message = f"The id {old.id} is retired twice."
            yield RETIRED_ID_REUSED.create_finding(retired_locations[old.id], message, location)
        for successor_index, successor in enumerate(old.successors):
            if successor == old.id or (
                successor not in live_locations and successor not in retired_locations
            ):
                yield UNKNOWN_SUCCESSOR.create_finding(
                    locate_value(document, "retired", index, "successors", successor_index),
                    f"The successor {successor} of {old.id} is not another of this final's ids.",
                )


def create_key_mapper(workspace: Workspace, source: str, target: str) -> SenseMap | None:
    """Return a map of sense keys between two WordNet versions, or None if one is unavailable."""
    from lexgroup.compare.versions import SenseMatcher

    old, new = map(workspace.find_wordnet, (source, target))
    return SenseMatcher(old, new).map_key_uniquely if old and new else None
