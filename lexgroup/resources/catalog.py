"""The supported resources: their versions, sources, authors and licenses."""

import re
from collections.abc import Mapping
from importlib import import_module
from types import MappingProxyType
from typing import NamedTuple

from lexgroup.resources.index import Index
from lexgroup.util.errors import ResourceError
from lexgroup.util.text import find_close_matches, format_did_you_mean, format_list

NONE = "none"

# Each title is also the name of the resource's `Index` class.
TITLES = {
    "wordnet": "WordNet",
    "semcor": "SemCor",
    "propbank": "PropBank",
    "verbnet": "VerbNet",
    "framenet": "FrameNet",
    "semlink": "SemLink",
    "omw": "OMW",
}
DEFAULT_PINS: Mapping[str, str] = MappingProxyType(
    {
        "wordnet": "3.0",
        "semcor": "3.0",
        "propbank": "1.0",
        "verbnet": "3.3",
        "framenet": "1.7",
        "semlink": NONE,
        "omw": NONE,
    }
)
# The default corpora, from NLTK's data, each with the terms of use that NLTK's index gives.
TEXT_CORPORA = {
    "brown": "For non-commercial use",
    "reuters": "For research only; cite “Reuters-21578, Distribution 1.0”",
    "abc": "No licence stated; by the Australian Broadcasting Corporation",
    "state_union": "Public domain",
}


class Release(NamedTuple):
    """A fetchable version: an NLTK corpus, directories of a GitHub commit, or a release asset."""

    name: str
    version: str
    license: str
    corpus: str = ""
    repository: str = ""
    commit: str = ""
    directories: tuple[str, ...] = ()
    # Only the files of `directories` with these endings are extracted.
    suffixes: tuple[str, ...] = (".xml", ".json", ".txt")
    # `TAG/FILE` of a GitHub release, with the file's checksum.
    asset: str = ""
    sha256: str = ""
    # Its license is stricter than the newest version's, so `init` pins it only on request.
    is_restricted: bool = False


_UNSTATED_LICENSE = "No licence stated"
_WORDNET_LICENSE = "WordNet licence"
_OEWN_LICENSE = "CC BY 4.0, and the WordNet licence"
_OEWN_REPOSITORY = "globalwordnet/english-wordnet"
_NLTK_PERMISSION_LICENSE = "Distributed in NLTK's data with permission"

# In the order that `init` prefers: the newest, except that the others refer to WordNet 3.0.
RELEASES = (
    Release("wordnet", "3.0", _WORDNET_LICENSE, "wordnet"),
    Release("wordnet", "3.1", _WORDNET_LICENSE, "wordnet31"),
    Release("wordnet", "oewn-2021", _OEWN_LICENSE, "wordnet2021"),
    Release(
        *("wordnet", "oewn-2024", _OEWN_LICENSE),
        repository=_OEWN_REPOSITORY,
        asset="2024-edition/english-wordnet-2024.xml.gz",
        sha256="e1f633b0a93758cae34ea27c44c4dad310a8af2467b155f99dd6673af697e875",
    ),
    Release(
        *("wordnet", "oewn-2025", _OEWN_LICENSE),
        repository=_OEWN_REPOSITORY,
        asset="2025-edition/english-wordnet-2025.xml.gz",
        sha256="9ca6d1dcb75f822fdd66617f7d9da48142ace38dd544d6ad5e2feca1674ad3fe",
    ),
    Release("semcor", "3.0", _WORDNET_LICENSE, "semcor"),
    Release(
        *("propbank", "3.4", "CC BY-SA 4.0"),
        repository="propbank/propbank-frames",
        commit="c66e0ccf28b53f00051b187db83e937b5bee2e32",
        directories=("frames",),
    ),
    Release("propbank", "1.0", _NLTK_PERMISSION_LICENSE, "propbank"),
    Release(
        *("verbnet", "3.4", _UNSTATED_LICENSE),
        repository="cu-clear/verbnet",
        commit="ae8e9cfdc2c0d3414b748763612f1a0a34194cc1",
        directories=("verbnet3.4",),
    ),
    Release("verbnet", "3.3", _NLTK_PERMISSION_LICENSE, "verbnet3"),
    Release("verbnet", "2.1", _NLTK_PERMISSION_LICENSE, "verbnet"),
    Release("framenet", "1.7", "CC BY 3.0", "framenet_v17"),
    Release("framenet", "1.5", "For non-commercial use", "framenet_v15", is_restricted=True),
    Release(
        *("semlink", "2", _UNSTATED_LICENSE),
        repository="cu-clear/semlink",
        commit="2636bf5a4ae9c93b669a1184a8aaae9ca21552d3",
        directories=("instances", "other_resources"),
    ),
    Release("omw", "1.4", "Each wordnet has its own; all permit redistribution", "omw-1.4"),
)
# Imported into a project, and so neither pinned nor indexed.
ONTONOTES_VERBS = Release(
    *("ontonotes", "verbs", _UNSTATED_LICENSE),
    repository="cu-clear/UVI",
    commit="2046c08fda3b61e143dd66c8bc1daa6ed742db05",
    directories=("corpora/ontonotes/sense-inventories",),
    suffixes=("-v.xml",),
)
ONTONOTES_TERMS_NOTICE = (
    f"OntoNotes' inventories come from {ONTONOTES_VERBS.repository} on GitHub, which states no "
    "terms of use. lexgroup does not redistribute them. Ask their authors before you publish "
    "the files, or a lexicon that contains their text."
)

_AUTHORS = {
    "wordnet": "Princeton University",
    "semcor": "Princeton University; mapped to WordNet 3.0 by Rada Mihalcea",
    "propbank": "Martha Palmer and the PropBank project",
    "verbnet": "Karin Kipper Schuler, Martha Palmer and the VerbNet project",
    "framenet": "the FrameNet project, International Computer Science Institute, Berkeley",
    "semlink": "Kevin Stowe and others, University of Colorado Boulder",
    "omw": "Francis Bond and the makers of the wordnets in the Open Multilingual Wordnet",
}


class ResourceCredit(NamedTuple):
    name: str
    version: str
    credit: str  # WordNet 3.0, by Princeton University
    license: str


def get_credit(name: str, version: str) -> ResourceCredit:
    authors, license_text = _AUTHORS[name], "See the terms that came with it"
    if version.startswith("oewn-"):
        authors, license_text = f"the Open English Wordnet team and {authors}", _OEWN_LICENSE
    elif known_release := find_release(name, version):
        license_text = known_release.license
    credit = f"{format_resource_title(name, version)}, by {authors}"
    return ResourceCredit(name, version, credit, license_text)


def format_resource_title(name: str, version: str) -> str:
    if version.startswith("oewn-"):
        return f"Open English Wordnet {version.removeprefix('oewn-')}"
    return f"{TITLES[name]} {version}"


def find_release(name: str, version: str) -> Release | None:
    return next((r for r in RELEASES if (r.name, r.version) == (name, version)), None)


def list_fetchable_versions(name: str) -> list[str]:
    """List the fetchable versions of the resource `name`, in order of preference."""
    return [release.version for release in RELEASES if release.name == name]


def get_index_class(name: str) -> type[Index]:
    index_type: type[Index] = getattr(import_module(f"lexgroup.resources.{name}"), TITLES[name])
    return index_type


def normalize_resource_name(text: str) -> str:
    name = text.strip().lower()
    if name not in TITLES:
        hint = format_did_you_mean(find_close_matches(name, TITLES))
        hint = hint or f" The resources are {format_list(TITLES)}."
        raise ResourceError(f"There is no resource called “{text}”.{hint}")
    return name


def normalize_version(name: str, text: str) -> str:
    """Return the canonical form of `text`: `2021` and `OEWN` are `oewn-2021`; `3` is `3.0`."""
    version = text.strip().lower()
    if name == "wordnet" and (year := re.fullmatch(r"oewn|(?:oewn[-: ]?)?(20\d\d\+?)", version)):
        return f"oewn-{year[1] or 2021}"
    if (name, version) == ("wordnet", NONE):
        raise ResourceError("WordNet cannot be “none”: every command needs it.")
    # A version becomes part of a file name, and may come from an untrusted lexgroup.toml.
    if not re.fullmatch(r"[a-z0-9]([a-z0-9._+-]{0,38}[a-z0-9+])?", version):
        raise ResourceError(
            f"“{text}” cannot be a version of {TITLES[name]}. "
            "Use up to 40 letters, digits, dots and hyphens."
        )
    spellings = (version, f"{version}.0", version.removesuffix(".0"))
    return next((spelling for spelling in spellings if find_release(name, spelling)), version)
