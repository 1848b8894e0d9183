"""Conversion of one sense key between WordNet versions."""

from lexgroup.compare.versions import SenseMatcher
from lexgroup.resources import Resources
from lexgroup.store.senses import resolve_sense
from lexgroup.util.errors import NotFoundError
from lexgroup.util.names import get_key_entry


def convert_sense_key(
    resources: Resources, key: str, source_version: str, target_version: str | None
) -> str | None:
    """Return the equivalent of `key` in `target_version` (default: the pin), or None."""
    source = resources.get_wordnet(source_version)
    target = resources.get_wordnet(target_version) if target_version else resources.wordnet
    key = resolve_sense(key.lower(), get_key_entry(key.lower()), source)
    if source.get_sense(key) is None:
        raise NotFoundError(f"WordNet {source.version} has no sense {key}.")
    return SenseMatcher(source, target).map_key(key)
