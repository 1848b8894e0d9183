"""The installation status of each resource, for `lexgroup data list`."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from lexgroup.resources.catalog import (
    DEFAULT_PINS,
    NONE,
    TITLES,
    find_release,
    get_credit,
    get_index_class,
    list_fetchable_versions,
    normalize_resource_name,
    normalize_version,
)
from lexgroup.resources.data_directory import DataDirectory
from lexgroup.resources.index import CORRUPT_INDEX_ERRORS, Index
from lexgroup.resources.pinned import Resources
from lexgroup.resources.records import Defect
from lexgroup.resources.verbnet import VerbNet


class ResourceStatus(NamedTuple):
    name: str
    version: str
    # Indexed; a local copy to index on first use; downloadable; or requiring `data add`.
    status: Literal["installed", "found", "available", "missing"]
    licence: str
    path: Path | None  # the copy that the index is built from
    defects: tuple[Defect, ...]


def get_resource_status(name: str, version: str) -> ResourceStatus:
    data_directory, index_type = DataDirectory(), get_index_class(name)
    index = data_directory.get_index_path(name, version)
    copy = next(data_directory.find_copies(name, version), None)
    license_text = get_credit(name, version).license
    with suppress(*CORRUPT_INDEX_ERRORS):
        defects = _collect_defects(index_type(index, version))
        return ResourceStatus(name, version, "installed", license_text, copy, defects)
    if copy:
        return ResourceStatus(name, version, "found", license_text, copy, ())
    if find_release(name, version):
        return ResourceStatus(name, version, "available", license_text, None, ())
    return ResourceStatus(name, version, "missing", license_text, None, ())


def _collect_defects(index: Index) -> tuple[Defect, ...]:
    defects = index.list_defects()
    if isinstance(index, VerbNet) and (wordnet := Resources().get_if_local("wordnet")):
        defects += index.find_unknown_keys(lambda key: wordnet.get_sense_number(key) is not None)
    return tuple(defects)


def list_resource_statuses(pins: Mapping[str, str]) -> list[ResourceStatus]:
    """List every local, fetchable or pinned version, without fetching or indexing."""
    data_directory, statuses = DataDirectory(), list[ResourceStatus]()
    for name in TITLES:
        versions = {*data_directory.list_versions(name), *list_fetchable_versions(name)}
        versions.add(pins.get(name, NONE))
        statuses += [get_resource_status(name, version) for version in sorted(versions - {NONE})]
    return statuses


def select_install_versions(
    pins: Mapping[str, str], name: str | None, version: str | None
) -> dict[str, str]:
    """Return the versions to install: all `pins`, or `name` at `version` (default: its pin)."""
    pinned = {name: pin for name, pin in (pins or DEFAULT_PINS).items() if pin != NONE}
    if name is None:
        return pinned
    name = normalize_resource_name(name)
    version = version or pinned.get(name, list_fetchable_versions(name)[0])
    return {name: normalize_version(name, version)}
