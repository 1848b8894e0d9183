"""The intermediate representation that both WordNet readers produce for the index."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from lexgroup.resources.records import Defect, Pointer, Synset

# A sense key encodes its lexicographer file as an index into this list, which is the same in every
# version. Debian ships no `lexnames` file to read it from.
LEXFILES = (
    *("adj.all", "adj.pert", "adv.all"),
    *(
        f"noun.{name}"
        for name in "Tops act animal artifact attribute body cognition communication event feeling"  # noqa: SIM905
        " food group location motive object person phenomenon plant possession process quantity"
        " relation shape state substance time".split()
    ),
    *(
        f"verb.{name}"
        for name in "body change cognition communication competition consumption contact creation"  # noqa: SIM905
        " emotion motion perception possession social stative weather".split()
    ),
    "adj.ppl",
)
KEY_DIGITS = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
# The marker in `galore(ip)` gives the adjective's position. It is not part of the lemma or key.
ADJECTIVE_POSITION = re.compile(r"\((?:a|p|ip)\)")


class SynsetMember(NamedTuple):
    """A word in a synset."""

    key: str
    number: int
    synset: str
    frames: tuple[str, ...]
    tag_count: int
    path: str
    line: int


@dataclass
class WordNetSource:
    synsets: dict[str, Synset] = field(default_factory=dict)
    members: list[SynsetMember] = field(default_factory=list)
    pointers: dict[str, list[Pointer]] = field(default_factory=dict)  # by source synset
    irregular: set[tuple[str, str, str]] = field(default_factory=set)  # pos, form, lemma
    defects: list[Defect] = field(default_factory=list)
