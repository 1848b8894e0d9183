"""Flatten a compiled lexicon to a table with one row for each sense."""

from collections.abc import Iterable

from lexgroup.hierarchy.records import Entry, Frameset, Group, Sense
from lexgroup.util.names import get_key_entry, split_entry

Row = dict[str, str | int | float | None]

COLUMNS = (
    *("sense_key", "lemma", "pos", "sense_number", "synset", "ili", "gloss"),
    *("entry", "group", "label", "provenance", "confidence"),
    *("propbank", "verbnet", "framenet", "suggested_links"),
)


def build_row(
    sense: Sense, entry: Entry, group: Group | None, framesets: Iterable[Frameset]
) -> Row:
    """Return the row of `sense`. Lists are separated by spaces, and a missing value is None."""
    rolesets = [frameset.id for frameset in framesets]
    links = [
        link
        for link in (group.links if group else ())
        if (
            link.target in rolesets
            if link.resource == "propbank"
            else sense.key in (link.senses or [sense.key])
        )
    ]
    values = (
        *(sense.key, *split_entry(get_key_entry(sense.key)), sense.number),
        *(sense.synset, sense.ili, sense.gloss, entry.id),
        *((group.id, group.label) if group else (None, None)),
        *(entry.provenance, group.confidence if group else None),
        " ".join(rolesets),
        " ".join(link.target for link in links if link.resource == "verbnet"),
        " ".join(link.target for link in links if link.resource == "framenet"),
        " ".join(
            link.target
            for link in links
            if (link.source, link.status) == ("suggested", "unreviewed")
        ),
    )
    return {name: None if v == "" else v for name, v in zip(COLUMNS, values, strict=True)}
